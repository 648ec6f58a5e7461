"""What is written, and what must never be in it."""

import csv
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path

import pytest

from haski.messages import languages
from haski.messages.languages import speaking
from tests.grading.classroom import ENDLESS, ONE_STEP, RIGHT, TASK, contents, write_task, zipped

EVIL = "</script></pre></template><img src=x onerror=alert(1)>"


def tags(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: found.append(tag)
    parser.feed(page.decode())
    return found


def test_marks_agree_with_check(grade, cli, tmp_path):
    write_task(tmp_path / "stroll", "points = 5" + TASK)
    files = {"B/walk.rob": ONE_STEP, "B/stroll.rob": RIGHT, "Ä/walk.rob": RIGHT, "C/": ""}
    done = grade(files, "--task", "stroll")
    checked = json.loads(cli("check", "../../walk", "--json", cwd=tmp_path / "class/B").stdout)
    assert done.students[1]["tasks"]["walk"] == checked
    assert done.students[0]["tasks"]["stroll"] is None
    assert (tmp_path / "out/grades.csv").read_bytes().decode() == (
        "\ufeffstudent,id,walk,stroll,total,notes\r\n"
        "Ä,,10,,10,I found no program for `stroll`.\r\n"
        "B,,2.5,5,7.5,\r\n"
        "C,,,,,No file was handed in. I gave no mark.\r\n"
    )
    assert done.stdout.startswith("Graded 3 students, 0 with full marks. The mean is 8.75 of 15.")


def test_the_same_bytes_for_any_number_of_jobs(grade, tmp_path):
    programs = [RIGHT, ONE_STEP, ENDLESS, "main = go_foward", "main = Repeat 2 go_forward"]
    files = {f"S {n}_{n}_assignsubmission_file/walk.rob": f"{programs[n % 5]}\n-- {n // 2}" for n in range(30)}
    runs = []
    for jobs in (1, 3):
        said = grade(zipped(files), "--jobs", jobs, env={"PYTHONHASHSEED": str(jobs)}).stdout
        runs.append((said, contents(tmp_path / "out")))
    assert runs[0] == runs[1]
    assert len(runs[0][1]) == 35


def test_the_summary_tells_the_commonest_mistakes(grade):
    files = {
        "A.rob": ONE_STEP,
        "B.rob": "main = go_forward &> turn_right",  # the facing is not compared
        "C.rob": "-- mine\nmain  =  go_forward",
        "D.rob": "main = Repeat 2 go_forward",  # the same world, but another result
        "E.rob": "main = turn_left",
        "F.rob": "main = go_forward &> turn_left",
    }
    said = grade(files).stdout
    assert "3 students in `walk`: The robot stands on field 1, but should stand on field 4" in said
    assert "2 students in `walk`: I don't know `turn_left`." in said


def test_a_page_shows_no_hidden_world_and_nobody_else(grade, tmp_path):
    settings = TASK.replace('name = "long"', "hidden = true")
    write_task(tmp_path / "walk", settings, **{"long.map": "S(5,1) R(0,0,1) I(3,987654)"})
    grade({"Alpha/alphas-file.rob": ONE_STEP, "Bravo/walk.rob": ONE_STEP, "Charlie/walk.rob": "-- secret\n" + RIGHT})
    written = contents(tmp_path / "out")
    page = written["feedback/Bravo.html"].decode()
    assert "It goes wrong on a hidden world." in page
    for secret in ("987k", "field 4", "alpha", "Alpha", "Charlie", "secret"):
        assert secret not in page
        assert secret.encode() in written["report.html"]
    assert b"987654" not in written["results.json"] + page.encode()


def test_names_and_comments_stay_text(grade, tmp_path):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "x;=1+1", "<img src=x>", '"><img>', "{{ 7 }}", "a\x1b[2Jb\nc", "C:\\x"]
    names += [
        "CON",
        "nul.x",
        "COM1",
        "dot.",
        "dot_",
        "Same",
        "SAME",
        "same (2)",
        "é",
        "e\u0301",
        "長" * 200,
        "長" * 201,
    ]
    files = {f"{name}/walk.rob": f"-- {EVIL}\nmain = go_forward" for name in names}
    done = grade(zipped(files | {"z/<img>.rob": f"main = {EVIL}"}))
    written = contents(tmp_path / "out")
    assert "\x1b" not in done.stdout
    assert len(done.students) == len(names) + 1

    pages = [name.removeprefix("feedback/") for name in written if name.startswith("feedback/")]
    assert len({page.casefold() for page in pages}) == len(names) + 1
    assert {"_CON.html", "_nul.x.html", "_COM1.html", "C__x.html", "é (2).html"} < set(pages)
    assert not any(re.search(r'[\\/:*?"<>|\x00-\x1f]', page) or len(page.encode()) > 130 for page in pages)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "out", "walk"]

    for name, content in written.items():
        if name.endswith(".html"):
            assert "img" not in tags(content)
            assert tags(content).count("script") == 3
    assert b"<bdi>{{ 7 }}</bdi>" in written["feedback/{{ 7 }}.html"]
    for separator in ",;":
        rows = csv.reader(written["grades.csv"].decode("utf-8-sig").splitlines(), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
    assert b"\r\n'=1+1,,2.5" in written["grades.csv"]
    assert "=1+1" in done.totals


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_only_a_terminal_gets_a_progress_bar(grade, tmp_path):
    assert grade({"A.rob": RIGHT, "B.rob": ONE_STEP}).stderr == ""
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "haski", "grade", "class", "--task", "walk", "-o", "out"]
    shown = b""
    with (
        subprocess.Popen(command, cwd=tmp_path, stderr=terminal, env=os.environ | {"TERM": "xterm"}),
        suppress(OSError),
    ):
        os.close(terminal)
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert b"Grading" in shown
    assert b"2/2" in shown


def test_wrong_options_are_refused(grade):
    assert "Two tasks are called `walk`" in grade({"A.rob": RIGHT}, "--task", "walk", exit_code=2).stderr
    assert "`--fill`" in grade({"A.rob": RIGHT}, "--grade-column", "Grade", exit_code=2).stderr


def test_all_that_is_said_is_marked_for_translation(marked, tmp_path, monkeypatch):
    """Names, scores and labels are numbers here, so any letter outside ⟦ ⟧ is a word that was not marked."""
    download = {
        "1_1_assignsubmission_file/walk.rob": ONE_STEP,
        "1_1_assignsubmission_file/walk (1).rob": RIGHT,
        "2_2_assignsubmission_file/walk.rob": "main = nonsense",
        "3_3_assignsubmission_file/walk.rob": "main = nonsense",
        "3_4_assignsubmission_file/1.zip": "",
        "5/": "",
        "1.csv": "",
    }
    sheet = "9\nIdentifier,Full name,Grade,Last modified (submission)\n2,2,1,2025-03-09 10:00\n6,6,,-\n"
    options = ["--fill=7", "--adjust=8", "--due=2025-03-01", "--late=10%", "--scale=9=0"]
    monkeypatch.setattr(languages, "_asked", "pseudo")  # or `results.json` would stay English
    with speaking("pseudo"):
        done = marked(download, *options, files={"7": sheet, "8": "student,score,comment\n5,1,0\n".replace(",", ";")})
    records = json.loads((tmp_path / "out/results.json").read_text())["students"]
    rest = " ".join([re.sub(r"out[/\\]\S+", "", done.said), *(note for each in records for note in each["notes"])])
    while "⟧" in rest:
        rest = re.sub("⟦[^⟦⟧]*⟧", "", rest)
    assert not re.findall(r"[^\W\d_]+", rest)
    assert len({code for codes in done.codes.values() for code in codes}) >= 10


def test_the_manual_lists_every_code_of_a_note():
    root = Path(__file__).parents[2]
    source = "".join(path.read_text(encoding="utf-8") for path in (root / "haski/grading").rglob("*.py"))
    manual = (root / "docs/grading.md").read_text(encoding="utf-8").partition("## For scripts")[2]
    assert set(re.findall(r'\b(?:note|Remark)\(\s*"([\w-]+)"', source)) == set(
        re.findall(r"`([\w-]+)`", manual.partition("The codes are")[2])
    )
