"""Reading on after a mistake, so that all of a map's errors are told at once."""

from dataclasses import replace
from itertools import islice

from haski.messages import MOST_MESSAGES, Diagnostic, Edit, Fix, Source, Span
from haski.world import checks
from haski.world.entries import Entry, entries_from
from haski.world.mistakes.explaining import MapMistake, explain, other_kind_of_file
from haski.world.tokens import without_comments


def all_errors(source: Source, code: str, entries: list[Entry], first_stop: int) -> list[Diagnostic]:
    """`entries` stand before the first mistake. Only fixes that leave fewer errors are kept."""
    if not entries and (other := other_kind_of_file(source, code, first_stop)):
        return [other]
    later, mistakes = _read_on(source, code, first_stop)
    entries = entries + later
    unread_sizes = sum(mistake.kind == "size" for mistake in mistakes) + (len(mistakes) == MOST_MESSAGES)
    world = None if unread_sizes else checks.empty_world(entries)
    misfits = list(islice(checks.errors(entries, world), MOST_MESSAGES))

    def helps(fix: Fix, mistake: MapMistake, near: list[MapMistake]) -> bool:
        part = _edited_part(fix, near[0].span._replace(end=near[-1].span.end))
        mended, left = _read_on(part, without_comments(part.text), 0)
        if len(left) >= len(near) or any(checks.errors(mended, world)):
            return False
        if mistake.kind != "size" and not any(entry.kind == "size" for entry in mended):
            return True
        whole = entries + mended  # which can now be held against a size
        sized = checks.empty_world(whole) if unread_sizes <= 1 else None
        return not any(islice(checks.errors(whole, sized), len(misfits), None))

    def checked(number: int) -> Diagnostic:
        mistake = mistakes[number]
        near = [other for other in mistakes[max(0, number - 1) : number + 2] if _touch(code, mistake.span, other.span)]
        return replace(mistake.diagnostic, fixes=tuple(f for f in mistake.diagnostic.fixes if helps(f, mistake, near)))

    return [*misfits, *map(checked, range(len(mistakes)))]


def _read_on(source: Source, code: str, position: int) -> tuple[list[Entry], list[MapMistake]]:
    entries, stop = entries_from(position, code, source)
    mistakes: list[MapMistake] = []
    while stop is not None and len(mistakes) < MOST_MESSAGES:
        mistakes.append(explain(source, code, stop))
        more, stop = entries_from(mistakes[-1].span.end, code, source)
        entries += more
    return entries, mistakes


def _touch(code: str, one: Span, other: Span) -> bool:
    """With no entry between two mistakes, mending one may change how the other is read."""
    return code.find("(", min(one.end, other.end), max(one.start, other.start)) < 0


def _edited_part(fix: Fix, span: Span) -> Source:
    part = Source("", span.text)
    return part.edited(Edit(part.span(at.start - span.start, at.end - span.start), text) for at, text in fix.edits)
