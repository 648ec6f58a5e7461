// The report holds each program, board and message once, as text, and puts it on the page when somebody looks at it.

function markupOf(number) {
  return DATA.parts[number].replace(/<#(\d+)>/g, (_, inner) => markupOf(inner));
}

function showPart(holder, number) {
  holder.innerHTML = markupOf(number);
  addReplays(holder);
}

function fillOpenFolds() {
  for (const holder of document.querySelectorAll("details[open] > [data-part]:empty")) showPart(holder, holder.dataset.part);
}

document.addEventListener("toggle", fillOpenFolds, true);
fillOpenFolds();
