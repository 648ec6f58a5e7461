// Asks for the page anew each second, and sends what the teacher does. All that is shown is decided by the server.

const EVERY_MS = 1000, PATIENCE_MS = 4000;
let requests = 0, timer;

async function refresh() {
  clearTimeout(timer);
  const request = ++requests, digests = [...document.querySelectorAll("[data-digest]")].map((piece) => piece.dataset.digest);
  let trouble = "gone", text;
  try {
    const answer = await fetch(location.href, { headers: { "Haski-Has": digests.join(" ") }, signal: AbortSignal.timeout(PATIENCE_MS) });
    text = await answer.text();
    trouble = answer.ok ? null : [401, 403].includes(answer.status) ? "locked" : "gone";
  } catch {} // the bar says so, and the next try follows
  if (request !== requests) return;
  timer = setTimeout(refresh, EVERY_MS);
  for (const name of ["gone", "locked"]) byId(name).hidden = trouble !== name;
  if (trouble) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (document.title !== page.title) document.title = page.title;
  patch(byId("live"), page.getElementById("live"));
  enliven();
}

function enliven() {
  const work = byId("work"), grid = byId("grid");
  if (work && !work.querySelector(".transport")) addReplays(work);
  if (grid) document.body.classList.toggle("grid-overflows", grid.offsetWidth > grid.parentElement.offsetWidth);
}

// A grid that is too wide opens at the tasks that the class is at.
function scrollToTheClass() {
  const places = [...document.querySelectorAll("#grid td:has([aria-current])")].map((cell) => cell.offsetLeft).sort((a, b) => a - b);
  const holder = byId("grid")?.parentElement;
  if (places.length) holder.scrollLeft = places[places.length >> 1] - 0.6 * holder.offsetWidth;
}

function isConfirmed(control) {
  const dialog = byId("confirm");
  dialog.querySelector("p").textContent = control.dataset.confirm;
  dialog.querySelector("[value=yes]").textContent = control.textContent;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

// `control` is a button or a form, whose `data-do` names the action, and whose `data-with` holds its values.
async function act(control, typed = {}) {
  if (control.isBusy || control.closest(".gone") || (control.dataset.confirm && !(await isConfirmed(control)))) return false;
  const body = JSON.stringify({ ...JSON.parse(control.dataset.with ?? "{}"), ...typed });
  let refusal = byId("refused").dataset.unanswered;
  control.isBusy = true;
  try {
    const answer = await fetch(`do/${control.dataset.do}`, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    refusal = answer.ok ? "" : (await answer.json()).message;
  } catch {}
  byId("refused").hidden = !refusal;
  byId("refused").querySelector("span").textContent = refusal;
  if (refusal) refresh(); // not awaited, since the teacher may try again at once
  else if (control.dataset.then) location.assign(control.dataset.then);
  else await refresh();
  control.isBusy = false;
  return !refusal;
}

// Once the teacher uses a replay it stays, and so does its task, whatever the student does next.
function keepReplay() {
  if (byId("work").hasAttribute("data-watched")) return;
  byId("work").setAttribute("data-watched", "");
  history.replaceState(null, "", byId("work").dataset.address ?? location.href);
}

function showNewest() {
  byId("work")?.removeAttribute("data-watched");
  refresh();
}

addEventListener("click", (event) => {
  const { target } = event, button = target.closest("button[data-do]"), link = target.closest("a[data-in-place]");
  if (button) act(button);
  if (link) {
    event.preventDefault(); // so that a half-typed note stays
    history.replaceState(null, "", link.href);
  }
  if (link || target.closest("#newest")) showNewest();
  else if (target.closest("#work :is(button, summary)")) keepReplay();
  if (target.closest("#refused button")) byId("refused").hidden = true;
});

addEventListener("input", ({ target }) => target.closest("#work") && keepReplay());

addEventListener("submit", async (event) => {
  const form = event.target, typed = () => new FormData(form);
  if (!form.dataset.do) return;
  event.preventDefault();
  const sent = typed(), values = { ...Object.fromEntries(sent), tasks: sent.getAll("tasks") };
  if ((await act(form, values)) && sent.has("text") && typed().get("text") === sent.get("text")) form.reset();
});

// The arrow keys lead through the grid, from one begun task to the next.
addEventListener("keydown", (event) => {
  const [right, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  let cell = event.target.closest("#grid tbody :is(th, td)");
  if (!cell || right === undefined || event.altKey) return;
  event.preventDefault();
  do cell = byId("grid").rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + right];
  while (cell && !cell.querySelector("a"));
  cell?.querySelector("a").focus();
});

document.addEventListener("visibilitychange", () => document.hidden || refresh());
enliven();
scrollToTheClass();
timer = setTimeout(refresh, EVERY_MS);
