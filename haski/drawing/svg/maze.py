"""One moment of a maze film as a picture, and the symbols of its legend."""

from collections.abc import Iterator
from functools import cache, lru_cache

from haski.drawing.maze_colours import GOAL, HAND, PATH, STACK, START, floor_colours
from haski.drawing.svg import grid
from haski.drawing.svg.picture import Figure, Picture, figure, opening
from haski.drawing.svg.pieces import at, body, css_colour, paint, ring
from haski.drawing.themes import INK, LIGHT, WHITE, Colour
from haski.mazes.films.film import Symbol
from haski.mazes.films.replay import Mark
from haski.mazes.films.scene import MazeScene
from haski.world.model import World
from haski.world.scene import pose_of

_FLOORS = {mark: css_colour(colour) for mark, colour in floor_colours(LIGHT).items()}
_FLOORS[Mark.UNTOUCHED] = f"var(--untouched,{_FLOORS[Mark.UNTOUCHED]})"


def _disc(radius: int, colour: Colour, edge: Colour, x: int = 0) -> str:
    return f'<circle cx="{x}" r="{radius}" fill="{css_colour(colour)}" stroke="{css_colour(edge)}" stroke-width="6"/>'


_GOAL, _CURRENT = _disc(35, GOAL, WHITE), ring(39, css_colour(PATH), 10)


def maze_picture(scene: MazeScene) -> Picture:
    columns, rows, walker = scene.width, scene.height, scene.walker
    faint = grid.walls(scene.faint_openings, columns, paint("muted")) if scene.faint_openings else []
    below = [
        f'<rect width="{100 * columns}" height="{100 * rows}" fill="{_FLOORS[Mark.UNTOUCHED]}"/>',
        *_marks(scene),
        *grid.trail(scene.stack_line, columns, css_colour(STACK), 15),
        *grid.trail(scene.path_line, columns, css_colour(PATH), 33),
        *faint,
        *grid.walls(scene.openings, columns),
        "".join(at(columns, goal, _GOAL) for goal in scene.goals),
    ]
    if walker:
        start = "".join(at(columns, robot.field, _disc(22, START, START)) for robot in scene.robots[:1])
        hand = f'<g class="body" transform="rotate(0)">{_disc(15, HAND, INK, 42 * scene.hand)}</g>' * abs(scene.hand)
        return Picture(columns, rows, [*below, start], [figure(0, walker, in_front=hand)], [])
    robots: list[Figure] = [figure(0, pose_of(World(columns, rows), robot), 0.8) for robot in scene.robots]
    current = "" if scene.current is None else at(columns, scene.current, _CURRENT)
    return Picture(columns, rows, [*below, *_costs(scene)], robots, [current])


def _marks(scene: MazeScene) -> Iterator[str]:
    for mark in set(Mark) - {Mark.UNTOUCHED}:
        for band, top in grid.bands(scene.marks.translate(_only(mark)), scene.width):
            yield grid.filled(band, scene.width, top, _FLOORS[mark])


@cache
def _only(mark: Mark) -> bytes:
    return bytes(value == mark for value in range(256))


def _costs(scene: MazeScene) -> Iterator[str]:
    """A part for each row."""
    columns, lit = scene.width, set(scene.goals)
    if any(scene.path_line):
        lit.update(filter(scene.is_on_path, range(len(scene.costs))))
    for first in range(0, len(scene.costs), columns):
        row = range(first, first + columns)
        yield _row_of_costs(row, tuple(scene.costs[first : first + columns]), frozenset(lit.intersection(row)))


@lru_cache(maxsize=128)
def _row_of_costs(fields: range, costs: tuple[int | None, ...], lit: frozenset[int]) -> str:
    on_path, y = f' fill="#fff" stroke="{css_colour(PATH)}" stroke-width="26"', 100 * fields.start // len(fields) + 63
    texts = "".join(
        f'<text x="{100 * column + 50}" y="{y}"{on_path * (field in lit)}>{cost}</text>'
        for column, (field, cost) in enumerate(zip(fields, costs, strict=True))
        if cost is not None
    )
    return texts and f'<g class="numbers" fill="{css_colour(INK)}" font-size="36" paint-order="stroke">{texts}</g>'


@cache
def symbol_picture(symbol: Symbol) -> str:
    """A sample field for a legend, as an `svg` element."""

    def line(colour: str, width: int) -> str:
        return f'<path d="M-50 0H50" stroke="{colour}" stroke-width="{width}" stroke-linecap="butt"/>'

    pieces: dict[Symbol, str] = {
        Mark.ON_STACK: line(css_colour(STACK), 15),
        "path": line(css_colour(PATH), 33),
        "visited wall": line(paint("wall"), 20),
        "goal": _GOAL,
        "current": _CURRENT,
        "start": body(0, 0),
        "hand": _disc(26, HAND, INK),
    }
    fill = _FLOORS[symbol] if isinstance(symbol, Mark) else "#fff"
    floor = f'<rect width="100" height="100" rx="16" fill="{fill}" stroke="{paint("muted")}" stroke-width="3"/>'
    return f"{opening(100, 100)}{floor}{at(1, 0, pieces.get(symbol, ''))}</svg>"
