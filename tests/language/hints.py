"""A student who does exactly what a hint says, and knows nothing else."""

import re

from haski.diagnostics import HaskiError, Source
from haski.language.loading import load_program


def errors_of(text):
    try:
        load_program(Source("a.rob", text))
    except HaskiError as problem:
        return problem.diagnostics
    return ()


def follow(text, note):
    """The text after the hint's first instruction, or None if the hint only explains."""
    hint, span = note.hint, note.span
    before, marked, after = (text[: span.start], span.text, text[span.end :]) if span else (text, "", "")
    added = f"\n{line[1]}" if (line := re.search(r"Add this line: `(.+?)`", hint)) else ""
    if line := re.search(r"define it, as in `(.+?)`", hint):
        return f"{text}\n{line[1]}"
    if said := re.search(r"Did you mean `(.+?)`\?|[Ww]rite [^`.]*`([^`]+)` instead(, with a space)?", hint):
        return before + (said[1] or said[2]) + " " * bool(said[3]) + after + added
    if hint.startswith("Remove it."):
        return before + after
    if said := re.search(r"[Pp]ut [^`]*`([^`]+)` before it", hint):
        return f"{before}{said[1]} {marked}{after}"
    if said := re.search(r"Put [^`]*`([^`]+)` after it", hint):
        return f"{before}{marked} {said[1]}{after}"
    if said := re.search(r"Write `(.+?)` here, and `(.+?)` for the `(.+?)`", hint):
        return before + said[1] + after.replace(said[3], said[2], 1)
    if said := re.search(r"Put `\)` .* after `(.+?)` on line (\d+)", hint):
        end = text.index(said[1], max(span.end, span.source.line_starts[int(said[2]) - 1])) + len(said[1])
        return f"{text[:end]}){text[end:]}"
    return text + added if added else None


def mend(text):
    """The program that comes of following the first hint again and again, or None if that leads to none."""
    for _ in range(12):
        if text is None or not (errors := errors_of(text)):
            return text
        text = follow(text, errors[0])
    return None
