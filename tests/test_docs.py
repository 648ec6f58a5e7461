"""Every example in the README and the manual works, and every link leads somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import haski

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def fences(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_examples(page, cli, tmp_path):
    for folder in ("maps", "programs", "examples"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    for language, text in fences(page):
        if language == "haskell":
            haski.parse_program(text if re.search(r"^main\s*=", text, re.M) else f"main = do_nothing\n{text}")
        elif language == "map":
            haski.parse_map(text)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True)
        elif language == "sh":
            for command in re.findall(r"^(?:haski|python3 start\.py(?! test))(?: (.*))?$", text, re.M):
                done = cli(*shlex.split(command, comments=True))
                assert done.returncode in (0, 1) or not command, f"{command}\n{done.stderr}"


@each_page
def test_links(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = target.partition("#")
        linked = page.parent / path if path else page
        assert linked.exists() and (not anchor or anchor in anchors(linked)), target


def test_the_readme_names_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize(
    ("files", "outcome", "ticks", "items"),
    [
        ("first first", "finished", 11, {}),
        ("first circles", "endless", 44, {11: 3}),
        ("corridor fetch", "finished", 53, {}),
        ("relay digger porter", "finished", 128, dict.fromkeys(range(20, 25), 1)),
        ("race hurdles", "finished", 64, {}),
        ("orchard harvest", "finished", 187, {69: 47}),
        ("bits counter", "finished", 233, dict.fromkeys(range(5), 1)),
        ("canvas hilbert", "finished", 935, {}),
    ],
)
def test_the_example_programs_do_their_jobs(files, outcome, ticks, items):
    world, *programs = files.split()
    programs = [haski.read_program(PROJECT / f"programs/{name}.rob") for name in programs]
    result = haski.run(haski.read_map(PROJECT / f"maps/{world}.map"), *programs, strict=True)
    assert (result.outcome, result.ticks, result.items) == (outcome, ticks, items)
