"""What each token is to a reader's eye, for the editor, the pages and other editors alike."""

from typing import Literal

from haski.language.tokens import COMMENTS, Token
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS

# `defined` is the name before `=`, `sign` a bracket or `=`, and `stray` any character that the language does not have.
Role = Literal["command", "sensor", "form", "operator", "number", "comment", "defined", "name", "sign", "stray"]

_BY_TEXT: dict[str, Role] = {
    **dict.fromkeys(COMMANDS, "command"),
    **dict.fromkeys(SENSORS, "sensor"),
    **dict.fromkeys(FORMS, "form"),
    **dict.fromkeys(OPERATORS, "operator"),
    **dict.fromkeys("()=", "sign"),
}
_BY_KIND: dict[str, Role] = {
    **dict.fromkeys(COMMENTS, "comment"),
    "number": "number",
    "defined": "defined",
    "stray": "stray",
}


def role_of(token: Token) -> Role:
    return _BY_KIND.get(token.kind) or _BY_TEXT.get(token.text, "name")
