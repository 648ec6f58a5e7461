"""Each look, drawn."""

from math import cos, radians, sin

from haski.drawing.looks.paths import Look, arc, area, box, curve, edged, line, spot, tilted
from haski.world.looks import GoalLook, ItemLook

WHITE, CREAM, SLATE, STEEL = 0xFFFFFF, 0xFFF3D6, 0x454C6E, 0xAEB6D0
GOLD, PALE_GOLD, DARK_GOLD = 0xFFC933, 0xFFEB99, 0xD98E04
WOOD, PALE_WOOD, DARK_WOOD, BARK = 0xC98A4B, 0xE8B97D, 0x96592B, 0x5E3518
RED, DARK_RED, ORANGE, DARK_ORANGE = 0xF2504B, 0xBF2F3A, 0xFF8F2B, 0xC95A12
GREEN, PALE_GREEN, DARK_GREEN = 0x4CBF56, 0x8FE06A, 0x23873F
BLUE, PALE_BLUE, DARK_BLUE = 0x35B5F5, 0xB0E9FF, 0x1C7ED6


def _star(colour: int, outer: float, inner: float, rounding: float) -> Look:
    corners = ((radians(36 * number), inner if number % 2 else outer) for number in range(10))
    coordinates = [round(value, 3) for angle, far in corners for value in (far * sin(angle), 0.07 - far * cos(angle))]
    return [area(colour, rounding, *coordinates)]


def _ingot(x: float, y: float) -> Look:
    return [
        *edged(area(GOLD, 0.04, x - 0.27, y - 0.22, x + 0.27, y - 0.22, x + 0.39, y + 0.22, x - 0.39, y + 0.22)),
        area(PALE_GOLD, 0.03, x - 0.26, y - 0.22, x + 0.26, y - 0.22, x + 0.29, y - 0.11, x - 0.29, y - 0.11),
        line(DARK_GOLD, 0.06, x - 0.38, y + 0.23, x + 0.38, y + 0.23),
    ]


def _blade(colour: int, root: float, x: float, y: float) -> Look:
    up, down = curve(root - 0.15, 0.68, root - 0.15, y + 0.3, x, y), curve(x, y, root + 0.1, y + 0.5, root + 0.15, 0.68)
    return [area(colour, 0.02, *up, *down)]


def _flame(colour: int, size: float) -> Look:
    top, middle = 0.46 - 2.6 * size, 0.46 - size
    left, right = curve(-size, middle, -size, middle - size * 0.7, 0.06, top), (0.06, top, size * 0.3, middle - size)
    return [
        area(
            colour, 0.02, *arc(0, middle, size, size, -25, 180), *left, *curve(*right, size * 0.9, middle - size * 0.42)
        )
    ]


LOOKS: dict[ItemLook | GoalLook, Look] = {
    "baton": tilted(
        40,
        *edged(box(BLUE, -0.21, -0.95, 0.21, 0.95, 0.12)),
        *(box(WHITE, -0.21, y, 0.21, y + 0.17) for y in (-0.62, 0.45)),
        line(PALE_BLUE, 0.08, -0.08, -0.28, -0.08, 0.28),
    ),
    "bus-stop": [
        *edged(
            spot(GOLD, 0, -0.28, 0.62), line(STEEL, 0.14, 0, 0.42, 0, 0.84), line(STEEL, 0.12, -0.26, 0.86, 0.26, 0.86)
        ),
        box(DARK_GREEN, -0.33, -0.64, 0.33, 0.02, 0.1),
        box(WHITE, -0.25, -0.54, 0.25, -0.27, 0.04),
        *(spot(WHITE, x, -0.12, 0.06) for x in (-0.19, 0.19)),
        *(line(DARK_GREEN, 0.14, x, 0.02, x, 0.08) for x in (-0.2, 0.2)),
    ],
    "carrot": tilted(
        38,
        *edged(
            area(
                ORANGE,
                0.07,
                *arc(0, -0.26, 0.28, 0.2, 180, 360),
                *curve(0.28, -0.26, 0.24, 0.3, 0, 1),
                *curve(0, 1, -0.24, 0.3, -0.28, -0.26),
            ),
            *(line(GREEN, 0.2, x / 5, -0.6, x, y) for x, y in ((-0.28, -0.8), (0, -0.96), (0.28, -0.8))),
        ),
        *(line(DARK_ORANGE, 0.07, x, y, x / 4, y) for x, y in ((-0.28, -0.12), (0.24, 0.16), (-0.15, 0.45))),
    ),
    "cookie": [
        *edged(spot(0xDDA15E, 0, 0, 0.8)),
        spot(0xEDBE7E, -0.04, -0.05, 0.69),
        *(
            line(BARK, width, x, y, x + 0.04, y + 0.03)
            for x, y, width in (
                (-0.34, -0.36, 0.22),
                (0.2, -0.46, 0.17),
                (0.42, 0, 0.23),
                (-0.06, 0, 0.16),
                (-0.44, 0.2, 0.17),
                (0.04, 0.42, 0.23),
            )
        ),
    ],
    "crate": [
        *edged(box(WOOD, -0.72, -0.72, 0.72, 0.72, 0.08)),
        box(DARK_WOOD, -0.5, -0.5, 0.5, 0.5),
        *(line(BARK, 0.04, x, -0.48, x, 0.48) for x in (-0.17, 0.17)),
        line(PALE_WOOD, 0.24, -0.5, 0.5, 0.5, -0.5),
        line(PALE_WOOD, 0.22, -0.6, -0.6, 0.6, -0.6, 0.6, 0.6, -0.6, 0.6, -0.6, -0.6),
        *(spot(BARK, x, y, 0.05) for x in (-0.59, 0.59) for y in (-0.59, 0.59)),
    ],
    "flag": [
        *edged(
            area(
                ORANGE, 0.04, *curve(-0.42, -0.72, 0.1, -0.72, 0.74, -0.28), *curve(0.74, -0.28, 0.1, -0.1, -0.42, 0.16)
            ),
            line(STEEL, 0.14, -0.48, -0.76, -0.48, 0.8),
            spot(GOLD, -0.48, -0.8, 0.12),
        ),
        spot(CREAM, -0.02, -0.33, 0.15),
    ],
    "gem": [
        *edged(area(BLUE, 0.04, -0.44, -0.58, 0.44, -0.58, 0.8, -0.14, 0, 0.76, -0.8, -0.14)),
        area(PALE_BLUE, 0, -0.44, -0.6, -0.3, -0.14, -0.82, -0.14),
        area(PALE_BLUE, 0, 0, -0.6, 0.3, -0.14, -0.3, -0.14),
        area(0x74D3FF, 0, -0.3, -0.14, 0.3, -0.14, 0, 0.76),
        area(DARK_BLUE, 0, 0.3, -0.14, 0.83, -0.14, 0, 0.79),
    ],
    "gold": [*_ingot(-0.46, 0.36), *_ingot(0.46, 0.36), *_ingot(0, -0.21)],
    "grass": edged(
        *_blade(GREEN, -0.4, -0.84, -0.16),
        *_blade(GREEN, 0.4, 0.84, -0.1),
        *_blade(DARK_GREEN, -0.2, -0.44, -0.56),
        *_blade(DARK_GREEN, 0.2, 0.5, -0.52),
        *_blade(PALE_GREEN, 0, 0.06, -0.78),
    ),
    "key": tilted(
        -40,
        *edged(
            line(GOLD, 0.22, *arc(-0.55, 0, 0.32, 0.32)),
            line(GOLD, 0.2, -0.2, 0, 0.92, 0),
            line(GOLD, 0.17, 0.8, 0, 0.8, 0.33),
            line(GOLD, 0.17, 0.48, 0, 0.48, 0.28),
        ),
        line(PALE_GOLD, 0.08, *arc(-0.55, 0, 0.33, 0.33, 200, 300)),
    ),
    "lamp": [
        *(
            line(ORANGE, 0.09, *arc(0, -0.1, 0.7, 0.7, at, at)[:2], *arc(0, -0.1, 0.85, 0.85, at, at)[:2])
            for at in range(180, 361, 45)
        ),
        *edged(
            area(0xFFDD4A, 0, *arc(0, -0.08, 0.48, 0.48, 140, 400), 0.22, 0.5, -0.22, 0.5),
            box(STEEL, -0.22, 0.5, 0.22, 0.86, 0.09),
        ),
        line(SLATE, 0.05, -0.19, 0.65, 0.19, 0.65),
        line(DARK_GOLD, 0.06, -0.07, 0.46, -0.15, 0, 0, 0.1, 0.15, 0, 0.07, 0.46),
        line(WHITE, 0.09, *arc(0, -0.08, 0.32, 0.32, 200, 255)),
    ],
    "lantern": [
        *edged(
            area(0xFFDD6B, 0.03, -0.44, -0.26, 0.44, -0.26, 0.32, 0.66, -0.32, 0.66),
            line(STEEL, 0.09, *arc(0, -0.68, 0.2, 0.2, 160, 380)),
            area(RED, 0.05, -0.16, -0.58, 0.16, -0.58, 0.52, -0.3, -0.52, -0.3),
            box(RED, -0.44, 0.66, 0.44, 0.86, 0.07),
        ),
        area(ORANGE, 0, *arc(0, 0.34, 0.19, 0.19, -20, 200), 0, -0.1),
        spot(CREAM, 0, 0.37, 0.09),
    ],
    "leaf": tilted(
        40,
        *edged(
            area(ORANGE, 0.03, *curve(0, -1, 1.04, 0.3, 0, 0.64), *curve(0, 0.64, -1.04, 0.3, 0, -1)),
            line(DARK_WOOD, 0.11, 0, 0.66, -0.06, 0.98),
        ),
        area(0xFFB43D, 0, *curve(0, 0.64, -1.04, 0.3, 0, -1)),
        line(DARK_ORANGE, 0.07, 0, 0.64, 0, -0.62),
        *(line(DARK_ORANGE, 0.06, -far, y - 0.26, 0, y, far, y - 0.26) for far, y in ((0.32, 0.38), (0.24, 0))),
    ),
    "mushroom": [
        *edged(
            area(RED, 0.08, *arc(0, 0.02, 0.74, 0.72, 180, 360)),
            area(CREAM, 0.12, -0.14, 0.24, 0.14, 0.24, 0.2, 0.66, -0.2, 0.66),
        ),
        line(DARK_RED, 0.14, -0.73, 0.05, 0.73, 0.05),
        *(
            spot(WHITE, x, y, radius)
            for x, y, radius in ((-0.44, -0.24, 0.14), (0.02, -0.46, 0.17), (0.46, -0.2, 0.12))
        ),
    ],
    "parcel": [
        *edged(
            box(PALE_WOOD, -0.74, -0.4, 0.74, 0.74, 0.09),
            *(area(RED, 0.08, 0, -0.46, side * 0.3, -0.74, side * 0.4, -0.54) for side in (-1, 1)),
        ),
        box(WOOD, -0.74, 0.56, 0.74, 0.74, 0.09),
        box(RED, -0.1, -0.42, 0.1, 0.74),
        box(RED, -0.74, 0, 0.74, 0.18),
        spot(DARK_RED, 0, -0.46, 0.11),
        box(WHITE, 0.24, 0.28, 0.62, 0.5, 0.03),
    ],
    "post": [
        *edged(
            area(PALE_WOOD, 0.04, 0, -0.84, 0.26, -0.52, 0.26, 0.8, -0.26, 0.8, -0.26, -0.52),
            *(box(WOOD, x, y, x + 0.4, y + 0.2, 0.02) for x in (-0.7, 0.3) for y in (-0.3, 0.3)),
        ),
        *(line(DARK_WOOD, 0.04, x, -0.48, x, 0.78) for x in (-0.3, 0.3)),
        *(spot(BARK, 0, y, 0.06) for y in (-0.2, 0.4)),
    ],
    "poster": tilted(
        -7,
        *edged(box(PALE_BLUE, -0.58, -0.76, 0.58, 0.78, 0.04)),
        spot(ORANGE, 0.2, -0.36, 0.17),
        area(DARK_GREEN, 0, -0.58, 0.26, -0.58, 0.1, -0.2, -0.3, 0.14, 0.06, 0.32, -0.08, 0.58, 0.14, 0.58, 0.26),
        box(WHITE, -0.58, 0.26, 0.58, 0.78, 0.03),
        line(SLATE, 0.09, -0.38, 0.43, 0.38, 0.43),
        line(STEEL, 0.08, -0.24, 0.62, 0.24, 0.62),
        *edged(spot(RED, 0, -0.74, 0.09)),
    ),
    "star": [*edged(*_star(GOLD, 0.76, 0.37, 0.09)), *_star(PALE_GOLD, 0.36, 0.17, 0.04)],
    "treasure": [
        *edged(
            area(
                WOOD,
                0.05,
                *arc(-0.42, -0.26, 0.32, 0.34, 180, 270),
                *arc(0.42, -0.26, 0.32, 0.34, 270, 360),
                0.74,
                0.62,
                -0.74,
                0.62,
            )
        ),
        box(DARK_WOOD, -0.79, -0.06, 0.79, 0.67, 0.05),
        *(box(GOLD, x - 0.09, -0.64, x + 0.09, 0.67) for x in (-0.48, 0.48)),
        line(BARK, 0.07, -0.77, -0.06, 0.77, -0.06),
        *edged(box(GOLD, -0.16, -0.2, 0.16, 0.22, 0.06)),
        line(BARK, 0.09, 0, -0.03, 0, 0.07),
    ],
    # Goals.
    "campfire": [
        *edged(line(DARK_WOOD, 0.22, -0.68, 0.74, 0.62, 0.42)),
        *edged(line(WOOD, 0.22, -0.62, 0.42, 0.68, 0.74)),
        *edged(*_flame(RED, 0.5)),
        *_flame(ORANGE, 0.37),
        *_flame(PALE_GOLD, 0.2),
    ],
    "finish": [
        *edged(box(WHITE, -0.56, -0.76, 0.72, 0.2), line(STEEL, 0.14, -0.63, -0.8, -0.63, 0.82)),
        *(
            box(0x262B45, -0.56 + 0.32 * column, -0.76 + 0.32 * row, -0.24 + 0.32 * column, -0.44 + 0.32 * row)
            for row in range(3)
            for column in range(row % 2, 4, 2)
        ),
    ],
    "hut": [
        *edged(box(PALE_WOOD, -0.64, -0.1, 0.64, 0.82, 0.03), box(STEEL, 0.38, -0.76, 0.58, -0.3)),
        *(line(WOOD, 0.04, -0.62, y, 0.62, y) for y in (0.22, 0.42, 0.62)),
        *edged(area(RED, 0.06, 0, -0.78, 0.82, -0.08, -0.82, -0.08)),
        area(BARK, 0, *arc(0, 0.44, 0.22, 0.22, 180, 360), 0.22, 0.82, -0.22, 0.82),
        *edged(spot(PALE_GOLD, 0, -0.33, 0.11)),
    ],
}
