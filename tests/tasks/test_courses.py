"""A course as one thing: its file, its zip, its exports, and the commands that take it."""

import io
import json
import random
import re
import shutil
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from haski.files import MB
from haski.messages import HaskiError
from haski.tasks import task_zip
from haski.tasks.course import COURSE, bundled_course
from haski.tasks.exports.destination import Destination
from haski.tasks.opening import open_tasks
from haski.tasks.task_folders import read_contents
from haski.tasks.work_zip import MANIFEST

WALK = "main = While front_free go_forward"
CORRIDOR = '[[worlds]]\nfamily = "corridor"\nlength = "1..4"\n'
HIDDEN = '[[worlds]]\nfamily = "corridor"\nlength = 77\nhidden = true\n'
CHAPTERS = """title = "Week <3>"  # a secret remark
[[chapters]]
title = "Walking"
tasks = [
    "walk",
    "gold",
]
[[chapters]]
title = "More"
tasks = ["far"]
"""
TASK = {"task.toml": CORRIDOR, "solution.rob": WALK}


@pytest.fixture
def week(task_folder, tmp_path):
    task_folder('title = "A <b>walk</b>"\n' + CORRIDOR + HIDDEN, name="week3/walk")
    task_folder('title = "Our gold"\n' + CORRIDOR, name="week3/gold")
    task_folder(CORRIDOR, {"task.md": "Go <script>far</script>.\n\n## Hint\n\nA hint."}, name="week3/far")
    (tmp_path / "week3/course.toml").write_text(CHAPTERS)
    return tmp_path / "week3"


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def refusal(function, *arguments):
    with pytest.raises(HaskiError) as raised:
        function(*arguments)
    return raised.value.diagnostics[0]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_bundled_course_is_a_course_like_any_other():
    contents = read_contents(COURSE)
    assert (contents.course, contents.warnings) == (bundled_course(), [])
    assert all(chapter.title for chapter in contents.course.chapters)


@pytest.mark.parametrize(
    ("text", "names", "left_out"),
    [
        (None, ["far", "gold", "walk"], 0),
        ('title = "Only a title"', ["far", "gold", "walk"], 0),
        ('tasks = ["Walk", "./far/"]', ["walk", "far"], 1),
        ("\ufeff" + CHAPTERS.replace("\n", "\r\n"), ["walk", "gold", "far"], 0),
    ],
)
def test_which_tasks_a_course_has(week, text, names, left_out):
    (week / "course.toml").unlink()
    if text:
        (week / "Course.toml.txt").write_bytes(text.encode())
    contents = read_contents(week)
    assert ([folder.name for folder in contents.folders], len(contents.warnings)) == (names, left_out)


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "fix"),
    [
        ('title = "Week', 'titel = "Week', "unknown-key", 1, "title"),
        ('"gold",', '"glod",', "unknown-task", 6, "gold"),
        ('tasks = ["far"]', 'task = ["far"]', "unknown-key", 10, "tasks"),
        ('[[chapters]]\ntitle = "More"', '[[chapter]]\ntitle = "More"', "unknown-key", 8, "chapters"),
        ('["far"]', '["far", "walk"]', "task-twice", 10, None),
        ('"gold",', '"gold",\n"walk",', "task-twice", 7, None),
        ('["far"]', '["../week3/elsewhere"]', "unknown-task", 10, None),
        ('["far"]', "[]", "bad-setting", 10, None),
        ('["far"]', "[far]", "not-toml", 10, None),
        ('title = "More"\n', "", "bad-setting", 8, None),
        ("remark\n", 'remark\ntasks = ["far"]\n', "bad-setting", 2, None),
        ("remark\n", "remark\nformat = 2\n", "later-format", 2, None),
    ],
)
def test_a_mistake_in_the_course_file_gets_its_line_and_advice(week, old, new, code, line, fix):
    (week / "course.toml").write_text(CHAPTERS.replace(old, new))
    found = refusal(read_contents, week)
    assert (found.code, found.line, bool(found.advice)) == (code, line, True)
    assert [offer.edits[0].text for offer in found.fixes] == [fix] * bool(fix)


@pytest.mark.parametrize("top", ["", "week/", "week/week/", "week\\", "./"])
def test_a_zip_opens_however_it_was_packed(tmp_path, top):
    files = {f"{top}{task}/{name}": text for task in ("b10", "b9") for name, text in TASK.items()}
    (tmp_path / "week (1).zip").write_bytes(zipped(files | {"__MACOSX/week/._b9": "?", f"{top}.DS_Store": "?"}))
    assert open_tasks(tmp_path / "week (1).zip").course[:2] == ("week", (("", ("b9", "b10")),))


@pytest.mark.parametrize("name", ["../x", "a/../../x", "/x", "C:/x", "..\\x", "a/con.map", "A/TASK.toml"])
def test_no_name_leads_out_of_a_zip(name):
    assert refusal(task_zip.task_files, "a.zip", zipped({"a/task.toml": "", name: ""})).problem.values.keys() == {
        "file"
    }


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: b"<html>Please log in", "not a zip"),
        (lambda: zipped(TASK)[:-30], "damaged"),
        (lambda: zipped(TASK, ZIP_BZIP2), "damaged"),
        (lambda: zipped({"holiday.jpg": ""}), "no task"),
        (lambda: zipped({MANIFEST: "{}"}), "student's work"),
        (lambda: zipped({"run_autograder": "", "task/task.toml": ""}), "autograder"),
        (lambda: zipped(TASK | {"big": bytes(129 * MB)}), "too much"),
        (lambda: zipped({"a/b/task.toml": "", "c/d/task.toml": ""}), "several folders"),
    ],
)
def test_a_zip_that_is_refused(tmp_path, make, says):
    (tmp_path / "a.zip").write_bytes(make())
    assert says in str(refusal(open_tasks, tmp_path / "a.zip").problem)


def test_any_damage_gives_the_files_or_a_message():
    chance, whole = random.Random(1), zipped(TASK)
    for _ in range(500):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            files = task_zip.task_files("a.zip", bytes(data))
        except HaskiError as problem:
            assert problem.diagnostics[0].code in ("bad-zip", "too-large")
        else:
            assert files["task.toml"] == CORRIDOR.encode()


def test_a_week_from_the_teacher_to_a_student_and_back(cli, week, tmp_path):
    verified = cli("task", "verify", "week3")
    assert (verified.returncode, verified.stdout.splitlines()[-1]) == (0, "Fit to be set: 3 of 3 tasks.")
    assert "Task 2 of 3: `gold`" in verified.stdout
    assert cli("task", "export", "week3", "--for", "students", "-o", "home/week3.zip").returncode == 0
    home = tmp_path / "home"
    everything = b"".join(task_zip.task_files("", (home / "week3.zip").read_bytes()).values())
    assert not any(secret in everything for secret in (b"secret", b"While", b"77"))
    listed = cli("task", "list", "week3.zip", cwd=home).stdout
    assert listed == cli("task", "list", "week3").stdout
    assert [line.split()[-1] for line in listed.splitlines()] == ["Walking", "Walking", "More"]

    assert cli("task", "start", "week3.zip", cwd=home).returncode == 0
    assert "hidden worlds" in (home / "walk.md").read_text() and "hidden" not in (home / "gold.md").read_text()
    for name in ("walk.rob", "gold.rob"):
        (home / name).write_text(WALK)
    home = home.rename(tmp_path / "moved")
    walk, gold = cli("check", "walk", cwd=home), cli("check", "gold", "gold.rob", cwd=home)
    assert (walk.returncode, "hidden worlds" in walk.stdout.splitlines()[-1], "of 10" in walk.stdout) == (
        0,
        True,
        False,
    )
    assert (gold.returncode, gold.stdout.splitlines()[0], "of 10" in gold.stdout) == (0, "Our gold", True)

    shutil.copytree(home, tmp_path / "class/Example A", ignore=shutil.ignore_patterns("*.zip"))
    shutil.copytree(tmp_path / "class/Example A", tmp_path / "class/Example B")
    graded = cli("grade", "class", "--task", "week3", "-o", "marks", "--jobs", "1")
    assert (graded.returncode, graded.stderr) == (0, "")
    assert "10,10,0,20" in "".join(path.read_text(encoding="utf-8-sig") for path in tmp_path.glob("marks/*.csv"))
    assert "students' copy" in cli("grade", "class", "--task", "moved/week3.zip", "-o", "m2", "--jobs", "1").stderr

    (home / "week3.zip").unlink()
    gone = cli("check", "gold", "--json", cwd=home)
    assert (gone.returncode, json.loads(gone.stdout)["outcome"]) == (2, "invalid")


def test_the_task_that_was_started_last_is_the_one_that_is_checked(cli, week, tmp_path):
    cli("task", "start", "gold")
    assert "another task's" in cli("task", "start", "week3/gold").stderr
    assert cli("check", "gold").stdout.startswith("Our gold")
    cli("task", "start", "gold")
    assert not cli("check", "gold").stdout.startswith("Our gold")


def test_handed_in_work_cannot_choose_its_own_task(cli, week):
    cli("task", "start", "week3/gold", "handed-in")
    done = cli("check", "gold", "handed-in", "--json")
    assert (done.returncode, json.loads(done.stdout)["diagnostics"][0]["code"]) == (2, "not-a-task")


def test_tasks_that_share_a_file_name_are_started_apart(cli, task_folder, tmp_path):
    for name in "ab":
        task_folder('files = ["main.rob"]\n' + CORRIDOR, {"starter.rob": f"-- {name}"}, name=f"week/{name}")
    cli("task", "start", "week", "work")
    assert [(tmp_path / "work" / name / "main.rob").read_text() for name in "ab"] == ["-- a", "-- b"]


def test_one_unfit_task_stops_the_export_and_is_named(cli, week, tmp_path):
    (week / "far/starter.rob").write_text(WALK)
    assert "With errors: `far`." in cli("task", "verify", "week3").stdout
    assert cli("task", "export", "week3", "--for", "students", "-o", "out.zip").returncode == 2
    assert not (tmp_path / "out.zip").exists()


def test_a_course_gets_an_autograder_for_each_task(cli, week, tmp_path):
    assert cli("task", "export", "week3", "--for", "gradescope", "-o", "out.zip").returncode == 2
    assert cli("task", "export", "week3", "--for", "gradescope", "-o", "out").returncode == 0
    assert sorted(path.name for path in (tmp_path / "out").glob("*.zip")) == ["far.zip", "gold.zip", "walk.zip"]


def test_an_update_replaces_the_earlier_files_of_a_folder_and_keeps_all_others(tmp_path):
    out = Destination(tmp_path / "out", "folder", "students", True)
    out.write({"a/old.map": "1", "b/task.md": "2", "b/same": "3"})
    (out.path / "b/mine.rob").write_text("mine")
    out.write({"b/task.md": "new", "b/same": "3"})
    before = files_in(out.path)
    assert {name: data for name, data in before.items() if name[0] != "."} == {
        "b/task.md": b"new",
        "b/same": b"3",
        "b/mine.rob": b"mine",
    }
    assert not (out.path / "a").exists()
    assert refusal(out.write, {"b/task.md": "newer", "b/mine.rob": ""}).code == "would-overwrite"
    assert files_in(out.path) == before
    (out.path / "b/same").write_text("changed by the teacher")
    assert refusal(out.write, {"b/task.md": "newer"}).problem.values == {"file": "b/same"}


@pytest.mark.parametrize(("form", "name"), [("zip", "a"), ("page", ""), ("folder", "a")])
def test_only_an_export_of_the_same_kind_is_updated(tmp_path, form, name):
    out = Destination(tmp_path / "out", form, "students", True)
    out.write({name: "first"})
    out.write({name: "second"})
    before = files_in(tmp_path)
    for other in (out._replace(update=False), out._replace(purpose="answers")):
        assert refusal(other.write, {name: "third"}).code == "would-overwrite"
    assert files_in(tmp_path) == before
    for data in (b"<!doctype html>mine", zipped(TASK)):
        (tmp_path / "mine").write_bytes(data)
        assert refusal(out._replace(path=tmp_path / "mine").write, {name: "x"}).code == "would-overwrite"
        assert (tmp_path / "mine").read_bytes() == data


def test_an_export_that_was_changed_is_not_updated(tmp_path):
    page, packed = (Destination(tmp_path / form, form, "print", True) for form in ("page", "zip"))
    page.write({"": "first"})
    page.path.write_bytes(page.path.read_bytes().replace(b"first", b"mine"))
    packed.write({"a": "first"})
    with ZipFile(packed.path, "a") as archive:
        archive.writestr("notes.txt", "mine")
    assert {refusal(out.check).code for out in (page, packed)} == {"would-overwrite"}


def test_worksheets_keep_texts_as_text_and_secrets_secret(cli, week, tmp_path):
    assert cli("task", "export", "week3", "--for", "print", "-o", "s.html").returncode == 0
    assert cli("task", "export", "week3", "--for", "print", "--answers", "-o", "a.html").returncode == 0
    sheets, answers = ((tmp_path / name).read_text(encoding="utf-8") for name in ("s.html", "a.html"))
    assert (sheets.count("<section>"), sheets.count(WALK), answers.count(WALK)) == (3, 0, 3)
    assert sheets.count("hidden worlds") == 1 and "A hint" not in sheets and 'width="7700"' not in answers
    assert "Hand in <code>gold.rob</code>." in sheets
    assert not re.search("<b>walk|<script|<3>", sheets) and "&lt;script&gt;far" in sheets
    assert all(colour[:2] == colour[2:4] == colour[4:] for colour in re.findall(r"#([0-9a-f]{6})\b", sheets))


def test_all_that_is_printed_about_a_course_can_be_translated(cli, week, tmp_path):
    pseudo = {"HASKI_LANGUAGE": "pseudo"}
    done = cli("task", "export", "week3/gold", "--for", "print", "-o", "s.html", env=pseudo)
    page = re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", (tmp_path / "s.html").read_text(encoding="utf-8"))
    again = cli("task", "export", "week3", "--for", "print", "-o", "s.html", env=pseudo)
    rest, found = page + done.stdout + again.stderr, 1
    while found:
        rest, found = re.subn("⟦[^⟦⟧]*⟧", "", rest)
    assert set(rest.split()) <= {"Our", "gold", "Walk", "to", "the", "wall.", "s.html:", ":"}
