"""The teacher's report and a student's page. Each is one file that needs no network."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from haski.diagnostics import counted
from haski.drawing.themes import DARK, LIGHT, ROBOT_COLOURS, Theme
from haski.grading.filling import Filled
from haski.grading.marks import GradedClass, Student
from haski.language.vocabulary import COMMANDS, SENSORS
from haski.tasks.rules import demands

TEMPLATES = Path(__file__).with_name("templates")
MOST_CHARACTERS, MOST_LINES = 20_000, 500  # that are shown of one program
BARS = 10  # in the chart of totals

Thing = TypeVar("Thing", bound=Hashable)


class Shelf(Generic[Thing]):
    """Numbers things as a page mentions them, so that it holds each only once."""

    def __init__(self) -> None:
        self.things: dict[Thing, int] = {}

    def number(self, thing: Thing) -> int:
        return self.things.setdefault(thing, len(self.things))


def feedback_page(graded: GradedClass, student: Student) -> bytes:
    """The template is given nothing of any other student, and no hidden world."""
    return _page(
        "feedback.html",
        name=student.who.name,
        total=student.total,
        notes=student.own_notes,
        points=graded.points,
        tasks=graded.tasks,
        results={task: result.for_student() for task, result in student.results.items()},
    )


def report_page(graded: GradedClass, pages: Sequence[str], filled: Filled | None) -> bytes:
    totals = [student.total for student in graded.students if student.total is not None]
    heights = Counter(int(BARS * total / graded.points) if graded.points else BARS for total in totals)
    return _page(
        "report.html",
        graded=graded,
        pages=pages,
        filled=filled,
        bars=[heights[bar] for bar in range(BARS + 1)],
        numbers={student: number for number, student in enumerate(graded.students)},
        twins=Counter(student for _, students in graded.identical for student in students),
        cards=Shelf(),
    )


def _page(template: str, **facts: object) -> bytes:
    return _environment().get_template(template).render(facts, shelf=Shelf()).encode(errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"prose": _prose, "shortened": _shortened, "counted": counted, "json_list": _json_list}
    environment.globals |= {
        "demands": demands,
        "asset": _asset,
        "light": _css_variables(LIGHT),
        "dark": _css_variables(DARK),
        "look": {"commands": [*COMMANDS], "sensors": [*SENSORS], "robots": [*map(_css_colour, ROBOT_COLOURS)]},
    }
    return environment


@cache
def _asset(name: str) -> Markup:
    """One of our own styles or scripts."""
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


def _css_variables(theme: Theme) -> str:
    colours = {name: value for name, value in asdict(theme).items() if name != "name"}
    return " ".join(f"--{name}: {_css_colour(colour)};" for name, colour in colours.items())


def _css_colour(colour: tuple[int, int, int]) -> str:
    return f"#{bytes(colour).hex()}"


def _prose(text: str) -> Markup:
    """A message, with what stands between backticks as code."""
    pieces = text.split("`")
    return Markup().join(Markup("<code>{}</code>").format(piece) if n % 2 else piece for n, piece in enumerate(pieces))


def _shortened(program: str) -> str:
    shown = "\n".join(program[:MOST_CHARACTERS].split("\n")[:MOST_LINES])
    return program.rstrip("\n") if shown == program else f"{shown}\n… (too long to show in full)"


def _json_list(items: Sequence[str]) -> Markup:
    """Texts that are JSON already, as one list that is safe within a script element."""
    return Markup("[" + ",\n".join(items).replace("<", "\\u003c") + "]")
