"""A board in parts, so that a page need only replace those that have changed."""

from typing import NamedTuple

from haski.drawing.svg.pieces import body
from haski.world.scene import Pose

MARGIN = 12


class Figure(NamedTuple):
    """A robot. Its markup faces up, and the page moves it, and turns what has the class `body`."""

    markup: str
    pose: Pose
    size: float = 1  # as a share of a field
    trail: str = ""  # its last piece, which grows with each frame and so is no part of the still picture


class Picture(NamedTuple):
    columns: int
    rows: int
    below: list[str]  # from back to front; a part may be empty, so that the others keep their places
    figures: list[Figure]
    above: list[str]


def figure(index: int, pose: Pose, size: float = 1, behind: str = "", in_front: str = "") -> Figure:
    return Figure(behind + body(index, 0) + in_front, pose, size)


def opening(width: int, height: int) -> str:
    """The start of an `svg` element, around that many units."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" aria-hidden="true" '
        f'viewBox="-{MARGIN} -{MARGIN} {width + 2 * MARGIN} {height + 2 * MARGIN}" '
        'stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-weight="700">'
    )


def whole(picture: Picture) -> str:
    """As one `svg` element."""
    figures = (
        f'<g transform="translate({100 * pose.x:g} {100 * pose.y:g})scale({size:g})">'
        f"{markup.replace('rotate(0)', f'rotate({pose.degrees:g})')}</g>"
        for markup, pose, size, _ in picture.figures
    )
    start = opening(100 * picture.columns, 100 * picture.rows)
    return "".join([start, *picture.below, *figures, *picture.above, "</svg>"])
