"""Every colour, in a light and a dark theme."""

from dataclasses import dataclass

Colour = tuple[int, int, int]


def rgb(number: int) -> Colour:
    return number >> 16, number >> 8 & 0xFF, number & 0xFF


def mixed(base: Colour, added: Colour, share: float) -> Colour:
    """`base` with that share of `added` in it."""
    red, green, blue = (round(old + (new - old) * share) for old, new in zip(base, added, strict=True))
    return red, green, blue


INK = rgb(0x171A2B)  # on a robot, whose colours are bright in both themes
WHITE = rgb(0xFFFFFF)
ROBOT_COLOURS = tuple(map(rgb, (0x35D68F, 0xFFBE2E, 0xB592FF, 0xFF8FCB, 0x4FDDE0, 0xFF9147)))


def robot_colour(index: int) -> Colour:
    return ROBOT_COLOURS[index % len(ROBOT_COLOURS)]


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    # Surfaces, from back to front.
    backdrop: Colour
    panel: Colour
    raised: Colour
    outline: Colour
    # Text, and what stands out. `on_accent` is for text on any of the four strong colours.
    text: Colour
    muted: Colour
    accent: Colour
    good: Colour
    warning: Colour
    error: Colour
    on_accent: Colour
    # The board.
    floor: Colour
    grid: Colour
    wall: Colour
    item: Colour
    # Code.
    command: Colour
    sensor: Colour
    form: Colour
    operator: Colour
    number: Colour
    comment: Colour


DARK = Theme(
    "dark",
    backdrop=rgb(0x11131F),
    panel=rgb(0x1B1E30),
    raised=rgb(0x2A2F49),
    outline=rgb(0x3A4060),
    text=rgb(0xEEF0FA),
    muted=rgb(0xA0A7C4),
    accent=rgb(0x9D95FF),
    good=rgb(0x3DDC97),
    warning=rgb(0xFFC24B),
    error=rgb(0xFF7B86),
    on_accent=rgb(0x11131F),
    floor=rgb(0x242941),
    grid=rgb(0x353B5B),
    wall=rgb(0xFF5468),
    item=rgb(0x4DB2FF),
    command=rgb(0x5FE3A8),
    sensor=rgb(0x6CC4FF),
    form=rgb(0xC9A2FF),
    operator=rgb(0xFF9DB8),
    number=rgb(0xFFC866),
    comment=rgb(0x8D95B5),
)

LIGHT = Theme(
    "light",
    backdrop=rgb(0xE6E9F5),
    panel=rgb(0xFFFFFF),
    raised=rgb(0xEEF0F9),
    outline=rgb(0xC9CEE2),
    text=rgb(0x1B1E30),
    muted=rgb(0x5B6383),
    accent=rgb(0x5847E0),
    good=rgb(0x087F4F),
    warning=rgb(0x9A5B00),
    error=rgb(0xCC2540),
    on_accent=rgb(0xFFFFFF),
    floor=rgb(0xFBF7EC),
    grid=rgb(0xE3DCC8),
    wall=rgb(0xE5384F),
    item=rgb(0x1673E6),
    command=rgb(0x087A4C),
    sensor=rgb(0x0B63CE),
    form=rgb(0x7D2FD6),
    operator=rgb(0xC2255C),
    number=rgb(0x9A5B00),
    comment=rgb(0x676F8C),
)

THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


def legible(colour: Colour, theme: Theme) -> Colour:
    """A robot's colour, dark enough for a thin line on a light floor."""
    return mixed(colour, INK, 0.25) if theme is LIGHT else colour
