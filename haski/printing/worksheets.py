"""Worksheets as one page of HTML, in black and white, which a browser prints with a task to a sheet."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from haski.drawing.svg.board import board_picture
from haski.drawing.svg.picture import whole
from haski.messages import Plural, Text, all_of
from haski.messages.languages import catalogue
from haski.tasks.course_file import CourseFile
from haski.tasks.demands import demands
from haski.tasks.exports.copies import pictures, told_of_hidden
from haski.tasks.exports.statements import statement_html
from haski.tasks.task import EMPTY_STARTER, Case, Task
from haski.world.scene import Scene

# In millimetres.
_HALF_WIDTH, _WHOLE_WIDTH, _BOARDS_HEIGHT, _LARGEST_FIELD, _SMALLEST_FIELD = 86, 178, 62, 11, 4
_COLOUR = re.compile(r"#[0-9a-f]{6}\b")


class _Example(NamedTuple):
    start: Markup
    goal: Markup
    width: float  # of each board
    facts: list[Text]  # that the boards cannot show


class _Sheet(NamedTuple):
    place: str  # in the course
    title: str
    statement: Markup
    rules: list[Text]
    examples: list[_Example]
    programs: list[tuple[Text, str]]  # each with its heading


def worksheets(course: CourseFile, tasks: Sequence[Task], answers: bool) -> str:
    """No hidden world is drawn, with or without the answers."""
    course = course.worded()
    chapters = [chapter.title for chapter in course.chapters for _ in chapter.tasks]
    sheets = []
    for number, (chapter, task) in enumerate(zip(chapters, tasks, strict=True), 1):
        counted = Text("Task {number} of {all}", number=number, all=len(tasks))
        place = [course.title, chapter, str(counted)] if len(tasks) > 1 else [task.name]
        sheets.append(_sheet(" · ".join(filter(None, place)), task, answers))
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["prose"] = _prose
    return environment.from_string(Path(__file__).with_name("worksheets.html").read_text(encoding="utf-8")).render(
        language=catalogue().tag,
        title=course.title if len(tasks) > 1 else tasks[0].title,
        sheets=sheets,
        answers=answers,
        corner=Text("With the solution") if answers else Text("Name:"),
        labels={"rules": Text("How it is checked"), "start": Text("Start"), "goal": Text("Goal")},
    )


def _sheet(place: str, task: Task, answers: bool) -> _Sheet:
    statement = Markup(statement_html(task.statement_below_title, pictures(task)))
    cases = _shown_cases(task)
    worlds = sum(len(entry.cases) for entry in task.entries if not entry.hidden)
    rules = demands(told_of_hidden(task))
    if worlds > len(cases):
        examples = Plural(
            "Your program must work on other worlds too: the one below is an example.",
            "Your program must work on other worlds too: those below are examples.",
            count=len(cases),
        )
        rules.insert(0, examples)
    rules.append(Text("Hand in {files}.", files=all_of(f"`{name}`" for name in task.files)))
    return _Sheet(
        place, task.title, statement, rules, [_example(task, case) for case in cases], _programs(task, answers)
    )


def _programs(task: Task, answers: bool) -> list[tuple[Text, str]]:
    if answers:
        solutions = [source.text for source in task.solution]
        return _headed(Text("A solution"), task, solutions) or [(Text("This copy of the task has no solution."), "")]
    starters = [*task.starters] if len(set(task.starters)) > 1 else [task.starters[0]]
    return _headed(Text("Your program"), task, ["" if text == EMPTY_STARTER else text for text in starters])


def _headed(heading: Text, task: Task, programs: Sequence[str]) -> list[tuple[Text, str]]:
    if len(programs) == 1:
        return [(heading, programs[0].strip())]
    return [(Text("Robot {robot}", robot=number), text.strip()) for number, text in enumerate(programs, 1)]


def _shown_cases(task: Task) -> list[Case]:
    """A second one shows how the worlds vary, where both are flat enough."""
    if not (first := task.example):
        return []
    last = next(entry.cases[-1] for entry in task.entries if not entry.hidden)
    height = sum(case.start.height * _field_size(case) for case in (first, last))
    fits = height <= _BOARDS_HEIGHT and last.start.width * _SMALLEST_FIELD <= _HALF_WIDTH
    return [first, last] if fits and last.start != first.start else [first]


def _field_size(case: Case) -> float:
    """Boards that would be too small side by side stand one above the other, if that makes them larger."""
    world = case.start
    beside = min(_LARGEST_FIELD, _HALF_WIDTH / world.width, _BOARDS_HEIGHT / world.height)
    above = min(_WHOLE_WIDTH / world.width, _BOARDS_HEIGHT / 2 / world.height)
    return beside if beside >= _SMALLEST_FIELD else max(beside, above)


def _example(task: Task, case: Case) -> _Example:
    goal, width = task.goal(case), round(case.start.width * _field_size(case), 1)
    return _Example(_board(Scene(case.start, looks=task.looks)), _board(goal.picture), width, goal.unseen(case.start))


def _board(scene: Scene) -> Markup:
    """A filter of the page could make it grey too, but would print it as coarse pixels."""
    return Markup(_COLOUR.sub(_grey, whole(board_picture(scene))))


def _grey(colour: re.Match[str]) -> str:
    red, green, blue = bytes.fromhex(colour[0][1:])
    return "#" + f"{round(0.3 * red + 0.59 * green + 0.11 * blue):02x}" * 3


def _prose(text: Text) -> Markup:
    """What stands between backticks is code."""
    return Markup(re.sub(r"`([^`]*)`", r"<code>\1</code>", str(escape(str(text)))))
