"""What has changed, for pages that ask again and again. None of it is stored."""

from time import time


class Changes:
    """A page keeps the `version` that it has last seen."""

    def __init__(self) -> None:
        self.version = int(time() * 1000)  # so a page from before a restart is behind
        self.of_class = self.version  # when something last changed for all, such as the settings
        self.seen: dict[int, float] = {}  # by student, the time of their last request since the start
        self.on_task: dict[int, str | None] = {}  # by student, the task that they have in view
        self._of_students: dict[int, int] = {}

    def note(self, student: int | None = None) -> None:
        """After each write: for that student, or else for the whole class."""
        self.version += 1
        if student is None:
            self.of_class = self.version
        else:
            self._of_students[student] = self.version

    def of(self, student: int) -> int:
        """The version of the last change that concerns them."""
        return max(self.of_class, self._of_students.get(student, 0))
