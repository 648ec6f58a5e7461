"""A mistake with the edits that mend it, and how it becomes a diagnostic."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from haski.language.quoting import one_line
from haski.messages import Diagnostic, Edit, Fix, Plural, Source, Text, error, lines

Patch = tuple[int, int, str]  # the start and the end of a stretch, and its new text
Patches = tuple[Patch, ...]

REMOVE = Text("Remove it.")
_MOST_READINGS = 3
_CONTEXT = 50  # characters on either side of a change, in the title of a fix


class Mistake(NamedTuple):
    code: str
    start: int
    end: int
    problem: Text
    advice: Text
    readings: tuple[Patches, ...] = ()  # the likeliest first
    sure: bool = False  # of the only reading
    # A `word` is wrong whatever stands around it. So is a `habit`, which gets one message however often it occurs.
    scope: Literal["phrase", "word", "habit"] = "phrase"

    def unsure(self) -> "Mistake":
        """As it is where the structure around it is in doubt."""
        return self._replace(sure=False) if self.scope == "phrase" else self


def mended_by(
    changes: Iterable[Patch], code: str, start: int, end: int, problem: Text, advice: Text, sure: bool = True
) -> Mistake:
    """A mistake of a word, with one reading, or with none if there are no changes."""
    changes = tuple(changes)
    return Mistake(code, start, end, problem, advice, (changes,) * bool(changes), sure and bool(changes), "word")


def changes_of(mistakes: Iterable[Mistake]) -> Patches:
    return tuple(change for mistake in mistakes for change in mistake.readings[0])


def appended(text: str, line: str) -> Patch:
    """A new definition at the end."""
    return len(text), len(text), "\n" * (not text.endswith("\n")) + f"\n{line}\n"


def doubted(best: tuple[Mistake, ...], rival: tuple[Mistake, ...]) -> tuple[Mistake, ...]:
    """The mistakes of the best reading. Those that its rival does not share become one, which offers both readings."""
    shared = [mistake for mistake in best if mistake in rival]
    own, other = ([mistake for mistake in side if mistake not in shared] for side in (best, rival))
    if not own or not other or not all(mistake.readings for mistake in own + other):
        return (*shared, *(mistake._replace(sure=False) for mistake in own))
    readings = [changes for side in (own, other) for changes in ([changes_of(side)] if side[1:] else side[0].readings)]
    first = min(own, key=lambda mistake: mistake.start)
    return (
        *shared,
        first._replace(readings=tuple(dict.fromkeys(readings))[:_MOST_READINGS], sure=False, scope="phrase"),
    )


def write(code: str) -> Text:
    return Text("Write `{code}` instead.", code=one_line([code]))


def choice_between(fixes: Iterable[Fix]) -> Text:
    return lines(Text("I can read this in more than one way:"), *(fix.title for fix in fixes))


def diagnostics(mistakes: Iterable[Mistake], source: Source, most: int) -> list[Diagnostic]:
    """The first few in the order of the text."""
    found: dict[object, list[Mistake]] = {}
    for mistake in sorted(mistakes, key=lambda mistake: mistake.start):
        alike = (mistake.problem, mistake.sure, len(mistake.readings)) if mistake.scope == "habit" else len(found)
        found.setdefault(alike, []).append(mistake)
    return [_diagnostic(alike, source) for alike in list(found.values())[:most]]


def _diagnostic(alike: list[Mistake], source: Source) -> Diagnostic:
    code, start, end, problem, advice, readings, sure, _ = alike[0]
    fixes = [Fix(_title(alike[0], changes, source), _edits(changes, source), sure) for changes in readings]
    if len(readings) > 1:
        advice = choice_between(fixes)
    elif readings and len(alike) > 1:
        changes = tuple(dict.fromkeys(changes_of(alike)))
        if changes != readings[0]:
            title = Plural("Mend this in {count:,} place", "Mend this in {count:,} places", count=len(alike))
            fixes = [Fix(title, _edits(changes, source), sure)]
    return error(code, source.span(start, end) if end else source.name, problem, advice, fixes)


def _edits(changes: Patches, source: Source) -> tuple[Edit, ...]:
    """In order, and made one where they touch, since editors refuse edits that overlap."""
    merged: list[Patch] = []
    for start, end, text in sorted(changes, key=lambda change: change[:2]):
        if merged and start <= merged[-1][1]:
            start, end, text = merged[-1][0], max(end, merged[-1][1]), merged.pop()[2] + text
        merged.append((start, end, text))
    return tuple(Edit(source.span(start, end), text) for start, end, text in merged)


def _title(mistake: Mistake, changes: Patches, source: Source) -> Text:
    """Where there is a choice, the line as it would become. Or else the marked text as it would, or one change."""
    text, (start, end, new) = source.text, changes[0]
    places = [place for changes in mistake.readings for change in changes for place in change[:2]]
    first, last = min(places), max(places)
    if len(mistake.readings) > 1:
        first = max(text.rfind("\n", 0, first), text.rfind(" ", 0, max(0, first - _CONTEXT))) + 1
        last = min(f"{text}\n".find("\n", last), f"{text}{' ' * (_CONTEXT + 1)}".find(" ", last + _CONTEXT))
    elif (len(changes) > 1 and mistake.scope == "phrase" and mistake.end - mistake.start > 1) or not (
        new + text[start:end]
    ).strip():
        first, last = min(first, mistake.start), max(last, mistake.end)
    elif code := one_line(new.split()):
        return Text("Write `{code}`", code=code) if start < end else Text("Add `{code}`", code=code)
    else:
        return Text("Remove `{code}`", code=one_line(text[start:end].split()))
    becomes = source.edited(_edits(changes, source)).text
    return Text("Write `{code}`", code=one_line(becomes[first : len(becomes) - len(text) + last].split()))
