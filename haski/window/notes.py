"""What the message panel says."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from haski.diagnostics import Diagnostic, Span, counted
from haski.engine.result import in_words
from haski.window.debugger.state import Debugger


class Note(NamedTuple):
    tone: Literal["error", "warning", "endless", "good", "info"]
    message: str
    hint: str | None = None
    span: Span | None = None  # is marked in the text, and a click on the note goes there


def note_of(diagnostic: Diagnostic) -> Note:
    return Note(diagnostic.severity, diagnostic.message, diagnostic.hint, diagnostic.span)


def notes_on(debugger: Debugger, problems: Sequence[Diagnostic]) -> list[Note]:
    """The mistakes or, without any, how the run goes; then the warnings."""
    notes = []
    if debugger.stopped_by:
        notes.append(Note("info", f"Paused at the breakpoint in line {debugger.stopped_by[1]}."))
    if debugger.timeline:
        notes += _outcome(debugger)
    return [*notes, *map(note_of, problems)]


def _outcome(debugger: Debugger) -> list[Note]:
    result = debugger.result
    if not result:
        return [Note("info", f"Still going after {counted(debugger.length, 'tick')}…", "You can play it meanwhile.")]
    if result.outcome == "finished":
        words = in_words(result)
        if debugger.at_end:
            return [Note("good", words)]
        hint = None if debugger.moment or debugger.playing else "Press Play to watch it, or Step to go tick by tick."
        return [Note("info", words.replace("Finished", "This run will finish"), hint)]
    reasons = [note_of(found) for found in result.diagnostics if found.severity == "error"]
    if result.outcome == "endless":
        return [*(reason._replace(tone="endless") for reason in reasons), Note("info", in_words(result))]
    return [*reasons, Note("info", in_words(result))]
