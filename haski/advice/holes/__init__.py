"""What a task lets through: wrong programs that get full marks, each with a world that would stop it."""

from haski.advice.holes.edits import finding_edits
from haski.advice.holes.fixed_lists import finding_fixed_list
from haski.messages import Diagnostic
from haski.tasks.loading.spares import finding_spares
from haski.tasks.slices import Sliced, finished
from haski.tasks.task import Task


def holes(task: Task) -> list[Diagnostic]:
    """Warnings for the teacher, about a task that is fit to be set. Without a solution there is nothing to try."""
    return finished(finding_holes(task))


def finding_holes(task: Task) -> Sliced[list[Diagnostic]]:
    if not task.solution:
        return []
    spares, warnings = yield from finding_spares(task)
    return [*warnings, *(yield from finding_fixed_list(task, spares)), *(yield from finding_edits(task, spares))]
