"""A world in words.

A facing comes as one of two adverbial phrases, which keep their form in any language's sentence.
"""

from itertools import islice

from haski.messages import Plural, Text, joined, lines
from haski.world.model import World

MOST_LISTED = 12  # robots, and fields with items

# By facing. The first is set off by a comma or stands alone; the second follows a verb, as in "faces up".
FACING_PHRASES = (Text("facing up"), Text("facing right"), Text("facing down"), Text("facing left"))
DIRECTIONS = (Text("up"), Text("right"), Text("down"), Text("left"))
ENTRY_MEANINGS = {  # by kind
    "robot": Text("A robot is `R(field,items carried,facing)`, such as `R(21,0,1)`."),
    "items": Text("A stack of items is `I(field,count)`, such as `I(24,2)`."),
    "wall": Text("A wall is `(field,neighbour)`, such as `(3,4)`."),
    "size": Text("The size is `S(width,height)`, such as `S(10,8)`."),
}


def contents_in_words(world: World) -> Text:
    """What a drawing cannot show: what each robot carries, large heaps, and what lies beneath a robot."""
    robots = [robot_in_words(world, index) for index in range(min(len(world.robots), MOST_LISTED))]
    if (more := len(world.robots) - MOST_LISTED) > 0:
        robots.append(Plural("And {count:,} more robot.", "And {count:,} more robots.", count=more))
    fields = islice(sorted(world.items), MOST_LISTED)
    heaps = [Text("{items:,} on field {field}", items=world.items[field], field=field) for field in fields]
    if (more := len(world.items) - MOST_LISTED) > 0:
        heaps.append(Plural("and others on {count:,} more field", "and others on {count:,} more fields", count=more))
    return lines(*robots, Text("Items: {heaps}.", heaps=joined(", ", heaps)) if heaps else Text("Items: none."))


def field_in_words(world: World, field: int) -> Text:
    """A label for one field, and for all that is on it."""
    row, column = world.row_and_column(field)
    parts = [Text("Field {field} (row {row}, column {column})", field=field, row=row, column=column)]
    if field in world.items:
        parts.append(Plural("{count:,} item", "{count:,} items", count=world.items[field]))
    parts += [
        Text(
            "robot {number} faces {direction} and carries {items:,}",
            number=number,
            direction=DIRECTIONS[robot.facing],
            items=robot.carrying,
        )
        for number, robot in enumerate(world.robots, 1)
        if robot.field == field
    ]
    return joined("  ·  ", parts)


def robot_in_words(world: World, index: int) -> Text:
    robot = world.robots[index]
    field, direction = robot.field, DIRECTIONS[robot.facing]
    if len(world.robots) == 1:
        return Plural(
            "The robot is on field {field}, faces {direction} and carries {count:,} item.",
            "The robot is on field {field}, faces {direction} and carries {count:,} items.",
            count=robot.carrying,
            field=field,
            direction=direction,
        )
    return Plural(
        "Robot {number} is on field {field}, faces {direction} and carries {count:,} item.",
        "Robot {number} is on field {field}, faces {direction} and carries {count:,} items.",
        count=robot.carrying,
        number=index + 1,
        field=field,
        direction=direction,
    )
