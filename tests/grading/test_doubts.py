"""Where a mark would be a guess, or an option is likely a slip, the teacher hears of it."""

import pytest

from haski.grading.decisions.lateness import read_deadline
from haski.grading.decisions.scales import read_scale
from haski.grading.inputs.online_text import program_in
from haski.messages import HaskiError
from tests.grading.classroom import ONE_STEP, RIGHT, WORD_FILE

LATE = ("--due", "2026-03-01", "--late", "10%/day")
WORKSHEET = "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission)\n"


@pytest.mark.parametrize(
    ("name", "content"), [("walk.docx", WORD_FILE), ("walk.pdf", b"%PDF-1.4"), ("walk.rob", b"{\\rtf1 main}")]
)
def test_a_document_may_show_a_right_program_and_so_gets_no_mark(marked, name, content):
    done = marked({f"A/{name}": content, "B/walk.rob": RIGHT})
    assert done.totals == {"A": None, "B": 10}
    assert "not-a-program" in done.codes["A"]


def test_a_time_that_cannot_be_read_gives_no_mark_where_lateness_costs(marked):
    download = {f"{name}_assignsubmission_file/walk.rob": RIGHT for name in ("A_1", "B_2")}
    rows = "Participant 1,A,,,10,Yes,2 March 2026 10:00\nParticipant 2,B,,,10,Yes,03/02/2026 10:00\n"
    done = marked(download, "--fill", "w.csv", *LATE, files={"w.csv": WORKSHEET + rows})
    assert done.totals == {"A (1)": 9, "B (2)": None}
    assert "1 was late." in done.said
    assert marked(download, "--fill", "w.csv", *LATE[:2]).totals == {"A (1)": 10, "B (2)": 10}


def test_the_same_program_handed_in_again_is_not_late(marked):
    programs = {("1-7 - A", 1): RIGHT, ("1-7 - A", 3): RIGHT, ("2-7 - B", 1): ONE_STEP, ("2-7 - B", 3): RIGHT}
    download = {f"{who} - Mar {day}, 2026 100 PM/walk.rob": text for (who, day), text in programs.items()}
    assert marked(download, *LATE).totals == {"A (1)": 10, "B (2)": 8}


def test_the_only_program_from_another_assignment_in_teams_is_not_marked(marked):
    programs = {"A/Week 1/Version 1/mine.rob": ONE_STEP, "B/Week 2/Version 1/walk.rob": RIGHT}
    assert marked({f"Submitted files/{path}": text for path, text in programs.items()}).totals == {"A": None, "B": 10}


def test_a_definition_outside_a_block_of_code_is_not_dropped():
    assert program_in(b"<pre>main = walk</pre><p>walk = go_forward</p>") == "main = walk\nwalk = go_forward\n"


def test_a_member_who_is_adjusted_alone_is_named_since_the_zip_has_only_the_groups_page(marked):
    rows = "Participant 1,Ann,Blue,,10,Yes,-\nParticipant 2,Bo,Blue,,10,Yes,-\n"
    files = {"w.csv": WORKSHEET + rows, "a.csv": "student,task,score\nBo,,3\n"}
    done = marked({"Blue_9_assignsubmission_file/walk.rob": RIGHT}, "--fill=w.csv", "--adjust=a.csv", files=files)
    assert "hand them their own: `Bo (2)`" in done.said


def test_an_old_encoding_is_named_as_the_cause_of_a_row_that_is_not_found(marked):
    files = {"l.csv": "Name,Grade\nJosé Peña,\nB,\n".encode("cp1252")}
    assert "CSV UTF-8" in marked({"Jose Pena.rob": RIGHT, "B.rob": RIGHT}, "--fill=l.csv", files=files).said


def test_numbers_that_may_be_points_or_per_cent_must_say_which():
    with pytest.raises(HaskiError):
        read_deadline(None, "10")
    with pytest.raises(HaskiError):
        read_scale("A=9,B=8,F=0")
    assert read_deadline(None, "2 points").rate == (2, False, None)
    assert read_scale("A=9%,B=8%,F=0%").label(1, 10) == "A"
