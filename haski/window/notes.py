"""What the message panel says."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from haski.diagnostics import Diagnostic, Span, counted
from haski.engine.result import Result, in_words
from haski.window.debugger.state import Debugger
from haski.window.project import Shortfall

MOST_DIFFERENCES = 3


class Note(NamedTuple):
    tone: Literal["error", "warning", "endless", "good", "info"]
    message: str
    hint: str | None = None
    span: Span | None = None  # is marked in the text, and a click on the note goes there


def note_of(diagnostic: Diagnostic) -> Note:
    return Note(diagnostic.severity, diagnostic.message, diagnostic.hint, diagnostic.span)


def notes_on(debugger: Debugger, problems: Sequence[Diagnostic], shortfall: Shortfall | None = None) -> list[Note]:
    """The mistakes or, without any, how the run goes; then the warnings."""
    notes = []
    if debugger.stopped_by:
        notes.append(Note("info", f"Paused at the breakpoint in line {debugger.stopped_by[1]}."))
    if debugger.timeline:
        notes += _outcome(debugger, shortfall)
    return [*notes, *map(note_of, problems)]


def _outcome(debugger: Debugger, shortfall: Shortfall | None) -> list[Note]:
    result = debugger.result
    if not result:
        return [Note("info", f"Still going after {counted(debugger.length, 'tick')}…", "You can play it meanwhile.")]
    if result.outcome == "finished":
        words = in_words(result)
        if debugger.at_end:
            return [_arrival(result, shortfall) if shortfall else Note("good", words)]
        if shortfall:
            missed = any(shortfall(result.world))
            words = words.removesuffix(".") + (", but not reach the goal." if missed else ", and reach the goal.")
        hint = None if debugger.moment or debugger.playing else "Press Play to watch it, or Step to go tick by tick."
        return [Note("info", words.replace("Finished", "This run will finish"), hint)]
    reasons = [note_of(found) for found in result.diagnostics if found.severity == "error"]
    if result.outcome == "endless":
        return [*(reason._replace(tone="endless") for reason in reasons), Note("info", in_words(result))]
    return [*reasons, Note("info", in_words(result))]


def _arrival(result: Result, shortfall: Shortfall) -> Note:
    """Where there is a goal, it is not enough to finish."""
    differences = list(islice(shortfall(result.world), MOST_DIFFERENCES + 1))
    if not differences:
        return Note("good", "The goal is reached on this world.", in_words(result))
    differences[MOST_DIFFERENCES:] = ["And more."] * (len(differences) > MOST_DIFFERENCES)
    return Note("warning", "Finished, but the goal is not reached.", "\n".join(differences))
