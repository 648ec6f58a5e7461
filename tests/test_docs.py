"""Every example in the README and the manual works as shown, and every link leads somewhere.

A `text` or `json` fence right after an `sh` or `python` one is its output, in which `…` stands for what is left out.
A command exits with 0 unless its output is shown or its comment says `exit N`. A fence with a name after its language
is saved as that file.
"""

import json
import os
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
TRANSLATED = sorted(PROJECT.glob("docs/*/*.md"))  # each in a folder that is named after its language

each_page = pytest.mark.parametrize("page", PAGES + TRANSLATED, ids=lambda page: page.name)


def fences(page):
    """Each one's language, file name and text, and the language and text of one that follows it at once."""
    pattern = r"^```(\w*) ?(.*)\n((?s:.*?))^```\n(?=(?:\s*```(text|json)\n((?s:.*?))^```)?)"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.M)


def fits(shown, real):
    """Whether the output, or a part of its JSON, is as the manual shows it. That may leave out keys and later items."""
    if isinstance(shown, dict):
        return isinstance(real, dict) and all(key in real and fits(part, real[key]) for key, part in shown.items())
    if isinstance(shown, list):
        return (
            isinstance(real, list)
            and bool(shown) == bool(real)
            and len(shown) <= len(real)
            and all(map(fits, shown, real))
        )
    if not isinstance(shown, str) or shown == "…":
        return shown in (real, "…")
    shown, real = (re.sub(r" +$", "", str(text), flags=re.M).strip("\n") + "\n" for text in (shown, real))
    pattern = "".join(
        r"(?:.*\n)*?" if line == "…" else ".*".join(map(re.escape, line.split("…"))) + "\n"
        for line in shown.splitlines()
    )
    return bool(re.fullmatch(pattern, real.replace("\\", "/") if os.name == "nt" else real))


def output_of(commands, cli, is_shown):
    output = ""
    for command in re.findall(r"^(?:haski|python3 start\.py(?! test)) (.*)$", commands, re.M):
        done = cli(*shlex.split(command, comments=True))
        said = re.search(r"#.*\bexit (\d+)", command)
        assert done.returncode == (int(said[1]) if said else 0) or (is_shown and not said), f"{command}\n{done.stderr}"
        output += done.stdout + done.stderr
    return output


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_examples(page, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HASKI_LANGUAGE", page.parent.name if page in TRANSLATED else "en")
    for folder in ("maps", "programs", "examples"):
        shutil.copytree(PROJECT / folder, tmp_path / folder)
    for language, name, text, shown_as, shown in fences(page):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif language == "haskell":
            haski.parse_program(text if re.search(r"^main\s*=", text, re.M) else f"main = do_nothing\n{text}")
        elif language == "map":
            haski.parse_map(text)
        elif language in ("python", "sh"):
            if language == "sh":
                output = output_of(text, cli, bool(shown))
            else:
                output = subprocess.check_output(
                    [sys.executable, "-X", "utf8", "-c", text], cwd=tmp_path, encoding="utf-8"
                )
            if shown_as == "json":
                assert fits(json.loads(shown), json.loads(output)), f"{text}\n{output}"
            elif shown:
                assert fits(shown, output), f"{text}\n{output}"


@pytest.mark.parametrize(
    ("shown", "real", "same"),
    [
        ("a\n…\nd …", "a\nb\nc\nd e", True),
        ("a", "a\nb", False),
        ("a\n…\nc", "a\nb", False),
        ({"a": [1], "b": "…"}, {"a": [1, 2], "b": None, "c": 3}, True),
        ({"a": []}, {"a": [1]}, False),
        ({"a": 1}, {"b": 1}, False),
    ],
)
def test_shown_output_is_really_compared(shown, real, same):
    assert fits(shown, real) == same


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
