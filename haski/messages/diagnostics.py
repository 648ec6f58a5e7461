"""A problem as data: its kind, where it is, what it is and how to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from haski.messages.source import Edit, Span
from haski.messages.terminal import render
from haski.messages.text import Text

MOST_MESSAGES = 20  # of one severity about one file

Severity = Literal["error", "warning"]
Where = Span | str | None  # a place in a file, a whole file by its name, or no file at all

_NOWHERE = dict.fromkeys(["line", "column", "end_line", "end_column"])


class Fix(NamedTuple):
    """One way to mend a problem. It is `sure` where a teacher would agree that nothing else was meant."""

    title: Text
    edits: tuple[Edit, ...]
    sure: bool

    def to_json(self) -> dict[str, object]:
        return {"title": str(self.title), "sure": self.sure, "edits": [edit.to_json() for edit in self.edits]}


@dataclass(frozen=True)
class Diagnostic:
    """One problem. `message` and `hint` are its `problem` and `advice` in words, for scripts."""

    severity: Severity
    problem: Text
    advice: Text | None = None
    file: str | None = None
    span: Span | None = None
    code: str = "other"  # its kind; docs/messages.md lists them, and scripts rely on them
    fixes: tuple[Fix, ...] = ()

    @property
    def message(self) -> str:
        return str(self.problem)

    @property
    def hint(self) -> str | None:
        return str(self.advice) if self.advice else None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    def to_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "file": self.file,
            **(self.span.to_json() if self.span else _NOWHERE),
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "fixes": [fix.to_json() for fix in self.fixes],
        }

    def __str__(self) -> str:
        return render(self)


class HaskiError(Exception):
    """A map, a program, a task or an argument is wrong. `diagnostics` says where and why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(render, self.diagnostics))


def error(code: str, where: Where, problem: Text, advice: Text | None = None, fixes: Iterable[Fix] = ()) -> Diagnostic:
    return Diagnostic("error", problem, advice, *_file_and_span(where), code, tuple(fixes))


def warning(
    code: str, where: Where, problem: Text, advice: Text | None = None, fixes: Iterable[Fix] = ()
) -> Diagnostic:
    return Diagnostic("warning", problem, advice, *_file_and_span(where), code, tuple(fixes))


def _file_and_span(where: Where) -> tuple[str | None, Span | None]:
    return (where.source.name, where) if isinstance(where, Span) else (where, None)


def warnings_or_raise(found: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Settle what was found in one file: raise its first errors if it has any, else return its first warnings."""
    ordered = sorted(found, key=lambda note: note.span.start if note.span else float("inf"))
    if errors := [note for note in ordered if note.severity == "error"]:
        raise HaskiError(*errors[:MOST_MESSAGES])
    return tuple(ordered[:MOST_MESSAGES])
