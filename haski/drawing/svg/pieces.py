"""What stands on a field. Each piece is drawn around the origin, and `at` puts it on its field."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from math import cos, pi, sin

from haski.drawing.looks.paths import Path
from haski.drawing.looks.piles import GROUPS, MOST_DOTS, NUMBERED, dots_of, short_number
from haski.drawing.looks.things import LOOKS
from haski.drawing.themes import INK, LIGHT, Colour, mixed, robot_colour
from haski.world.looks import GoalLook, ItemLook
from haski.world.scene import dot_place

_ARROW, _DISC = "M0-31L26 24L0 14L-26 24z", "M0-22a22 22 0 1 0 .1 0z"
_LARGE_DOT = "M0-27a27 27 0 1 0 .1 0z"  # on which a count is written
_ARROW_EDGE = "M-8.1-34.8A9 9 0 0 1 8.1-34.8L34.1 20.2A9 9 0 0 1 22.8 32.4L0 23.6L-22.8 32.4A9 9 0 0 1-34.1 20.2z"


def css_colour(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


@cache
def paint(name: str) -> str:
    return f"var(--{name},{css_colour(getattr(LIGHT, name))})"


def centre(columns: int, field: int) -> tuple[int, int]:
    return 100 * (field % columns) + 50, 100 * (field // columns) + 50


def at(columns: int, field: int, piece: str, attributes: str = "") -> str:
    return '<g {}transform="translate({} {})">{}</g>'.format(attributes, *centre(columns, field), piece)


def _dots(count: int) -> str:
    radius, places = dots_of(count)
    r = round(50 * radius)
    return "".join(f"M{50 * x:g} {50 * y - r:g}a{r} {r} 0 1 0 .1 0z" for x, y in places)


@lru_cache(maxsize=512)
def pile(count: int, look: ItemLook = "dot", outline: str | None = None) -> str:
    """In an outline's colour, the items are faint, to show where they should be. A look needs its `definition`."""
    colour = outline or paint("item")
    if not count:
        return ""
    if look == "dot":
        label = short_number(count) if count > MOST_DOTS else ""
        style = f'fill="none" stroke="{colour}" stroke-width="3.5"' if outline else f'fill="{colour}"'
        return (
            f'<path d="{_LARGE_DOT if label else _dots(count)}" {style}/>'
            f'<text dy=".35em" font-size="{min(28, 84 // max(1, len(label)))}" '
            f'fill="{outline or paint("on_accent")}">{label}</text>'
        )
    share, places = GROUPS.get(count, NUMBERED)
    things = "".join(thing(look, share, 50 * x, 50 * y) for x, y in places)
    ring = f'<rect x="-43" y="-43" width="86" height="86" rx="24" fill="none" stroke="{colour}" stroke-width="3"/>'
    number = "" if count in GROUPS else badge(27, 27, count, *((paint("floor"), colour) if outline else ()))
    return f'<g opacity=".4">{things}</g>{ring}{number}' if outline else things + number


def thing(look: ItemLook | GoalLook, share: float, x: float = 0, y: float = 0) -> str:
    return f'<use href="#look-{look}" transform="translate({x:g} {y:g})scale({50 * share:g})"/>'


@cache
def definition(look: ItemLook | GoalLook) -> str:
    """It is the same in every picture, so a page may hold it many times."""
    return f'<defs><g id="look-{look}">{"".join(map(_path, LOOKS[look]))}</g></defs>' if look in LOOKS else ""


def _path(path: Path) -> str:
    colour, points = css_colour(path.colour), " ".join(f"{x:.3g} {y:.3g}" for x, y in path.points)
    end, fill = ("z", colour) if path.filled else ("h0", "none")
    return f'<path d="M{points}{end}" fill="{fill}" stroke="{colour}" stroke-width="{path.width:.3g}"/>'


def badge(x: int, y: int, count: int, fill: str = paint("item"), ink: str = paint("on_accent"), name: str = "") -> str:
    """The number's thick outline makes the badge as wide as any number needs.

    With a count of 0 there is none, unless it has a name, by which a script may show it.
    """
    if not (count or name):
        return ""
    return (
        f'<g class="{name}" transform="translate({x} {y})" visibility="{"inherit" if count else "hidden"}">'
        f'<circle r="15" fill="{fill}" stroke="{ink}" stroke-width="2"/><text y="7" font-size="20" fill="{ink}" '
        f'stroke="{fill}" stroke-width="7" paint-order="stroke">{short_number(count)}</text></g>'
    )


def visit_dots(columns: int, to_visit: Sequence[Collection[int]]) -> str:
    """On the fields that are yet to be visited. Among several robots, each has dots of its own colour."""
    paths = []
    for index, fields in enumerate(to_visit):
        colour = css_colour(robot_colour(index)) if to_visit[1:] else paint("accent")
        dx, dy = (round(100 * share) for share in dot_place(index, len(to_visit)))
        dots = "".join(f"M{x + dx} {y + dy}h0" for x, y in (centre(columns, field) for field in sorted(fields)))
        paths.append(f'<path class="to-visit" d="{dots}" stroke="{colour}" stroke-width="17" stroke-linecap="round"/>')
    return "".join(paths)


def ring(radius: float, colour: str, width: float, attributes: str = "") -> str:
    return f'<circle r="{radius:g}" fill="none" stroke="{colour}" stroke-width="{width:g}" {attributes}/>'


def body(index: int, degrees: float, shows_facing: bool = True) -> str:
    """An arrow with a face. In a goal where any facing will do, it is round."""
    colour, outline = robot_colour(index), _ARROW if shows_facing else _DISC
    fill, edge, ink = css_colour(colour), css_colour(mixed(colour, INK, 0.72)), css_colour(INK)
    return (
        f'<g class="body" transform="rotate({degrees * shows_facing:g})">'
        f'<path d="{outline}" stroke="{edge}" stroke-width="20"/>'
        f'<path d="{outline}" fill="{fill}" stroke="{fill}" stroke-width="13"/>'
        f'<path d="M-7.5 0H7.5" stroke="{ink}" stroke-width="17"/>'
        '<path class="eyes" d="M-7 0h0M7 0h0" stroke="#fff" stroke-width="8.5"/></g>'
    )


def badges(number: int, carrying: int, beneath: int, look: ItemLook = "dot", named: bool = False) -> str:
    """Of a robot: its number among several, what it carries, and how many items it hides."""
    is_held = carrying > 0 and look != "dot"
    return (
        badge(-30, -30, number, "#fff", css_colour(INK))
        + (thing(look, 0.46, 30 if carrying == 1 else 2, 32) if is_held else "")
        + badge(30, 30, 0 if is_held and carrying == 1 else carrying, name="carried" * named)
        + badge(30, -30, beneath, paint("floor"), paint("text"), "beneath" * named)
    )


def robot_outline(colour: str, facing: int | None) -> str:
    """Where a robot would be. If it may face any way, it is round."""
    shape = 'circle r="40"' if facing is None else f'path d="{_ARROW_EDGE}" transform="rotate({90 * facing})"'
    return f'<{shape} fill="{colour}" fill-opacity=".14" stroke="{colour}" stroke-width="4"/>'


def frame(colour: str) -> str:
    """Around a field. Its line keeps its width on the screen, and so shows however small a field becomes."""
    return (
        f'<rect x="-44" y="-44" width="88" height="88" rx="10" fill-opacity=".07" fill="{colour}" '
        f'stroke="{colour}" stroke-width="3" vector-effect="non-scaling-stroke"/>'
    )


_SPIKES = " ".join(
    f"{(13 if n % 2 else 21) * sin(n * pi / 8):.1f} {(13 if n % 2 else 21) * cos(n * pi / 8):.1f}" for n in range(16)
)
BURST = (  # the mark of a miss
    f'<path d="M{_SPIKES}z" fill="{css_colour(LIGHT.error)}" stroke="#fff" stroke-width="6" paint-order="stroke"/>'
    '<path d="M0-7.5V.5M0 7.5h0" stroke="#fff" stroke-width="4.6"/>'
)
