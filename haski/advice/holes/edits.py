"""Small edits of the solution that pass the task's worlds, but not all that its families and maps allow."""

from collections.abc import Iterator, Sequence

from haski.advice.changes import shortcuts
from haski.advice.changes.change import Change, Sites
from haski.advice.changes.stock import Stock
from haski.advice.mends import mend_of
from haski.advice.traces import Trace
from haski.advice.trials import Trials, in_trying_order
from haski.language.loading import load_program
from haski.language.nodes import size_of
from haski.language.program import Program
from haski.messages import Diagnostic, Text, lines, verbatim, warning
from haski.tasks.judging import judging
from haski.tasks.slices import Sliced, running
from haski.tasks.task import Case, Task
from haski.tasks.verdict import Mend
from haski.world.writing import map_line

BUDGET = 700_000
_MOST_TOLD = 3


def finding_edits(task: Task, spares: Sequence[Case]) -> Sliced[list[Diagnostic]]:
    """A world that closes one hole counts as added, so each warning has a world of its own."""
    solution, trials, found = [*map(load_program, task.solution)], Trials(BUDGET), list[Diagnostic]()
    cases = in_trying_order([case for entry in task.entries for case in entry.cases])
    for index, change in _changes(task, cases, solution) if spares else ():
        programs = [change.made_to(each) if place == index else each for place, each in enumerate(solution)]
        trials.work += 60 + 3 * size_of(programs[index])
        if (yield from trials.passing_all(programs, cases)) and (
            case := (yield from _stopping(programs, spares, trials))
        ):
            mend = mend_of(change, solution[index], programs[index])
            sources = [each.edited(mend.edits) if place == index else each for place, each in enumerate(task.solution)]
            if (yield from judging(task, sources)).has_all_points:
                found.append(_hole(mend, case))
                cases.insert(0, case)
        if trials.is_spent or len(found) == _MOST_TOLD:
            break
    return found


def _changes(task: Task, cases: Sequence[Case], solution: Sequence[Program]) -> Iterator[tuple[int, Change]]:
    trace = Trace.through_everything(cases[0].start.robots[0])
    of_programs = enumerate(Sites(program, Stock(task, cases, program), trace) for program in solution)
    return ((index, change) for index, sites in of_programs for change in shortcuts(sites))


def _stopping(programs: Sequence[Program], spares: Sequence[Case], trials: Trials) -> Sliced[Case | None]:
    for case in spares:
        if not (yield from trials.passing(programs, case)):  # which may only have run out of patience
            return None if case.is_passed((yield from running(case.run(programs)))) else case
    return None


def _hole(mend: Mend, case: Case) -> Diagnostic:
    problem = Text("With one small edit ({edit}), the solution is wrong, but still gets full marks.", edit=mend.title)
    advice = lines(
        Text("The edit makes it:"),
        *(verbatim(f"  {line}") for line in mend.after.splitlines()),
        Text("It goes wrong on a world that the sample left out. Raise `count`, or add this as a map:"),
        verbatim(f"  {map_line(case.start)}"),
    )
    return warning("hole-edit", mend.span, problem, advice)
