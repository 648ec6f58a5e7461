"""`--language`. Help is worded as each command is declared, so the choice is made before click reads the line."""

import sys
from collections.abc import Sequence
from itertools import takewhile

from haski.messages import HaskiError, Text, error, one_of, printable
from haski.messages.languages import ENGLISH, asked_language, known, language, languages, own_name, speak
from haski.preferences import preferred_language

OPTION = "--language"


def choose_language(arguments: Sequence[str]) -> None:
    """With `--json` a script is reading, which gets English unless it asks."""
    options = [*takewhile(lambda word: word != "--", arguments)]
    wish = _wished_language(options)
    if found := known(wish):
        speak(found, asked=True)
    else:
        speak((asked_language() or ENGLISH) if "--json" in options else preferred_language())
    if language() != ENGLISH:
        from haski.cli.click_words import translate_click

        translate_click()
    if wish is not None and not found:
        problem = Text("Haski does not speak `{language}`.", language=printable(wish))
        offered = one_of(f"`{code}` ({own_name(code)})" for code in languages())
        raise HaskiError(error("bad-option", None, problem, Text("Choose {languages}.", languages=offered)))


def is_named() -> bool:
    """Whether the command line names a language."""
    return _wished_language(sys.argv) is not None


def _wished_language(arguments: Sequence[str]) -> str | None:
    """As it is written after the last `--language`."""
    wish = None
    for word, following in zip(arguments, [*arguments[1:], None], strict=False):
        if word == OPTION or word.startswith(f"{OPTION}="):
            wish = following if word == OPTION else word.partition("=")[2]
    return wish
