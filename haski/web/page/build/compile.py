"""Runs under Pyodide, with sources in /haski: finds the modules that the worker uses, and compiles them.

The answers are files by their paths in the worker.
"""

import io
import marshal
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path

CODE = Path("/haski")
OWN = CODE / "haski"
# Codecs are imported by their names: these are for zips, and for text with a byte-order mark.
CODECS = ["ascii", "cp437", "latin_1", "raw_unicode_escape", "unicode_escape", "utf_8_sig", "utf_16_be", "utf_16_le"]
# What libraries import only for their debuggers, servers and command lines.
NEVER_NEEDED = {"_pyrepl", "argparse", "doctest", "http", "multiprocessing", "optparse", "pdb", "pydoc", "tarfile"}
NEVER_NEEDED |= {"getpass", "py_compile", "statistics", "test", "tkinter", "tracemalloc", "unittest", "webbrowser"}
LATE_IMPORT = re.compile(r"^ +(?:import ([\w.]+)|from ([\w.]+) import \(?\s*(\w+))", re.MULTILINE)


def libraries() -> dict[str, bytes]:
    """Those in `wanted.txt`, with one step of what they import late. Pyodide takes its own as a zip."""
    for name in [
        *(CODE / "wanted.txt").read_text(encoding="utf-8").split(),
        *(f"encodings.{codec}" for codec in CODECS),
    ]:
        _try_import(name)
    for spec in _imported():
        _import_late_ones(spec)
    files = {}
    with zipfile.ZipFile(standard := io.BytesIO(), "w") as archive:
        for spec in _imported():
            path = str(spec.origin)
            if not path.endswith(".py"):
                files[path] = Path(path).read_bytes()
            elif ".zip/" in path:  # Pyodide reads its own docstrings
                archive.writestr(zipfile.ZipInfo(f"{path.partition('.zip/')[2]}c"), _bytecode(spec, "pyodide" in path))
            else:
                files[f"{path}c"] = _bytecode(spec, whole=False)
    return files | {"stdlib.zip": standard.getvalue()}


def haski() -> dict[str, bytes]:
    """With all that it imports late, and with the parsers that lark has made."""
    sys.dont_write_bytecode = False
    import_module("haski.web.inside.session")
    seen = {"haski"}  # its late imports are the API's
    while unseen := [spec for spec in _imported() if spec.name.startswith("haski") and spec.name not in seen]:
        for spec in unseen:
            seen.add(spec.name)
            _import_late_ones(spec)
    source = import_module("haski.messages").Source
    import_module("haski.language.loading").load_program(source("", "main = go_forward &> (go_forward)"))
    import_module("haski.world.reading").read_world(source("", "S(3,3) R(0,0,0..1)"))
    files = {f"{spec.origin}c": Path(str(spec.cached)).read_bytes() for spec in _imported() if spec.name in seen}
    return files | {str(path): path.read_bytes() for end in ("lark", "cache") for path in OWN.rglob(f"*.{end}")}


def _imported() -> list[ModuleSpec]:
    """Of the modules that came from a file."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    by_name = {spec.name: spec for spec in specs if spec and spec.has_location}
    return [by_name[name] for name in sorted(by_name)]


def _import_late_ones(spec: ModuleSpec) -> None:
    for name in _late_imports(spec) if str(spec.origin).endswith(".py") else ():
        _try_import(name)


def _late_imports(spec: ModuleSpec) -> Iterator[str]:
    for plain, package, member in LATE_IMPORT.findall(_source(spec)):
        with suppress(ImportError):
            yield plain or f"{resolve_name(package, spec.parent)}.{member}"


def _try_import(name: str) -> None:
    if name.partition(".")[0] not in NEVER_NEEDED and not name.endswith("__main__"):
        with suppress(ImportError):  # it is for another system or front end, or only its package is a module
            import_module(name)


def _source(spec: ModuleSpec) -> str:
    source: str = spec.loader.get_source(spec.name)  # type: ignore[union-attr]
    return source


def _bytecode(spec: ModuleSpec, whole: bool) -> bytes:
    """Unless it is `whole`, without docstrings and assertions."""
    code = compile(_source(spec), str(spec.origin), "exec", dont_inherit=True, optimize=0 if whole else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
