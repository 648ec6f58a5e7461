"""What a world's items and its goal look like. A task chooses the things that its story tells of."""

from typing import Literal, NamedTuple, get_args

ItemLook = Literal[
    "dot",
    "baton",
    "bus-stop",
    "carrot",
    "cookie",
    "crate",
    "flag",
    "gem",
    "gold",
    "grass",
    "key",
    "lamp",
    "lantern",
    "leaf",
    "mushroom",
    "parcel",
    "post",
    "poster",
    "star",
    "treasure",
]
GoalLook = Literal["outline", "campfire", "finish", "hut"]
ITEM_LOOKS, GOAL_LOOKS = get_args(ItemLook), get_args(GoalLook)


class Looks(NamedTuple):
    """The goal's thing stands where robots must stop or, if that does not count, where items must lie."""

    item: ItemLook = "dot"
    goal: GoalLook = "outline"
