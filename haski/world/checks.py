"""Whether the well-formed entries of a map fit the world that they describe."""

from collections.abc import Iterator, Sequence

from haski.diagnostics import Diagnostic, error, warning
from haski.world.entries import MOST_OF_A_NUMBER, Entry
from haski.world.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, FACINGS, MOST_FIELDS_EACH_WAY, MOST_ROBOTS, World

FACING_HINT = "Facings are 0 for up, 1 for right, 2 for down and 3 for left."


def empty_world(entries: Sequence[Entry]) -> World | None:
    """A world of the size that the entries ask for, or None if they do not ask for one proper size."""
    sizes = {entry.numbers for entry in entries if entry.kind == "size"} or {(DEFAULT_WIDTH, DEFAULT_HEIGHT)}
    width, height = sizes.pop()
    return World(width, height) if not sizes and _is_a_side(width) and _is_a_side(height) else None


def errors(entries: Sequence[Entry], world: World | None) -> Iterator[Diagnostic]:
    """In the order of the text. Without a world, only those that do not depend on its size."""
    fields = len(world.fields) if world else 0
    wall_strides = (1, world.width) if world else ()
    first_size, robots = None, 0
    for entry in entries:
        if entry.kind == "wall":
            first, second = entry.numbers
            if first < fields > second and abs(first - second) in wall_strides:
                continue  # nearly all of a large map
        wrong_numbers = [note for place in range(len(entry.numbers)) if (note := _wrong_number(entry, place, world))]
        yield from wrong_numbers
        if entry.kind == "wall" and world and not wrong_numbers:
            yield _not_neighbours(entry, world)
        elif entry.kind == "size" and first_size:
            message = f"The world has its size already, from the `S` in line {first_size.span.line}."
            yield error(entry.span, message, "A map has at most one `S`. Remove the other.")
        elif entry.kind == "size":
            first_size = entry
        elif entry.kind == "robot" and (robots := robots + 1) == MOST_ROBOTS + 1:
            yield error(entry.span, f"This is one robot too many: a map may have up to {MOST_ROBOTS}.")


def warnings(entries: Sequence[Entry], world: World) -> Iterator[Diagnostic]:
    """For entries that have no errors."""
    stacks: dict[int, Entry] = {}
    for entry in entries:
        if entry.kind == "wall" and on_the_border(entry.numbers, world.width):
            left, right = sorted(entry.numbers)
            message = f"This wall changes nothing: field {left} ends one row, and field {right} begins the next."
            yield warning(entry.span, message, "There is a wall all around the world already, so you can remove it.")
        elif entry.kind == "items" and not entry.optional and entry.numbers[0] == entry.highest[0]:
            field = entry.numbers[0]
            if (first := stacks.setdefault(field, entry)) is not entry:
                message = f"Field {field} has items already, from line {first.span.line}. They add up."
                yield warning(entry.span, message, "If you meant that, write one `I` with their sum.")


def on_the_border(wall: tuple[int, ...], width: int) -> bool:
    """Whether it lies between the end of a row and the start of the next."""
    first, second = wall
    return abs(first - second) != width and first // width != second // width


def _is_a_side(length: int) -> bool:
    return 1 <= length <= MOST_FIELDS_EACH_WAY


def _wrong_number(entry: Entry, place: int, world: World | None) -> Diagnostic | None:
    low, high = entry.numbers[place], entry.highest[place]
    hint: str | None = None
    if entry.kind == "size":
        if _is_a_side(low):
            return None
        message = f"A world is 1 to {MOST_FIELDS_EACH_WAY} fields {('wide', 'high')[place]}."
    elif max(low, high) > MOST_OF_A_NUMBER:
        message = f"This number is too large: numbers go up to {MOST_OF_A_NUMBER:,}."
    elif low > high:
        message, hint = "This range runs backwards.", f"Put the smaller number first: `{high}..{low}`."
    elif world and (place == 0 or entry.kind == "wall") and high >= world.width * world.height:
        message = f"Field {high} is outside the world, whose last field is {world.fields[-1]}."
        hint = (
            f"The world is {world.width} fields wide and {world.height} high, and fields count from 0. "
            "`S(width,height)` gives it another size."
        )
    elif place == 2 and high not in FACINGS:
        message = f"There is no facing {high}."
        hint = f"{FACING_HINT} A robot is `R(field,items carried,facing)`."
    else:
        return None
    return error(entry.number_spans[place], message, hint)


def _not_neighbours(entry: Entry, world: World) -> Diagnostic:
    first, second = entry.numbers
    message = f"A wall stands between two neighbours, but fields {first} and {second} are not next to each other."
    if first == second:
        message = f"A wall stands between two neighbours, but this names field {first} twice."
    sides = zip(("above", "right of", "below", "left of"), (world.beside(first, way) for way in FACINGS), strict=True)
    walls = [f"`({first},{other})` {side} it" for side, other in sides if other is not None]
    hint = f"Field {first} can have these walls: {', '.join(walls)}.\n" if walls else ""
    return error(entry.span, message, hint + f"If you meant items, write `I({first},{second})`.")
