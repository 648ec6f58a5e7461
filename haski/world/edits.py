"""Changes to the text of a map that keep its comments."""

import re

from haski.messages import Edit, Fix, Span, Text
from haski.world.tokens import comments_in

SEPARATORS = " \t,;"
_AFTER_AN_ENTRY = re.compile(f"[{SEPARATORS}]*")


def replacing(span: Span, text: str) -> Edit:
    """With a space, where it would else run into the word before it."""
    source, start, end = span
    runs_in = source.text[start - 1 : start].isalnum() and (text or source.text[end : end + 1])[:1].isalnum()
    return Edit(span, " " * runs_in + text + comments_in(span.text))


def with_separators(entry: Span) -> Span:
    """An entry, and the spaces and commas that follow it."""
    separators = _AFTER_AN_ENTRY.match(entry.source.text, entry.end)
    return entry._replace(end=separators.end()) if separators else entry


def fix_by_writing(span: Span, text: str, sure: bool) -> Fix:
    return Fix(Text("Write `{code}`", code=text), (replacing(span, text),), sure)


def fix_by_removing(span: Span, sure: bool) -> Fix:
    return Fix(Text("Remove it"), (replacing(span, ""),), sure)
