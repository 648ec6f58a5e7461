import os
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from tests.grading.reports.example_class import OPTIONS, write_class
from tests.web.visitor import launch


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


@pytest.fixture
def visit(browser):
    """Opens a file in a browser profile of its own. No page may complain, or ask the network for anything."""
    contexts, complaints = [], []

    def open_page(path, address="", **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("console", lambda message: complaints.append(message.text))
        context.on("request", lambda request: request.url.startswith("file:") or complaints.append(request.url))
        page = context.new_page()
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints


@pytest.fixture(scope="session")
def graded_in(tmp_path_factory):
    """The marks folder of the example class, in a language."""
    folder = write_class(tmp_path_factory.mktemp("school"))

    def grade(language):
        if not (folder / language).exists():
            command = [sys.executable, "-m", "haski", "grade", *OPTIONS, "-o", language]
            subprocess.run(command, cwd=folder, env=os.environ | {"HASKI_LANGUAGE": language}, check=True)
        return folder / language

    return grade


@pytest.fixture
def marks(graded_in):
    return graded_in("en")
