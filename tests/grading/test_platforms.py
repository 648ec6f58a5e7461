"""Each platform's download, and the sheets of all but Moodle. All examples are made up."""

from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest

from haski.grading import filling
from haski.grading.inputs.online_text import program_in
from haski.grading.inputs.times import time_in
from haski.grading.platforms import PLATFORMS
from haski.messages import HaskiError
from tests.grading.classroom import ONE_STEP, RIGHT, WORD_FILE, leftovers, work_zip, write, write_task, zipped

RECEIPT = "Name: {name} ({user})\nAssignment: Home_work\n\nSubmission Field:\n{text}\n\nComments:\nNone\n"
GRADESCOPE = """---
submission_9:
  :submitters:
  - :name: Example A
    :sid: '007'
  :created_at: 2025-03-01 10:00:00.123456000 Z
  :results:
    output: |
      :name: Example B
submission_10:
  :submitters:
  - :name: "Example \\x42"
    :sid:
    :email: b@example.org
"""
# Example A has a right program, after a wrong one wherever the platform keeps both. Example B has one step.
DOWNLOADS = {
    "Moodle": {
        "Example A_1_assignsubmission_file/{file}": RIGHT,
        "Example B_2_assignsubmission_file_walk.rob": ONE_STEP,
    },
    "Canvas": {"examplea_1_901_{file}": RIGHT, "exampleb_2_902_walk.rob": ONE_STEP},
    "Brightspace": {
        "101-555 - Example A - Mar 9, 2025 1259 PM/walk.rob": ONE_STEP,
        "101-555 - Example A - Mar 10, 2025 1205 AM/walk.rob": ONE_STEP,
        "101-555 - Example A - Mar 10, 2025 900 AM/{file}": RIGHT,
        "102-555 - Example B - Dec 1, 2024 1100 AM - walk.rob": ONE_STEP,
        "index.html": "<html>",
    },
    "Blackboard": {
        "Home_work_ex_a_attempt_2025-03-01-10-00-00.txt": RECEIPT.format(name="Example A", user="ex_a", text=""),
        "Home_work_ex_a_attempt_2025-03-01-10-00-00_walk.rob": ONE_STEP,
        "Home_work_ex_a_attempt_2025-03-01-10-00-30_{file}": RIGHT,
        "Home_work_ex_b_attempt_2025-03-01-11-00-00.txt": RECEIPT.format(name="Example B", user="ex_b", text=""),
        "Home_work_ex_b_attempt_2025-03-01-11-00-00_walk.rob": ONE_STEP,
    },
    "Teams": {
        "Submitted files/Example A/Homework/Version 9/walk.rob": ONE_STEP,
        "Submitted files/Example A/Homework/Version 10/{file}": RIGHT,
        "Submitted files/Example B/Homework/Version 1/walk.rob": ONE_STEP,
        "Working files/Example B/Homework/walk.rob": RIGHT,
    },
    "Schoology": {
        "A, Example - 1/Revision 9 - On time/walk.rob": ONE_STEP,
        "A, Example - 1/Revision 10 - Late/{file}": RIGHT,
        "B, Example - 2/revision 1 - On Time/walk.rob": ONE_STEP,
    },
    "ILIAS": {
        "Homework/Abgaben/A_Example_exa_11/walk.rob": ONE_STEP,
        "Homework/Abgaben/A_Example_exa_11/Verspaetet - {file}": RIGHT,
        "Homework/Abgaben/B_Example_exb_12/walk.rob": ONE_STEP,
    },
    "Gradescope": {
        "export/submission_metadata.yml": GRADESCOPE,
        "export/submission_9/{file}": RIGHT,
        "export/submission_10/walk.rob": ONE_STEP,
    },
}
OWN_LIST = "Name,Grade\nExample B,{b}\nExample C,\nExample A,{a}\n"


def download(platform, file="walk.rob", content=RIGHT):
    return {name.format(file=file): content if "{" in name else text for name, text in DOWNLOADS[platform].items()}


def test_each_platform_has_an_example_and_a_row_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/platforms.md").read_text(encoding="utf-8")
    assert {platform.name for platform in PLATFORMS} == DOWNLOADS.keys()
    assert all(f"\n| {name} |" in manual for name in DOWNLOADS)


@pytest.mark.parametrize("platform", DOWNLOADS)
@pytest.mark.parametrize("form", ["zip", "zip with a folder", "unpacked", "another name", "take it along"])
def test_a_download_is_recognised_and_its_latest_work_is_marked(marked, tmp_path, platform, form):
    files = download(platform)
    if form == "zip with a folder":
        files = {f"Downloads/{name}": text for name, text in files.items()}
    elif form == "unpacked":
        files = write(tmp_path / "class", files).name
    elif form == "another name":
        files = download(platform, "mine.rob")
    elif form == "take it along":
        files = download(platform, "Example - Haski.zip", work_zip("Example", {"walk.rob": RIGHT, "snail.rob": ""}))
    done = marked(files, "--fill", "list.csv", files={"list.csv": OWN_LIST.format(a="", b="")})
    assert list(done.totals.values()) == [10, 2.5]
    assert done.platforms == [platform]
    assert f"a download from {platform}." in done.said
    assert not any(student.needs_eye for student in done.students.values())
    assert done.filled[0].content.decode() == OWN_LIST.format(a="10.00", b="2.50")


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_download_is_never_one_student(marked, platform):
    done = marked({"9a.zip": zipped(download(platform)), "Example C/walk.rob": RIGHT})
    assert done.totals == {"9a": None, "Example C": 10}


@pytest.mark.parametrize(
    "names",
    [
        ["9b/A/Version 1/walk.rob", "9b/B/Version 1/walk.rob"],
        ["x/9b/A/Version 1/walk.rob", "x/9b/B/Version 2/walk.rob"],
        ["9b/A_Example_9b_2025/walk.rob", "9b/B_Example_9b_2025/walk.rob"],
        ["9b/A/my_walk_v_1/walk.rob", "9b/B/my_walk_v_1/walk.rob"],
        ["A/my_walk_of_2025-03-01-10-00-00.txt", "B/walk.rob"],
        ["A/hw_1_2_walk.rob", "B/hw_1_2_walk.rob"],
        ["submission_1/walk.rob", "submission_2/walk.rob"],
    ],
)
def test_plain_folders_that_look_a_little_like_a_platforms(marked, names):
    done = marked(dict.fromkeys(names, RIGHT))
    assert (done.platforms, list(done.totals.values())) == ([], [10, 10])


@pytest.mark.parametrize("platform", ["Brightspace", "Blackboard", "Teams", "Schoology"])
@pytest.mark.parametrize(
    ("file", "content", "total"),
    [
        ("photo.png", b"\x89PNG", 2.5),
        ("note.txt", "I was ill.", None),
        ("walk.docx", WORD_FILE, None),
        ("work.zip", "damaged", None),
    ],
)
def test_a_later_attempt_without_a_program_never_makes_a_0(marked, platform, file, content, total):
    assert list(marked(download(platform, file, content)).totals.values()) == [total, 2.5]


def test_teams_keeps_all_assignments_in_one_folder(marked):
    files = {"Submitted files/A/Walk/Version 1/main.rob": RIGHT, "Submitted files/A/Snail/Version 2/main.rob": ONE_STEP}
    files["Submitted files/B/Snail/Version 1/main.rob"] = ONE_STEP
    assert marked(files).totals == {"A": 10, "B": None}


def test_each_task_comes_from_the_last_attempt_that_has_it(marked, tmp_path):
    write_task(tmp_path / "run")
    files = download("Schoology", "run.rob")
    first, _ = marked(files, tasks=("walk", "run")).students.values()
    assert first.scores == {"walk": 2.5, "run": 10}


def test_attempts_whose_dates_cannot_be_read_are_not_put_in_order(marked):
    files = {"1-5 - A - 9 marca 2025 1000/walk.rob": RIGHT, "1-5 - A - 10 lutego 2025 1000/walk.rob": ONE_STEP}
    assert marked(files).totals == {"A (1)": None}


def test_blackboard_without_receipts_and_with_typed_text(marked):
    files = {
        "HW_1_pupa_attempt_2025-03-01-10-00-00_walk.rob": ONE_STEP,
        "HW_1_pup_b_attempt_2025-03-01-10-00-00.txt": RECEIPT.format(name="B", user="pup_b", text=f"<p>{RIGHT}</p>"),
        "HW_1_pupc_attempt_2025-03-01-10-00-00.txt": RECEIPT.format(name="C", user="pupc", text="No text."),
    }
    assert marked(files).totals == {"B (pup_b)": 10, "C (pupc)": None, "pupa": 2.5}


def test_those_who_handed_in_together_each_get_the_mark(marked, tmp_path):
    team = {"H/S/Team 1/A_Example_a_1/walk.rob": RIGHT, "H/S/Team 1/B_Example_b_2/": ""}
    done = marked(team | {"H/S/Team 2/C_Example_c_3/walk.rob": ONE_STEP})
    assert done.totals == {"A Example (1)": 10, "B Example (2)": 10, "C Example (3)": 2.5}
    assert len({student.who.authors for student in done.students.values()}) == 2
    with ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert archive.namelist()[0] == "feedback/A_Example_a_1/feedback.html"
    pair = "submission_1:\n  :submitters:\n  - :name: A\n  - :name: B\n"
    files = {"submission_metadata.yml": pair, "submission_1/walk.rob": RIGHT, "submission_2/walk.rob": ONE_STEP}
    assert marked(files).totals == {"A": 10, "B": 10, "submission_2": 2.5}


@pytest.mark.parametrize("listing", ["a: [", "- 1", "[" * 5000, b"\xff\xfe\xff"], ids=range(4))
def test_a_damaged_list_of_gradescopes_is_refused(marked, listing):
    with pytest.raises(HaskiError, match="who handed in what"):
        marked({"submission_metadata.yml": listing, "submission_1/walk.rob": RIGHT})


CANVAS = """Student,ID,Grade,Notes (2025),Walk (71),Current Score (1)
Points Possible,,,,20,(read only)
"{name}",{id},x,y,{mark},
"""


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["team_2_102_901_walk.rob"], "team_2 (102)"),
        (["team_1_2_7_901_walk.rob"], "team_1_2 (7)"),
        (["team_2_LATE_102_901_walk.rob"], "team_2 (102)"),
        (["team_2_102_text.html"], "team_2 (102)"),
        (["a_101_901_1_walk.rob"], "a (101)"),
        (["a_101_901_2025_03_walk.rob"], "a (101)"),
        (["a_101_901_12345_walk.rob", "z_5_905_walk.rob"], "a (101)"),
        (["a_101_901_950_walk.rob", "a_101_902_photo.png"], "a (101)"),
    ],
)
def test_numbers_in_canvas_names_are_not_taken_for_the_id(marked, names, expected):
    assert next(iter(marked(dict.fromkeys(names, RIGHT)).totals.items())) == (expected, 10)


@pytest.mark.parametrize(
    ("file", "name", "number", "mark"),
    [
        ("aexample_101_901_950_walk.rob", "A, Example", 101, "20.00"),
        ("team_2_102_901_walk.rob", "A, Example", 102, "20.00"),
        ("team_2_102_901_walk.rob", "B, Example", 2, ""),
    ],
)
def test_the_gradebook_settles_an_id_and_only_the_assignments_column_changes(marked, file, name, number, mark):
    sheet = CANVAS.replace("Walk", "Homework")
    done = marked({file: RIGHT}, "--fill", "s.csv", files={"s.csv": sheet.format(name=name, id=number, mark="")})
    assert done.filled[0].content.decode() == sheet.format(name=name, id=number, mark=mark)


BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Essay Points Grade,Walk Points Grade <Numeric MaxPoints:20 Weight:5>,"
    "End-of-Line Indicator\r\n#102,#exa,A,Example,1,{a},#\r\n#101,#exb,B,Example,,{b},#\r\n"
)
BLACKBOARD = (
    '"Last Name","First Name","Username","Total [Total Pts: up to 20 Score] |1","HW [Total Pts: 20 Score] |2715291"\n'
    '"B","Example","ex_b","","{b}"\n"A","Example","EX_A","","{a}"\n'
)


@pytest.mark.parametrize("before", ["", "exa ", "exa - "])
def test_brightspaces_sheet_goes_by_name_and_never_by_the_folders_number(marked, before):
    files = {name.replace("Example A", f"{before}Example A"): text for name, text in download("Brightspace").items()}
    done = marked(files, "--fill", "s.csv", files={"s.csv": BRIGHTSPACE.format(a="", b="")})
    assert done.filled[0].content.decode() == BRIGHTSPACE.format(a="20.00", b="5.00")


def test_brightspaces_sheet_without_names(marked):
    sheet = "Username,Walk Points Grade,End-of-Line Indicator\n#exa,{a},#\n#example,,#\n"
    files = {name.replace("Example A", "exa Example A"): text for name, text in download("Brightspace").items()}
    filled = marked(files, "--fill", "s.csv", files={"s.csv": sheet.format(a="")}).filled[0]
    assert filled.content.decode() == sheet.format(a="10.00")
    assert leftovers(filled)[filling.NO_ROW] == ["Example B (102)"]


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("s.csv", lambda text: text.encode("utf-8-sig")),
        ("s.xls", lambda text: text.replace(",", "\t").encode("utf-16")),
    ],
)
def test_blackboards_sheet(marked, name, save):
    sheet = save(BLACKBOARD.format(a="Needs Grading", b=""))
    filled = marked(download("Blackboard"), "--fill", name, "--keep-marks", files={name: sheet}).filled[0]
    assert (filled.name, filled.content) == (name, save(BLACKBOARD.format(a="20.00", b="5.00")))


def test_a_column_of_blackboards_that_takes_no_points_is_refused(marked):
    with pytest.raises(HaskiError, match="does not take points"):
        marked(download("Blackboard"), "--fill", "s.csv", files={"s.csv": BLACKBOARD.replace("0 Score", "0 Letter")})


PROGRAM = "main = turn_right &> go\n-- a comment\ngo = go_forward\n"


@pytest.mark.parametrize(
    "body",
    [
        "<p>main = turn_right &amp;&gt; go</p><p>-- a comment</p><p>go = go_forward</p>",
        '<p dir="ltr">main&nbsp;= <b>turn</b>_right &amp;&gt; go<br>-- a comment<br/>go = go_forward<br></p>',
        "main = turn_right &> go<br />\r\n-- a comment<br />\r\ngo = go_forward",
        "\n  <div>main = turn_right &amp;&gt; go</div>\n  <div>-- a comment\ngo = go_forward</div>\n",
        "<p>Here it is:</p><pre><code>main = turn_right &amp;&gt; go\n-- a comment\ngo = go_forward</code></pre>",
        "<h1>Task: A</h1><style>p = 1</style><li>main = turn_right &amp;&gt; go<li>-- a comment<li>go = go_forward",
    ],
    ids=range(6),
)
def test_a_page_gives_the_text_that_was_typed(body):
    assert program_in(f"<!DOCTYPE html><html><head><title>a = b</title></head><body>{body}</body>".encode()) == PROGRAM


@pytest.mark.parametrize(
    "page",
    ["A_1_assignsubmission_onlinetext/onlinetext.html", "A_1_assignsubmission_onlinetext_texte.html", "A_1_text.html"],
)
@pytest.mark.parametrize(
    ("text", "total"),
    [(RIGHT, 10), (ONE_STEP, 2.5), ("I was ill.", None), (f"Dear teacher,<br>{RIGHT}", None), ("<![ main = ", None)],
)
def test_online_text_is_the_program_and_prose_is_never_a_0(marked, page, text, total):
    assert marked({page: f"<html><body><p>{text}</p></body></html>"}).totals == {"A (1)": total}


@pytest.mark.parametrize(
    ("typed", "file", "total"), [("Hello", RIGHT, 10), (ONE_STEP, RIGHT, 10), (RIGHT, ONE_STEP, None)]
)
def test_online_text_beside_a_file(marked, typed, file, total):
    files = {"A_1_assignsubmission_onlinetext/onlinetext.html": typed, "A_1_assignsubmission_file/walk.rob": file}
    assert marked(files).totals == {"A (1)": total}


@pytest.mark.parametrize(
    "text",
    [
        "Mar 4, 2025 905 PM",
        "Tuesday, 4 March 2025, 9:05 PM",
        "Tuesday, March 4, 2025, 9:05\u202fp.m.",
        "Dienstag, 4. März 2025, 21:05",
        "mardi 4 mars 2025, 21:05",
        "martes, 4 de marzo de 2025, 21:05",
        "2025年 03月 4日(火曜日) 21:05",
        "2025-03-04-21-05-59",
        "04.03.2025 21:05",
    ],
)
def test_times_as_platforms_write_them(text):
    assert time_in(text) == datetime(2025, 3, 4, 21, 5)


@pytest.mark.parametrize("text", ["-", "4/3/2025 21:05", "30 February 2025, 10:00", "4 March 2025"])
def test_a_doubtful_time_is_none(text):
    assert time_in(text) is None
