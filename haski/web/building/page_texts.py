"""The texts in the page's TypeScript. They are marked as in Python, with `Text`, `TextAs` and `Plural`, so one
catalogue serves both.
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from haski.messages.languages import catalogue
from haski.web.building import PAGE

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_MARKED = re.compile(rf"\bText\(\s*{_STRING}|\b(?:Plural|TextAs)\(\s*{_STRING},\s*{_STRING}")
_VALUE = re.compile(r"\{(\w+)(?::,)?\}")
_SAMPLES = {"zero": 0, "one": 1, "two": 2, "few": 3, "many": 11, "other": 100}  # of what `Intl.PluralRules` tells apart


def page_sources() -> list[Path]:
    return sorted(path for path in (PAGE / "src").rglob("*.ts*") if path.name not in ("views.ts", "texts.ts"))


def extract(file: BinaryIO, *_: object, **__: object) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """An extraction method for Babel, whose own for JavaScript takes JSX's closing tags for regular expressions."""
    source = file.read().decode()
    for found in _MARKED.finditer(source):
        templates = tuple(json.loads(literal) for literal in found.groups() if literal)
        yield source.count("\n", 0, found.start()) + 1, found[0].partition("(")[0], templates, []


def page_texts() -> dict[str, str | dict[str, str]]:
    """By their first template, with any context and a `|` before it, in the reader's language."""
    words, texts = catalogue(), dict[str, str | dict[str, str]]()
    for marker, (first, *more) in _marked():
        if marker == "Plural":
            forms = {form: words.plural(first, more[0], count) for form, count in _SAMPLES.items()}
            texts[first] = {form: text for form, text in forms.items() if _fits(text, first + more[0])}
        else:
            context, english = (first, more[0]) if more else ("", first)
            if _fits(text := words.template(english, context), english):
                texts["|".join([first, *more])] = text
    return texts


@cache
def _marked() -> list[tuple[str, tuple[str, ...]]]:
    return sorted({found[1:3] for path in page_sources() for found in extract(BytesIO(path.read_bytes()))})


def _fits(translated: str, english: str) -> bool:
    """Or else the page would show braces, or a gap."""
    return set(_VALUE.findall(translated)) <= set(_VALUE.findall(english)) and "{" not in _VALUE.sub("", translated)
