"""A goal, and the one account of how a world differs from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from haski.messages import Plural, Text
from haski.tasks.differences import Difference, Part
from haski.tasks.visits import Visited
from haski.world.looks import Looks
from haski.world.model import World
from haski.world.scene import Scene
from haski.world.words import DIRECTIONS

_OF_ROBOTS: tuple[Part, ...] = ("field", "facing", "carrying")
_MOST_NAMED = 5  # fields that a robot left out


class End(NamedTuple):
    """One right way for a run to end."""

    world: World
    visited: tuple[frozenset[int], ...] = ()


@dataclass(frozen=True)
class Goal:
    """It is shown as one end, and reached by that or by any of the `others`."""

    world: World
    compare: tuple[Part, ...]
    looks: Looks = Looks()  # noqa: RUF009
    visited: tuple[frozenset[int], ...] = ()
    others: tuple[End, ...] = ()

    @staticmethod
    def of(ends: Sequence[End], compare: tuple[Part, ...], looks: Looks = Looks()) -> "Goal":  # noqa: B008
        return Goal(ends[0].world, compare, looks, ends[0].visited, tuple(ends[1:]))

    @property
    def ends(self) -> tuple[End, ...]:
        return End(self.world, self.visited), *self.others

    def counts(self, part: Part) -> bool:
        return part in self.compare

    def is_reached(self, left: World, visited: Visited = ()) -> bool:
        if self.others:
            return any(Goal.of([end], self.compare).is_reached(left, visited) for end in self.ends)
        items_differ = self.counts("items") and left.items != self.world.items
        return not (items_differ or any(self._of_robots(left)) or any(self._of_ways(visited)))

    def nearest(self, left: World, visited: Visited = ()) -> "Goal":
        """The same goal, shown as the end that differs least."""

        def distance(end: End) -> tuple[int, int]:
            found = Goal.of([end], self.compare).differences(left, visited)
            return len(found), sum(difference.size for difference in found)

        return Goal.of(sorted(self.ends, key=distance), self.compare, self.looks) if self.others else self

    def differences(self, left: World, visited: Visited = ()) -> tuple[Difference, ...]:
        """From the nearest end. Equal for two runs that differ only in what does not count."""
        goal = self.nearest(left, visited)
        items, goal_items = left.items, goal.world.items
        fields = {field for field, _ in items.items() ^ goal_items.items()} if self.counts("items") else ()
        of_fields = (Difference("items", items.get(at, 0), goal_items.get(at, 0), (at,)) for at in sorted(fields))
        return (*goal._of_robots(left), *of_fields, *goal._of_ways(visited))

    def left_out(self, visited: Visited) -> list[frozenset[int]]:
        """By robot, the fields on which it has yet to stand."""
        return [wanted - has for wanted, has in zip(self.visited, visited, strict=False)]

    @property
    def picture(self) -> Scene:
        return Scene(self.shown, looks=self.looks, goal=self.world, compare=self.compare, to_visit=self.visited)

    @property
    def shown(self) -> World:
        """Without the robots or the items if their places do not count, lest students aim at those."""
        items, robots = self.world.items, self.world.robots
        return replace(
            self.world, items=items if self.counts("items") else {}, robots=robots if self.counts("field") else ()
        )

    def unseen(self, start: World) -> list[Text]:
        """What counts about the robots, and a picture of `shown` cannot show."""
        facts: list[Text] = []
        if others := len(self.others):
            facts.append(
                Plural("{count:,} other end is right too.", "{count:,} other ends are right too.", count=others)
            )
        for number, fields in enumerate(self.visited if len(set(self.visited)) > 1 else (), 1):
            facts.append(Text("Robot {robot} visits these fields: {fields}.", robot=number, fields=_ranges(fields)))
        for number, (before, robot) in enumerate(zip(start.robots, self.world.robots, strict=True), 1):
            if self.counts("carrying") and (before.carrying or robot.carrying):
                facts.append(_load(number if len(start.robots) > 1 else None, before.carrying, robot.carrying))
            if self.counts("facing") and not self.counts("field"):
                way = DIRECTIONS[robot.facing]
                one = Text("The robot ends facing {way}.", way=way)
                facts.append(
                    Text("Robot {robot} ends facing {way}.", robot=number, way=way) if start.robots[1:] else one
                )
        return facts

    def _of_ways(self, visited: Visited) -> Iterator[Difference]:
        for number, (wanted, has) in enumerate(zip(self.visited, visited, strict=False), 1):
            if missing := sorted(wanted - has):
                robot = number if visited[1:] else None
                yield Difference("visited", len(wanted) - len(missing), len(wanted), (*missing[:_MOST_NAMED],), robot)

    def _of_robots(self, left: World) -> Iterator[Difference]:
        for number, (robot, aim) in enumerate(zip(left.robots, self.world.robots, strict=True), 1):
            for part in _OF_ROBOTS if robot != aim else ():
                has, wanted = getattr(robot, part), getattr(aim, part)
                if has == wanted or not self.counts(part):
                    continue
                found = Difference(part, has, wanted, robot=number if len(left.robots) > 1 else None)
                if part == "field":
                    (row, column), (aim_row, aim_column) = left.row_and_column(has), left.row_and_column(wanted)
                    found = found._replace(fields=(has, wanted), way=(aim_row - row, aim_column - column))
                yield found


def _ranges(fields: frozenset[int]) -> str:
    """As `0–3, 7`."""
    firsts, lasts = (sorted(field for field in fields if field + step not in fields) for step in (-1, 1))
    ranges = [f"{first}–{last}" if first < last else f"{first}" for first, last in zip(firsts, lasts, strict=True)]
    return ", ".join(ranges[: 2 * _MOST_NAMED] + ["…"] * (len(ranges) > 2 * _MOST_NAMED))


def _load(robot: int | None, first: int, last: int) -> Text:
    if robot:
        return Plural(
            "Robot {robot} carries {count:,} item at the start and {last:,} at the end.",
            "Robot {robot} carries {count:,} items at the start and {last:,} at the end.",
            count=first,
            robot=robot,
            last=last,
        )
    return Plural(
        "The robot carries {count:,} item at the start and {last:,} at the end.",
        "The robot carries {count:,} items at the start and {last:,} at the end.",
        count=first,
        last=last,
    )
