"""Things of different widths, set in rows like words."""

from collections.abc import Iterable

from pygame import Rect


def flowed(widths: Iterable[int], height: int, room: int, gap: int) -> list[Rect]:
    """Their boxes, from a top left corner at zero. One that is wider than the room is cut to it."""
    boxes: list[Rect] = []
    x = y = 0
    for width in widths:
        if x and x + width > room:
            x, y = 0, y + height + gap
        boxes.append(Rect(x, y, min(width, room), height))
        x += width + gap
    return boxes
