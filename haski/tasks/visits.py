"""The fields on which the robots of a run have stood."""

from collections.abc import Iterable, Sequence, Set

from haski.engine.machine import Watcher
from haski.engine.run import Run
from haski.engine.runner import Runner
from haski.engine.table import Transition
from haski.world.model import World

Visited = Sequence[Set[int]]  # by robot. Empty where it does not count


class TaskRun(Run):
    """It notes the fields only when told to, since a run that nobody watches is several times quicker."""

    visited: Sequence[set[int]] = ()

    def note_visits(self) -> None:
        self.visited = visited_by(self.start, ())

    def advance(self, ticks: int, watch: Watcher | None = None) -> Run:
        visited = self.visited

        def note(runner: Runner, transition: Transition) -> None:
            if transition.walks:
                visited[runner.index].add(runner.field)
            if watch:
                watch(runner, transition)

        return super().advance(ticks, note if visited else watch)


def visited_by(start: World, arrivals: Iterable[tuple[int, int]]) -> list[set[int]]:
    """Each arrival is a robot, counted from 0, and a field."""
    visited = [{robot.field} for robot in start.robots]
    for robot, field in arrivals:
        visited[robot].add(field)
    return visited
