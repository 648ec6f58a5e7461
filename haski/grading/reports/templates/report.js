// The class's table, and the programs, which are put on the page only when somebody looks at them.

const ROWS_AT_ONCE = 100;
const byId = (id) => document.getElementById(id);
const body = document.querySelector("tbody"), headings = [...document.querySelectorAll("th")];
const students = [...body.rows];
let order = students, most = ROWS_AT_ONCE;

function addCard(parent, number) {
  bringToLife(parent.appendChild(document.importNode(byId(`card-${number}`).content.firstElementChild, true)));
}

for (const mistake of document.querySelectorAll(".mistake")) {
  const holder = mistake.querySelector("[data-card]");
  mistake.ontoggle = () => {
    if (!mistake.open || holder.firstChild) return;
    addCard(holder, holder.dataset.card);
    const first = holder.querySelector(".message");
    first.hidden = first.textContent === mistake.querySelector("summary span").textContent;
  };
  mistake.ontoggle();
}

function showRows() {
  const sought = byId("search").value.trim().toLowerCase();
  const holds = (row) => [...row.cells].some((cell) => cell.textContent.toLowerCase().includes(sought));
  const rows = order.filter((row) => (!byId("only").checked || row.classList.contains("eye")) && (!sought || holds(row)));
  const shown = rows.slice(0, most);
  body.replaceChildren(...shown);
  for (const row of shown) row.hidden = false;
  byId("shown").textContent = `${shown.length.toLocaleString("en")} of ${students.length.toLocaleString("en")} shown`;
  byId("more").hidden = rows.length <= most;
}

function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1, isNumber = heading.classList.contains("number");
  const compare = isNumber ? (a, b) => (a || -1) - (b || -1) : new Intl.Collator(undefined, { numeric: true }).compare;
  const keyed = students.map((row) => [row.cells[heading.cellIndex].textContent.trim(), row]);
  order = keyed.sort(([a], [b]) => sign * compare(a, b)).map(([, row]) => row);
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  showRows();
}

function showStudent(row) {
  const cards = byId("cards"), notes = row.lastElementChild.cloneNode(true);
  byId("name").textContent = row.cells[0].textContent;
  byId("page").href = row.dataset.page;
  cards.replaceChildren();
  document.querySelector("dialog").showModal();
  if (notes.textContent.trim()) element(cards, "p", { className: "message" }).append(...notes.childNodes);
  for (const { cellIndex, dataset } of headings.filter((heading) => heading.dataset.title)) {
    const cell = row.cells[cellIndex], { result } = cell.dataset;
    const textContent = result ? `${cell.textContent} of ${dataset.points}` : "Not judged";
    element(element(cards, "h2", { textContent: dataset.title }), "span", { className: `tag ${cell.classList[1] ?? ""}`, textContent });
    if (result) addCard(cards, result);
  }
}

document.onclick = ({ target }) => {
  const { student, only } = target.closest("[data-student], [data-only]")?.dataset ?? {};
  if (student) showStudent(students[student]);
  if (only) {
    byId("only").checked = only === "true";
    showRows();
  }
  if (target.matches("a[href^='#']")) document.querySelector("dialog").close();
};
for (const heading of headings) heading.onclick = () => sortBy(heading);
byId("search").oninput = byId("only").onchange = showRows;
byId("more").onclick = () => {
  most *= 4;
  showRows();
};
showRows();
