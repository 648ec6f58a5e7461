"""No mark rather than a wrong one: versions, backups, other tasks' files, classes and the zips of Take it along."""

import csv

import pytest

from haski.messages import HaskiError
from tests.grading.classroom import ONE_STEP, RIGHT, TASK, work_zip, write, write_task, zipped


def of_a(files):
    return {f"A/{name}": text for name, text in files.items()} | {"B/walk.rob": RIGHT}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("walk (1).rob", "walk (2).rob"),
        ("walk (9).rob", "walk (10).rob"),
        ("walk_v1.rob", "walk_v2.rob"),
        ("walk 2025-02-28.rob", "walk 2025-03-01.rob"),
        ("Version 1/walk.rob", "Version 2/walk.rob"),
        ("2025-02-28/walk.rob", "2025-03-01/walk.rob"),
        ("old/walk.rob", "walk.rob"),
        (".ipynb_checkpoints/walk-checkpoint.rob", "mine.rob"),
        (".history/walk.rob", "mine.rob"),
        ("walk.rob~", "mine.rob"),
        ("walk.rob.bak", "mine.rob"),
    ],
)
@pytest.mark.parametrize(
    ("first", "last", "total"), [(ONE_STEP, RIGHT, 10), (RIGHT, ONE_STEP, 2.5)], ids=["better", "worse"]
)
def test_the_latest_counts_and_no_backup(marked, earlier, later, first, last, total):
    done = marked(of_a({earlier: first, later: last}))
    assert done.totals == {"A": total, "B": 10}
    assert not done.students["A"].needs_eye


@pytest.mark.parametrize(
    ("files", "total"),
    [
        ({"walk.rob": RIGHT, "walk (1).rob": ONE_STEP}, 10),
        ({"walk.rob": ONE_STEP, "walk (1).rob": RIGHT}, None),
        ({"walk mine.rob": RIGHT, "walk ours.rob": ONE_STEP}, None),
        ({"walk mine.rob": ONE_STEP, "walk ours.rob": RIGHT}, None),
        ({"home/walk.rob": RIGHT, "school/walk.rob": ONE_STEP}, None),
        ({"this.rob": RIGHT, "that.rob": ONE_STEP}, None),
    ],
)
def test_where_nothing_tells_the_other_files_score_is_noted(marked, files, total):
    student = marked(of_a(files)).students["A"]
    said = " ".join(str(note.text) for note in student.notes if note.needs_eye)
    assert student.total == total
    assert "2.5" in said
    assert total or "10" in said


def test_two_files_that_score_the_same_leave_no_doubt(marked):
    assert marked(of_a({"walk mine.rob": RIGHT, "walk ours.rob": f"-- ours\n{RIGHT}"})).totals["A"] == 10


def test_two_files_of_one_name_in_a_zip(marked):
    assert marked([("A/walk.rob", ONE_STEP), ("A/walk.rob", RIGHT), ("B/walk.rob", RIGHT)]).totals["A"] is None


@pytest.mark.parametrize(
    "files",
    [
        {"first-steps.rob": RIGHT, "snail.rob": RIGHT},
        {"snail.rob": ONE_STEP},
        {"photo.png": b"\x89PNG"},
        {"note.txt": "I was ill."},
        {"walk/note.txt": "I was ill."},
        {"link.html": "<a>"},
        {"walk.rob~": RIGHT},
    ],
)
def test_what_is_not_for_the_task_gives_no_mark(marked, files):
    done = marked(of_a(files))
    assert done.totals["A"] is None
    assert "no-mark" in done.codes["A"]
    assert done.students["A"].own_notes


def test_a_tasks_number_need_not_be_in_the_files_name(marked, tmp_path):
    for name in ("3-mason", "4-checker"):
        write_task(tmp_path / name)
    done = marked({"A/mason.rob": RIGHT, "A/checker.rob": ONE_STEP, "B/": ""}, tasks=("3-mason", "4-checker"))
    assert done.students["A"].scores == {"3-mason": 10, "4-checker": 2.5}


def test_a_missing_program_counts_nothing_unless_another_file_may_be_it(marked, tmp_path):
    write_task(tmp_path / "run")
    done = marked(of_a({"walk.rob": RIGHT, "second.rob": RIGHT}), tasks=("walk", "run"))
    assert done.totals == {"A": None, "B": 10}
    assert "For `run`, `second.rob` would score 10." in done.said


def test_an_untouched_starter_is_not_begun(marked, tmp_path):
    write_task(tmp_path / "walk", TASK, **{"starter.rob": "main = do_nothing\n"})
    done = marked({f"{name}/walk.rob": f"-- {name}\nmain  =  do_nothing" for name in "ABC"})
    assert done.codes == {name: ["not-begun"] for name in "ABC"}
    assert "commonest" not in done.said


def test_a_second_download_of_a_loose_file_fills_no_row(marked):
    done = marked({"A.rob": ONE_STEP, "A (1).rob": RIGHT}, "--fill", "s.csv", files={"s.csv": "Name,Grade\nA,\n"})
    assert done.filled[0].content == b"Name,Grade\nA,\n"


CLASSES = {"9a/A/walk.rob": RIGHT, "9a/B/walk.rob": RIGHT, "9b/A/walk.rob": ONE_STEP, "9b/C/walk.rob": ONE_STEP}


@pytest.mark.parametrize(
    "names",
    [
        list(CLASSES),
        ["9a/Student 1/walk.rob", "9a/Student 2/walk.rob", "9b/Student 1/walk.rob", "9b/Student 2/walk.rob"],
        ["9a/A/walk.rob", "9a/B/walk.rob", "9b/C/walk.rob"],
        ["9a/2025/A/walk.rob", "9a/2025/B/walk.rob", "9b/2025/C/walk.rob", "9b/2025/D/walk.rob"],
        ["9a/A/mine.rob", "9a/B/ours.rob", "9b/C/x.rob", "9b/D/y.rob"],
    ],
)
def test_a_folder_of_classes_is_refused(marked, names):
    with pytest.raises(HaskiError, match="`9a`, `9b`"):
        marked(dict.fromkeys(names, RIGHT))


def test_classes_of_loose_files_get_no_mark(marked):
    done = marked(dict.fromkeys(["9a/A.rob", "9a/B.rob", "9b/C.rob", "9b/D.rob"], RIGHT))
    assert done.totals == {"9a": None, "9b": None}
    assert "If these are classes" in done.said


def test_several_classes(marked, tmp_path):
    sheets = {"a.csv": "Name,Grade\nA,\nB,\n", "b.csv": "Name,Grade\nA,\nB,\nC,\nD,\n"}
    write(tmp_path, CLASSES | {"9b/D/": "", "9a/E/": "", "9a/F/": ""})
    sheets["a.csv"] += "E,\nF,\n"
    done = marked("9a", "9b", "--fill", "a.csv", "--fill", "b.csv", files=sheets)
    with (tmp_path / "out/grades.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["class"], row["student"], row["total"]) for row in csv.DictReader(file) if row["total"]]
    assert rows == [("9a", "A", "10"), ("9a", "B", "10"), ("9b", "A", "2.5"), ("9b", "C", "2.5")]
    assert [each.content.split()[1:3] for each in done.filled] == [[b"A,10.00", b"B,10.00"], [b"A,2.50", b"B,"]]
    assert (tmp_path / "out/feedback/9b - A.html").exists()
    with pytest.raises(HaskiError, match="twice"):
        marked("9a", "./9a")


def test_downloads_that_were_unpacked_side_by_side_are_classes(marked):
    files = {"9a/A_1_assignsubmission_file/walk.rob": RIGHT, "9b/A_2_assignsubmission_file/walk.rob": ONE_STEP}
    assert marked(files).totals == {"9a/A (1)": 10, "9b/A (2)": 2.5}


WORK = {"walk.rob": RIGHT, "walk-old.rob": ONE_STEP, "playground/walk.rob": ONE_STEP, "mine.rob": "", "snail.rob": ""}
ADA = work_zip("Ada Example", WORK)


@pytest.mark.parametrize("form", ["alone", "unpacked", "packed again", "in a folder"])
def test_the_zip_of_take_it_along_is_that_student(marked, tmp_path, form):
    files = WORK | {".haski/work.json": '{"format":1,"student":"Ada Example"}'}
    downloads = {
        "alone": {"given": ADA},
        "unpacked": {f"given/{name}": text for name, text in files.items()},
        "packed again": {"given": zipped({"x/": ""} | {f"x/{name}": text for name, text in files.items()})},
        "in a folder": {"given/download (3).zip": ADA},
    }
    done = marked("given", files=downloads[form])
    assert done.totals == {"Ada Example": 10}
    assert "For your eye" not in done.said


def test_several_such_zips(marked):
    zips = {"z/1.zip": ADA, "z/2.zip": work_zip("Bo Example", {"playground/walk.rob": RIGHT, "other.rob": RIGHT})}
    expected = {"Ada Example": 10, "Bo Example": None}
    assert marked("z", files=zips).totals == marked("z/1.zip", "z/2.zip").totals == expected
    assert marked({"9a/1.zip": ADA, "9a/2.zip": zips["z/2.zip"], "C/walk.rob": RIGHT}).totals == {"9a": None, "C": 10}


def test_a_platform_says_whose_zip_it_is_and_another_name_in_it_is_noted(marked):
    done = marked({"exampleada_1_7_work.zip": ADA, "otherbo_2_8_work.zip": ADA})
    assert done.totals == {"exampleada (1)": 10, "otherbo (2)": 10}
    assert ["other-student" in codes for codes in done.codes.values()] == [False, True]
