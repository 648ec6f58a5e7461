"""What makes two wrong programs one mistake."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import groupby

from haski.engine.steps import Step
from haski.language.graphs import walk
from haski.language.tokens import tokenize
from haski.language.tree import read
from haski.language.vocabulary import COMMANDS, SENSORS
from haski.messages import Diagnostic, Text
from haski.tasks.task import Task
from haski.tasks.verdict import Failure, Mend, Verdict

_IN_GENERAL = {  # by the code of a difference
    "wrong-field": Text("The robot ends on the wrong field."),
    "wrong-facing": Text("The robot ends facing the wrong way."),
    "wrong-load": Text("The robot ends with the wrong number of items."),
    "not-visited": Text("The robot leaves out fields that it should stand on."),
    "wrong-items": Text("The items do not lie where they should."),
}
_ONE_EDIT = Text("These programs go wrong in different ways, but for one reason.")


@dataclass(frozen=True)
class MistakeKey:
    """Equal for students who made the same one."""

    key: bytes
    headlines: tuple[Text, ...] = field(compare=False)  # ever more general; the last fits all who made it

    @property
    def headline(self) -> Text:
        return self.headlines[0]


def mistake_in_text(error: Diagnostic) -> MistakeKey:
    """Of a program that cannot be run. Two slips of the same word are one mistake."""
    titles = [fix.title for fix in error.fixes if fix.sure]
    return MistakeKey(_key(error.code, titles or error.problem), (error.problem, *titles))


def mistake_in_run(task: Task, verdict: Verdict, failure: Failure, steps: Sequence[Step]) -> MistakeKey:
    """Its cause and the edit that mends it; where no edit does, its cause and all that the robots do about it."""
    cause = failure.teachers_cause and failure.teachers_cause.code
    headlines = (failure.headline, _IN_GENERAL.get(failure.reasons[0].code, failure.headline))
    if verdict.mend:
        return MistakeKey(
            _key(cause, verdict.mend.kind, _sensors_at(verdict.mend), _words_changed(verdict.mend)),
            (*headlines, _ONE_EDIT),
        )
    doings = [place for place, _ in groupby((step.robot, step.after.field, step.after.carrying) for step in steps)]
    if failure.outcome != "finished":  # where a run without an end was stopped says nothing
        doings = sorted(set(doings))
    seen: list[object] = [failure.start, failure.reasons[0].code, doings, _end(task, failure)]
    if len(doings) <= len(failure.start.robots):  # where no robot gets anywhere, a larger world must tell
        middling = (entry.cases[len(entry.cases) // 2] for entry in task.entries)
        larger = max(middling, key=lambda case: len(case.start.fields))
        run = larger.run(verdict.programs)
        run.finish()
        seen.append(task.goal(larger).differences(run.world, run.visited) if run.outcome == "finished" else run.outcome)
    return MistakeKey(_key(cause, *seen), headlines)


def _sensors_at(mend: Mend) -> list[str]:
    """Those of the form or the condition that it changes: asking once for a wall is not asking once for an item."""
    tree, place = read(mend.span.source), mend.span.start
    phrase = tree.phrase_at(place) if tree.token_at(place) else None
    conditions = [part for part in (phrase, *phrase.parts) if part.wanted == ("condition",)] if phrase else []
    return sorted({token.text for condition in conditions for token in condition.tokens} & SENSORS.keys())


def _words_changed(mend: Mend) -> tuple[list[str], list[str]]:
    """The commands and sensors that it adds, and those that it drops. An own word stands for all that it calls."""
    uses = {name: section.words for name, section in read(mend.span.source).definitions.items()}

    def built_in(texts: Iterable[str]) -> set[str]:
        words = {token.text for text in texts for token in tokenize(text)}
        return words.union(*(uses[name] for name in walk(words, uses).reached)) & {*COMMANDS, *SENSORS}

    new, old = built_in(edit.text for edit in mend.edits), built_in(edit.span.text for edit in mend.edits)
    return sorted(new - old), sorted(old - new)


def _end(task: Task, failure: Failure) -> object:
    if failure.outcome == "finished":
        return task.goal(failure).differences(failure.left, failure.visited)
    return failure.left.robots if failure.outcome == "crashed" else None


def _key(*facts: object) -> bytes:
    return blake2b(ascii(facts).encode(), digest_size=12).digest()
