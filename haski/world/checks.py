"""Whether the well-formed entries of a map fit the world that they describe."""

from collections.abc import Iterator, Sequence

from haski.messages import Diagnostic, Fix, Text, error, joined, lines, sentences, warning
from haski.world.edits import fix_by_removing, fix_by_writing, replacing, with_separators
from haski.world.entries import MOST_OF_A_NUMBER, Entry
from haski.world.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, FACINGS, MOST_FIELDS_EACH_WAY, MOST_ROBOTS, World

FACINGS_ADVICE = Text("Facings are 0 for up, 1 for right, 2 for down and 3 for left.")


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
            yield _second_size(entry, first_size, entries)
        elif entry.kind == "size":
            first_size = entry
        elif entry.kind == "robot" and (robots := robots + 1) == MOST_ROBOTS + 1:
            problem = Text("This is one robot too many: a map may have up to {most}.", most=MOST_ROBOTS)
            yield error("map-limit", entry.span, problem)


def warnings(entries: Sequence[Entry], world: World) -> Iterator[Diagnostic]:
    """For entries that have no errors."""
    stacks: dict[int, Entry] = {}
    for entry in entries:
        if entry.kind == "wall" and on_the_border(entry.numbers, world.width):
            yield _needless_wall(entry)
        elif entry.kind == "items" and not entry.optional and entry.numbers[0] == entry.highest[0]:
            first = stacks.setdefault(entry.numbers[0], entry)
            if first is not entry:
                yield _second_stack(entry, first)


def on_the_border(wall: tuple[int, ...], width: int) -> bool:
    """Whether it lies between the end of a row and the start of the next."""
    first, second = wall
    return abs(first - second) != width and first // width != second // width


def _is_a_side(length: int) -> bool:
    return 1 <= length <= MOST_FIELDS_EACH_WAY


def _wrong_number(entry: Entry, place: int, world: World | None) -> Diagnostic | None:
    low, high = entry.numbers[place], entry.highest[place]
    advice, fixes = None, []
    if entry.kind == "size":
        if _is_a_side(low):
            return None
        code, problem = "map-size", Text("A world is 1 to {most} fields wide.", most=MOST_FIELDS_EACH_WAY)
        if place:
            problem = Text("A world is 1 to {most} fields high.", most=MOST_FIELDS_EACH_WAY)
    elif max(low, high) > MOST_OF_A_NUMBER:
        code, problem = "map-limit", Text("This number is too large: numbers go up to {most:,}.", most=MOST_OF_A_NUMBER)
    elif low > high:
        code, problem = "map-range", Text("This range runs backwards.")
        advice = Text("Put the smaller number first: `{range}`.", range=f"{high}..{low}")
        if not _wrong_number(entry._replace(numbers=entry.highest, highest=entry.numbers), place, world):
            fixes = [fix_by_writing(entry.number_spans[place], f"{high}..{low}", sure=False)]  # or a digit is missing
    elif world and (place == 0 or entry.kind == "wall") and high >= world.width * world.height:
        code = "outside-world"
        problem = Text(
            "Field {field} is outside the world, whose last field is {last}.", field=high, last=world.fields[-1]
        )
        advice = Text(
            "The world is {width} fields wide and {height} high, and fields count from 0. "
            "`S(width,height)` gives it another size.",
            width=world.width,
            height=world.height,
        )
    elif place == 2 and high not in FACINGS:
        code, problem = "map-facing", Text("There is no facing {facing}.", facing=high)
        advice = sentences(FACINGS_ADVICE, Text("A robot is `R(field,items carried,facing)`."))
    else:
        return None
    return error(code, entry.number_spans[place], problem, advice, fixes)


def _not_neighbours(entry: Entry, world: World) -> Diagnostic:
    field, other = entry.numbers
    problem = Text(
        "A wall stands between two neighbours, but fields {field} and {other} are not next to each other.",
        field=field,
        other=other,
    )
    if field == other:
        problem = Text("A wall stands between two neighbours, but this names field {field} twice.", field=field)
    above, right, below, left = neighbours = [world.beside(field, facing) for facing in FACINGS]
    sides = (
        Text("`({field},{other})` above it", field=field, other=above),
        Text("`({field},{other})` right of it", field=field, other=right),
        Text("`({field},{other})` below it", field=field, other=below),
        Text("`({field},{other})` left of it", field=field, other=left),
    )
    walls = {neighbour: side for neighbour, side in zip(neighbours, sides, strict=True) if neighbour is not None}
    listed = Text("Field {field} can have these walls: {walls}.", field=field, walls=joined(", ", walls.values()))
    items, mark = f"I({field},{other})", "?" * entry.optional
    advice = lines(listed if walls else None, Text("If you meant items, write `{code}`.", code=items))
    nearest = sorted(walls, key=lambda neighbour: abs(neighbour - other))[:1]
    meant = [*(f"({field},{neighbour})" for neighbour in nearest), items]
    fixes = [fix_by_writing(entry.span, text + mark, sure=False) for text in meant]
    return error("not-neighbours", entry.span, problem, advice, fixes)


def _second_size(entry: Entry, first: Entry, entries: Sequence[Entry]) -> Diagnostic:
    """Of two different sizes, only one is offered for removal, and only if all else fits the other."""
    is_repeated = entry.numbers == first.numbers
    others = [] if is_repeated else [other for other in entries if other is not entry]
    is_alone = sum(other.kind == "size" for other in others) == 1
    helps = is_repeated or (is_alone and not any(errors(others, empty_world(others))))
    problem = Text("The world has its size already, from the `S` in line {line}.", line=first.span.line)
    fixes = [fix_by_removing(with_separators(entry.span), sure=is_repeated)] if helps else []
    return error("map-size", entry.span, problem, Text("A map has at most one `S`. Remove the other."), fixes)


def _second_stack(entry: Entry, first: Entry) -> Diagnostic:
    field, total = entry.numbers[0], first.numbers[1] + entry.numbers[1]
    problem = Text("Field {field} has items already, from line {line}. They add up.", field=field, line=first.span.line)
    fixes = []
    if total <= MOST_OF_A_NUMBER and not (entry.varies or first.varies):
        title, edits, _ = fix_by_writing(first.span, f"I({field},{total})", sure=False)
        fixes.append(Fix(title, (*edits, replacing(with_separators(entry.span), "")), sure=False))
    return warning("items-twice", entry.span, problem, Text("If you meant that, write one `I` with their sum."), fixes)


def _needless_wall(entry: Entry) -> Diagnostic:
    left, right = sorted(entry.numbers)
    problem = Text(
        "This wall changes nothing: field {left} ends one row, and field {right} begins the next.",
        left=left,
        right=right,
    )
    advice = Text("There is a wall all around the world already, so you can remove it.")
    fix = fix_by_removing(with_separators(entry.span), sure=False)  # another wall may have been meant
    return warning("needless-wall", entry.span, problem, advice, [fix])
