"""The right ends of a world: those of its goal files, and wherever the task's solutions leave it."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from haski.files import MAP, read_source
from haski.language.program import Program
from haski.messages import Diagnostic, HaskiError, Plural, Text, error
from haski.tasks.goals import End, Goal
from haski.tasks.judging import ENTRY_BUDGET, why_unfinished
from haski.tasks.rules import Rules
from haski.tasks.slices import Sliced, running
from haski.tasks.task import VISITED_ENDING, VISITED_FORMAT, goal_ending
from haski.world.model import World
from haski.world.reading import read_plan
from haski.world.writing import map_line

GoalFiles = dict[Path, End]


class Solver:
    """Runs the solutions on the worlds of one entry. The first of them is the task's own, and the rest are `accept`."""

    def __init__(self, rules: Rules, solutions: Sequence[Sequence[Program]]) -> None:
        self._rules, self._solutions = rules, solutions
        self._work = [0] * len(solutions)

    def ending(self, start: World, origin: str, files: GoalFiles) -> Sliced[tuple[End, ...]]:
        """`X.goal.map` takes the place of the first solution's end. Ends that differ in nothing that counts are one."""
        has_own = any(path.name.endswith(goal_ending(1)) for path in files)
        lack_fields = "visited" in self._rules.compare and not all(end.visited for end in files.values())
        solved = []
        for number, solution in enumerate(self._solutions):
            if solution and (number or lack_fields or not has_own):
                solved.append((yield from self._solving(number, start, origin)))
        filed = [self._with_fields(path, end, solved) if lack_fields else end for path, end in files.items()]
        first = int(bool(self._solutions[0]) and (lack_fields or not has_own))
        ends: list[End] = []
        for end in [*(() if has_own else solved[:first]), *filed, *solved[first:]]:
            if not (ends and Goal.of(ends, self._rules.compare).is_reached(*end)):
                ends.append(end)
        return tuple(ends)

    def _solving(self, number: int, start: World, origin: str) -> Sliced[End]:
        run = yield from running(self._rules.run(start, self._solutions[number]))
        self._work[number] += run.work
        file = run.programs[0].source.name
        if run.outcome != "finished":
            problem = Text("The task's solution does not finish on a world of `{origin}`.", origin=origin)
            advice = Text("To watch it there, save this as a map: {map}", map=map_line(start))
            raise HaskiError(error("bad-solution", file, problem, advice), *why_unfinished(run))
        if self._work[number] > ENTRY_BUDGET * run.work_allowed:
            problem = Text(
                "The task's solution needs more work for the worlds of `{origin}` than an entry allows.", origin=origin
            )
            raise HaskiError(error("bad-solution", file, problem, Text("Lower `count`, or raise `max_ticks`.")))
        return End(run.world, tuple(map(frozenset, run.visited)))

    def _with_fields(self, path: Path, end: End, solved: Sequence[End]) -> End:
        goal = Goal(end.world, self._rules.compare)
        if visited := end.visited or next((way.visited for way in solved if goal.is_reached(way.world)), ()):
            return end._replace(visited=visited)
        problem = Text("No solution ends as this goal, so I can't tell which fields must be visited.")
        advice = Text(
            "Add one that does, or write the fields into `{file}`: a line of numbers for each robot.",
            file=visited_path(path).name,
        )
        raise HaskiError(error("bad-goal", str(path), problem, advice))


def goal_paths(path: Path) -> Iterator[Path]:
    """Those of a map's goal files that exist. The further ones are numbered from 2, without a gap."""
    for number in count(1):
        if (goal_path := path.with_name(path.stem + goal_ending(number))).exists():
            yield goal_path
        elif number > 1:
            return


def visited_path(goal_path: Path) -> Path:
    return goal_path.with_suffix(VISITED_ENDING)


def read_end(path: Path, start: World, rules: Rules, warnings: list[Diagnostic]) -> End:
    """Walls never change, so a goal file need not repeat them; nor the robots, if their ends are not compared."""
    plan = read_plan(read_source(path, MAP))
    goal = plan.world(plan.smallest())
    warnings += goal.warnings
    robots = goal.robots or (start.robots if {*rules.compare} <= {"items", "visited"} else ())
    if plan.varies:
        problem = Text("This goal has ranges or optional entries, but it must be one world.")
    elif (goal.width, goal.height) != (start.width, start.height):
        problem = Text(
            "This goal is {width} by {height} fields, but its map has `{size}`.",
            width=goal.width,
            height=goal.height,
            size=f"S({start.width},{start.height})",
        )
    elif len(robots) != len(start.robots):
        problem = Plural(
            "This goal has {count:,} robot, but its map has {robots}.",
            "This goal has {count:,} robots, but its map has {robots}.",
            count=len(robots),
            robots=len(start.robots),
        )
    else:
        has_fields = "visited" in rules.compare and visited_path(path).exists()
        world = World(start.width, start.height, start.walls, goal.items, robots)
        return End(world, _read_visited(visited_path(path), start) if has_fields else ())
    raise HaskiError(error("bad-goal", str(path), problem))


def _read_visited(path: Path, start: World) -> tuple[frozenset[int], ...]:
    source, visited = read_source(path, MAP), []
    advice = Text("Write a line for each robot, with the numbers of the fields on which it must stand.")
    for number, line in enumerate(source.lines, 1):
        if version := re.fullmatch(r"\s*format\W*([0-9]{1,6})\s*", line, re.I):
            if int(version[1]) > VISITED_FORMAT:
                problem = Text("This task comes from a later Haski than this one.")
                advice = Text("Update Haski, and open it again.")
                raise HaskiError(error("later-format", source.line_span(number), problem, advice))
            continue
        words = re.findall(r"[^\s,;]+", line)
        if not all(re.fullmatch("[0-9]{1,6}", word) and int(word) in start.fields for word in words):
            problem = Text("The fields of this world have the numbers 0 to {last}.", last=start.fields[-1])
            raise HaskiError(error("bad-goal", source.line_span(number), problem, advice))
        visited += [frozenset(map(int, words))] * bool(words)
    if len(visited) != len(start.robots):
        raise HaskiError(error("bad-goal", str(path), Text("This file does not have one line for each robot."), advice))
    return tuple(visited)
