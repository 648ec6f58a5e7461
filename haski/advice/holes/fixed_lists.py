"""A list of commands that asks nothing, and passes a task whose solution has to ask."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from textwrap import wrap

from haski.advice.trials import fields_of
from haski.engine.steps import take_steps
from haski.language.loading import load_program
from haski.language.program import Program
from haski.language.usage import usage_of
from haski.language.vocabulary import SENSORS
from haski.messages import Diagnostic, HaskiError, Source, Text, lines, verbatim, warning
from haski.tasks.judging import judging
from haski.tasks.loading.spares import solver_for
from haski.tasks.slices import Sliced, running
from haski.tasks.task import TASK_FILE, Case, Entry, Task
from haski.world.model import MOST_FIELDS_EACH_WAY, RIGHT, World
from haski.world.writing import map_line

_MOST_TICKS = 600  # nobody would write down more
_MOST_LISTS, _MOST_VARIED, _LONGEST_ROUND, _MOST_LINES = 4, 40, 16, 6


def finding_fixed_list(task: Task, spares: Sequence[Case]) -> Sliced[list[Diagnostic]]:
    """It tries what the solution does on the worlds where there is most to do. Misses may forgive that elsewhere."""
    solution = [*map(load_program, task.solution)]
    if all(SENSORS.keys().isdisjoint(usage_of(program).words) for program in solution):
        return []
    fullest = sorted(((case, entry) for entry in task.entries for case in entry.cases), key=lambda pair: _bulk(pair[0]))
    for case, entry in reversed(fullest[-_MOST_LISTS:]):
        sources = _written_down(task, case, solution)
        if sources and (verdict := (yield from judging(task, sources))).has_all_points:
            return [_hole(task, sources, (yield from _stopping(task, entry, case, verdict.programs, spares)))]
        yield
    return []


def _bulk(case: Case) -> tuple[int, int]:
    return fields_of(case), sum(case.start.items.values())


def _written_down(task: Task, case: Case, solution: Sequence[Program]) -> list[Source]:
    run = case.run(solution)
    steps = take_steps(run, _MOST_TICKS)
    forbidden = {word for rules in (task, *(entry.rules for entry in task.entries)) for word in rules.forbid}
    sources = []
    for robot, name in enumerate(task.files if run.ending else ()):
        commands = [step.command.name for step in steps if step.robot == robot] or ["do_nothing"]
        sources.append(Source(name, f"main = {' &> '.join(commands if 'Repeat' in forbidden else _folded(commands))}"))
    return sources


def _folded(commands: Sequence[str]) -> Iterator[str]:
    """With a `Repeat` wherever that saves most."""
    at = 0
    while at < len(commands):
        options = [(size, _rounds(commands, at, size)) for size in range(1, _LONGEST_ROUND + 1)]
        size, rounds = max(options, key=lambda option: option[0] * (option[1] - 1))
        body = commands[at] if size == 1 else f"({' &> '.join(_folded(commands[at : at + size]))})"
        yield f"Repeat {rounds} {body}" if rounds > 1 else body
        at += size * rounds


def _rounds(commands: Sequence[str], at: int, size: int) -> int:
    rounds = 1
    while commands[at + rounds * size : at + (rounds + 1) * size] == commands[at : at + size]:
        rounds += 1
    return rounds


def _stopping(
    task: Task, entry: Entry, case: Case, programs: Sequence[Program], spares: Sequence[Case]
) -> Sliced[World | None]:
    """A world that the sample left out, or else one like `case` on which the solution finishes."""
    for spare in spares:
        if not spare.is_passed((yield from running(spare.run(programs)))):
            return spare.start
    for world in islice(_varied(case.start), _MOST_VARIED):
        try:
            other = Case(world, (yield from solver_for(task, entry).ending(world, entry.name, {})), entry.rules)
        except HaskiError:
            continue
        if not other.is_passed((yield from running(other.run(programs)))):
            return world
    return None


def _varied(world: World) -> Iterator[World]:
    """With a column twice, so that a way is longer; or with an item more or less."""
    if world.width < MOST_FIELDS_EACH_WAY:
        yield from (_widened(world, column) for column in reversed(range(world.width)[-_MOST_VARIED // 2 :]))
    for field, count in world.items.items():
        yield replace(world, items={**world.items, field: count + 1})
        yield replace(world, items={other: n for other, n in world.items.items() if other != field})


def _widened(world: World, column: int) -> World:
    """An empty column comes before that one, with the same walls above and below its fields."""

    def moved(field: int) -> int:
        row, at = world.row_and_column(field)
        return field + row + (at >= column)

    walls = set()
    for first, second in world.walls:
        is_upright = second == world.beside(first, RIGHT)
        walls.add((moved(first), moved(first) + 1 if is_upright else moved(second)))
        if not is_upright and first % world.width == column:
            walls.add((moved(first) - 1, moved(second) - 1))
    items = {moved(field): count for field, count in world.items.items()}
    robots = tuple(replace(robot, field=moved(robot.field)) for robot in world.robots)
    return World(world.width + 1, world.height, frozenset(walls), items, robots)


def _hole(task: Task, sources: Sequence[Source], world: World | None) -> Diagnostic:
    written = (
        wrap(source.text, 76, subsequent_indent="  ", max_lines=_MOST_LINES, placeholder=" …") for source in sources
    )
    is_strict = all(entry.rules.strict for entry in task.entries)
    closing = Text("It goes wrong on this world. If the statement allows that, add it as a map:")
    advice = lines(
        *(verbatim(f"  {line}") for program in written for line in program),
        closing if world else Text("Add worlds that differ in what the robot has to do."),
        verbatim(f"  {map_line(world)}") if world else None,
        None if is_strict else Text("With `strict = true`, a list can't rely on misses."),
    )
    problem = Text("A fixed list of commands gets full marks, without asking a single sensor.")
    return warning("hole-fixed-list", str(task.folder / TASK_FILE), problem, lines(Text("This one does:"), advice))
