"""The page's TypeScript, as the build and a translator see it. These tests need no Node."""

import re

import pytest
from babel.messages.extract import extract_from_file

from haski.messages.languages import speaking
from haski.web.building import PAGE
from haski.web.building.page_texts import page_sources, page_texts
from haski.web.building.typescript import views_module
from tests.catalogues import KEYWORDS


@pytest.mark.parametrize("path", page_sources(), ids=lambda path: path.relative_to(PAGE / "src").as_posix())
def test_babel_finds_every_text(path):
    found = extract_from_file("haski.web.building.page_texts:extract", path, keywords=KEYWORDS)
    source = path.read_text(encoding="utf-8")
    calls = [
        source.count("\n", 0, call.start()) + 1 for call in re.finditer(r"(?<![\w.])(Text|TextAs|Plural)\(", source)
    ]
    assert [line for line, *_ in found] == calls, "A template must be one literal, in double quotes."


def test_the_pages_texts_are_worded_in_the_sites_language():
    with speaking("pseudo"):
        worded = page_texts().values()
    forms = [form for text in worded for form in ([text] if isinstance(text, str) else text.values())]
    assert forms and all(form.startswith("⟦") for form in forms)


def test_every_view_and_request_has_a_type():
    module = views_module()
    assert "unknown" not in module
    assert '{ do: "write"; path: string; text: string; anchor: number; cursor: number }' in module


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (PAGE / "package-lock.json").read_text(encoding="utf-8")
