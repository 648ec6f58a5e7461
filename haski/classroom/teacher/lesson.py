"""How the lesson stands: each student's state in each task, and who needs the teacher. It reads no clock."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from haski.classroom.records import Check, Student
from haski.messages import Plural, Text, TextAs

MINUTE, HOUR, DAY = 60, 3600, 86_400
STUCK_AFTER = 3  # checks in a row that fail in the same way
QUIET_AFTER = 5 * MINUTE  # without a save or a check
AWAY_AFTER = 2 * MINUTE  # without a request. A browser wakes a hidden page only once a minute
RECENT = 45 * MINUTE  # what is older belongs to another lesson

State = Literal["not-begun", "working", "failing", "stuck", "solved", "hand", "quiet"]
STATES: Mapping[State, Text] = {
    "not-begun": TextAs("a student in a task", "Not begun"),
    "working": TextAs("a student in a task", "Working"),
    "failing": TextAs("a student in a task", "Failing"),
    "stuck": TextAs("a student in a task", "Stuck"),
    "solved": TextAs("a student in a task", "Solved"),
    "hand": TextAs("a student in a task", "Hand raised"),
    "quiet": TextAs("a student in a task", "Gone quiet"),
}


class Work(NamedTuple):
    """One student's, on one task that they have begun."""

    check: Check | None = None  # the newest that has passed, or else that has been judged
    repeats: int = 0  # how many in a row, up to that one, have failed in the same way

    @property
    def state(self) -> State:
        if not self.check:
            return "working"
        return "solved" if self.check.passed else "stuck" if self.repeats >= STUCK_AFTER else "failing"


class Pupil(NamedTuple):
    """A student at one moment."""

    student: Student
    works: Mapping[str, Work]  # by task
    task: str | None  # that they have in view
    idle: float  # seconds since they last did anything, or were last kept from it
    unseen: float  # seconds since their page was last heard of

    @property
    def is_here(self) -> bool:
        return self.unseen < AWAY_AFTER

    @property
    def is_quiet(self) -> bool:
        return self.is_here and self.idle >= QUIET_AFTER

    @property
    def states(self) -> dict[str, State]:
        """Of the tasks that they have begun, or have in view."""
        states = {task: work.state for task, work in self.works.items()}
        if self.task and self.is_here:
            state = states.setdefault(self.task, "working")
            if self.is_quiet and state in ("working", "failing"):
                states[self.task] = "quiet"
        if self.student.hand and self.student.hand_task:
            states[self.student.hand_task] = "hand"
        return states

    def doing(self, titles: Mapping[str, str]) -> Text | str:
        """In a few words."""
        if self.student.hand:
            return STATES["hand"]
        if not self.is_here:
            return Text("Not connected")
        if self.is_quiet:
            return Text("Quiet for {minutes:,} min", minutes=int(self.idle // MINUTE))
        return titles[self.task] if self.task else Text("Choosing a task")


class Need(NamedTuple):
    """Why the teacher should go to somebody."""

    pupil: Pupil
    task: str | None
    state: State
    reason: Text

    @property
    def failed(self) -> Check | None:
        """An untouched starter fails too, but is no mistake."""
        check = self.pupil.works.get(self.task or "", Work()).check
        return check if check and check.mistake else None


def needs(pupils: Sequence[Pupil], now: float) -> list[Need]:
    """Hands in the order in which they went up, and then those who are stuck, the worst first."""
    raised = sorted((pupil for pupil in pupils if pupil.student.hand), key=lambda pupil: pupil.student.hand or 0)
    hands = [Need(each, each.student.hand_task, "hand", _waiting(now - (each.student.hand or 0))) for each in raised]
    at_work = [(pupil, pupil.works.get(pupil.task or "", Work())) for pupil in pupils if pupil.is_here]
    stuck = [(pupil, work) for pupil, work in at_work if work.state == "stuck" and not pupil.student.hand]
    stuck.sort(key=lambda pair: -pair[1].repeats)
    return hands + [Need(pupil, pupil.task, "stuck", _repeating(work.repeats)) for pupil, work in stuck]


def failing_now(pupils: Iterable[Pupil], now: float) -> Iterator[tuple[Pupil, Check]]:
    """Each mistake that has not been mended, of this lesson or of the task in view."""
    for pupil in pupils:
        for task, (check, _) in pupil.works.items():
            if check and check.mistake and (now - check.time < RECENT or (pupil.is_here and task == pupil.task)):
                yield pupil, check


def ago(seconds: float) -> Text:
    if seconds < MINUTE:
        return Text("just now")
    if seconds < HOUR:
        return Plural("{count:,} minute ago", "{count:,} minutes ago", count=int(seconds // MINUTE))
    if seconds < DAY:
        return Plural("{count:,} hour ago", "{count:,} hours ago", count=int(seconds // HOUR))
    return Plural("{count:,} day ago", "{count:,} days ago", count=int(seconds // DAY))


def _waiting(seconds: float) -> Text:
    return Text("Asked for help {ago}", ago=ago(seconds))


def _repeating(count: int) -> Text:
    return Plural("Failed the same way {count:,} time", "Failed the same way {count:,} times", count=count)
