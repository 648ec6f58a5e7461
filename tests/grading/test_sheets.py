"""The teacher's sheet comes back with the marks in it, and otherwise byte for byte as it was."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.grading import filling
from haski.grading.inputs.cells import CsvFile
from haski.messages import HaskiError
from tests.grading.classroom import ONE_STEP, RIGHT, leftovers, write, zipped

# `{a}` and `{b}` are the cells of the students with 10 and 2.5 of 10 points.
MOODLE = (
    'Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"\n'
    '"Participant 1","Stüdent A",2,Submitted,{a},20.00,-,"two\nlines, and ""more"""\n'
    '"Participant 21","Student C",1,"No submission",,20.00,-,\n'
    '"Participant 2","Student B",3,Submitted,{b},20.00,"Monday, 1 June, 9:00",=1+1\n'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Walk to the wall (71),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\n"
    '"A, Stüdent",1,2,a,9b,4.00,{a},80.00\n'
    '"B, Student",2,1,b,9b,,{b},\n'
)
GERMAN = (
    "ID,Name,Status,Bewertung,Bestwertung,Zuletzt\n"
    "Teilnehmer/in1,Stüdent A,x,{a},{m},-\n"
    "Teilnehmer/in2,Student B,x,{b},{m},-\n"
)
A, B = "Stüdent A_1_assignsubmission_file/walk.rob", "Student B_2_assignsubmission_file/walk.rob"
DOWNLOADS = {
    MOODLE: {A: RIGHT, B: ONE_STEP},
    CANVAS: {"astüdent_1_8_walk.rob": RIGHT, "bstudent_2_9_walk.rob": ONE_STEP},
}


@pytest.fixture
def filled(marked):
    def run(content, *options, download=DOWNLOADS[MOODLE]):
        return marked(download, "--fill", "sheet.csv", *options, files={"sheet.csv": content}).filled[0]

    return run


SAVED = {
    "as downloaded": str.encode,
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16 with tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "semicolons and decimal commas": lambda text: ("sep=;\n" + text.replace(",", ";").replace(".", ",")).encode(),
    "a title and empty rows": lambda text: f"Class 9b,spring,2026\n,,\n\n{text}\n,,,\n".encode(),
    "an empty first column": lambda text: ("," + text.replace('\n"', '\n,"').replace("\n ", "\n, ")).encode(),
    "a row of totals": lambda text: f"{text}Total,Total,,,25.00\n".encode(),
    "another word for the points": lambda text: text.replace("Points Possible", "Mögliche Punkte").encode(),
    "capitals": lambda text: text.upper().encode(),
}


@pytest.mark.parametrize("sheet", [MOODLE, CANVAS], ids=["Moodle", "Canvas"])
@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_sheets_as_spreadsheets_save_them(filled, sheet, save):
    result = filled(save(sheet.format(a="", b="")), download=DOWNLOADS[sheet])
    assert result.content == save(sheet.format(a="20.00", b="5.00"))


@pytest.mark.parametrize("first", ["ID", "Identifiant"])
def test_a_translated_worksheet_with_decimal_commas(filled, first):
    sheet = GERMAN.replace("ID", first)
    result = filled(sheet.format(a="", b='""', m='"100,00"'))
    assert result.content.decode() == sheet.format(a='"100,00"', b='"25,00"', m='"100,00"')
    assert str(result.summary) == "`Bewertung` filled in 2 of 2 rows, out of 100"


def test_a_chosen_column_has_its_own_maximum(filled):
    content = filled(CANVAS.format(a="", b=""), "--grade-column", "essay").content.decode()
    assert content.endswith('1,2,a,9b,5.00,,80.00\n"B, Student",2,1,b,9b,1.25,,\n')
    assert b",1000.00," in filled(CANVAS.format(a="", b="").replace("20.00", '"1,000.00"')).content


def test_without_a_maximum_the_total_stands_even_in_a_short_row(filled):
    assert filled("ID,Grade\n01\n2.0,,\n").content == b"ID,Grade\n01,10.00\n2.0,2.50,\n"


def test_in_a_list_of_the_teachers_own_a_number_does_not_overrule_a_name(filled):
    sheet = "ID,Name,Grade\n1,Student B,{b}\n2,Student C,\n3,Stüdent A,{a}\n"
    assert filled(sheet.format(a="", b="")).content.decode() == sheet.format(a="10.00", b="2.50")


def test_what_is_left_out_is_listed(filled):
    download = {A.replace("rob", "png"): "", B: ONE_STEP, "Student D_4_assignsubmission_file/walk.rob": RIGHT}
    download = {name.replace("walk.png", "photo.png"): text for name, text in download.items()}
    result = filled(MOODLE.format(a="3.00", b="7.00"), download=download)
    assert result.content.decode() == MOODLE.format(a="3.00", b="5.00")
    assert leftovers(result) == {
        filling.NO_MARK: ["Stüdent A (1)"],
        filling.REPLACED: ["Student B (2): 7.00 (mine is 5.00)"],
        filling.NO_ROW: ["Student D (4)"],
        filling.NO_SUBMISSION: ["row 3: Student C"],
    }
    assert result.absent == ["Student C"]
    assert filled(CANVAS.format(a="EX", b="N/A")).content.decode() == CANVAS.format(a="EX", b="N/A")


@pytest.mark.parametrize("old", ["7.00", "0.00", "5.00"])
def test_marks_that_stand_can_be_kept(filled, old):
    result = filled(MOODLE.format(a="", b=old), "--keep-marks")
    assert result.content.decode() == MOODLE.format(a="20.00", b=old)
    assert (filling.KEPT in result.leftovers) == (old != "5.00")


def test_a_row_is_named_by_its_student_wherever_that_stands(filled):
    sheet = "Identifier,Status,Email,Full name,Grade\nParticipant 9,No submission,c@example.org,Student C,\n"
    result = filled(sheet)
    assert leftovers(result)[filling.NO_SUBMISSION] == ["row 2: Student C"]
    assert "same assignment" in str(result.warnings[0])


def test_the_id_counts_where_the_sheet_spells_a_name_otherwise(filled):
    sheet = MOODLE.replace("Student B", "B, Student").replace("Stüdent A", "STUEDENT A")
    assert filled(sheet.format(a="", b="")).content.decode() == sheet.format(a="20.00", b="5.00")


def test_an_id_means_nothing_on_another_platform(filled):
    crossed = CANVAS.replace('",1,2,', '",2,2,').replace('",2,1,', '",1,1,')
    assert filled(crossed.format(a="", b="")).content.decode() == crossed.format(a="20.00", b="5.00")


def test_the_decimal_mark_is_that_of_the_other_assignments(filled):
    sheet = CANVAS.replace(",", ";").replace("20.00", "20")
    assert filled(sheet.format(a="", b="")).content.decode() == sheet.format(a="20.00", b="5.00")


def test_plain_folders_go_by_name_where_that_is_clear(filled):
    download = {f"{name}/walk.rob": RIGHT for name in ("stüdent_a", "Student B", "student b", "9b")}
    assert filled(CANVAS.format(a="", b=""), download=download).content.decode() == CANVAS.format(a="20.00", b="")


@pytest.mark.parametrize(
    ("sheet", "column", "cause"),
    [
        ("Name,Mark\nA,\n", None, "can't tell which column"),
        ("", None, "can't find the column"),
        (b"PK\x03\x04xl/workbook.xml", None, "not a CSV file"),
        (MOODLE.encode("utf-16")[:-1], None, "cut short"),
        (CANVAS.replace("Walk to", "Run to"), None, r"`Essay \(70\)`, `Run to the wall \(71\)`"),
        (CANVAS, "Quiz", "no column `Quiz`"),
        (CANVAS, "ID", "whose row is whose"),
        (CANVAS, "Student", "whose row is whose"),
        (CANVAS, "Current Score", r"\(read only\)"),
        (CANVAS.replace("20.00", "1.000"), None, "can't read as one number"),
        (MOODLE.replace('"Maximum Grade"', "Scale"), None, "on a scale"),
    ],
    ids=range(11),
)
def test_a_doubtful_sheet_is_refused(filled, sheet, column, cause):
    with pytest.raises(HaskiError, match=cause):
        filled(sheet, *["--grade-column", column] * bool(column))


@settings(max_examples=150)
@given(st.lists(st.lists(st.text('a,;"\r\n '), min_size=2)), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_cells_are_found_where_csv_puts_them(tmp_path, table, quoting):
    def written(middle):
        text = io.StringIO()
        csv.writer(text, quoting=quoting).writerows([first, middle, *rest] for first, *rest in table)
        return text.getvalue().encode()

    file, new = CsvFile(write(tmp_path, {"a.csv": written("old")}) / "a.csv"), 'a "7,5"'
    assert file.changed(",", {number + 1: {1: new} for number in range(len(table))}) == written(new)


def test_through_the_command(grade, tmp_path):
    write(tmp_path, {"grades.csv": CANVAS.format(a="", b=""), "wrong.csv": "nothing"})
    download = zipped({"astüdent_1_8_walk.rob": RIGHT, "bstudent_2_9_walk.rob": ONE_STEP, "c_3_9_walk.rob": RIGHT})
    grade(download, "--fill", "wrong.csv", exit_code=2)
    assert not (tmp_path / "out").exists()
    said = grade(download, "--fill", "grades.csv", "--grade-column", "Walk to the wall (71)").stdout
    assert (tmp_path / "out/grades-filled.csv").read_bytes().decode() == CANVAS.format(a="20.00", b="5.00")
    assert "fits their name and ID: c (3)." in said


def test_the_example_class(cli, tmp_path):
    example = Path(__file__).parents[2] / "examples/class"
    tasks = ("--task", "gold", "--task", "maze")
    done = cli("grade", example / "handed-in", *tasks, "-o", "out", "--fill", example / "worksheet.csv")
    assert "I found no submission: row 13: Example Student L." in done.stdout
    assert '"Example Student A","Submitted for grading",100.00,' in (tmp_path / "out/worksheet.csv").read_text()
