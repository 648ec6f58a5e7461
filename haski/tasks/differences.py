"""One way in which a run differs from its goal, as data and in words."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from haski.messages import Plural, Text, all_of
from haski.world.words import DIRECTIONS

Part = Literal["items", "field", "facing", "carrying", "visited"]  # that a task can compare with the goal's

MOST_TOLD = 6  # differences


class Difference(NamedTuple):
    part: Part
    has: int
    wanted: int
    fields: tuple[int, ...] = ()  # that its sentence names
    robot: int | None = None  # its number, from 1, where there are several
    way: tuple[int, int] = (0, 0)  # the rows and the columns from where it stands to where it should

    @property
    def size(self) -> int:
        if self.part == "field":
            return sum(map(abs, self.way))
        return 1 if self.part == "facing" else abs(self.has - self.wanted)

    @property
    def code(self) -> str:
        return {"carrying": "wrong-load", "visited": "not-visited"}.get(self.part, f"wrong-{self.part}")

    @property
    def text(self) -> Text:
        words = {"items": _items, "field": _field, "facing": _facing, "carrying": _carrying, "visited": _visited}
        return words[self.part](self)


def told(differences: Sequence[Difference], most: int = MOST_TOLD) -> list[Text]:
    """A sentence for each of the first, and one for all the rest."""
    rest = Plural("And {count:,} more difference.", "And {count:,} more differences.", count=len(differences) - most)
    return [difference.text for difference in differences[:most]] + [rest] * (rest.count > 0)


def named_fields(differences: Iterable[Difference]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(field for difference in differences for field in difference.fields))


def _items(difference: Difference) -> Text:
    (field,), has, wanted = difference.fields, difference.has, difference.wanted
    if not has:
        return Text("Field {field} holds no items, but should hold {wanted:,}.", field=field, wanted=wanted)
    if not wanted:
        return Plural(
            "Field {field} holds {count:,} item, but should hold none.",
            "Field {field} holds {count:,} items, but should hold none.",
            count=has,
            field=field,
        )
    return Plural(
        "Field {field} holds {count:,} item, but should hold {wanted:,}.",
        "Field {field} holds {count:,} items, but should hold {wanted:,}.",
        count=has,
        field=field,
        wanted=wanted,
    )


def _field(difference: Difference) -> Text:
    down, right = difference.way
    legs = [
        (right, Text("{steps} further right", steps=right)),
        (-right, Text("{steps} further left", steps=-right)),
        (down, Text("{steps} lower down", steps=down)),
        (-down, Text("{steps} higher up", steps=-down)),
    ]
    values = {"has": difference.has, "wanted": difference.wanted, "way": all_of(leg for n, leg in legs if n > 0)}
    if robot := difference.robot:
        return Text(
            "Robot {robot} stands on field {has}, but should stand on field {wanted}, {way}.", robot=robot, **values
        )
    return Text("The robot stands on field {has}, but should stand on field {wanted}, {way}.", **values)


def _facing(difference: Difference) -> Text:
    has, wanted = DIRECTIONS[difference.has], DIRECTIONS[difference.wanted]
    if robot := difference.robot:
        return Text("Robot {robot} faces {has}, but should face {wanted}.", robot=robot, has=has, wanted=wanted)
    return Text("The robot faces {has}, but should face {wanted}.", has=has, wanted=wanted)


def _carrying(difference: Difference) -> Text:
    robot, has, wanted = difference.robot, difference.has, difference.wanted
    if not has and robot:
        return Text("Robot {robot} carries no items, but should carry {wanted:,}.", robot=robot, wanted=wanted)
    if not has:
        return Text("The robot carries no items, but should carry {wanted:,}.", wanted=wanted)
    if not wanted and robot:
        return Plural(
            "Robot {robot} carries {count:,} item, but should carry none.",
            "Robot {robot} carries {count:,} items, but should carry none.",
            count=has,
            robot=robot,
        )
    if not wanted:
        return Plural(
            "The robot carries {count:,} item, but should carry none.",
            "The robot carries {count:,} items, but should carry none.",
            count=has,
        )
    if robot:
        return Plural(
            "Robot {robot} carries {count:,} item, but should carry {wanted:,}.",
            "Robot {robot} carries {count:,} items, but should carry {wanted:,}.",
            count=has,
            robot=robot,
            wanted=wanted,
        )
    return Plural(
        "The robot carries {count:,} item, but should carry {wanted:,}.",
        "The robot carries {count:,} items, but should carry {wanted:,}.",
        count=has,
        wanted=wanted,
    )


def _visited(difference: Difference) -> Text:
    count, named = difference.size, difference.fields
    fields = all_of([*named, *[Text("{count:,} more", count=count - len(named))] * (count > len(named))])
    if robot := difference.robot:
        return Plural(
            "Robot {robot} never stood on field {fields}, but should have.",
            "Robot {robot} never stood on fields {fields}, but should have.",
            count=count,
            robot=robot,
            fields=fields,
        )
    return Plural(
        "The robot never stood on field {fields}, but should have.",
        "The robot never stood on fields {fields}, but should have.",
        count=count,
        fields=fields,
    )
