"""The built-in words of the language. Each is declared here once; colours, completion, help and lamps follow."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from haski.messages import Text

Kind = Literal["command", "condition", "number"]


class Situation(NamedTuple):
    """All that a sensor can ask about."""

    facing: int  # 0 up, 1 right, 2 down, 3 left
    wall_in_front: bool
    wall_on_right: bool
    wall_behind: bool
    wall_on_left: bool
    on_item: bool
    carrying: bool


class CommandWord(NamedTuple):
    meaning: Text
    example: str  # a command that uses it
    needs: str | None = None  # the sensor that must hold, or else the command is a miss


class SensorWord(NamedTuple):
    meaning: Text
    example: str  # a command that uses it
    holds: Callable[[Situation], bool]


class FormWord(NamedTuple):
    meaning: Text
    example: str  # a command that uses it
    takes: tuple[Kind, ...]
    gives: Kind = "command"


class OperatorWord(NamedTuple):
    meaning: Text
    example: str  # a command that uses it
    joins: Kind
    token_kind: str  # `rob.lark` knows it by this name, and says how tightly it binds


COMMANDS = {
    "go_forward": CommandWord(
        Text("One field ahead. Misses if a wall is in the way."), "go_forward &> go_forward", "front_free"
    ),
    "turn_right": CommandWord(Text("A quarter turn clockwise."), "turn_right &> go_forward"),
    "take_item": CommandWord(
        Text("One item from the field. Misses if none lies there."), "go_forward &> take_item", "field_has_item"
    ),
    "drop_item": CommandWord(
        Text("One item onto the field. Misses if the robot carries none."), "go_forward &> drop_item", "is_carrying"
    ),
    "do_nothing": CommandWord(Text("Waits one tick."), "While (Not field_has_item) do_nothing"),
}

SENSORS = {
    "front_free": SensorWord(
        Text("No wall in front."), "While front_free go_forward", lambda here: not here.wall_in_front
    ),
    "right_free": SensorWord(
        Text("No wall on the right."), "IfThen right_free turn_right", lambda here: not here.wall_on_right
    ),
    "left_free": SensorWord(
        Text("No wall on the left."), "IfThen left_free (Repeat 3 turn_right)", lambda here: not here.wall_on_left
    ),
    "field_has_item": SensorWord(
        Text("An item lies on the robot's field."), "IfThen field_has_item take_item", lambda here: here.on_item
    ),
    "is_carrying": SensorWord(
        Text("The robot carries an item."), "While is_carrying drop_item", lambda here: here.carrying
    ),
    "facing_up": SensorWord(
        Text("The robot faces up."), "While (Not facing_up) turn_right", lambda here: here.facing == 0
    ),
    "facing_right": SensorWord(
        Text("The robot faces right."), "While (Not facing_right) turn_right", lambda here: here.facing == 1
    ),
    "facing_down": SensorWord(
        Text("The robot faces down."), "While (Not facing_down) turn_right", lambda here: here.facing == 2
    ),
    "facing_left": SensorWord(
        Text("The robot faces left."), "While (Not facing_left) turn_right", lambda here: here.facing == 3
    ),
}

FORMS = {
    "IfThen": FormWord(
        Text("Performs the command if the condition holds."),
        "IfThen field_has_item take_item",
        ("condition", "command"),
    ),
    "IfThenElse": FormWord(
        Text("The first command if the condition holds, else the second."),
        "IfThenElse front_free go_forward turn_right",
        ("condition", "command", "command"),
    ),
    "While": FormWord(
        Text("Performs the command for as long as the condition holds."),
        "While front_free go_forward",
        ("condition", "command"),
    ),
    "DoWhile": FormWord(
        Text("Performs the command once, then for as long as the condition holds."),
        "DoWhile go_forward (Not field_has_item)",
        ("command", "condition"),
    ),
    "Repeat": FormWord(
        Text("Performs the command that many times."), "Repeat 3 (go_forward &> drop_item)", ("number", "command")
    ),
    "Not": FormWord(
        Text("Holds when the condition does not."),
        "While (Not front_free) turn_right",
        ("condition",),
        gives="condition",
    ),
}

OPERATORS = {
    "&>": OperatorWord(
        Text("The command on the left, then the one on the right."), "go_forward &> turn_right", "command", "then"
    ),
    ":|": OperatorWord(
        Text("Or: holds when either condition does."), "IfThen (left_free :| right_free) drop_item", "condition", "or"
    ),
    ":&": OperatorWord(
        Text("And: holds when both conditions do."), "IfThen (front_free :& is_carrying) go_forward", "condition", "and"
    ),
}

WORDS: dict[str, CommandWord | SensorWord | FormWord | OperatorWord] = {**COMMANDS, **OPERATORS, **FORMS, **SENSORS}

# What each built-in word gives, with its arguments if it takes any.
KINDS: dict[str, Kind] = {
    **dict.fromkeys(COMMANDS, "command"),
    **dict.fromkeys(SENSORS, "condition"),
    **{word: form.gives for word, form in FORMS.items()},
    **{sign: operator.joins for sign, operator in OPERATORS.items()},
}

COMMENT = "--"  # to the end of the line
LONG_COMMENT = ("{-", "-}")
GAP = "___"  # stands for what is yet to be written. So does any other row of `_` that the program does not define


def is_gap(word: str) -> bool:
    return set(word) == set(GAP)
