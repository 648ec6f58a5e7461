"""How the items on one field are laid out."""

from haski.world.scene import Point

MOST_DOTS = 9
# By count: which of nine places hold a dot, as on a die.
_DIE = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
# By count: how large each thing of a story is drawn, and where. More are one thing with a number.
GROUPS: dict[int, tuple[float, list[Point]]] = {
    1: (0.78, [(0, 0)]),
    2: (0.54, [(-0.35, -0.27), (0.35, 0.27)]),
    3: (0.47, [(0, -0.38), (-0.42, 0.38), (0.42, 0.38)]),
    4: (0.44, [(-0.42, -0.42), (0.42, -0.42), (-0.42, 0.42), (0.42, 0.42)]),
}
NUMBERED: tuple[float, list[Point]] = (0.72, [(-0.1, -0.1)])


def dots_of(count: int) -> tuple[float, list[Point]]:
    """Their radius and their places, where a field runs from -1 to 1."""
    radius, gap = (0.3, 0) if count == 1 else (0.22, 0.32) if count in (2, 4) else (0.18, 0.45)
    return radius, [((place % 3 - 1) * gap, (place // 3 - 1) * gap) for place in map(int, _DIE[count])]


def short_number(number: int) -> str:
    """At most four characters: `950`, `12k`, `3M`."""
    if number < 10_000:
        return str(number)
    unit, letter = next(pair for pair in ((10**9, "bn"), (10**6, "M"), (10**3, "k")) if number >= pair[0])
    return f"{number // unit}{letter}"
