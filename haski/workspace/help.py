"""The whole language on a page, with an example for each word."""

from collections.abc import Mapping
from typing import NamedTuple

from haski.language.vocabulary import COMMANDS, COMMENT, FORMS, LONG_COMMENT, OPERATORS, SENSORS
from haski.messages import Text


class Topic(NamedTuple):
    code: str
    meaning: Text
    example: str = ""


def language_help() -> Mapping[Text, list[Topic]]:
    """Under their headings."""
    command, condition, name, note = Text("command"), Text("condition"), Text("name"), Text("note")
    kinds = {"command": command, "condition": condition, "number": Text("number")}
    long_comment = Text("A comment. So is `{start} note {end}`.", start=LONG_COMMENT[0], end=LONG_COMMENT[1])
    return {
        Text("Commands"): [Topic(code, word.meaning, word.example) for code, word in COMMANDS.items()],
        Text("Sensors"): [Topic(code, word.meaning, word.example) for code, word in SENSORS.items()],
        Text("Programs"): [
            Topic(f"main = {command}", Text("What the robot does."), "main = go_forward &> turn_right"),
            Topic(
                f"{name} = {command}",
                Text("A command of your own. It may use itself."),
                "turn_left = Repeat 3 turn_right",
            ),
            Topic(f"{name} = {condition}", Text("A sensor of your own."), "at_wall = Not front_free"),
            Topic("( … )", Text("Makes one argument of several words."), "Repeat 4 (go_forward &> turn_right)"),
            Topic(f"{COMMENT} {note}", long_comment, f"take_item {COMMENT} {note}"),
        ],
        Text("Putting things together"): [
            *(Topic(code, word.meaning, word.example) for code, word in OPERATORS.items()),
            *(
                Topic(" ".join([code, *(str(kinds[kind]) for kind in word.takes)]), word.meaning, word.example)
                for code, word in FORMS.items()
            ),
        ],
    }
