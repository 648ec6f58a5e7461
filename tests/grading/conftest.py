import json

import pytest

from tests.grading.classroom import write, write_task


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
