"""Moodle's worksheet, with every column that it can have, in English and translated."""

import csv
import io

import pytest

from haski.grading import filling
from haski.messages import HaskiError
from tests.grading.classroom import ONE_STEP, RIGHT, leftovers

COLUMNS = {
    "id": ("Identifier", "ID", "Идентификатор"),
    "name": ("Full name", "Vollständiger Name", "Полное имя"),
    "status": ("Status", "Status", "Статус"),
    "opens": ("Allow submissions from", "Abgabebeginn", "Начало"),
    "due": ("Due date", "Fälligkeitsdatum", "Срок"),
    "closes": ("Cut-off date", "Letzte Abgabemöglichkeit", "Конец"),
    "group": ("Group", "Gruppe", "Группа"),
    "grade": ("Grade", "Bewertung", "Оценка"),
    "maximum": ("Maximum Grade", "Bestwertung", "Максимум"),
    "scale": ("Scale", "Skala", "Шкала"),
    "workflow": ("Marking workflow state", "Status des Bewertungsworkflows", "Этап"),
    "open": ("Grade can be changed", "Bewertung kann geändert werden", "Оценка может быть изменена"),
    "time": ("Last modified (submission)", "Zuletzt geändert (Abgabe)", "Изменение (ответ)"),
    "text": ("Online text", "Texteingabe online", "Текст"),
    "graded": ("Last modified (grade)", "Zuletzt geändert (Bewertung)", "Изменение (оценка)"),
    "comment": ("Feedback comments", "Feedback als Kommentar", "Отзыв"),
}
USUAL = {"status": "Submitted", "grade": "", "maximum": "20.00", "open": "Yes", "time": "-", "graded": "-"}
BOTH = {"A_1_assignsubmission_file/walk.rob": RIGHT, "B_2_assignsubmission_file/walk.rob": ONE_STEP}


@pytest.fixture(params=range(3), ids=["English", "German", "Russian"])
def fill(request, marked):
    """Each row is a dictionary, in which None drops a column. The result has the filled `grades` and `comments`."""

    def run(rows, *options, download=BOTH, files=None):
        word = ("Participant ", "Teilnehmer/in", "Участник")[request.param]
        rows = [
            {"id": f"{word}{number}", "name": "ABCD"[number - 1]} | USUAL | row for number, row in enumerate(rows, 1)
        ]
        keys = [key for key in COLUMNS if any(row.get(key) is not None for row in rows)]
        text = io.StringIO()
        csv.writer(text).writerows(
            [[COLUMNS[key][request.param] for key in keys], *(map(row.get, keys) for row in rows)]
        )
        download = {name.replace("@", word.strip().replace("/", "")): program for name, program in download.items()}
        done = marked(download, "--fill", "sheet.csv", *options, files={"sheet.csv": text.getvalue()} | (files or {}))
        after = list(csv.DictReader(io.StringIO(done.filled[0].content.decode()), keys))[1:]
        done.grades, done.comments = ([row.get(key) for row in after] for key in ("grade", "comment"))
        done.leftovers = leftovers(done.filled[0])
        return done

    return run


def groups(*names):
    return [{"group": name} for name in names]


GROUPS = {"Blue_1_assignsubmission_file/walk.rob": RIGHT, "Red_2_assignsubmission_file/walk.rob": ONE_STEP}


def test_a_groups_number_is_never_a_participants(fill):
    done = fill(groups("Blue", "Blue"), download=GROUPS)
    assert done.grades == ["20.00", "20.00"]
    assert done.leftovers == {filling.NO_ROW: ["Red (2)"]}
    assert fill([{}, {}], download=GROUPS).grades == ["", ""]


@pytest.mark.parametrize("blind", [{}, {"name": None}], ids=["named", "blind"])
def test_every_member_gets_the_groups_mark(fill, blind):
    rows = [row | blind for row in groups("Red", "Blue", "Green", "Red")]
    assert fill(rows, download=GROUPS).grades == ["5.00", "20.00", "", "5.00"]


def test_groups_by_the_names_that_their_folders_get(fill):
    names = {"Team 1 2_7": RIGHT, "Team 2 1_8": ONE_STEP, "Default group": RIGHT, "AB_4": RIGHT}
    download = {f"{name}_assignsubmission_file/walk.rob": program for name, program in names.items()}
    assert fill(groups("Team_1_2", "Team_2_1", "Default group", "A/B"), download=download).grades == [
        "20.00",
        "5.00",
        "20.00",
        "20.00",
    ]
    assert fill(groups("A/B", "A:B"), download=download).grades == ["", ""]


def test_older_versions_have_a_folder_for_each_member(fill):
    download = {f"Sky-Blue-{name}_assignsubmission_file_/walk.rob": RIGHT for name in ("A_1", "B_2")}
    assert fill(groups("Sky-Blue", "Sky-Blue", "Red"), download=download).grades == ["20.00", "20.00", ""]


def test_a_worksheet_may_show_more_of_a_name_than_its_folder(fill):
    download = {f"{name}_assignsubmission_file/walk.rob": RIGHT for name in ("Ann ONeil_1", "Bo Example_2")}
    assert fill([{"name": "Ann Mary O'Neil"}, {"name": "Cy Example"}], download=download).grades == ["20.00", ""]


def test_blind_marking(fill):
    download = {"@_1_assignsubmission_file/walk.rob": RIGHT, "@_2_assignsubmission_file/walk.rob": ONE_STEP}
    assert fill([{"name": None}] * 2, download=download).grades == ["20.00", "5.00"]


def test_a_member_can_be_adjusted_alone(fill):
    adjustments = {"a.csv": "student,task,score,comment\nBlue,,,Well done\nB,walk,1,\n"}
    done = fill([{"group": "Blue", "comment": ""}] * 3, "--adjust", "a.csv", download=GROUPS, files=adjustments)
    assert (done.grades, done.comments) == (["20.00", "2.00", "20.00"], ["Well done"] * 3)
    adjustments = {"a.csv": "student,task,score,comment\nBlue,,9,\nA,,,Thanks\nB,walk,1,\n"}
    assert fill(groups("Blue") * 3, "--adjust", "a.csv", download=GROUPS, files=adjustments).grades == [
        "18.00",
        "2.00",
        "18.00",
    ]


def test_one_who_handed_in_on_paper_can_be_adjusted(fill):
    done = fill([{}, {}, {"status": "No submission"}], "--adjust", "a.csv", files={"a.csv": "student,score\nC,8\n"})
    assert done.grades == ["20.00", "5.00", "16.00"]
    assert done.totals["C (3)"] == 8
    assert not done.students["C (3)"].needs_eye


@pytest.mark.parametrize(
    ("labels", "scale", "expected"),
    [
        ("fail\npass\ngood", "Good=90,pass=25,fail=0", ["good", "pass"]),
        ("6\n5\n4\n3\n2\n1", "1=92;2=81;3=67;4=50;5=25,5;6=0", ["1", "6"]),
    ],
)
@pytest.mark.parametrize("earlier", [False, True])
def test_a_scale_takes_labels_and_never_points(fill, labels, scale, expected, earlier):
    rows = [{"maximum": None, "scale": labels, "grade": labels.split()[0] * earlier}] * 2
    assert fill(rows, "--scale", scale).grades == expected
    with pytest.raises(HaskiError, match="on a scale"):
        fill(rows)
    with pytest.raises(HaskiError, match="no label `A`"):
        fill(rows, "--scale", "A=50,F=0")


def test_a_sheet_of_points_gets_points_whatever_the_scale(fill):
    done = fill([{}, {}], "--scale", "A=50,F=0")
    assert (done.grades, [student.grade for student in done.students.values()]) == (["20.00", "5.00"], ["A", "F"])


@pytest.mark.parametrize(("maximum", "full"), [("100.000", "100.00"), ("100,00000", "100,00"), ("7", "7.00")])
def test_a_maximum_may_have_any_number_of_decimals(fill, maximum, full):
    assert fill([{"maximum": maximum}] * 2).grades[0] == full


@pytest.mark.parametrize("more", [{}, {"workflow": "In marking"}])
@pytest.mark.parametrize("no", ["No", "Nein", "Нет"])
def test_a_locked_row_is_noted_and_not_counted(fill, more, no):
    done = fill([more, more | {"open": no}])
    assert (done.grades, done.leftovers) == (["20.00", ""], {filling.LOCKED: ["B (2)"]})
    assert "1 of 2 rows" in str(done.filled[0].summary)


@pytest.mark.parametrize("status", ["Draft (not submitted)", "Entwurf (nicht abgegeben) - Bewertet"])
def test_a_draft_is_noted_and_left_to_the_teacher(fill, status):
    done = fill([{}, {"status": status}])
    assert (done.grades, done.leftovers, done.codes["B (2)"]) == (["20.00", ""], {filling.DRAFT: ["B (2)"]}, ["draft"])
    adjustments = {"a.csv": "student,score\nB,2.5\n"}
    assert fill([{}, {"status": status}], "--adjust", "a.csv", files=adjustments).grades == ["20.00", "5.00"]


def test_a_title_above_the_headings_is_pointed_out(marked):
    sheet = "Class 9b\nIdentifier,Full name,Grade\nParticipant 1,A,\n"
    assert "Delete all above row 2" in marked(BOTH, "--fill", "s.csv", files={"s.csv": sheet}).said


def test_comments_stay_text_and_erase_none(fill):
    adjustments = {"a.csv": 'student,task,score,comment\nA,,,"=1 <b> &> ü\n""two"""\nB,walk,,New\n'}
    rows = [{"comment": "", "text": "x"}, {"comment": "<p>Old</p>"}, {"comment": "Kept"}]
    comments = fill(rows, "--adjust", "a.csv", files=adjustments).comments
    assert comments == ['&#61;1 &lt;b&gt; &amp;&gt; ü<br>"two"', "<p>Old</p><br>New", "Kept"]
    assert fill([{"comment": comment} for comment in comments]).comments == comments
    assert "no column for your comments" in fill([{}, {}]).said


LATE = ("--due", "2025-03-03 10:00", "--late", "10%/day")


def test_the_worksheet_tells_the_time(fill):
    rows = [
        {"time": "Tuesday, 4 March 2025, 10:01 AM"},
        {"time": "Montag, 3. März 2025, 10:00", "graded": "5 May 2025, 10:00"},
    ]
    assert fill(rows, *LATE).grades == ["16.00", "5.00"]


@pytest.mark.parametrize(
    "granted",
    [
        {"status": "Submitted - Extension granted until: Tuesday, 4 March 2025, 9:00 AM"},
        {"opens": "1 March 2025, 9:00", "due": "4 March 2025, 9:00", "closes": "9 March 2025, 9:00"},
    ],
    ids=["extension", "override"],
)
def test_a_date_of_ones_own_counts(fill, granted):
    late = {"time": "4 March 2025, 11:00"}
    assert fill([late | granted, late], *LATE).grades == ["18.00", "1.00"]


def test_the_status_tells_the_lateness_where_the_time_cannot_be_read(fill):
    rows = [
        {"status": "Submitted for grading - 2 days 3 hours late", "time": "6/3/2025 13:00"},
        {"time": "1/3/2025 9:00"},
    ]
    done = fill(rows, *LATE)
    assert (done.grades, done.codes) == (["14.00", "5.00"], {"A (1)": ["late"], "B (2)": ["no-time"]})
