"""How the world that a run left differs from the goal, in words."""

from collections.abc import Collection, Iterator

from haski.diagnostics import counted
from haski.tasks.task import Part
from haski.world.model import FACING_NAMES, World


def differences(left: World, goal: World, compare: Collection[Part]) -> Iterator[str]:
    """One sentence for each; none if the world is passed."""
    for number, (robot, wanted) in enumerate(zip(left.robots, goal.robots, strict=True), 1):
        who = "The robot" if len(goal.robots) == 1 else f"Robot {number}"
        if "field" in compare and robot.field != wanted.field:
            way = _way(goal, robot.field, wanted.field)
            yield f"{who} stands on field {robot.field}, but should stand on field {wanted.field}, {way}."
        if "facing" in compare and robot.facing != wanted.facing:
            yield f"{who} faces {FACING_NAMES[robot.facing]}, but should face {FACING_NAMES[wanted.facing]}."
        if "carrying" in compare and robot.carrying != wanted.carrying:
            yield f"{who} carries {_items(robot.carrying)}, but should carry {_amount(wanted.carrying)}."
    if "items" in compare and left.items != goal.items:
        for field in sorted({field for field, _ in left.items.items() ^ goal.items.items()}):
            has, needs = left.items.get(field, 0), goal.items.get(field, 0)
            yield f"Field {field} holds {_items(has)}, but should hold {_amount(needs)}."


def _items(count: int) -> str:
    return counted(count, "item") if count else "no items"


def _amount(count: int) -> str:
    return f"{count:,}" if count else "none"


def _way(world: World, field: int, other: int) -> str:
    (row, column), (other_row, other_column) = world.row_and_column(field), world.row_and_column(other)
    legs = [(other_column - column, "further left", "further right"), (other_row - row, "higher up", "lower down")]
    return " and ".join(f"{abs(steps)} {less if steps < 0 else more}" for steps, less, more in legs if steps)
