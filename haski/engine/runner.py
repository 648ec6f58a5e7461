"""A robot during a run."""

from copy import copy

from haski.engine.table import Frame, Place, Table
from haski.language.program import Program
from haski.world.model import Robot


class Runner:
    __slots__ = (
        "carrying",
        "counters",
        "finished",
        "index",
        "lookout",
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
        self.pose, self.carrying = 4 * robot.field + robot.facing, robot.carrying
        self.place = table.start
        self.stack: list[Frame] = []
        self.counters = 0  # how many frames of the stack are `Repeat` counters
        self.steps = self.misses = 0
        self.finished = False
        # For the proof of endlessness, both since its anchor was set:
        self.untouched = 0  # the frames at the bottom of the stack that the robot has not come back to
        self.lookout: Place | None = None  # the place to look out for; only the last robot of a tick has one

    @property
    def robot(self) -> Robot:
        return Robot(self.pose >> 2, self.pose & 3, self.carrying)

    @property
    def calls(self) -> int:
        """The calls that wait on the stack."""
        return len(self.stack) - self.counters

    def copy(self) -> "Runner":
        twin = copy(self)
        twin.stack = self.stack.copy()
        return twin
