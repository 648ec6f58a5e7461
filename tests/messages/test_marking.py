"""Every text in the source is marked so that a translator gets it whole, with the values that it names."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_file

import haski
from tests.catalogues import KEYWORDS

MARKERS = {"Text": 1, "TextAs": 2, "Plural": 2}  # with their numbers of literals
PROSE = re.compile(r"\b[A-Z][a-z']* [a-z']+ [a-z']+|\b[a-z']+ [a-z']+ [a-z']+ [a-z']+|\b[a-z']+ [a-z']+[.?!]( |$)")
FOR_PROGRAMMERS = {"TypeError", "ValueError", "AttributeError", "AssertionError", "RuntimeError"}
EXCUSE = "# not for readers"  # on a line whose words are data, such as another system's headings


@cache
def modules():
    """Each one's syntax tree and lines."""
    paths = (path for path in sorted(Path(haski.__file__).parent.rglob("*.py")) if "node_modules" not in path.parts)
    return {path: (ast.parse(path.read_bytes()), path.read_text(encoding="utf-8").split("\n")) for path in paths}


def called(node):
    return getattr(node.func, "id", None) if isinstance(node, ast.Call) else None


def english(call):
    return call.args[called(call) == "TextAs"].value


def marked_in(tree):
    return [node for node in ast.walk(tree) if called(node) in MARKERS]


def unmarked_prose(node, lines):
    """Each string that reads like words, apart from templates, docstrings and what only programmers see."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and PROSE.search(node.value):
        yield node.lineno, node.value
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.Assert) or called(node) in FOR_PROGRAMMERS:
        return
    if isinstance(node, ast.keyword) and node.arg == "examples":  # command lines
        return
    for part in node.keywords if called(node) in MARKERS else ast.iter_child_nodes(node):
        if not (hasattr(part, "lineno") and EXCUSE in lines[part.lineno - 1]):
            yield from unmarked_prose(part, lines)


def test_no_prose_stands_outside_a_text():
    found = [(path.name, *prose) for path, (tree, lines) in modules().items() for prose in unmarked_prose(tree, lines)]
    assert found == []


def test_templates_are_literals_that_name_exactly_their_values():
    for path, (tree, _) in modules().items():
        for call in marked_in(tree):
            where = f"{path}:{call.lineno}"
            assert len(call.args) == MARKERS[called(call)], where
            assert all(isinstance(template, ast.Constant) for template in call.args), where
            templates = [template.value for template in call.args[called(call) == "TextAs" :]]
            named = {name for template in templates for _, name, _, _ in Formatter().parse(template)} - {None}
            given = {keyword.arg for keyword in call.keywords}
            assert named <= given <= named | {"count"} or None in given, where
            assert all(re.search("[A-Za-z]", re.sub(r"\{.*?\}", "", template)) for template in templates), where


def test_babel_finds_every_template():
    missed = []
    for path, (tree, _) in modules().items():
        found = extract_from_file("python", path, keywords=KEYWORDS)
        extracted = {message if isinstance(message, str) else message[0] for _, message, _, _ in found}
        missed += [(path.name, call.lineno) for call in marked_in(tree) if english(call) not in extracted]
    assert missed == []


def test_the_manual_lists_every_code():
    manual = (Path(__file__).parents[2] / "docs/messages.md").read_text(encoding="utf-8")
    calls = (node for tree, _ in modules().values() for node in ast.walk(tree) if called(node) in ("error", "warning"))
    codes = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert len(codes) > 50 and [code for code in sorted(codes) if f"`{code}`" not in manual] == []
