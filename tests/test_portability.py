"""What would work here, but not on every machine that Haski is for."""

import ast
import re
from pathlib import Path

import haski

SOURCES = {path: path.read_text(encoding="utf-8") for path in Path(haski.__file__).parent.rglob("*.py")}
UNIX_ONLY = {"curses", "fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}


def nodes(kind):
    return [(path, node) for path, text in SOURCES.items() for node in ast.walk(ast.parse(text)) if type(node) is kind]


def test_no_module_that_windows_lacks():
    """But for a function that begins by asserting that it is not on Windows."""
    guard = "assert sys.platform != 'win32'"
    guarded = {
        (path, line.lineno)
        for path, function in nodes(ast.FunctionDef)
        if ast.unparse(function.body[0]) == guard
        for line in function.body
    }
    imported = {
        name.name for path, node in nodes(ast.Import) if (path, node.lineno) not in guarded for name in node.names
    }
    assert (imported | {node.module for _, node in nodes(ast.ImportFrom)}) & UNIX_ONLY == set()


def test_no_text_is_read_or_written_in_the_machines_own_encoding():
    assert [
        (path.name, call.lineno)
        for path, call in nodes(ast.Call)
        if getattr(call.func, "attr", "") in ("read_text", "write_text")
        and not ast.unparse(call).startswith("distribution(")  # importlib.metadata's is always UTF-8
        and "encoding" not in [keyword.arg for keyword in call.keywords]
    ] == []


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as on Debian 12 and Ubuntu 22.04, gets `(?:…)*+` wrong. `(?>(?:…)*)` means the same."""
    assert [path.name for path, text in SOURCES.items() if re.search(r"(?<!\\)\)[*+?]\+", text)] == []
