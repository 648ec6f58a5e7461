// The fields beside a student's work, and the bar that saves what was typed into them.

const studentByKey = new Map(students.filter((student) => student.dataset.student).map((student) => [student.dataset.student, student]));
const drafts = new Drafts(
  `haski-adjustments-1 ${JSON.stringify([location.pathname, ...DATA.tasks.sort()])} `,
  DATA.adjustments,
  (key) => studentByKey.has(key),
);
const placeOf = (form) => ({ student: form.closest("[data-student]").dataset.student, task: form.dataset.task });
const isBadScore = ({ score, points }) => score !== "" && !(/^(\d+\.?\d*|\.\d+)$/.test(score) && +score <= points);

function showDrafts() {
  const rows = [...drafts.rows.values()];
  byId("saving").hidden = !rows.length;
  byId("unkept").hidden = drafts.isKept;
  byId("typed").textContent = say(rows.every((row) => row.isSaved) ? "saved" : "unsaved", { number: rows.length });
  const typed = new Set(rows.map((row) => row.student)), applied = new Set(DATA.adjustments.map((row) => row.student));
  for (const [key, { classList }] of studentByKey) {
    classList.toggle("typed", typed.has(key));
    classList.toggle("adjusted", typed.has(key) || applied.has(key));
  }
  for (const form of document.querySelectorAll(".adjust")) {
    const draft = drafts.rows.get(idOf(placeOf(form))), alert = form.querySelector("[role=alert]");
    alert.textContent = draft && isBadScore(draft) ? say("badScore", draft) : "";
    alert.hidden = !alert.textContent;
    form.score.setCustomValidity(alert.textContent);
    form.querySelector(".draft").hidden = !draft;
  }
}

function fillForms() {
  for (const form of document.querySelectorAll(".adjust")) {
    const { score, comment } = drafts.rowFor(placeOf(form));
    [form.score.value, form.comment.value] = [score, comment];
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = ({ target }) => {
      const score = form.score.value.trim().replace(",", "."), points = +form.score.dataset.points;
      drafts.keep({ ...placeOf(form), score, comment: form.comment.value, program: form.dataset.program, points });
      showDrafts();
      target.scrollIntoView({ block: "nearest" }); // the bar may just have appeared on top of it
    };
    form.discard.onclick = () => {
      drafts.discard(placeOf(form));
      fillForms();
      form.score.focus();
    };
  }
  showDrafts();
}

// A file with a wrong score would be refused as a whole, so that score is shown in its place.
byId("save").onclick = () => {
  const bad = [...drafts.rows.values()].find(isBadScore);
  if (bad) {
    const point = () => document.querySelector(".adjust input:invalid").focus();
    if (document.querySelector(".adjust input:invalid")) return point();
    addEventListener("hashchange", point, { once: true });
    return location[byId("view").hidden ? "assign" : "replace"](studentByKey.get(bad.student).querySelector("th a").hash);
  }
  const href = URL.createObjectURL(new Blob([drafts.csv()], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "adjustments.csv" }).click();
  for (const row of [...drafts.rows.values()]) drafts.keep({ ...row, isSaved: true });
  showDrafts();
};

byId("view").addEventListener("shown", fillForms);
addEventListener("storage", () => {
  drafts.load();
  fillForms();
});
addEventListener("beforeunload", (event) => {
  if (!drafts.isKept && [...drafts.rows.values()].some((row) => !row.isSaved)) event.preventDefault();
});
showDrafts();
