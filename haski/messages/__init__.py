"""All that Haski says is data, and becomes words only where it is shown, in the reader's language."""

from haski.messages.diagnostics import (
    MOST_MESSAGES,
    Diagnostic,
    Fix,
    HaskiError,
    Severity,
    Where,
    error,
    warning,
    warnings_or_raise,
)
from haski.messages.source import Edit, Source, Span
from haski.messages.system import system_reason
from haski.messages.terminal import printable, render
from haski.messages.text import (
    Plural,
    Text,
    TextAs,
    all_of,
    grouped,
    in_each_language,
    joined,
    lines,
    none_of,
    one_of,
    sentences,
    verbatim,
)

__all__ = [
    "MOST_MESSAGES",
    "Diagnostic",
    "Edit",
    "Fix",
    "HaskiError",
    "Plural",
    "Severity",
    "Source",
    "Span",
    "Text",
    "TextAs",
    "Where",
    "all_of",
    "error",
    "grouped",
    "in_each_language",
    "joined",
    "lines",
    "none_of",
    "one_of",
    "printable",
    "render",
    "sentences",
    "system_reason",
    "verbatim",
    "warning",
    "warnings_or_raise",
]
