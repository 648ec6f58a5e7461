"""The teacher's last word: adjustments, lateness and scales."""

import json

import pytest

from haski.messages import HaskiError
from tests.grading.classroom import ONE_STEP, RIGHT, contents, write_task

CLASS = {"Zoë Example/walk.rob": ONE_STEP, "B/walk.rob": ONE_STEP, "C/": ""}
HEADINGS = "student,task,score,comment\n"
SHEET = f'{HEADINGS}Zoë Example,walk,7.5,"Nearly, well done"\nB,,,See me\nC,,4,\n'


@pytest.fixture
def adjusted(marked):
    def run(sheet, *options, download=CLASS, **more):
        return marked(download, "--adjust", "a.csv", *options, files={"a.csv": sheet}, **more)

    return run


def semicolons(text):
    return text.replace(",", ";").replace("; ", ", ").replace(".", ",")


SAVED = {
    "plain": str,
    "Excel's UTF-8": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Unicode text": lambda text: text.replace(",", "\t").replace("\t ", ", ").encode("utf-16"),
    "semicolons": semicolons,
    "sep=": lambda text: "sep=;\n" + semicolons(text),
    "a title and empty rows": lambda text: f"Class 9b,,,\n\n{text},,,\n",
    "capitals and spaces": lambda text: text.replace(HEADINGS, "Student , TASK, Score,Comment\n").replace(
        "walk", " Walk"
    ),
    "more columns": lambda text: "".join(f",{line},x\n" for line in text.splitlines()),
    "a name the other way round": lambda text: text.replace("Zoë Example", '"example, zoe\u0308"'),
    "without accents": lambda text: text.replace("ë", "e"),
    "the task's title, per cent and `Total`": lambda text: text.replace("walk,7.5", "Walk to the wall,75%").replace(
        "C,", "C,Total"
    ),
    "rows that say nothing": lambda text: f"{text}Nobody,walk,,\n",
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_adjustments_as_spreadsheets_save_them(adjusted, save):
    done = adjusted(save(SHEET))
    assert done.totals == {"B": 2.5, "C": 4, "Zoë Example": 7.5}
    assert done.students["Zoë Example"].adjustments["walk"].comment == "Nearly, well done"
    assert not any(student.needs_eye for student in done.students.values())


def test_they_reach_the_page_the_tables_and_the_sheet(adjusted, tmp_path):
    (tmp_path / "s.csv").write_text("Name,Grade\nZoe Example,\nB,\n")
    done = adjusted(f"{HEADINGS}Zoë Example,walk,7.5,'=Nearly <b>\nB,,,Not for Zoe\n", "--fill", "s.csv")
    written = {name: content.decode() for name, content in contents(tmp_path / "out").items()}
    page = written["feedback/Zoë Example.html"]
    assert ">=Nearly &lt;b&gt;" in page
    assert "7.5" in page
    assert "Not for Zoe" not in page
    assert "Zoë Example,,7.5,7.5,You set `walk` to 7.5. Your comment on `walk`: =Nearly <b>" in written["grades.csv"]
    record = json.loads(written["results.json"])["students"][-1]
    assert (record["total"], record["scores"], record["tasks"]["walk"]["score"]) == (7.5, {"walk": 7.5}, 2.5)
    assert record["codes"] == ["adjusted", "comment"]
    assert done.filled[0].content == b"Name,Grade\nZoe Example,7.50\nB,2.50\n"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Zoe Exampel,walk,1,", "fits no student.\n.*`Zoë Example`"),
        ("Zoë,walk,1,", "fits no student.\n.*`Zoë Example`"),
        (",walk,1,", "names no student"),
        ("B,wlak,1,", "which task `wlak`"),
        ("B,walk,11,", "more than the 10"),
        ("B,walk,+1,", "can't read `\\+1`"),
        ("B,walk,-1,", "can't read `-1`"),
        ("B,walk,07. Mai,", "can't read `07. Mai`"),
        ("B,walk,nan,", "can't read"),
        ("B,walk,7,5", "come apart"),
        ("B,walk,7,Good, but late", "come apart"),
        ('B,walk,7,"Good\nC,walk,1,"Bad"', "not closed"),
        ("c,,2,", "Row 2 adjusts the same"),
        ("B,walk,7,Sch\udcf6n", "letters.\n.*CSV UTF-8"),
    ],
)
def test_a_wrong_row_is_named_and_nothing_is_replaced(marked, adjusted, tmp_path, row, cause):
    marked(CLASS)
    before = contents(tmp_path / "out")
    with pytest.raises(HaskiError, match=f"Row 3: .*{cause}"):
        adjusted(f"{HEADINGS}C,,1,\n{row}\n".encode(errors="surrogateescape"))
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("B,walk,1,\n", "can't find the headings"),
        ("student,tsak,score\nB,walk,1\n", "heading `tsak`"),
        ("student,task,scroe,comment\nB,walk,1,Good\n", "heading `scroe`"),
        ("student,score,points\nB,1,2\n", "more than one column"),
        (b"PK\x03\x04", "not a CSV file"),
    ],
)
def test_wrong_headings_are_refused(adjusted, tmp_path, sheet, cause):
    with pytest.raises(HaskiError, match=cause):
        adjusted(sheet)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "names",
    [
        [
            "Same_1_assignsubmission_file/walk.rob",
            "Same_2_assignsubmission_file/walk.rob",
            "Other_3_assignsubmission_file/",
        ],
        ["Same/walk.rob", "SAME/walk.rob", "Same.rob", "Same.rob"],
        ["9a/Same_1_assignsubmission_file/walk.rob", "9b/Same_1_assignsubmission_file/walk.rob"],
    ],
)
def test_namesakes_are_an_error_and_each_has_a_key(marked, adjusted, tmp_path, names):
    download = [(name, RIGHT) for name in names]
    with pytest.raises(HaskiError, match="Row 2: `Same` fits more than one"):
        adjusted(f"{HEADINGS}Same,,1,\n", download=download)
    keys = [student.key for student in marked(download).everyone]
    sheet = HEADINGS + "".join(f"{key},,{number},\n" for number, key in enumerate(keys))
    for done in (adjusted(sheet, download=download), marked(download)):
        assert [student.total for student in done.everyone] == list(range(len(names)))


def test_a_student_is_found_by_id_and_by_the_name_in_the_sheet(adjusted, tmp_path):
    (tmp_path / "s.csv").write_text('Student,ID,Walk (1)\n"Middle, Ann B.",1,\n')
    download = {"middleann_1_7_walk.rob": RIGHT, "examplebo_2_8_walk.rob": RIGHT, "c_3_9_walk.rob": RIGHT}
    done = adjusted("student,score\nAnn B. Middle,1\nBo Example,2\n3.0,3\n", "--fill", "s.csv", download=download)
    assert done.totals == {"middleann (1)": 1, "examplebo (2)": 2, "c (3)": 3}


def test_one_who_was_only_in_the_sheet_keeps_the_adjustment_after_handing_in(marked, adjusted, tmp_path):
    (tmp_path / "s.csv").write_text("ID,Name,Grade\n7,D,\n8,B,\n")
    assert adjusted("student,score\nD,1\n8,2\n", "--fill", "s.csv").totals == {
        "B": 2,
        "C": None,
        "D (7)": 1,
        "Zoë Example": 2.5,
    }
    done = marked(CLASS | {"D/walk.rob": RIGHT}, "--fill", "s.csv")
    assert (done.totals["D"], done.codes["D"]) == (1, ["adjusted", "changed-since"])


def test_they_survive_each_run_until_they_are_replaced_or_dropped(marked, adjusted, tmp_path):
    totals, table = adjusted(SHEET).totals, contents(tmp_path / "out")["grades.csv"]
    (tmp_path / "a.csv").unlink()
    for _ in range(2):
        done = marked(CLASS)
        assert (done.totals, contents(tmp_path / "out")["grades.csv"]) == (totals, table)
        assert "I kept 3 adjustments" in done.said
    assert adjusted(f"{HEADINGS}B,,1,\n").totals == {"B": 1, "C": None, "Zoë Example": 2.5}
    assert marked(CLASS, "--no-adjust").totals["B"] == marked(CLASS).totals["B"] == 2.5


def test_they_are_not_carried_over_to_another_assignment(marked, adjusted, tmp_path):
    write_task(tmp_path / "run")
    adjusted(f"{HEADINGS}B,,1,\n")
    for tasks in (["run"], ["walk", "run"]):
        with pytest.raises(HaskiError, match=r"(?s)--no-adjust.*other tasks"):
            marked(CLASS, tasks=tasks)
    (tmp_path / "out/.haski-adjustments.json").write_text("{")
    with pytest.raises(HaskiError, match="can't read the adjustments"):
        marked(CLASS)
    assert marked(CLASS, "--no-adjust").totals["B"] == 2.5


def test_they_are_not_carried_over_to_a_namesake_in_another_class(marked, adjusted):
    adjusted(f"{HEADINGS}B,,1,\n")
    with pytest.raises(HaskiError, match=r"(?s)--no-adjust.*other students"):
        marked({f"{name}/walk.rob": RIGHT for name in "BXY"})
    assert marked(CLASS | {f"{name}/walk.rob": RIGHT for name in "UVWXYZ"}).totals["B"] == 1  # who have come late


@pytest.mark.parametrize("task", ["walk", ""])
def test_a_program_that_has_changed_since_is_pointed_out_until_the_row_changes(marked, adjusted, task):
    sheet, later = f"{HEADINGS}B,{task},4,\n", CLASS | {"B/walk.rob": RIGHT}
    checksum = adjusted(sheet).students["B"].checksums[task]
    assert "changed-since" not in adjusted(sheet).codes["B"]
    for done in (adjusted(sheet, download=later), marked(later), adjusted(sheet, download=later)):
        assert (done.totals["B"], done.codes["B"][-1]) == (4, "changed-since")
        assert "has changed since" in done.said
    assert "changed-since" not in adjusted(sheet.replace("4", "5"), download=later).codes["B"]
    from_report = f"student,task,score,comment,program\nB,{task},5,,{checksum}\n"
    assert "changed-since" in adjusted(from_report, download=later).codes["B"]


def test_an_adjustment_settles_a_doubt(adjusted):
    download = {"A/walk.rob": ONE_STEP, "A/walk (1).rob": RIGHT, "B/": ""}
    student = adjusted(f"{HEADINGS}A,walk,10,\n", download=download).students["A"]
    assert (student.total, student.needs_eye) == (10, False)


def handed_in_at(time):
    return {f"HW_a_attempt_{time}_walk.rob": RIGHT}


@pytest.mark.parametrize(
    ("time", "due", "rate", "total"),
    [
        ("2025-03-01-18-00-59", "2025-03-01 18:00", "10%/day", 10),
        ("2025-03-01-18-01-00", "2025-03-01T18:00", "10%/day", 9),
        ("2025-03-02-18-00-00", "1 March 2025, 6:00 PM", "10%/day", 9),
        ("2025-03-02-18-01-00", "01.03.2025 18:00", "10 % per day", 8),
        ("2025-03-01-23-59-30", "2025-03-01", "10%/day", 10),
        ("2025-03-02-02-00-00", "2025-03-01", "0,5/hour", 8.5),
        ("2025-04-01-00-00-00", "2025-03-01", "10%/day", 0),
        ("2025-04-01-00-00-00", "2025-03-01", "25%", 7.5),
    ],
)
def test_each_begun_period_costs(marked, time, due, rate, total):
    done = marked(handed_in_at(time), "--due", due, "--late", rate)
    assert (done.totals, done.codes) == ({"a": total}, {"a": ["late"] * (total < 10)})


def test_lateness_is_taken_off_a_tasks_adjustment_but_not_off_the_totals(adjusted, tmp_path):
    late = {"download": handed_in_at("2025-03-02-10-00-00")}
    assert adjusted(f"{HEADINGS}a,,8,\n", "--due", "2025-03-01", "--late", "1 point", **late).totals == {"a": 8}
    assert adjusted(f"{HEADINGS}a,walk,8,\n", "--due", "2025-03-01", "--late", "1 point", **late).totals == {"a": 7}
    assert "Points taken off for that: 1." in (tmp_path / "out/feedback/a_a.html").read_text(encoding="utf-8")


def test_a_later_file_that_does_not_count_makes_nobody_late(marked):
    download = handed_in_at("2025-03-01-10-00-00") | {"HW_a_attempt_2025-03-09-10-00-00_photo.png": ""}
    assert marked(download, "--due", "2025-03-01", "--late", "10%/day").totals == {"a": 10}


def test_where_only_the_lateness_is_told(marked):
    download = {"a_LATE_1_7_walk.rob": RIGHT, "b_2_8_walk.rob": RIGHT}
    assert list(marked(download).totals.values()) == [10, 10]
    assert list(marked(download, "--late", "20%").totals.values()) == [8, 10]
    done = marked(download, "--due", "2025-03-01", "--late", "10%/day")
    assert list(done.totals.values()) == [None, 10]
    assert "does not tell how late" in done.said


def test_a_files_own_date_never_counts(marked):
    done = marked(
        "class", "--due", "1970-01-02", "--late", "10%/day", files={"class/A.rob": RIGHT, "class/B.rob": RIGHT}
    )
    assert done.totals == {"A": 10, "B": 10}
    assert "Nobody counts as late" in done.said


def test_a_label_begins_exactly_at_its_per_cent(adjusted, tmp_path):
    done = adjusted(f"{HEADINGS}B,,9,\nZoë Example,,8.99,\n", "--scale", "F=0, A=90%, -B=80")
    assert [student.grade for student in done.everyone] == ["A", None, "-B"]
    table = (tmp_path / "out/grades.csv").read_text(encoding="utf-8-sig")
    assert table.startswith("student,id,walk,total,grade,notes\n")
    assert ",8.99,'-B," in table


@pytest.mark.parametrize(
    "options",
    [
        "--scale A=90,B=80",
        "--scale A=90,A=0",
        "--scale A=110,F=0",
        "--scale A:90,F:0",
        "--scale A=0.9,B=0.8,F=0",
        "--scale 1=92,2=81,5,6=0",
        "--due 3/4/2025",
        "--due tomorrow",
        "--due 2025-02-30",
        "--due 2025-03-01T25:00",
        "--due 2025-03-01 --late 110%",
        "--due 2025-03-01 --late 10%/month",
        "--late 10%/day",
        "--keep-marks",
        "--due 2025-03-01 18:00",
        "--task gold walk",
        "worksheet.csv",
        "--adjust a.csv --no-adjust",
    ],
)
def test_wrong_options_are_refused(marked, tmp_path, options):
    with pytest.raises(HaskiError) as refusal:
        marked(handed_in_at("2025-03-01-10-00-00"), *options.split())
    assert refusal.value.diagnostics[0].code == "bad-option"
    assert not (tmp_path / "out").exists()
