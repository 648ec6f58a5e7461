"""One moment of a film, as plain data to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from haski.world.model import DOWN, RIGHT, Robot
from haski.world.scene import Pose, Trail


class MazeScene(NamedTuple):
    """Its sequences are by field, and are only lent, until the film goes to another step."""

    width: int
    height: int
    marks: bytearray  # each is a `replay.Mark`
    costs: Sequence[int | None]
    stack_line: Trail
    path_line: Trail
    openings: bytes | bytearray  # as `World.openings`
    faint_openings: bytearray | None  # while carving: with the walls of fields that are not visited yet
    goals: Sequence[int]
    robots: Sequence[Robot]  # where they start
    walker: Pose | None  # for a method that walks
    hand: int  # the turn towards the walker's hand that is on the wall, if one is
    current: int | None  # the field that the method works on

    def is_on_path(self, field: int) -> bool:
        line = self.path_line
        return bool(line[field] or line[field - 1] >> RIGHT & 1 or line[field - self.width] >> DOWN & 1)
