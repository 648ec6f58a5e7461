"""The files of a new task that is made of a drawn world."""

from collections.abc import Sequence

from haski.messages import Text
from haski.tasks.differences import Part
from haski.tasks.exports.folders import Files
from haski.tasks.keys import toml_lines
from haski.tasks.task import SOLUTION_FILE, STATEMENT_FILE, TASK_FILE, TaskKeys, goal_ending
from haski.world.looks import Looks
from haski.world.model import World
from haski.world.writing import map_text

_WORLD = "world"
_STATEMENT = Text("Make the world look like its goal.")


def drawn_task_files(
    name: str, start: World, end: World, solutions: Sequence[str] = (), looks: Looks | None = None
) -> Files:
    """`name` is its folder's. `end` is where the solutions leave the world or, without any, a goal that was drawn."""
    looks, several = looks or Looks(), len(solutions) > 1
    numbers = range(1, len(solutions) + 1)
    programs = [f"solution-{number}.rob" for number in numbers] if several else [SOLUTION_FILE]
    handed_in = tuple(f"{name}-{number}.rob" for number in numbers) if several else ()
    keys = TaskKeys(compare=_changed(start, end), files=handed_in, item_look=looks.item, goal_look=looks.goal)
    lines = toml_lines(keys, ("title", "points", "compare"), title=name, **{"solution": programs} if several else {})
    files = {
        f"{_WORLD}.map": map_text(start),
        STATEMENT_FILE: f"{_STATEMENT}\n",
        **(dict(zip(programs, solutions, strict=True)) if solutions else {_WORLD + goal_ending(1): map_text(end)}),
    }
    return files | {TASK_FILE: "\n".join([*lines, "", "[[worlds]]", f'map = "{_WORLD}.map"', ""])}


def _changed(start: World, end: World) -> tuple[Part, ...]:
    """What the task is about. A robot's facing is mostly by the way, so it counts only if nothing else changes."""
    changed: list[Part] = ["items"] if start.items != end.items else []
    if [robot.field for robot in start.robots] != [robot.field for robot in end.robots]:
        changed.append("field")
    return tuple(changed) or ("items", "field", "facing")
