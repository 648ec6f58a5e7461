"""Changes to a world, made in the text of its map so that comments and all other entries stay as they are written.

Where a map allows many worlds, these are changes to the fullest: the one with every optional entry, and with the last
value of each range.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from haski.messages import Source
from haski.world.checks import on_the_border
from haski.world.edits import SEPARATORS, with_separators
from haski.world.entries import LETTERS, Entry, EntryKind
from haski.world.model import Robot, World, wall_between
from haski.world.reading import read_entries
from haski.world.tokens import comments_in, without_comments
from haski.world.writing import ENTRIES_PER_LINE

Splice = tuple[int, int, str]  # from, to, and what stands there instead

_GONE = "\0"  # marks where an entry stood, until its line has been tidied
_LONGEST_LINE = 100


def rewritten(source: Source, old: World, new: World) -> str:
    """The map of `old`, changed into one of `new`. If the sizes differ, `new` must be `resized(old, …)`."""
    entries = read_entries(source)
    changes = (
        _resizing(entries, old, new)
        if (old.width, old.height) != (new.width, new.height)
        else _editing(entries, old, new)
    )
    splices: list[Splice] = []
    added: dict[EntryKind, list[str]] = defaultdict(list)
    for entry, numbers in changes:
        if isinstance(entry, str):
            added[entry].append(f"{LETTERS[entry]}({','.join(str(high) for _, high in numbers)})")
        else:
            splices += _changed(entry, numbers) if numbers else [_removed(entry)]
    text = source.text
    for kind in LETTERS:
        if added[kind]:
            splices.append(_added(source, entries, kind, added[kind]))
    pieces, position = [], 0
    for start, end, instead in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[position:start], instead]
        position = max(position, end)
    return _tidied("".join([*pieces, text[position:]]))


def resized(world: World, width: int, height: int) -> World:
    """Everything keeps its row and column. What no longer fits is left out, but robots step inside."""

    def moved(field: int) -> int | None:
        row, column = world.row_and_column(field)
        return row * width + column if row < height and column < width else None

    walls = ((moved(first), moved(second)) for first, second in world.walls)
    return World(
        width,
        height,
        frozenset((first, second) for first, second in walls if first is not None and second is not None),
        {place: count for field, count in world.items.items() if (place := moved(field)) is not None},
        tuple(replace(robot, field=_nearest(robot.field, world, width, height)) for robot in world.robots),
    )


def _nearest(field: int, world: World, width: int, height: int) -> int:
    row, column = world.row_and_column(field)
    return min(row, height - 1) * width + min(column, width - 1)


# An entry and its new ranges, or none to remove it; or the kind and the ranges of a new entry.
Ranges = Sequence[tuple[int, int]]
EntryChange = tuple[Entry | EntryKind, Ranges]


def _plain(numbers: Iterable[int]) -> Ranges:
    return [(number, number) for number in numbers]


def _editing(entries: list[Entry], old: World, new: World) -> Iterator[EntryChange]:
    gone = old.walls - new.walls
    yield from ((entry, ()) for entry in entries if entry.kind == "wall" and wall_between(*entry.numbers) in gone)
    yield from (("wall", _plain(wall)) for wall in sorted(new.walls - old.walls))
    yield from _editing_items([entry for entry in entries if entry.kind == "items"], old, new)
    yield from _editing_robots([entry for entry in entries if entry.kind == "robot"], old.robots, new.robots)


def _editing_items(entries: list[Entry], old: World, new: World) -> Iterator[EntryChange]:
    stacks = defaultdict(list)
    for entry in entries:
        stacks[entry.highest[0]].append(entry)
    for field in sorted({field for field, _ in old.items.items() ^ new.items.items()}):
        growth = new.items.get(field, 0) - old.items.get(field, 0)
        for entry in reversed(stacks[field]):
            if growth:
                count = max(0, entry.highest[1] + growth)
                growth -= count - entry.highest[1]
                yield entry, [(entry.numbers[0], field), _ending_at(entry, 1, count)] if count else ()
        if growth:
            yield "items", _plain((field, growth))


def _editing_robots(entries: list[Entry], old: Sequence[Robot], new: Sequence[Robot]) -> Iterator[EntryChange]:
    spare, waiting = len(old) - len(new), list(reversed(new))
    for entry, robot in zip(entries, old, strict=True):
        if spare > 0 and waiting[-1:] != [robot]:
            spare -= 1
            yield entry, ()
        elif (now := waiting.pop()) != robot:
            field, facing = (
                (entry.numbers[place], value) if value == entry.highest[place] else (value, value)
                for place, value in ((0, now.field), (2, now.facing))
            )
            yield entry, [field, _ending_at(entry, 1, now.carrying), facing]
    yield from (("robot", _plain((robot.field, robot.carrying, robot.facing))) for robot in reversed(waiting))


def _ending_at(entry: Entry, place: int, amount: int) -> tuple[int, int]:
    """A range of amounts keeps its start."""
    return min(entry.numbers[place], amount) if entry.numbers[place] < entry.highest[place] else amount, amount


def _resizing(entries: list[Entry], old: World, new: World) -> Iterator[EntryChange]:
    def moved(field: int) -> int:
        return _nearest(field, old, new.width, new.height)

    def fits(field: int) -> bool:
        return old.row_and_column(field) == new.row_and_column(moved(field))

    size = _plain((new.width, new.height))
    yield next((entry for entry in entries if entry.kind == "size"), "size"), size
    for entry in entries:
        ranges = list(zip(entry.numbers, entry.highest, strict=True))
        low, high = ranges[0]
        if entry.kind == "wall":
            stays = all(map(fits, entry.numbers)) and not on_the_border(entry.numbers, old.width)
            yield entry, _plain(map(moved, entry.numbers)) if stays else ()
        elif entry.kind == "items" and not fits(high):
            yield entry, ()
        elif entry.kind != "size":
            yield entry, [(min(moved(low), moved(high)), moved(high)), *ranges[1:]]


def _changed(entry: Entry, ranges: Ranges) -> Iterator[Splice]:
    for place, (low, high) in enumerate(ranges):
        if (low, high) != (entry.numbers[place], entry.highest[place]):
            span = entry.number_spans[place]
            yield span.start, span.end, (f"{low}..{high}" if low < high else str(high)) + comments_in(span.text)


def _removed(entry: Entry) -> Splice:
    return entry.span.start, with_separators(entry.span).end, _GONE + comments_in(entry.span.text)


def _added(source: Source, entries: list[Entry], kind: EntryKind, new: list[str]) -> Splice:
    """New entries join the last line of their kind, unless it is full or a comment speaks of it."""
    text, kinds = source.text, list(LETTERS)
    lines = "\n".join(" ".join(new[at : at + ENTRIES_PER_LINE]) for at in range(0, len(new), ENTRIES_PER_LINE))
    last = next(
        (entry for earlier in kinds[kinds.index(kind) :: -1] for entry in reversed(entries) if entry.kind == earlier),
        None,
    )
    if not last:
        start = text.rfind("\n", 0, entries[0].span.start) + 1 if entries else len(text)
        return start, start, "\n" * (start > 0 and text[start - 1] != "\n") + lines + "\n"
    line = source.line_span(source.span(last.span.end, last.span.end).line)
    rest = text[last.span.end : line.end]
    if without_comments(rest).strip(SEPARATORS):  # other entries follow, and the last of them may not end here
        return last.span.end, last.span.end, " " + " ".join(new)
    if last.kind == kind and not rest.strip() and len(line.text) + len(lines) < _LONGEST_LINE:
        return line.end, line.end, " " + lines
    return line.end, line.end, "\n" + lines


def _tidied(text: str) -> str:
    """Without the lines, and the ends of lines, that removed entries have left empty."""

    def tidy(line: str) -> str:
        return (
            line.replace(_GONE, "") if not line.endswith(_GONE) else line.rstrip(_GONE + SEPARATORS).replace(_GONE, "")
        )

    return "\n".join(tidy(line) for line in text.split("\n") if _GONE not in line or tidy(line).strip())
