"""How the lesson stands, without a server."""

from math import inf

import pytest

from haski.classroom.records import Check, Student
from haski.classroom.teacher.lesson import MINUTE, Pupil, Work, ago, failing_now, needs

NOW = 1_000_000


def work(passed=False, repeats=1, age=0):
    return Work(Check(1, 1, "gold", NOW - age, 0, passed, None if passed else b"same", None, ()), repeats)


def pupil(name="Otter", gold=None, task="gold", hand=None, idle=0, unseen=0):
    student = Student(1, name, "", 0, 0, hand and NOW - hand, hand and task)
    return Pupil(student, {"gold": gold} if gold else {}, task, idle, unseen)


@pytest.mark.parametrize(
    ("who", "state"),
    [
        (pupil(task=None), None),
        (pupil(unseen=inf), None),
        (pupil(), "working"),
        (pupil(gold=Work(), task=None), "working"),
        (pupil(gold=work(repeats=2)), "failing"),
        (pupil(gold=work(repeats=3)), "stuck"),
        (pupil(gold=work(passed=True)), "solved"),
        (pupil(gold=work(passed=True), hand=5), "hand"),
        (pupil(gold=work(), idle=5 * MINUTE - 1), "failing"),
        (pupil(gold=work(), idle=5 * MINUTE), "quiet"),
        (pupil(gold=work(), idle=5 * MINUTE, task="maze"), "failing"),
        (pupil(gold=work(), idle=inf, unseen=inf), "failing"),
        (pupil(gold=work(repeats=3), idle=inf), "stuck"),
        (pupil(gold=work(passed=True), idle=inf), "solved"),
    ],
)
def test_the_state_of_a_task(who, state):
    assert who.states.get("gold") == state


def test_hands_come_in_their_order_and_then_the_most_stuck():
    pupils = [
        pupil("thrice", work(repeats=3)),
        pupil("second hand", work(repeats=9), hand=10),
        pupil("twice", work(repeats=2)),
        pupil("five times", work(repeats=5)),
        pupil("has moved on", work(repeats=5), task="maze"),
        pupil("has left", work(repeats=5), unseen=inf),
        pupil("first hand", hand=130, task=None),
    ]
    assert [(need.pupil.student.name, str(need.reason)) for need in needs(pupils, NOW)] == [
        ("first hand", "Asked for help 2 minutes ago"),
        ("second hand", "Asked for help just now"),
        ("five times", "Failed the same way 5 times"),
        ("thrice", "Failed the same way 3 times"),
    ]


def test_last_weeks_mistake_counts_only_for_one_who_is_at_it_again():
    old = work(age=7 * 24 * 60 * MINUTE)
    pupils = [
        pupil("at it again", old),
        pupil("elsewhere", old, task="maze"),
        pupil("absent", old, unseen=inf),
        pupil("today", work(age=20 * MINUTE), task="maze"),
        pupil("mended", work(passed=True)),
    ]
    assert [who.student.name for who, _ in failing_now(pupils, NOW)] == ["at it again", "today"]


def test_times_are_told_in_their_largest_unit():
    told = [str(ago(seconds)) for seconds in (-5, 59, 60, 7300, 200_000)]
    assert told == ["just now", "just now", "1 minute ago", "2 hours ago", "2 days ago"]
