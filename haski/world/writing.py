"""From a world to the text of a map."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from haski.files import MAP, MB
from haski.messages import HaskiError, Text, error, printable
from haski.world.entries import MOST_OF_A_NUMBER
from haski.world.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, FACINGS, MOST_FIELDS_EACH_WAY, MOST_ROBOTS, World
from haski.world.tokens import COMMENT_SIGN

ENTRIES_PER_LINE = 10


def map_text(world: World, comment: str = "") -> str:
    """A map that reads back as this world, or an error if no map within the limits could."""
    if obstacle := next(_obstacles(world), None):
        raise _refusal(obstacle)
    heading = [f"{COMMENT_SIGN} {printable(line)}".rstrip() for line in comment.splitlines()]
    rows = list(_rows(world))
    roomy = [" ".join(line) for row in rows for line in _in_lines(row)]
    for lines in (roomy, ["".join(map("".join, rows))]):  # the fullest worlds fit only without spaces
        text = "".join(f"{line}\n" for line in heading + lines)
        if len(text.encode()) <= MAP.most_bytes:
            return text
    raise _refusal(
        Text("it has so many walls and items that its map would be larger than {most} MB", most=MAP.most_bytes // MB)
    )


def map_line(world: World) -> str:
    """The same entries on one line, to be quoted in a message."""
    return " ".join(entry for row in _rows(world) for entry in row)


def _rows(world: World) -> Iterator[list[str]]:
    """The entries: the size, the robots, the items, and then the walls of each row of fields."""
    if (world.width, world.height) != (DEFAULT_WIDTH, DEFAULT_HEIGHT):
        yield [f"S({world.width},{world.height})"]
    yield [f"R({robot.field},{robot.carrying},{robot.facing})" for robot in world.robots]
    yield [f"I({field},{count})" for field, count in sorted(world.items.items()) if count]
    for _, walls in groupby(sorted(world.walls), key=lambda wall: wall[0] // world.width):
        yield [f"({first},{second})" for first, second in walls]


def _in_lines(entries: list[str]) -> Iterable[list[str]]:
    return (entries[start : start + ENTRIES_PER_LINE] for start in range(0, len(entries), ENTRIES_PER_LINE))


def _obstacles(world: World) -> Iterator[Text]:
    """Each reason why a map of this world would be refused, as a whole clause."""
    fields, amounts, most = world.fields, range(MOST_OF_A_NUMBER + 1), MOST_OF_A_NUMBER
    if not (1 <= world.width <= MOST_FIELDS_EACH_WAY and 1 <= world.height <= MOST_FIELDS_EACH_WAY):
        yield Text(
            "it is {width} by {height} fields, and a map may have 1 to {most} each way",
            width=world.width,
            height=world.height,
            most=MOST_FIELDS_EACH_WAY,
        )
    if len(world.robots) > MOST_ROBOTS:
        yield Text(
            "it has {robots:,} robots, and a map may have up to {most}", robots=len(world.robots), most=MOST_ROBOTS
        )
    for number, robot in enumerate(world.robots, 1):
        if robot.carrying not in amounts:
            yield Text(
                "robot {number} carries {items:,} items, and a map's numbers go up to {most:,}",
                number=number,
                items=robot.carrying,
                most=most,
            )
        if robot.field not in fields or robot.facing not in FACINGS:
            yield Text("robot {number} is outside the world, or has no proper facing", number=number)
    for field, count in world.items.items():
        if count not in amounts:
            yield Text(
                "field {field} holds {items:,} items, and a map's numbers go up to {most:,}",
                field=field,
                items=count,
                most=most,
            )
        if field not in fields:
            yield Text("it has items on field {field}, which is outside the world", field=field)
    for first, second in world.walls:
        if first not in fields or second not in fields or abs(second - first) not in (1, world.width):
            yield Text("its wall `{wall}` does not stand between two neighbours", wall=f"({first},{second})")


def _refusal(reason: Text) -> HaskiError:
    return HaskiError(error("map-limit", None, Text("I can't write this world as a map: {reason}.", reason=reason)))
