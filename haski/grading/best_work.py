"""A live class hands nothing in, so of all the programs that its server has kept, each student's best ones count.

Going on never costs a mark: neither an experiment with a solved task, nor practice after the work was due.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from haski.grading.decisions.lateness import Deadline, Timing
from haski.grading.inputs.names import Directory, words_of
from haski.grading.judged import score_attempt
from haski.grading.matching import Attempt, FoundProgram, HandedIn, hand_in
from haski.grading.notes import Remark
from haski.grading.roll.reading import Roll
from haski.grading.roll.rows import own_rows
from haski.grading.roll.submissions import Submission
from haski.grading.workers import judge_all
from haski.messages import Text
from haski.tasks.finding import is_untouched
from haski.tasks.keys import listed
from haski.tasks.task import Outline, Task


class Programs(NamedTuple):
    """One student's for one task."""

    times: Mapping[Attempt, datetime]  # since when the server has had each of those below
    saved: Sequence[tuple[datetime, Attempt]]  # as it was while they typed, about once a minute, up to now
    meant: Sequence[Attempt]  # that were checked, or kept as an earlier version

    def to_judge(self, task: Outline, due: datetime | None) -> list[Attempt]:
        """The latest last. The starter is among them only if there is nothing else."""
        in_time = [attempt for time, attempt in self.saved if due and time <= due]
        every = [*reversed(dict.fromkeys([*(each for _, each in self.saved[-1:]), *in_time[-1:], *self.meant[::-1]]))]
        return [attempt for attempt in every if not is_untouched(task, attempt.texts)] or every

    def is_begun(self, task: Outline) -> bool:
        return any(not is_untouched(task, attempt.texts) for attempt in self.to_judge(task, None))


KeptClass = dict[Submission, dict[str, Programs]]  # by task, without those of which there is nothing


class _Scored(NamedTuple):
    attempt: Attempt
    time: datetime
    score: float | None  # None where judging broke down


def choose_work(roll: Roll, kept: KeptClass, tasks: Sequence[Task], deadline: Deadline, jobs: int | None) -> None:
    """Fills in the roll. No stored score is believed, since a task may have changed."""
    rows, by_name = own_rows(roll.claims), {task.name: task for task in tasks}
    dues = {  # a sheet may grant more time
        who: deadline.due and max([deadline.due, *(row.due for row in rows.get(who, ()) if row.due)]) for who in kept
    }
    wanted = {
        who: {name: programs.to_judge(by_name[name], dues[who]) for name, programs in work.items()}
        for who, work in kept.items()
    }
    attempts = dict.fromkeys(attempt for work in wanted.values() for some in work.values() for attempt in some)
    scores = dict(judge_all(tasks, attempts, jobs, score_attempt))
    for who, work in wanted.items():
        scored = {
            name: [_Scored(attempt, kept[who][name].times[attempt], scores[attempt]) for attempt in some]
            for name, some in work.items()
        }
        roll.students[who] = _best(scored, tasks, deadline._replace(due=dues[who]))
    roll.notes.extend(_twice_joined(list(kept)))


def _best(work: Mapping[str, Sequence[_Scored]], tasks: Sequence[Task], deadline: Deadline) -> HandedIn:
    if not work:
        return hand_in([], tasks, [], is_file=False)
    handed = HandedIn(time=_best_moment(work, sum(task.points for task in tasks), deadline))
    assert handed.time
    end = max(handed.time, deadline.due) if deadline.due and deadline.rate else datetime.max
    for task, every in work.items():
        counted = [each for each in reversed(every) if each.time <= end]
        best, ever = (max(some, key=_points, default=None) for some in (counted, every))
        if any(each.score is None for each in every) and not (best and _has_all_points(best, tasks)):
            handed.programs[task] = FoundProgram(None)
            continue
        if best:
            handed.programs[task] = FoundProgram(best.attempt)
        if best and _points(best) > _points(every[-1]):
            text = Text(
                "For `{task}` I took the program of {time}, which scores more than the last one.",
                task=task,
                time=best.time.isoformat(" ", "minutes"),
            )
            handed.notes.append(Remark("earlier-program", text, needs_eye=False))
        if ever and (not best or _points(ever) > _points(best)):
            text = Text(
                "I left out late work on `{task}` that scores {score}, since it gains less than being late costs.",
                task=task,
                score=ever.score,
            )
            handed.notes.append(Remark("late-work", text, needs_eye=False))
    if missing := tuple(task.name for task in tasks if task.name not in work):
        text = Text("I found no program for {tasks}.", tasks=listed(missing))
        handed.notes.append(Remark("no-program", text, needs_eye=False, tasks=missing))  # none can be mislaid here
    return handed


def _best_moment(work: Mapping[str, Sequence[_Scored]], points: float, deadline: Deadline) -> datetime:
    """The first at which handing in would have given the highest total."""
    best: dict[str, Fraction] = defaultdict(Fraction)
    worths: dict[datetime, tuple[float, bool, Fraction]] = {}
    in_order = sorted((each for some in work.values() for each in some), key=lambda each: each.time)
    for time, arrived in groupby(in_order, key=lambda each: each.time):
        for each in arrived:
            best[each.attempt.task] = max(best[each.attempt.task], Fraction(str(_points(each))))
        total, late = sum(best.values(), Fraction()), deadline.lateness(Timing(time), points)
        worths[time] = (late.applied_to(float(total)) or 0 if late else float(total)), not late, total
    return max(worths, key=worths.__getitem__)


def _points(scored: _Scored) -> float:
    return scored.score or 0


def _has_all_points(scored: _Scored, tasks: Sequence[Task]) -> bool:
    return any(task.name == scored.attempt.task and task.points == scored.score for task in tasks)


def _twice_joined(students: Sequence[Submission]) -> Iterator[Text]:
    """One who has lost their code may join again as `Ada 2` or `Ada L`, and then each has half of the work."""
    words = {who: words_of(re.sub(r"\d+", r" \g<0>", who.name)) for who in students}
    directory = Directory((" ".join(words[who]), who) for who in students)
    for who in students:
        shorter = (" ".join(words[who][:count]) for count in range(1, len(words[who])))
        for other in dict.fromkeys(other for name in shorter for other in directory.find(name)):
            if other is not who and other.class_name == who.class_name:
                yield Text(
                    "`{one}` and `{other}` are marked apart. If that is one student, adjust their marks.",
                    one=other.label,
                    other=who.label,
                )
