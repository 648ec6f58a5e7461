from collections import Counter

import pytest

from haski.language.vocabulary import WORDS
from haski.tasks.course import course_folders, taught_words
from haski.tasks.loading import read_outline
from haski.workspace.course.waiting import BrokenTask
from tests.workspace.course.student import HIDDEN, PAIR, RIGHT, SECRET, STARTER, WALK, WRONG, Student

SWEEP = {
    "task.toml": 'compare = ["items"]\n[[worlds]]\nmap = "a.map"\n',
    "a.map": "S(3,1) R(0,0,1) I(1,2)",
    "solution.rob": "main = go_forward &> While field_has_item take_item",
}
ASKS_ONCE = "main = go_forward &>\n  IfThen field_has_item take_item"


def test_every_task_of_the_course_has_files_of_its_own():
    assert max(Counter(name for folder in course_folders() for name in read_outline(folder).files).values()) == 1


def test_a_failed_check_shows_the_end_of_the_failing_run_and_marks_the_fields_that_it_names():
    me = Student(course_folders()[0])
    me.check("main = go_forward &> go_forward &> go_forward")
    scene = me.workbench.view().scene
    assert "stands on field 9, but should stand on field 10" in str(me.view.verdict.text)
    assert (set(scene.marked), scene.world.robots[0].field) == ({9, 10}, 9)
    me.write("main = go_forward &> go_forward")
    assert not me.workbench.view().scene.marked and not me.view.verdict and me.view.outdated


def test_the_failing_world_is_the_smallest_and_its_marks_stay_on_it(task):
    me = Student(task())
    me.check(WRONG)
    assert (me.workbench.project.world.width, me.view.worlds.failing) == (6, True)
    me.do("world-before")
    assert not me.view.worlds.failing and not me.workbench.view().scene.marked
    me.actions()["show-me"].run()
    assert (me.workbench.project.world.width, me.workbench.debugger.playing) == (6, True)


def test_task_3_opens_calmly_and_its_advice_keeps_to_what_has_been_taught():
    me = Student(course_folders()[2])
    view = me.workbench.view()
    assert [note.tone for note in view.notes] == ["info"] and not view.playback.misses and not view.lamps
    assert (me.view.earlier, me.view.back, me.view.worlds, view.memory) == (None, None, None, None)
    assert me.check().failure.outcome == "crashed"
    notes = me.workbench.view().notes
    said = " ".join(map(str, [me.view.verdict.text, *(text for note in notes for text in (note.text, note.advice))]))
    me.do("why")
    said += str(me.view.verdict.text)
    assert (me.workbench.view().marks.pointed.text, me.workbench.debugger.tick) == ("take_item", 1)
    assert [word for word in WORDS.keys() - taught_words(me.page.task) if f"`{word}" in said] == []


def test_why_marks_the_place_and_goes_to_its_tick(task):
    me = Student(task("sweep", SWEEP))
    cause = me.check(ASKS_ONCE).failure.cause
    assert str(cause.text) not in str(me.view.verdict.text) and not me.workbench.view().marks.pointed
    me.do("why")
    assert str(me.view.verdict.text) == f"Line 2: {cause.text}"
    assert me.workbench.view().marks.pointed == cause.span and me.workbench.debugger.tick == cause.tick > 0


def test_why_can_be_asked_before_the_cause_is_found(task):
    me = Student(task("sweep", SWEEP))
    me.write(ASKS_ONCE)
    me.page.checker.check()
    while not me.page.checker.verdict:
        me.course.work()
    me.actions()["why"].run()
    assert str(me.actions()["why"].label) == "Looking…"
    me.wait()
    assert me.workbench.view().marks.pointed.line == 2


def test_a_task_can_hide_why(task):
    me = Student(task("sweep", SWEEP | {"task.toml": "why = false\n" + SWEEP["task.toml"]}))
    me.check(ASKS_ONCE)
    assert [button.name for button in me.view.verdict.buttons] == ["show-me"] and "why" not in me.actions()


def test_hints_come_one_at_a_time(task):
    me = Student(task(files=WALK | {"task.md": "Go.\n\n## Hint\nOne\n\n## Hint\nTwo"}))
    given = []
    for _ in range(4):
        given.append([hint for _, hint in me.view.statement.hints])
        me.do("hint")
    assert given == [[], ["One"], ["One", "Two"], []]
    me.check()
    me.do("versions", "hint")
    assert me.view.versions is None


def test_a_forbidden_word_is_marked_at_once_and_the_check_leads_to_it(task):
    me = Student(task())
    me.write("main = turn_right")
    assert me.workbench.view().notes[0].span.text == "turn_right"
    me.check()
    me.do("show-me")
    assert me.workbench.document.buffer.selected == "turn_right"


def test_a_check_that_is_typed_over_gives_no_verdict(task):
    me = Student(task())
    me.write(RIGHT)
    me.page.checker.check()
    me.course.work()
    assert not me.view.check.enabled
    me.write(WRONG)
    assert me.page.checker.verdict is None and me.view.check.enabled


def test_hidden_worlds_never_show(task):
    me = Student(task(files=WALK | SECRET | {"task.toml": WALK["task.toml"] + HIDDEN}))
    me.check("main = Repeat 8 go_forward")
    text = str(me.view.verdict.text)
    assert "hidden world" in text and "5 of 10 points" in text and "12" not in text and not me.view.verdict.buttons
    for leaf in ("world-after", "another-world"):
        assert {me.do(leaf) or me.workbench.project.world.width for _ in range(5)} == {2, 3, 4, 6, 7}


def test_a_task_with_only_hidden_worlds_has_an_empty_one_for_practice(task):
    me = Student(task(files=WALK | SECRET | {"task.toml": HIDDEN}))
    assert (me.workbench.project.world.width, me.workbench.project.goal) == (8, None)
    assert me.check(RIGHT).passed


def test_each_robot_has_its_own_file(task):
    me = Student(task("pair", PAIR))
    assert "Robot 2 faces right" in str(me.check(PAIR["x.rob"]).failure.text)
    me.do("next-tab")
    assert me.check(PAIR["y.rob"]).passed and "Hand in `a.rob` and `b.rob`" in str(me.view.verdict.text)
    assert me.files() == {"pair/a.rob": PAIR["x.rob"], "pair/b.rob": PAIR["y.rob"]}


def test_a_teachers_task_never_shares_a_file_with_another_task(task):
    storage = Student(task(), {"gold.rob": "mine"}).storage
    same_name = WALK | {"task.toml": 'files = ["main.rob"]\n' + WALK["task.toml"]}
    for folder in (task("gold"), task("one", same_name), task("two", same_name)):
        me = Student(folder, storage=storage)
        assert me.text == STARTER
        me.write(RIGHT)
    assert me.files() == {"gold.rob": "mine", "gold/gold.rob": RIGHT, "one/main.rob": RIGHT, "two/main.rob": RIGHT}


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ({"task.toml": "colour = 1\n" + WALK["task.toml"]}, "`colour`"),
        (SECRET | {"task.toml": HIDDEN, "solution.rob": "main = main"}, "solution does not finish"),
    ],
)
def test_a_broken_task_is_not_the_students_fault(task, mistake, told):
    me = Student(task(files=WALK | mistake))
    assert isinstance(me.page, BrokenTask) and me.standings() == ["broken"]
    assert told in str(me.page.view().text) and "13,1" not in str(me.page.view().text)
    task()
    me.do("read-again")
    assert me.text == STARTER


def test_what_differs_is_said_once_until_the_verdict_is_put_away(task):
    me = Student(task())
    me.check(WRONG)
    assert [(note.code, note.advice) for note in me.workbench.view().notes] == [("goal-missed", None)]
    me.view.verdict.close.run()
    me.wait()
    assert me.view.verdict is None and me.workbench.view().notes[0].advice


def test_where_no_cause_is_found_why_says_so_and_marks_nothing():
    me = Student(course_folders()[1])
    assert me.check("main = do_nothing").failure.cause is None
    me.do("why")
    assert "can't point" in str(me.view.verdict.text) and not me.workbench.view().marks.pointed


@pytest.mark.parametrize("left_out", [0, 2, -1])
def test_after_why_a_clicked_word_goes_where_something_is_missing(left_out):
    me = Student(course_folders()[2])
    steps = me.page.task.folder.joinpath("solution.rob").read_text(encoding="utf-8").partition("=")[2].split("&>")
    word = steps.pop(left_out).strip()
    assert me.check("main =" + "&>".join(steps)).failure.cause.code == "missing-step"
    me.do("why")
    me.workbench.tabs.palette.put(word)
    assert me.check().passed
