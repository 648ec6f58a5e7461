"""The statements, and the order in which the course teaches."""

import re
from dataclasses import replace
from pathlib import Path

from haski.language.loading import load_program
from haski.language.usage import usage_of
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS
from haski.messages import Source
from haski.tasks.course import COURSE, DEFINITIONS, course_folders, taught_words
from haski.tasks.demands import demands
from haski.tasks.judging import judge
from haski.tasks.loading import read_outline
from haski.tasks.rules import RECURSION

WORDS = {*COMMANDS, *SENSORS, *FORMS, *OPERATORS}
NAMES = [folder.name for folder in course_folders()]
FENCE = re.compile(r"^```haskell\n(.*?)^```$", re.M | re.S)


def taught_up_to(name):
    """The words of the language that have stood in a statement's prose, with this task's included."""
    prose = "".join(FENCE.sub("", read_outline(COURSE / each).statement) for each in NAMES[: NAMES.index(name) + 1])
    return WORDS & {word for code in re.findall("`(.+?)`", prose) for word in code.split()}


def examples(task):
    """As programs. One without a `main` performs its first definition."""
    for code in FENCE.findall(task.text):
        yield Source("example.rob", code if code.startswith("main") else f"main = {code.split()[0]}\n{code}")


def test_every_folder_is_in_the_course_once():
    assert sorted(NAMES) == sorted(path.parent.name for path in COURSE.glob("*/task.toml"))
    assert len(NAMES) == 40
    assert {"collect", "gold", "there-and-back", "stairs", "maze", "warehouse", "warehouse-return"} <= {*NAMES}


def test_the_whole_language_is_taught():
    assert taught_up_to(NAMES[-1]) == WORDS


def test_the_course_file_says_what_the_statements_teach(task):
    taught, so_far = taught_words(task), [read_outline(name) for name in NAMES[: NAMES.index(task.name) + 1]]
    assert taught & WORDS == taught_up_to(task.name)
    assert (DEFINITIONS in taught) == any("**definition**" in each.statement for each in so_far)
    assert (RECURSION in taught) == any("**recursion**" in each.statement for each in so_far)
    assert taught_words(replace(task, folder=Path("mine", task.name))) > WORDS


def test_no_word_is_used_before_it_is_taught(task):
    starters = [Source("starter.rob", text) for text in task.starters]
    used = {
        word for source in [*task.solution, *starters, *examples(task)] for word in usage_of(load_program(source)).words
    }
    hinted = {word for code in re.findall("`(.+?)`", " ".join(task.hints)) for word in code.split()}
    assert (used | hinted) & WORDS <= taught_up_to(task.name)


def test_there_is_an_example_and_it_is_not_the_solution(task):
    verdicts = [judge(task, [example]) for example in examples(task)]
    assert verdicts
    assert not any(verdict.passed for verdict in verdicts)


def test_the_statement_ends_with_the_rules(task):
    misses, *others = re.split(r"(?<=\.) ", task.statement.rpartition("**Rules:** ")[2])
    assert misses == "No misses." if task.strict else misses.endswith("are allowed.")
    told = re.split(r"(?<=\.) ", " ".join(map(str, demands(task))))
    assert others == [sentence for sentence in told if sentence.startswith("You ")]


def test_the_texts_are_short_and_in_simple_markdown(task):
    assert task.hints and all(10 < len(hint.split()) <= 70 for hint in task.hints)
    assert len(FENCE.sub("", task.statement).split()) <= 200
    prose = FENCE.sub("", "\n".join([task.statement, *task.hints]))
    assert "```" not in prose
    assert not re.search(r"[#|\[<_*]", re.sub(r"`.+?`|\*\*", "", prose))


def test_there_are_many_worlds_from_the_first_sensor_on(task):
    worlds = sum(len(entry.cases) for entry in task.entries)
    assert worlds >= 20 if taught_up_to(task.name) & {*SENSORS} else worlds == 1


def test_the_teachers_page_lists_the_tasks_in_order():
    page = (Path(__file__).parents[2] / "docs" / "course.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| (\d+) \| `(.+?)` \| (\d+) \|", page, re.M)
    assert listed == [(str(n), name, str(read_outline(COURSE / name).points)) for n, name in enumerate(NAMES, 1)]


def test_the_world_that_is_shown_first_is_quick_to_watch(task):
    world = task.example.start
    assert world.width <= 16
    assert max(world.items.values(), default=0) <= 12
