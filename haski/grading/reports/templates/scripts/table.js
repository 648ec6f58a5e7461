// The table of students, in which each has a `tbody`: finding, sorting, and showing a long class in portions.

const ROWS_AT_ONCE = 200;
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" }; // have no accent to drop
const table = document.querySelector("#students table"), headings = [...table.tHead.rows[0].cells];
const students = [...table.tBodies], searchTexts = new Map();
let sorted = students, found = students, most = ROWS_AT_ONCE;

function plain(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{Cf}'’]/gu, "");
  return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function searchText(student) {
  const texts = () => [...student.querySelectorAll("th, td:not(.number)")].map((cell) => cell.textContent);
  return searchTexts.get(student) ?? searchTexts.set(student, plain(texts().join(" "))).get(student);
}

function showRows(count = most) {
  const sought = plain(byId("search").value).split(/[\s,;_-]+/).filter(Boolean), only = byId("only").value;
  const ofClass = byId("class")?.value;
  found = sorted.filter(
    (student) =>
      (!only || student.classList.contains(only)) &&
      (!ofClass || student.dataset.class === ofClass) &&
      sought.every((word) => searchText(student).includes(word)),
  );
  const shown = found.slice(0, count);
  table.replaceChildren(table.tHead);
  for (const student of shown) table.appendChild(student).hidden = false;
  byId("shown").textContent = say("shown", { shown: shown.length, all: students.length });
  byId("more").hidden = found.length <= count;
}

function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1, isNumber = heading.classList.contains("number");
  const compare = isNumber ? (a, b) => a - b : new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;
  const keyOf = (cell) => (isNumber ? (cell.dataset.score ?? -1) : cell.textContent);
  const keyed = students.map((student) => [keyOf(student.rows[0].cells[heading.cellIndex]), student]);
  sorted = keyed.sort(([a], [b]) => sign * compare(a, b)).map(([, student]) => student);
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  showRows();
}

for (const heading of headings) heading.onclick = () => sortBy(heading);
for (const link of document.querySelectorAll("[data-only]")) {
  link.onclick = () => {
    byId("filters").reset();
    byId("only").value = link.dataset.only;
    showRows();
  };
}
byId("filters").oninput = () => showRows();
byId("filters").onsubmit = (event) => event.preventDefault();
byId("more").onclick = () => showRows((most *= 4));
addEventListener("beforeprint", () => byId("overview").hidden || showRows(Infinity));
addEventListener("afterprint", () => showRows());
showRows();
