"""The teacher's pages and actions, without a browser."""

import re
import time
from html import unescape

import pytest

from haski.classroom import records
from haski.classroom.tasks import copies_warned_of
from haski.classroom.teacher import watching
from haski.classroom.teacher.pages import TEMPLATES
from haski.grading.matching import Attempt
from tests.classroom.simulated import ENDLESS, ONE_ITEM, save, show_up, solve
from tests.grading.reports import test_words

MARKUP = "<img src=x onerror=alert(1)>"


def shown(lesson, address="", wanted="", **options):
    """The page, once it has what is `wanted`."""
    end = time.monotonic() + 60
    while wanted not in (reply := lesson.teacher.get(f"/teacher/{address}", **options)).text:
        assert reply.status_code == 200 and time.monotonic() < end
        time.sleep(0.05)
    assert reply.status_code == 200
    return reply.text


def do(lesson, action, **values):
    return lesson.teacher.post(f"/teacher/do/{action}", json=values)


def signs(page):
    return re.findall(r'<a class="sign ([\w-]+)" href="student\?id=\d+&amp;task=([\w-]+)"', page)


def link(page, start):
    return unescape(re.search(rf'href="({start}\?[^"]*)"', page)[1])


def test_the_grid_follows_a_student_and_survives_a_restart(lesson):
    assert "Nobody has joined yet" in shown(lesson)
    otter = lesson.join("Otter")
    assert signs(shown(lesson)) == []
    lesson.run(lambda room: save(room, otter.id, "gold", ["main = turn_right"]))
    assert signs(shown(lesson)) == [("working", "gold")]
    for text, state in [(ENDLESS, "failing"), (ONE_ITEM, "failing"), (ONE_ITEM, "failing"), (ONE_ITEM + "\n", "stuck")]:
        lesson.check(otter, "gold", text)
        assert signs(shown(lesson)) == [(state, "gold")]
    lesson.stop()
    lesson.start()
    lesson.run(lambda room: show_up(room, otter.id, "gold"))
    assert "Failed the same way 3 times" in shown(lesson, wanted="The robot carries 1 item")
    lesson.run(lambda room: solve(room, otter.id, "gold"))
    lesson.check(otter, "gold", ENDLESS)
    assert signs(shown(lesson)) == [("solved", "gold")]


def test_a_hand_over_an_untouched_starter_names_no_mistake(lesson):
    otter = lesson.join("Otter")
    lesson.check(otter, "gold", *lesson.room.tasks["gold"].starters)
    lesson.run(lambda room: records.raise_hand(room.db, otter.id, "gold"))
    assert "<span>Gold at the end of the tunnel</span></a>" in shown(lesson, wanted="Asked for help")
    assert lesson.room.judging.is_new(Attempt("gold", ()))  # nor is one on its way, for a program of no files


def test_a_pause_makes_nobody_quiet(lesson, monkeypatch):
    otter, start = lesson.join("Otter"), time.time()

    def signs_after(minutes):
        monkeypatch.setattr(watching, "time", lambda: start + 60 * minutes)
        lesson.room.changes.seen[otter.id], lesson.room.changes.on_task[otter.id] = start + 60 * minutes, "gold"
        return [state for state, _ in signs(shown(lesson))]

    assert (signs_after(0), signs_after(6)) == (["working"], ["quiet"])
    do(lesson, "pause", on=True)
    assert (signs_after(7), signs_after(17)) == (["working"], ["working"])
    do(lesson, "pause", on=False)
    assert (signs_after(18), signs_after(24)) == (["working"], ["quiet"])


def test_only_rows_that_have_changed_are_sent_again(lesson):
    otter, _ = lesson.join("Otter"), lesson.join("Heron")
    has = {"haski-has": " ".join(re.findall(r'data-digest="(\w+)"', shown(lesson)))}
    lesson.run(lambda room: solve(room, otter.id, "gold"))
    again = shown(lesson, headers=has)
    assert "Otter" in again and "Heron" not in again and again.count('<tr id="student-') == 2


def test_the_projector_shows_no_name_and_no_secret(lesson):
    lesson.room.network.url = "https://school.example/haski/"
    lesson.check(lesson.join("Otter"), "gold", f"-- by Otter\n{ONE_ITEM}")
    lesson.check(lesson.join("Heron"), "gold", ONE_ITEM.replace("flip", "herons_turn"))
    page = shown(lesson, wanted='href="present?')
    assert "Otter" in shown(lesson, link(page, "mistake"), "Heron")
    present, join = shown(lesson, link(page, "present")), shown(lesson, "join")
    assert "flip" in present and "One edit" not in present
    assert "2 students have joined" in join and "https://school.example/haski<" in join
    for text in (present, join):
        assert not re.search("otter|heron", text, re.I) and lesson.room.teachers_key not in text


def test_names_notes_and_programs_stay_text(lesson):
    students = [lesson.join(f"<u>{number}") for number in (1, 2)]
    for student in students:
        lesson.check(student, "gold", f"main = {MARKUP} -- </script>{MARKUP}")
        do(lesson, "note", id=student.id, text=MARKUP)
    page = shown(lesson, wanted='href="present?')
    for address in ("", f"student?id={students[0].id}", link(page, "mistake"), link(page, "present")):
        assert not re.search("<img|<u>", shown(lesson, address, "&lt;"))
    assert "script-src 'self';" in lesson.teacher.get("/teacher/").headers["content-security-policy"]


def test_a_students_page_shows_the_program_of_now_or_of_a_check(lesson):
    otter = lesson.join("Otter")
    check = lesson.check(otter, "gold", ONE_ITEM)
    lesson.run(lambda room: save(room, otter.id, "gold", ["main = half_typed"]))
    assert "flip" not in shown(lesson, f"student?id={otter.id}", "half_typed")
    assert "half_typed" not in shown(lesson, f"student?id={otter.id}&task=gold&check={check.id}", "One edit from right")
    assert lesson.teacher.get("/teacher/student?id=99").status_code == 303


@pytest.mark.parametrize(
    ("action", "values", "code"),
    [
        ("note", {"id": 1, "text": " "}, "bad-note"),
        ("note", {"id": 1, "text": "a" * 1001}, "bad-note"),
        ("note", {"id": 10**30, "text": "a"}, "malformed no-student"),
        ("rename", {"id": 1, "name": "heron"}, "name-taken"),
        ("remove", {"id": 3}, "no-student"),
        ("tasks", {"tasks": ["gold", "none"], "on": False}, "no-task"),
        ("marks", {"tasks": []}, "no-task"),
        ("erase", {}, "malformed"),
    ],
)
def test_a_wrong_action_changes_nothing(lesson, action, values, code):
    lesson.join("Otter"), lesson.join("Heron")
    before = lesson.run(lambda room: list(room.db.iterdump()))
    assert do(lesson, action, **values).json()["code"] in code.split()
    assert lesson.run(lambda room: list(room.db.iterdump())) == before


def test_the_marks_are_those_of_the_command_and_are_erased_with_the_class(lesson):
    otter, heron = lesson.join("Otterling"), lesson.join("Heron")
    lesson.run(lambda room: (solve(room, otter.id, "gold"), save(room, heron.id, "gold", [ENDLESS])))
    assert lesson.teacher.get("/teacher/marks/grades.csv").status_code == 404
    do(lesson, "marks", tasks=["gold"])
    page = shown(lesson, "marks", "Worked out")
    assert re.findall(r"<bdi>(\w+)</bdi></dt><dd>(.*?)<", page) == [("Heron", "0"), ("Otterling", "10")]
    assert "Otterling,,10,10" in lesson.teacher.get("/teacher/marks/grades.csv").text
    assert "Haski class report" in lesson.teacher.get("/teacher/marks/report.html").text
    assert lesson.teacher.get("/teacher/marks/..%2Fclass.sqlite").status_code == 404
    do(lesson, "marks", tasks=["gold"])  # and it is stopped halfway
    assert do(lesson, "erase", on=True).is_success
    assert lesson.run(lambda room: records.students(room.db)) == []
    assert not [path for path in lesson.folder.rglob("*") if path.is_dir() or b"Otterling" in path.read_bytes()]
    assert "Otterling" not in shown(lesson, "marks")


def test_the_teacher_is_told_what_hidden_worlds_decide_and_when_they_are_missing(start_lesson, cli, tmp_path):
    cli("task", "new", "sweep")
    cli("task", "export", "sweep", "--for", "students", "-o", "sweep.zip")
    almost = (
        "main = clear &> While front_free (go_forward &> clear)\nclear = Repeat 3 (IfThen field_has_item take_item)"
    )
    whole, copy = start_lesson(tmp_path / "sweep"), start_lesson(tmp_path / "sweep.zip", name="9c")
    for lesson, is_copy in ((whole, False), (copy, True)):
        for student in map(lesson.join, ("Otter", "Heron")):
            lesson.check(student, "sweep", almost)
        lesson.run(lambda room, student=student: records.raise_hand(room.db, student.id, "sweep"))
        do(lesson, "marks", tasks=["sweep"])
        assert ("leave out its hidden worlds" in shown(lesson, "marks", "Worked out")) == is_copy
        assert len([*copies_warned_of(lesson.room.tasks.values())]) == is_copy
    assert shown(whole, wanted="2 students").count("Only in hidden worlds") == 2


@pytest.mark.parametrize("path", sorted(TEMPLATES.rglob("*.html")), ids=lambda path: path.name)
def test_every_text_of_a_template_is_marked(path):
    test_words.check_template(path)
