"""Ticks, and experiments that cost nothing."""

import pytest

from haski.workspace.course import progress
from haski.workspace.course.history import MOST_CHARACTERS, MOST_VERSIONS, Record
from tests.workspace.course.student import PAIR, RIGHT, STARTER, WALK, WORD_FILE, WORK, WRONG, Student

HISTORY = ".haski/versions/walk.rob.json"


def test_just_looking_writes_nothing(task):
    me = Student(task())
    me.do("hint", "all-tasks", "playground", "all-tasks")
    assert me.storage.files == {} and me.standings() == ["new"]


def test_the_ticks_follow_the_files(task):
    tasks = [task(name) for name in "abc"]
    me = Student(tasks[0].parent, {"a.rob": RIGHT, "b.rob": WORD_FILE})
    assert me.standings() == ["solved", "begun", "new"]
    me.storage.put("haski-work/c.rob", WRONG)
    me.storage.put("haski-work/b.rob", RIGHT)
    me.wait()
    assert me.standings() == ["solved", "solved", "begun"]


def test_nothing_is_judged_twice(task, monkeypatch):
    me = Student(task(), {"walk.rob": RIGHT})
    monkeypatch.setattr(progress, "judging", None)  # a call would raise
    for program in (WRONG, RIGHT):
        me.workbench.document.buffer.set_text(program)
        me.do("check")
        assert me.standings() == ["solved"]


def test_an_experiment_costs_neither_the_tick_nor_the_program(task):
    me = Student(task())
    me.check(RIGHT)
    assert not me.view.back
    me.check(WRONG)
    me = me.next_day()
    assert (me.text, me.standings(), me.files()) == (WRONG, ["solved"], {"walk.rob": WRONG})
    assert me.course.progress.is_changed(me.course.lesson)
    me.do("back-to-what-worked")
    assert me.files() == {"walk.rob": RIGHT} and not me.course.progress.is_changed(me.course.lesson)
    me.do("undo")
    assert me.text == WRONG


def test_a_program_that_was_never_checked_here_is_kept_though_it_is_typed_over_at_once(task):
    task("other")
    me = Student(task().parent)
    me.storage.put("haski-work/walk.rob", RIGHT)
    me.course.enter(me.course.tasks.lessons[1])
    me.workbench.document.buffer.set_text(WRONG)
    me.course.save_changes()
    me.wait()
    me.do("back-to-what-worked")
    assert me.text == RIGHT


def test_a_tick_is_lost_when_the_task_asks_for_something_else(task):
    me = Student(task())
    me.check(RIGHT)
    me.write(WRONG)
    task(files=WALK | {"solution.rob": "main = go_forward"})
    me = me.next_day()
    assert me.standings() == ["begun"] and not me.view.back


def test_starting_again_can_be_undone_even_on_another_day(task):
    me = Student(task())
    me.write(WRONG)
    me.do("start-again")
    assert me.files() == {"walk.rob": STARTER}
    me.do("undo")
    assert me.text == WRONG
    me.do("start-again")
    me = me.next_day()
    assert me.versions() == [("unchecked", WRONG)]
    me.page.versions.view().versions[0].put_back.run()
    assert me.text == WRONG


def test_the_programs_of_several_robots_go_back_together(task):
    me = Student(task("pair", PAIR), {"pair/a.rob": PAIR["x.rob"], "pair/b.rob": PAIR["y.rob"]})
    me.do("start-again")
    assert set(me.files().values()) == {STARTER}
    me.do("back-to-what-worked")
    assert me.files() == {"pair/a.rob": PAIR["x.rob"], "pair/b.rob": PAIR["y.rob"]}


def test_checked_versions_are_kept_up_to_a_limit_and_what_worked_beyond_it(task):
    me = Student(task())
    for program in (RIGHT, WRONG, RIGHT):
        me.check(program)
    assert me.versions() == [("passed", RIGHT), ("failed", WRONG)]
    for number in range(MOST_VERSIONS):
        me.check(f"{WRONG} -- {number}")
    me = me.next_day()
    assert [text for _, text in me.versions()] == [f"{WRONG} -- {number}" for number in range(MOST_VERSIONS)][::-1]
    me.do("back-to-what-worked")
    assert me.text == RIGHT


def test_long_programs_leave_room_for_fewer_versions():
    record = Record(1)
    for letter in "abcde":
        record.add({"a.rob": letter * (MOST_CHARACTERS // 3)}, "failed")
    assert [version.texts["a.rob"][0] for version in record.versions] == ["c", "d", "e"]


@pytest.mark.parametrize("content", ["{", '{"format": 2, "things": []}', '{"format": 1, "versions": [3]}'])
def test_a_history_that_cannot_be_read_is_set_aside_and_not_saved_over(task, content):
    me = Student(task(), {HISTORY: content})
    me.check(WRONG)
    assert me.next_day().versions() == [("failed", WRONG)]
    assert me.storage.files[(WORK / HISTORY).with_suffix(".old")] == content.encode()


def test_a_stored_claim_gives_no_tick(task):
    claim = '{"format": 1, "passed": {"walk.rob": "main = do_nothing"}}'
    assert Student(task(), {HISTORY: claim}).standings() == ["begun"]


def test_two_windows_on_one_folder_keep_each_others_versions(task):
    one = Student(task())
    other = one.next_day()
    one.check(WRONG)
    other.wait()
    other.check(RIGHT)
    assert other.versions() == [("passed", RIGHT), ("failed", WRONG)]


def test_in_a_folder_that_refuses_the_versions_last_while_haski_is_open(task):
    me = Student(task())
    me.storage.locked.add(WORK.parent)
    me.check(RIGHT)
    me.check(WRONG)
    assert me.view.trouble and me.standings() == ["solved"]
    me.do("back-to-what-worked")
    assert me.text == RIGHT
