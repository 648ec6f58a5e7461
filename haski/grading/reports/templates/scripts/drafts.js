// Adjustments that are typed, but not yet in the marks. The browser keeps each by itself, so that two tabs lose nothing.

const COLUMNS = ["student", "task", "score", "comment", "program"];
const idOf = ({ student, task }) => JSON.stringify([student, task]);

class Drafts {
  // `applied` are the rows that the marks were made with, and `isKnown` tells this report's students from others.
  constructor(prefix, applied, isKnown) {
    Object.assign(this, { prefix, isKnown, isKept: true, rows: new Map() });
    this.applied = new Map(applied.map((row) => [idOf(row), row]));
    this.load();
  }

  load() {
    this.withStorage((storage) => {
      const keys = Object.keys(storage).filter((key) => key.startsWith(this.prefix)).sort();
      const rows = keys.map((key) => JSON.parse(storage[key])).filter((row) => this.isKnown(row.student));
      if (this.isKept) this.rows.clear();
      for (const row of rows) this.isApplied(row) ? this.discard(row) : this.rows.set(idOf(row), row);
    });
  }

  // What stands in the fields for this student and task.
  rowFor(place) {
    return this.rows.get(idOf(place)) ?? this.applied.get(idOf(place)) ?? { score: "", comment: "" };
  }

  isApplied(row) {
    const { score, comment } = this.applied.get(idOf(row)) ?? { score: "", comment: "" };
    const words = (text) => text.trim().split(/\s+/).join(" ");
    return (score && +score) === (row.score && +row.score) && words(comment) === words(row.comment);
  }

  keep(row) {
    if (this.isApplied(row)) return this.discard(row);
    this.rows.set(idOf(row), row);
    this.withStorage((storage) => storage.setItem(this.prefix + idOf(row), JSON.stringify(row)));
  }

  discard(place) {
    this.rows.delete(idOf(place));
    this.withStorage((storage) => storage.removeItem(this.prefix + idOf(place)));
  }

  withStorage(use) {
    try {
      use(localStorage);
    } catch {
      this.isKept = false; // it is switched off, or full
    }
  }

  // The file for `--adjust`, which replaces all earlier adjustments, and so holds them too.
  csv() {
    const rows = [...new Map([...this.applied, ...this.rows]).values()].filter((row) => row.score || row.comment.trim());
    const asText = (cell) => cell.replace(/(^|;)(?=[\s"]*[-=+@＝＋－＠])/g, "$1'"); // no spreadsheet takes it for a formula
    const line = (cells) => cells.map((cell) => `"${asText(cell).replaceAll('"', '""')}"`).join(",") + "\r\n";
    return "\ufeff" + line(COLUMNS) + rows.map((row) => line(COLUMNS.map((column) => row[column]))).join("");
  }
}
