// Shows the mistake that the address names. They stay as they were when the page opened, however the class goes on.

function showMistake() {
  const view = byId("view");
  view.replaceChildren((byId(`of-${location.hash.slice(1)}`) ?? byId(`of-${DATA.first}`)).content.cloneNode(true));
  addReplays(view);
  view.querySelector("h1").focus();
}

// From one mistake to the next leaves no trace in the history.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  location.replace(link.href);
});

addEventListener("hashchange", showMistake);
showMistake();
