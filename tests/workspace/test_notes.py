import pytest

import haski
from haski.language.vocabulary import WORDS
from haski.messages import Edit, Fix, Source, error, verbatim
from haski.tasks.course import course_folders, taught_words
from haski.tasks.goals import Goal
from haski.tasks.loading import load_task
from haski.workspace.controls import EVERYTHING
from haski.workspace.notes import LONGEST_LINE, problem_notes
from tests.workspace.person import Person

FIRST_WORDS = {"go_forward", "turn_right", "take_item", "&>"}


def named_words(notes):
    return {word for note in notes for code in f"{note.text} {note.advice}".split("`")[1::2] for word in code.split()}


@pytest.mark.parametrize("folder", course_folders(), ids=lambda folder: folder.name)
def test_every_task_begins_calmly_and_its_advice_keeps_to_what_has_been_taught(folder):
    task = load_task(folder)
    person = Person(
        *task.starters,
        words=taught_words(task),
        strict=task.strict,
        max_ticks=2_000,
        world="R(0,0,1) " * len(task.starters),
    )
    person.bench.show(task.example.start, task.goal(task.example))
    person.wait()
    view = person.view
    assert person.codes == ["invitation"] and not (
        view.playback.misses or view.playback.repeats_from or view.scene.misses
    )
    person.do("end")
    assert person.codes != ["invitation"] and named_words(person.view.notes) & set(WORDS) <= taught_words(task)


def test_a_crash_is_red_only_once_it_has_happened():
    person = Person("main = go_forward &> take_item|", words=FIRST_WORDS, strict=True)
    person.type(" ")
    assert [(note.tone, note.code, note.span.text) for note in person.view.notes] == [
        ("warning", "will-crash", "take_item")
    ]
    person.do("play")
    assert [(note.tone, note.code) for note in person.view.notes] == [("error", "crash"), ("info", "crashed")]


@pytest.mark.parametrize(
    ("program", "word"), [("main = take_item", "field_has_item"), ("main = turn_right &> main", "IfThen")]
)
def test_advice_names_a_word_only_once_it_is_taught(program, word):
    for words in (FIRST_WORDS, EVERYTHING):
        person = Person(program, words=words, strict=True)
        person.do("end")
        assert (word in named_words(person.view.notes)) == (word in words)


@pytest.mark.parametrize(
    ("words", "program", "shown"),
    [
        (FIRST_WORDS, "main = go_forward", set()),
        (FIRST_WORDS, "main = a\na = go_forward", {"over", "memory"}),
        (FIRST_WORDS, "main = While left_free go_forward", {"over", "memory", "conditions", "left_free"}),
        ({*FIRST_WORDS, "IfThen", "front_free"}, "main = go_forward", {"over", "memory", "conditions", "front_free"}),
    ],
)
def test_a_control_shows_once_it_is_taught_or_used(words, program, shown):
    person = Person(program, words=words)
    lamps, memory = {lamp.sensor for lamp in person.view.lamps}, {"memory"} if person.view.memory else set()
    assert {"over", "conditions"} & set(person.buttons()) | lamps | memory == shown


def test_finishing_is_not_enough_where_there_is_a_goal_and_the_named_fields_are_marked():
    person, goal = Person("main = go_forward|", words=EVERYTHING), haski.parse_map("S(6,4) R(2,0,1)")
    person.bench.show(person.bench.project.world, Goal(goal, ("field",)))
    person.do("play")
    assert (person.codes, person.view.scene.marked) == (["goal-missed"], (1, 2))
    person.do("put-go_forward")
    assert (person.codes, person.view.scene.marked) == (["will-finish"], ())
    person.do("play")
    assert person.codes == ["goal-reached"]


def test_a_limit_is_stated():
    assert Person("main = Repeat 9 go_forward", max_ticks=3).codes == ["tick-limit", "limit"]


def test_gaps_are_no_mistakes():
    (note,) = Person("main = IfThenElse ___ ___ (Repeat ___ go_forward)").view.notes
    assert (note.tone, note.span, note.text.count) == ("info", None, 3)


def test_a_fix_of_a_map_works_from_any_tab_and_one_undo_takes_it_back():
    person = Person("main = go_forward", world="S(6,4) R(0,0,1")
    person.do("tab-0", "first-fix")
    assert person.bench.document.name == "a.map" and person.buffer.text != "S(6,4) R(0,0,1"
    person.do("undo")
    assert person.buffer.text == "S(6,4) R(0,0,1"


def test_a_fix_for_a_text_that_has_changed_since_does_nothing():
    person = Person("main = go_foward")
    fix = person.buttons()["fix-0-0"]
    person.editor.type("-- ")
    fix.run()
    assert person.buffer.text == "-- main = go_foward"


@pytest.mark.parametrize(
    ("text", "edits", "outcome"),
    [
        ("a\nb c\nd", [(2, 2, "("), (5, 5, ")")], "(b c)"),
        ("a\n  b\nc\n  d", [(4, 4, "x\n("), (11, 11, ")")], "  x\n(b\n  d)"),
        ("a\nb\nc", [(2, 3, "")], ""),
        ("a" * 999, [(500, 500, "!")], f"…{'a' * (LONGEST_LINE // 2 - 1)}!{'a' * (LONGEST_LINE // 2)}…"),
    ],
)
def test_an_unsure_fix_shows_its_lines_as_they_would_become(text, edits, outcome):
    source = Source("", text)
    changes = tuple(Edit(source.span(start, end), new) for start, end, new in edits)
    fixes = [Fix(verbatim("title"), changes, sure) for sure in (False, True)]
    (note,) = problem_notes([error("other", None, verbatim("problem"), None, fixes)], print)
    assert [fix.outcome for fix in note.fixes] == [outcome, None]


def test_each_reading_of_a_mistake_is_shown_once():
    (note,) = Person("main = While front_free (go_forward &> take_item &> turn_right").view.notes
    assert len(note.fixes) > 1 and "`" not in str(note.advice)
    assert all("go_forward" in str(fix.action.label) and not fix.outcome for fix in note.fixes)


@pytest.mark.parametrize("name", ["blorp", "Blorp", "drop_acorn"])
def test_the_advice_on_an_unknown_name_keeps_to_what_has_been_taught(name):
    person = Person(f"main = {name}", words=FIRST_WORDS)
    assert person.codes == ["unknown-name"]
    assert named_words(person.view.notes) & WORDS.keys() == FIRST_WORDS - {"&>"}
