"""Worlds that a task's families and maps allow, and that its samples left out."""

from dataclasses import replace

from haski.language.loading import load_program
from haski.messages import Diagnostic, HaskiError, Text, warning
from haski.tasks.loading.ends import Solver
from haski.tasks.loading.settings import read_settings
from haski.tasks.loading.starts import StartFinder
from haski.tasks.slices import Sliced
from haski.tasks.task import TASK_FILE, Case, Entry, Task
from haski.world.writing import map_line

_MOST_WORLDS, _MOST_FIELDS = 300, 30_000  # of a task's spare worlds together
_SEED = 2  # shown samples have 0, and hidden ones 1


def solver_for(task: Task, entry: Entry) -> Solver:
    solutions = [[*map(load_program, sources)] for sources in (task.solution, *task.accepted)]
    return Solver(task.with_room_for(entry.rules), solutions)


def finding_spares(task: Task) -> Sliced[tuple[list[Case], list[Diagnostic]]]:
    """From small to large, and a warning if a solution does not finish on one."""
    settings = read_settings(task.folder / TASK_FILE)
    pairs = zip(task.entries, settings.entries, strict=True)
    sampled = [(entry, written) for entry, written in pairs if not (entry.exhaustive or written.worlds.exported)]
    known = {map_line(case.start) for entry in task.entries for case in entry.cases} if sampled else set()
    spares, warnings = list[Case](), list[Diagnostic]()
    for entry, written in sampled:
        usual_fields = sum(len(case.start.fields) for case in entry.cases) // len(entry.cases)
        wanted = min(_MOST_WORLDS, _MOST_FIELDS // usual_fields) // len(sampled)
        maps = -(-len(entry.cases) // written.worlds.count)
        more = written._replace(worlds=replace(written.worlds, count=max(3, wanted // maps)))
        starts, _ = yield from StartFinder(task.folder, settings, _SEED).finding(more)
        solver = solver_for(task, entry)
        for world, origin, goals in (start for start in starts if map_line(start.world) not in known):
            try:
                spares.append(Case(world, (yield from solver.ending(world, origin, goals)), entry.rules))
            except HaskiError as problem:
                if problem.diagnostics[1:]:  # or else it has only run out of work
                    warnings = warnings or [_unfinished(entry, problem.diagnostics[0])]
                break
    return sorted(spares, key=lambda case: len(case.start.fields)), warnings


def _unfinished(entry: Entry, refusal: Diagnostic) -> Diagnostic:
    problem = Text("The solution does not finish on a world that `{entry}` allows, but leaves out.", entry=entry.label)
    return warning("bad-solution", refusal.file, problem, refusal.advice)
