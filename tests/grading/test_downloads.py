"""Who is found in a download, and with which files."""

import os
import struct
import zlib
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile, ZipInfo

import pytest

from haski.grading.inputs import uploads
from haski.grading.roll import reading
from haski.messages import HaskiError
from haski.tasks.loading import load_task
from tests.grading.classroom import ONE_STEP, RIGHT, TASK, WORD_FILE, contents, write, write_task, zipped


@pytest.fixture
def read(tmp_path):
    """Each student of a zip, with what they handed in for the tasks of those names."""

    def run(files, tasks=("walk",), settings=TASK):
        write(tmp_path, {"class.zip": files if isinstance(files, bytes) else zipped(files)})
        loaded = [load_task(write_task(tmp_path / name, settings)) for name in tasks]
        roll = reading.read_class([tmp_path / "class.zip"], loaded, [], [], {})
        return [(who, roll.students[who]) for who in roll.in_order]

    return run


def texts(handed):
    return {task: program.attempt.texts for task, program in handed.programs.items()}


def notes(handed):
    return " ".join(str(note.text) for note in handed.notes)


def test_moodle_in_all_three_forms(grade, tmp_path):
    files = {
        "Student A_11_assignsubmission_file/walk.rob": RIGHT,
        "Student A_11_assignsubmission_onlinetext/onlinetext.html": "<p>Hello</p>",
        "Student A_12_assignsubmission_file_/deep/er/Walk.ROB": ONE_STEP,
        "学生 丙_13_assignsubmission_file_my_walk.rob": RIGHT,
        "__MACOSX/Student A_11_assignsubmission_file/._walk.rob": b"\0",
    }
    done = grade(zipped(files))
    found = [(student["student"], student["id"], student["total"]) for student in done.students]
    assert found == [("Student A", "11", 10), ("Student A", "12", 2.5), ("学生 丙", "13", 10)]
    assert "No task matches `onlinetext.html`." in done.students[0]["notes"]
    with ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert archive.namelist() == [
            "Student A_11_assignsubmission_file/feedback.html",
            "Student A_12_assignsubmission_file_/feedback.html",
            "学生 丙_13_assignsubmission_file_/feedback.html",
        ]
        assert archive.read(archive.namelist()[1]) == (tmp_path / "out/feedback/Student A_12.html").read_bytes()


def test_canvas(grade, tmp_path):
    files = {
        "studenta_21_900_walk-2.rob": RIGHT,
        "studenta_21_901_photo.png": b"\x89PNG",
        "studentb_LATE_22_902_2025_01_walk.rob": ONE_STEP,
        "studentc_23_903_work.zip": zipped({"work/walk.rob": RIGHT}),
        "studentd_24_text.html": "<p>I was ill</p>",
        "LATE_anon_aB3x9_904_walk.rob": RIGHT,
    }
    done = grade(zipped(files))
    assert [student["id"] for student in done.students] == [None, "21", "22", "23", "24"]
    assert done.totals == {"anon aB3x9": 10, "studenta": 10, "studentb": 2.5, "studentc": 10, "studentd": None}
    assert "Handed in late." in done.notes["studentb"]
    assert "no program" in done.notes["studentd"]
    assert not (tmp_path / "out/feedback.zip").exists()


def test_broken_submissions_are_named_and_stop_nobody(grade):
    locked = bytearray(zipped({"walk.rob": RIGHT}))
    locked[locked.rindex(b"PK\x01\x02") + 8] |= 1
    files = {
        "fine/walk.rob": RIGHT,
        "word/Walk.docx": WORD_FILE,
        "empty/": "",
        "blank/walk.rob": "",
        "huge/walk.rob": b" " * 30_000_000,
        "corrupt/walk.rob": "main = DAMAGE HERE",
        "no zip/work.zip": "just text",
        "locked/work.zip": bytes(locked),
        "bzip/work.zip": zipped({"walk.rob": RIGHT}, ZIP_BZIP2),
        "bomb/work.zip": bytes(uploads.MOST_ZIPPED_BYTES + 1),
        "many/work.zip": zipped({f"{number}.rob": "" for number in range(uploads.MOST_ZIPPED_FILES + 1)}),
        "path/work.zip": zipped({"a/" * 500 + "walk.rob": RIGHT}),
        "nested/a.zip": zipped({"b.zip": zipped({"walk.rob": RIGHT})}),
        "too deep/a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"walk.rob": RIGHT})})}),
    }
    checksum = struct.pack("<L", zlib.crc32(b"main = DAMAGE HERE"))
    done = grade(zipped(files).replace(checksum, b"oops"))
    expected = {
        "word": (None, "Word document"),
        "empty": (None, "No file was handed in"),
        "blank": (0, "scores 0"),
        "huge": (0, "256 KB"),
        "corrupt": (None, "`walk.rob` is damaged"),
        "no zip": (None, "is not a zip"),
        "locked": (None, "password"),
        "bzip": (None, "method"),
        "bomb": (None, "20 MB"),
        "many": (None, "1,000 files"),
        "path": (None, "1,000 characters"),
        "too deep": (None, "too deep"),
    }
    assert done.totals == {"fine": 10, "nested": 10} | {name: total for name, (total, _) in expected.items()}
    for name, (_, cause) in expected.items():
        assert cause in done.notes[name]
    assert "And 2 more students, marked in the report." in done.stdout


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and pipes")
def test_links_and_pipes_are_not_followed(grade, tmp_path):
    folder = write(tmp_path / "class", {"a/": "", "b/": "", os.fsdecode(b"c\xfc/walk.rob"): RIGHT})
    (folder / "a/walk.rob").symlink_to(tmp_path / "walk/solution.rob")
    os.mkfifo(folder / "b/walk.rob")
    assert grade(folder).totals == {"a": None, "b": None, "c\ufffd": 10}


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["A.rob", "B.rob.txt", "C.docx", "D.zip", "E/walk.rob"], "A B C D E"),
        (["A.rob", "A.rob", "a.hs", "A/walk.rob"], "A A A a"),
        (["9b/A/walk.rob", "9b/B/", "9b/walk.rob", "marks.csv"], "A B walk"),
        (["x/y/A.rob", "x/y/B.rob", "x/y/walk.rob", "x/.DS_Store"], "A B walk"),
        (["A/walk.rob", "A/notes.txt"], "A"),
        (["A/anything.rob"], "A"),
        (["9b/walk/A.rob", "9b/walk/B.rob"], "A B"),
        (["9b/A/home/work/walk.rob"], "A"),
        (["9b\\A\\walk.rob", "9b\\B\\walk.rob"], "A B"),
        (["../../A/walk.rob", "/B/walk.rob", ".history/A/walk.rob", "A.rob~"], "A B"),
        (["x/A_1_assignsubmission_file/walk.rob", "x/", "x/B/walk.rob", "x/C.rob"], "A B C"),
        (["x/a_1_7_walk.rob", "x/b_2_8_walk.rob", "x/C/walk.rob"], "a b C"),
        (["x/a_1_7_walk.rob", "x/b_2_8_walk.rob", "x/.history/a_1_7_walk.rob", "x/.history/b_2_8_walk.rob"], "a b"),
        (["a_2025_09_walk.rob", "b_2025_09_walk.rob"], "a_2025_09_walk b_2025_09_walk"),
    ],
)
def test_nobody_is_dropped_or_merged(read, names, students):
    assert [who.name for who, _ in read([(name, RIGHT) for name in names])] == students.split()


def test_names_that_are_not_marked_as_utf_8(read):
    with_extra = ZipInfo("3333/walk.rob")
    legacy, unicode = "Юлия/walk.rob".encode("cp866"), "Юлия/walk.rob".encode()
    with_extra.extra = struct.pack("<HHBL", 0x7075, 5 + len(unicode), 1, zlib.crc32(legacy)) + unicode
    data = zipped(
        [(name, RIGHT) for name in ("1111/walk.rob", "2222/walk.rob", with_extra, "4444/a.rob", "5555/a.rob")]
    )
    names = ["Zoë".encode(), "Jörg".encode("cp850"), legacy[:4], "表一".encode("cp932"), "表二".encode("cp932")]
    for number, name in enumerate(names, 1):
        data = data.replace(b"%d" % number * 4, name)
    found = {who.name for who, handed in read(data) if handed.programs}
    assert len(found) == 5
    assert found > {"Zoë", "Jörg", "Юлия"}


@pytest.mark.parametrize(
    "name",
    [
        "Walk.ROB",
        "walk.rob.txt",
        "walk (1).rob",
        "walk.rob (2).txt",
        "walk.hs",
        "walk-1.rob",
        "my walk.rob",
        "walk/a.rob",
    ],
)
def test_a_program_is_known_by_any_likely_name(read, name):
    files = {f"A/{name}": RIGHT, "A/walk_back.rob": ONE_STEP, "A/walk.map": "", "B/": ""}
    (_, handed), _ = read(files, tasks=("walk", "walk-back"))
    assert texts(handed) == {"walk": (RIGHT,), "walk-back": (ONE_STEP,)}
    assert not any(note.needs_eye for note in handed.notes)


def test_a_choice_between_files_is_told(read):
    files = {"A/old/walk.rob": ONE_STEP, "A/walk.rob": RIGHT, "A/other.rob": "", "B/walk.docx": "", "B/mine.rob": RIGHT}
    (_, first), (_, second) = read(files)
    assert texts(first) == texts(second) == {"walk": (RIGHT,)}
    assert notes(first) == "For `walk` I took `walk.rob`, and not `old/walk.rob`. No task matches `other.rob`."
    assert notes(second) == "For `walk` I took `mine.rob`, and not `walk.docx`."


def test_tasks_that_ask_for_one_name_go_by_folder(read):
    files = {"A/one/main.rob": RIGHT, "A/two/Main.rob": ONE_STEP, "B/": ""}
    (_, handed), _ = read(files, ("one", "two"), 'files = ["main.rob"]' + TASK)
    assert texts(handed) == {"one": (RIGHT,), "two": (ONE_STEP,)}


def test_a_program_for_each_robot(grade, tmp_path):
    settings = 'files = ["robot-1.rob", "robot-2.rob"]\n[[worlds]]\nmap = "two.map"'
    write_task(tmp_path / "walk", settings, **{"two.map": "S(5,2) R(0,0,1) R(8,0,1)"})
    done = grade({"A/robot-1-1.rob": RIGHT, "A/robot-2.rob": ONE_STEP, "B/robot-2.rob": RIGHT})
    assert done.totals == {"A": 10, "B": 0}
    assert "I can't find `robot-1.rob`" in done.notes["B"]


def test_a_folder_around_the_whole_download_is_pointed_out(grade):
    download = zipped({"A/walk.rob": RIGHT, "B/walk.rob": RIGHT})
    assert "`download.zip` in there" in grade({"download.zip": download}, exit_code=2).stderr
    said = grade(zipped({"9b/homework/walk.rob": RIGHT, "marks.csv": ""})).stdout
    assert "I found only one student. If `homework` is the class" in said
    assert "I took `marks.csv` for nobody's work." in said


def test_a_single_student_is_not_named_after_a_folder_of_theirs(grade):
    assert grade({"A/homework/walk.rob": RIGHT}).totals == {"A": 10}


def test_a_single_students_folders_for_the_tasks_are_not_students(read):
    ((who, handed),) = read({"A/one/a.rob": RIGHT, "A/two/a.rob": ONE_STEP}, ("one", "two"))
    assert (who.name, texts(handed)) == ("A", {"one": (RIGHT,), "two": (ONE_STEP,)})


@pytest.mark.parametrize(
    "names",
    [
        ["A_1_assignsubmission_file/walk.rob", "B_2_assignsubmission_file/walk.rob"],
        ["a_1_7_walk.rob", "b_2_8_walk.rob"],
    ],
    ids=["Moodle", "Canvas"],
)
def test_a_platforms_zip_is_never_marked_as_one_student(grade, tmp_path, names):
    files = dict.fromkeys(names, RIGHT)
    assert "`9a.zip`, `9b.zip`" in grade({"9a.zip": zipped(files), "9b.zip": zipped(files)}, exit_code=2).stderr
    (tmp_path / "class/9b.zip").unlink()
    unpacked_beside = grade(files)
    assert list(unpacked_beside.totals.values()) == [None, 10, 10]
    assert "the download of a class" in unpacked_beside.notes["9a"]


def test_loose_files_for_several_tasks_are_pointed_out(grade, tmp_path):
    write_task(tmp_path / "run")
    assert "give each student a folder" in grade({"A walk.rob": RIGHT, "A run.rob": RIGHT}, "--task", "run").stdout


def test_no_folder_is_left_out_in_silence(grade):
    done = grade({"A/walk.rob": RIGHT, "B/walk.rob": RIGHT, "C/.haski-written": ""})
    assert "I left out `C`" in done.stdout


@pytest.mark.parametrize("pack", [dict, zipped], ids=["folder", "zip"])
def test_names_survive_a_locale_that_is_not_utf_8(grade, tmp_path, pack):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    write(tmp_path, {"Größe.csv": "Name,Größe\n李,\nZoë,\n", "a.csv": "student,score\nZoë,1\n"})
    options = ["--fill", "Größe.csv", "--grade-column", "Größe", "--adjust", "a.csv", "--scale", "ü=0"]
    download, runs = pack({"李/walk.rob": RIGHT, "王.rob": ONE_STEP, "Zoë.rob": RIGHT}), []
    for env in (None, ascii_only):
        runs.append((grade(download, *options, env=env).totals, contents(tmp_path / "out")))
    assert runs[0] == runs[1]
    assert runs[1][0] == {"李": 10, "王": 2.5, "Zoë": 1}


def test_a_goal_that_the_solution_misses_is_pointed_out(grade, tmp_path):
    write(tmp_path / "walk", {"long.goal.map": "S(5,1) R(3,0,1)"})
    assert "warning: The solution fails on `long`." in grade({"A.rob": RIGHT, "B.rob": RIGHT}).stderr


def test_any_damage_gives_students_or_a_message(read):
    whole = zipped({"A/walk.rob": RIGHT, "B/é.zip": zipped({"walk.rob": RIGHT})}, ZIP_STORED)
    outcomes = set()
    for place in range(len(whole)):
        try:
            outcomes.add(bool(read(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])))
        except HaskiError:
            outcomes.add(False)
    assert outcomes == {True, False}


@pytest.mark.parametrize(("limit", "value"), [("MOST_STUDENTS", 2), ("MOST_PROGRAM_TEXT", 2 * len(RIGHT))])
def test_a_class_past_its_limits_is_refused(read, monkeypatch, limit, value):
    monkeypatch.setattr(reading, limit, value)
    assert len(read({"A.rob": RIGHT, "B.rob": RIGHT})) == 2
    with pytest.raises(HaskiError, match="Grade it in parts"):
        read({"A.rob": RIGHT, "B.rob": RIGHT, "C.rob": RIGHT})


@pytest.mark.parametrize(
    ("download", "cause"),
    [
        ("nowhere", "can't find this folder or zip"),
        (zipped({"A.rob": RIGHT})[:-30], "nor a whole zip"),
        ({"marks.csv": ""}, "no student's work"),
    ],
    ids=["missing", "cut short", "empty"],
)
def test_a_wrong_download_is_refused(grade, tmp_path, download, cause):
    assert cause in grade(download, exit_code=2).stderr
    assert not (tmp_path / "out").exists()


def test_a_program_that_runs_and_earns_nothing_has_its_reason_in_the_notes(grade):
    done = grade(zipped({"one/walk.rob": "main = main", "two/walk.rob": RIGHT}))
    assert done.totals == {"one": 0, "two": 10}
    assert done.notes == {"one": "`walk` scores 0: The program never ends.", "two": ""}
