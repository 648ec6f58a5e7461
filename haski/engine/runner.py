"""A robot during a run."""

from copy import copy

from haski.engine.poses import PER_FIELD, pose_of
from haski.engine.table import Frame, Table
from haski.language.program import Program
from haski.world.model import Robot


class Runner:
    __slots__ = (
        "carrying",
        "counters",
        "finished",
        "index",
        "misses",
        "place",
        "pose",
        "program",
        "stack",
        "steps",
        "table",
        "untouched",
    )

    def __init__(self, index: int, robot: Robot, program: Program, table: Table) -> None:
        self.index, self.program, self.table = index, program, table
        self.pose, self.carrying = pose_of(robot), robot.carrying
        self.place = table.start
        self.stack: list[Frame] = []
        self.counters = 0  # how many frames of the stack are `Repeat` counters
        self.steps = self.misses = 0
        self.finished = False
        self.untouched = 0  # frames at the bottom of the stack that it has not come back to since the anchor was set

    @property
    def field(self) -> int:
        return self.pose // PER_FIELD

    @property
    def facing(self) -> int:
        return self.pose % 4

    @property
    def robot(self) -> Robot:
        return Robot(self.field, self.facing, self.carrying)

    @property
    def calls(self) -> int:
        """The calls that wait on the stack."""
        return len(self.stack) - self.counters

    def copy(self) -> "Runner":
        twin = copy(self)
        twin.stack = self.stack.copy()
        return twin
