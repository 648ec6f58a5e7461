"""The texts in the page's TypeScript. They are marked as in Python, with `Text("…")` and `Plural("…", "…")`, so one
catalogue serves both. A site holds their wording in its own language alone.
"""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from haski.messages.languages import catalogue
from haski.web.building import PAGE

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_MARKED = re.compile(rf"\bText\(\s*{_STRING}|\bPlural\(\s*{_STRING},\s*{_STRING}")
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
    """By their first template, in the reader's language."""
    marked = sorted({found[2] for path in page_sources() for found in extract(BytesIO(path.read_bytes()))})
    return {templates[0]: _worded(*templates) for templates in marked}


def _worded(template: str, plural: str | None = None) -> str | dict[str, str]:
    if plural is None:
        return catalogue().template(template)
    return {form: catalogue().plural(template, plural, count) for form, count in _SAMPLES.items()}
