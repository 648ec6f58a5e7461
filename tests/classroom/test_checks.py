"""The server's own judging."""

import multiprocessing
import shutil

import pytest

from haski.classroom import limits, records
from haski.tasks.course import COURSE
from tests.classroom.conftest import solution

WRONG = "main = go_forward"


@pytest.fixture
def patient_task(tmp_path):
    """On it, a program can keep a worker busy for minutes."""
    folder = tmp_path / "wait"
    folder.mkdir()
    (folder / "solution.rob").write_text("main = go_forward\n", encoding="utf-8")
    (folder / "task.md").write_text("# Wait\n", encoding="utf-8")
    shutil.copy(COURSE / "first-steps/world.map", folder)
    worlds = "".join(f'[[worlds]]\nname = "w{n}"\nmap = "world.map"\nmax_ticks = {10**7 - n}\n' for n in range(20))
    (folder / "task.toml").write_text(worlds, encoding="utf-8")
    return folder


def checks(lesson, student, task="gold"):
    return lesson.run(lambda room: records.checks(room.db, student.id, task))


def test_a_check_gets_its_verdict_and_its_cause(lesson):
    ada = lesson.join("Ada")
    wrong, same, right = (lesson.check(ada, "gold", text) for text in (WRONG, f"{WRONG} -- again", solution("gold")))
    assert (wrong.passed, right.passed, right.score) == (False, True, 10)
    assert wrong.mistake and wrong.mistake == same.mistake and not right.mistake
    assert lesson.run(lambda room: room.judged(wrong)).wrong.replay


def test_heavy_programs_hold_up_only_each_other(start_lesson, patient_task, monkeypatch):
    monkeypatch.setattr(limits, "QUICK_WORKERS", 1)
    lesson = start_lesson(patient_task)
    heavy = [lesson.join(f"Eve {number}") for number in range(2)]
    for eve in heavy:
        for number in range(5):
            text = f"main = Repeat 3000 (Repeat {3000 - 10 * eve.id - number} turn_right) &> go_forward"
            lesson.run(lambda room, eve=eve, text=text: room.check(eve.id, "wait", [text]))
    assert lesson.check(lesson.join("Ada"), "wait", "main = go_forward").passed
    assert not [check for eve in heavy for check in checks(lesson, eve, "wait") if check.score is not None]
    lesson.stop()
    assert not multiprocessing.active_children()


def test_a_slow_program_is_judged_in_the_end(lesson, monkeypatch):
    monkeypatch.setattr(lesson.room.judging._quick, "_work", "slow".format)
    assert lesson.check(lesson.join("Ada"), "gold", solution("gold")).passed


def test_a_worker_that_has_died_is_replaced(lesson):
    ada = lesson.join("Ada")
    lesson.check(ada, "gold", WRONG)
    for worker in multiprocessing.active_children():
        worker.kill()
    assert lesson.check(ada, "gold", solution("gold")).passed


def test_checks_that_waited_at_the_end_are_judged_in_the_next_lesson(lesson):
    ada = lesson.join("Ada")
    lesson.run(lambda room: records.add_check(room.db, ada.id, "gold", [solution("gold")]))
    lesson.stop()
    lesson.start()
    lesson.until(lambda room: records.checks(room.db, ada.id, "gold")[0].passed)


def test_the_oldest_checks_go_but_not_the_best(lesson, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CHECKS", 3)
    ada, texts = lesson.join("Ada"), [WRONG, solution("gold"), *(f"{WRONG} -- {number}" for number in range(4))]
    for text in texts:
        lesson.check(ada, "gold", text)
    assert [check.texts[0] for check in checks(lesson, ada)] == [texts[1], *texts[-2:]]
