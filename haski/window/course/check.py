"""One press of the Check button."""

from collections.abc import Sequence
from functools import partial

from haski.tasks.judging import judge
from haski.tasks.task import Task
from haski.tasks.verdict import Verdict
from haski.window.course.job import start_job
from haski.workspace.documents import Document


class Check:
    """It is about the programs as they were when it began, and says nothing once they have changed."""

    def __init__(self, task: Task, programs: Sequence[Document]) -> None:
        self._sources = {program: program.buffer.source for program in programs}
        self._job = start_job(partial(judge, task, list(self._sources.values())))
        self._verdict: Verdict | None = None
        self._collected = False

    @property
    def outdated(self) -> bool:
        return any(program.buffer.source is not source for program, source in self._sources.items())

    @property
    def running(self) -> bool:
        return not (self._collected or self.outdated)

    @property
    def verdict(self) -> Verdict | None:
        return None if self.outdated else self._verdict

    def collect(self) -> bool:
        """Take the answer if it has just come, and say whether it has."""
        if self._collected or not self._job.done():
            return False
        self._collected = True
        self._verdict = self._job.result()
        return True
