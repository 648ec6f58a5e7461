import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from haski.cli.grade import command
from haski.grading import results
from haski.grading.reports import summary
from tests.grading.classroom import write, write_task, zipped


@pytest.fixture
def grade(cli, tmp_path):
    """Grades files, or a zip's bytes, on the task `walk`, into `out`. The result has `students` from results.json."""
    write_task(tmp_path / "walk")

    def run(download, *options, exit_code=0, env=None):
        if isinstance(download, bytes):
            download = write(tmp_path, {"class.zip": download}) / "class.zip"
        elif isinstance(download, dict):
            download = write(tmp_path / "class", download)
        done = cli("grade", download, "--task", "walk", "-o", "out", *options, env=env)
        assert done.returncode == exit_code, done.stderr
        if not exit_code:
            done.students = json.loads((tmp_path / "out/results.json").read_text())["students"]
            done.totals = {student["student"]: student["total"] for student in done.students}
            done.notes = {student["student"]: " ".join(student["notes"]) for student in done.students}
        return done

    return run


@pytest.fixture
def marked(tmp_path, monkeypatch):
    """As `grade`, but within this process, and so far quicker. The download is zipped, and `files` lie beside it.

    The result has `students`, `totals` and `codes` by each student's label, the `filled` sheets and what was `said`.
    """
    write_task(tmp_path / "walk")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(results, "judge_all", judge_here)
    gradings, summarise = [], summary.summary
    monkeypatch.setattr(summary, "summary", lambda grading, output: gradings.append(grading))

    def run(download, *options, files=None, tasks=("walk",)):
        write(tmp_path, files or {})
        if not isinstance(download, str):
            write(tmp_path, {"class.zip": zipped(download)})
        arguments = [download if isinstance(download, str) else "class.zip", "-o", "out", *options]
        command.main([*arguments, *(f"--task={task}" for task in tasks)], standalone_mode=False)
        grading = gradings.pop()
        students = {student.label: student for student in grading.graded.students}
        return SimpleNamespace(
            everyone=grading.graded.students,
            students=students,
            totals={label: student.total for label, student in students.items()},
            codes={label: [note.code for note in student.notes] for label, student in students.items()},
            filled=grading.filled,
            platforms=grading.graded.platforms,
            said=summarise(grading, Path("out")),
        )

    return run


def judge_here(tasks, attempts, _, work):
    for attempt in attempts:
        yield attempt, work(next(task for task in tasks if task.name == attempt.task), attempt)
