"""From a template to a page of the teacher's. A page that asks again is not sent the large pieces that it has."""

import asyncio
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from time import time
from typing import NamedTuple

import segno
from jinja2 import Environment
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from haski.classroom import codes, limits
from haski.classroom.routing import Call
from haski.classroom.teacher.lesson import STATES, Pupil, State, ago
from haski.grading.reports.rendering import environment
from haski.messages.languages import catalogue, language

TEMPLATES = Path(__file__).with_name("templates")
# A board has its size in a `style` attribute, and the signs for the states are `data:` pictures.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Column(NamedTuple):
    name: str
    title: str
    is_first: bool  # of its chapter


class Row(NamedTuple):
    """All that a student's row in the grid shows, so that it is made anew only when that changes."""

    id: int
    name: str
    doing: str
    look: str
    task: str | None
    states: tuple[State | None, ...]


class Grid:
    def __init__(self, columns: Sequence[Column], pupils: Sequence[Pupil], titles: Mapping[str, str]) -> None:
        self.columns = tuple(columns)
        self.rows = [self._row(pupil, titles) for pupil in pupils]
        self.solved = Counter(task for each in pupils for task, work in each.works.items() if work.state == "solved")

    def markup(self, row: Row) -> Markup:
        return row_markup(row, self.columns, language())

    def _row(self, pupil: Pupil, titles: Mapping[str, str]) -> Row:
        student, states = pupil.student, pupil.states
        look = "hand" if student.hand else "" if pupil.is_here else "away"
        in_order = tuple(states.get(column.name) for column in self.columns)
        return Row(
            student.id, student.name, str(pupil.doing(titles)), look, pupil.task if pupil.is_here else None, in_order
        )


async def page(call: Call, template: str, **facts: object) -> Response:
    """It is made in a thread, so the `facts` must not read the class's file."""
    room, digests = call.room, set(call.request.headers.get("haski-has", "").split())
    facts |= {
        "room": room,
        "settings": room.settings,
        "is_reachable": bool(room.network.is_open or room.network.url),
        "now": time(),
        "language": catalogue().tag,
        "piece": lambda markup: _piece(markup, digests),
        "share": Markup,
    }
    text = await asyncio.to_thread(_environment().get_template(f"live/{template}.html").render, facts)
    return HTMLResponse(text.encode(errors="replace"), headers={"content-security-policy": POLICY})


def asset(name: str, media_type: str) -> Response:
    return Response(_environment().get_template(f"live/{name}").render(), media_type=media_type)


def _piece(markup: Markup, digests: Collection[str]) -> Markup:
    """One element that has an id. If the browser has this very one, only its opening tag and its end are sent."""
    digest = f"{hash(markup) % 2**40:x}"
    opening, _, rest = str(markup).strip().partition(">")
    return Markup(f'{opening} data-digest="{digest}">{rest[rest.rindex("</") :] if digest in digests else rest}')


@lru_cache(maxsize=2 * limits.MOST_STUDENTS)
def row_markup(row: Row, columns: tuple[Column, ...], _language: str) -> Markup:
    return Markup(_environment().get_template("live/row.html").render(row=row, columns=columns))


@lru_cache(maxsize=4)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link, error="m").svg_inline(omitsize=True, dark="#000", light="#fff"))


@cache
def _environment() -> Environment:
    made = environment(TEMPLATES)
    made.globals |= {"STATES": STATES, "ago": ago, "limits": limits, "qr_code": _qr_code, "zip": zip}
    made.filters |= {"code": codes.as_shown}
    return made
