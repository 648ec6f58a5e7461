"""Which wrong programs are one mistake, and which are one edit from right."""

from functools import cache

import pytest

from haski.grading.judged import judge_attempt
from haski.grading.marks import GradedClass
from haski.grading.matching import Attempt
from haski.grading.shared_mistakes import shared_mistakes
from haski.messages.languages import speaking
from haski.tasks.loading import load_task
from tests.grading.classroom import TASK, write_task

GOLD = """main = walk &> IfThenElse right_free turn_right (Repeat 3 turn_right) &> walk &> dig
walk = While front_free go_forward
dig = While field_has_item take_item
"""
MAZE = """main = While (Not field_has_item) step
step = IfThenElse right_free (turn_right &> go_forward) (IfThenElse front_free go_forward (Repeat 3 turn_right))
"""
task_named = cache(load_task)


def judged(task, text):
    task = task_named(task)
    return judge_attempt(task, Attempt(task.name, (text,)))


def test_one_mistake_whatever_the_names_and_the_rest_of_the_program():
    one = judged("gold", GOLD.replace("While field", "IfThen field"))
    other = judged(
        "gold",
        "go = DoWhile go_forward front_free\nmain = go &> turn_right &> IfThen (Not front_free) (Repeat 2 turn_right)\n"
        "  &> go &> IfThen field_has_item take_item",
    )
    assert one.mistake == other.mistake
    assert one.one_edit.after == "dig = While field_has_item take_item"
    assert (one.wrong.why.message.line, other.wrong.why.message.line) == (3, 3)


def test_the_same_edit_for_another_question_is_another_mistake():
    digs_once, walks_once = (judged("gold", GOLD.replace(f"While {s}", f"IfThen {s}")) for s in ("field", "front"))
    assert digs_once.one_edit.title == walks_once.one_edit.title
    assert digs_once.mistake != walks_once.mistake


def test_adding_another_step_is_another_mistake():
    takes_one, takes_one_too = (
        judged("gold", GOLD.replace("While field_has_item ", "").replace("dig", name)) for name in ("dig", "mine")
    )
    always_right = judged("gold", GOLD.replace("IfThenElse right_free turn_right (Repeat 3 turn_right)", "turn_right"))
    assert takes_one.mistake == takes_one_too.mistake != always_right.mistake


def test_endless_programs_are_not_all_one_mistake():
    texts = [
        MAZE.replace("(turn_right &> go_forward)", "turn_right"),
        MAZE.replace("Repeat 3", "Repeat 4"),
        "main = While (Not field_has_item) turn_right",
        "main = While (Not field_has_item) (IfThenElse front_free go_forward turn_right)",
    ]
    results = [judged("maze", text) for text in texts]
    assert {str(result.mistake.headline) for result in results} == {"The program never ends."}
    assert len({result.mistake for result in results}) == len(texts)


def test_programs_that_fail_alike_on_the_smallest_world_are_not_all_one_mistake(tmp_path):
    maps = {"short.map": "S(1,1) R(0,0,1) I(0,1)", "long.map": "S(5,1) R(0,0,1) I(0,1) I(4,1)"}
    solution = "main = take_item &> While front_free go_forward &> IfThen field_has_item take_item"
    task = write_task(
        tmp_path / "sweep", TASK.replace('"field"', '"field", "items"'), **maps, **{"solution.rob": solution}
    )
    texts = ["main = Repeat 2 do_nothing", "main = turn_right", "main = While front_free (Repeat 2 go_forward)"]
    idle, turning, walking = (judged(str(task), text) for text in texts)
    assert idle.mistake.headline == walking.mistake.headline
    assert idle.mistake == turning.mistake != walking.mistake


def test_two_slips_of_one_word_are_one_mistake_and_one_edit_from_right():
    one, other, third = (
        judged("gold", GOLD.replace(*slip))
        for slip in [("go_forward", "go_foward"), ("go_forward", "go_forwrd"), ("take_item", "take_itme")]
    )
    assert one.mistake == other.mistake != third.mistake
    assert one.one_edit
    assert not judged("gold", GOLD.replace("go_forward", "go_foward").replace("Repeat 3", "Repeat 2")).one_edit


def test_an_edit_that_a_hidden_world_refutes_is_not_called_right(tmp_path):
    text = "main = Repeat 0 go_forward"
    shown = write_task(tmp_path / "shown", TASK.split('[[worlds]]\nname = "long"')[0])
    hidden = write_task(tmp_path / "hidden", TASK.replace('name = "long"', "hidden = true"))
    assert judged(str(shown), text).one_edit.after == "main = Repeat 1 go_forward"
    assert judged(str(hidden), text).one_edit is None


@pytest.mark.parametrize(
    "text", ["main = go_foward", "main = turn_left", "main = While front_free", "main = take_item"]
)
def test_a_mistake_is_the_same_in_every_language(text):
    with speaking("de"):
        german = judged("gold", text).mistake
    assert german and german == judged("gold", text).mistake


def test_an_untouched_starter_is_no_mistake():
    result = judged("gold", "-- Zoë\n" + task_named("gold").starters[0])
    assert (result.is_begun, result.mistake, result.one_edit) == (False, None, None)


def test_no_example_holds_the_name_of_one_who_handed_it_in(marked):
    def calling(name):
        return f"main = {name}\n{name} = IfThen front_free go_forward"

    programs = {"Ben": "bend", "Zoë": "goZoe", "Anna": "annas_way", "Bo": "annas_way", "Sam Müller": "mullerstep"}
    students = marked({f"{who}.rob": calling(name) for who, name in programs.items()}).students
    (group,) = shared_mistakes(GradedClass([load_task("walk")], list(students.values()), []))
    assert [example.attempt.texts for example in group.examples] == [(calling("bend"),)]


def test_the_field_of_a_crash_is_marked():
    wrong = judged("collect", "main = Repeat 30 go_forward").wrong
    assert f'data-marked="{wrong.reasons[0].problem.values["field"]}"' in "".join(wrong.replay.end)
