"""The texts in the page's TypeScript. They are marked as in Python, with `Text("…")` and `Plural("…", "…")`, so one
catalogue serves both. A site holds their wording in its own language alone.
"""

import json
import re
from pathlib import Path

from haski.messages.languages import catalogue
from haski.web.building import PAGE

_STRING = r'("(?:[^"\\\n]|\\.)*")'
_MARKED = re.compile(rf"\bText\(\s*{_STRING}|\bPlural\(\s*{_STRING},\s*{_STRING}")
_SAMPLES = {"zero": 0, "one": 1, "two": 2, "few": 3, "many": 11, "other": 100}  # of what `Intl.PluralRules` tells apart


def page_sources() -> list[Path]:
    return sorted(path for path in (PAGE / "src").rglob("*.ts*") if path.name != "views.ts")


def templates_in(source: str) -> set[tuple[str, ...]]:
    return {tuple(json.loads(literal) for literal in found if literal) for found in _MARKED.findall(source)}


def page_texts() -> dict[str, str | dict[str, str]]:
    """By their first template, in the reader's language."""
    marked = sorted({found for path in page_sources() for found in templates_in(path.read_text(encoding="utf-8"))})
    return {templates[0]: _worded(*templates) for templates in marked}


def _worded(template: str, plural: str | None = None) -> str | dict[str, str]:
    if plural is None:
        return catalogue().gettext(template)
    return {form: catalogue().ngettext(template, plural, count) for form, count in _SAMPLES.items()}
