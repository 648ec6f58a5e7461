"""The teacher's sheet comes back with the marks in it, and otherwise byte for byte as it was."""

import csv
import io
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.diagnostics import HaskiError
from haski.grading.cells import CsvFile
from haski.grading.filling import fill
from haski.grading.layouts import Submission
from haski.grading.marks import GradedClass, Student
from haski.grading.sheets import read_sheet
from tests.grading.classroom import ONE_STEP, RIGHT, write, zipped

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
TASKS = [SimpleNamespace(name="walk", title="Walk to the wall", points=10)]


def student(name, number, total, layout="moodle"):
    return Student(Submission(name, number, layout, name), {}, total, [], [])


STUDENTS = [student("Stüdent A", "1", 10), student("Student B", "2", 2.5)]


@pytest.fixture
def filled(tmp_path):
    def run(content, column=None, students=STUDENTS):
        path = write(tmp_path, {"sheet.csv": content}) / "sheet.csv"
        return fill(read_sheet(path, column, TASKS), GradedClass(TASKS, students, []))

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
    assert filled(save(sheet.format(a="", b=""))).content == save(sheet.format(a="20.00", b="5.00"))


@pytest.mark.parametrize("first", ["ID", "Identifiant"])
def test_a_translated_worksheet_with_decimal_commas(filled, first):
    sheet = GERMAN.replace("ID", first)
    result = filled(sheet.format(a="", b='""', m='"100,00"'))
    assert result.content.decode() == sheet.format(a='"100,00"', b='"25,00"', m='"100,00"')
    assert result.summary == "`Bewertung` filled in 2 of 2 rows, out of 100"


def test_a_chosen_column_has_its_own_maximum(filled):
    content = filled(CANVAS.format(a="", b=""), "essay").content.decode()
    assert content.endswith('1,2,a,9b,5.00,,80.00\n"B, Student",2,1,b,9b,1.25,,\n')
    assert b",1000.00," in filled(CANVAS.format(a="", b="").replace("20.00", '"1,000.00"')).content


def test_without_a_maximum_the_total_stands_even_in_a_short_row(filled):
    assert filled("Name,ID,Note,Grade\nx,01\ny,2.0,,\n").content == b"Name,ID,Note,Grade\nx,01,,10.00\ny,2.0,,2.50\n"


def test_what_is_left_out_is_listed(filled):
    students = [student("Stüdent A", "1", None), *STUDENTS[1:], student("Student D", "4", 10)]
    result = filled(MOODLE.format(a="3.00", b="7.00"), students=students)
    assert result.content.decode() == MOODLE.format(a="3.00", b="5.00")
    assert result.leftovers == {
        "Left as it was, since I gave no mark": ["Stüdent A (1)"],
        "An earlier mark was replaced": ["Student B (2) had 7.00"],
        "Not filled in, since no single row fits their name and ID": ["Student D (4)"],
        "Left as it was, since I found no submission": ["row 3: Participant 21, Student C"],
    }
    assert filled(CANVAS.format(a="EX", b="N/A")).content.decode() == CANVAS.format(a="EX", b="N/A")


@pytest.mark.parametrize(("blue", "red"), [("Blue", "Red"), ("Синие", "Красные")])
def test_a_groups_number_is_not_taken_for_a_students(filled, blue, red):
    sheet = f"Identifier,Full name,Group,Grade\nParticipant 1,Student A,{blue},\nParticipant 2,Student B,{red},\n"
    assert filled(sheet, students=[student(red, "1", 10), student(blue, "2", 0)]).content.decode() == sheet


def test_the_id_decides_where_the_sheet_spells_a_name_otherwise(filled):
    sheet = MOODLE.replace("Student B", "B, Student")
    assert filled(sheet.format(a="", b="")).content.decode() == sheet.format(a="20.00", b="5.00")


def test_the_decimal_mark_is_that_of_the_other_assignments(filled):
    sheet = CANVAS.replace(",", ";").replace("20.00", "20")
    assert filled(sheet.format(a="", b="")).content.decode() == sheet.format(a="20.00", b="5.00")


def test_plain_folders_go_by_name_where_that_is_clear(filled):
    names = {"stüdent_a": 10, "Student B": 1, "student b": 2, "9b": 3}
    students = [student(name, None, total, "folder") for name, total in names.items()]
    assert filled(CANVAS.format(a="", b=""), students=students).content.decode() == CANVAS.format(a="20.00", b="")


@pytest.mark.parametrize(
    ("sheet", "column", "cause"),
    [
        ("Name,Mark\nA,\n", None, "can't find the column `Identifier` or `ID`"),
        ("", None, "can't find the column"),
        (b"PK\x03\x04xl/workbook.xml", None, "not a CSV file"),
        (MOODLE.encode("utf-16")[:-1], None, "cut short"),
        (CANVAS.replace("Walk to", "Run to"), None, r"`Essay \(70\)`, `Run to the wall \(71\)`"),
        (CANVAS, "Quiz", "no column `Quiz`"),
        (CANVAS, "ID", "whose row is whose"),
        (CANVAS, "Current Score", r"\(read only\)"),
        (CANVAS.replace("20.00", "1.000"), None, "can't read as one number"),
        (MOODLE.replace('"Maximum Grade"', "Scale"), None, "on a scale"),
    ],
    ids=range(10),
)
def test_a_doubtful_sheet_is_refused(filled, sheet, column, cause):
    with pytest.raises(HaskiError, match=cause):
        filled(sheet, column)


@settings(max_examples=150)
@given(st.lists(st.lists(st.text('a,;"\r\n '), min_size=2)), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_cells_are_found_where_csv_puts_them(table, quoting):
    def written(middle):
        text = io.StringIO()
        csv.writer(text, quoting=quoting).writerows([first, middle, *rest] for first, *rest in table)
        return text.getvalue().encode()

    assert CsvFile(written("old")).changed(",", 1, dict.fromkeys(range(1, len(table) + 1), "7,5")) == written("7,5")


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
    assert "4 students in `gold`: The robot carries 1 item" in done.stdout
    assert '"Example Student A","Submitted for grading",100.00,' in (tmp_path / "out/worksheet.csv").read_text()
