"""The colours of a maze film. Most lie on white fields, and so are the same in both themes."""

from haski.drawing.themes import INK, LIGHT, WHITE, Colour, Theme, mixed, rgb, robot_colour
from haski.mazes.films.replay import Mark

PATH, GOAL, STACK, ROBOT, HAND = LIGHT.accent, LIGHT.item, rgb(0xE89A00), robot_colour(0), robot_colour(1)
START = mixed(ROBOT, INK, 0.25)


def floor_colours(theme: Theme) -> dict[Mark, Colour]:
    return {
        Mark.UNTOUCHED: theme.floor if theme.name == "dark" else rgb(0xBFC5DC),  # so that white stands out
        Mark.SOLID: mixed(theme.wall, INK, 0.3),
        Mark.ON_STACK: rgb(0xFFF1C4),
        Mark.DEAD_END: WHITE,
        Mark.QUEUED: rgb(0xFFD35C),
        Mark.EXPLORED: WHITE,
        Mark.PAINTED: rgb(0xA5E3FF),
    }
