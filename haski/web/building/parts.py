"""The parts of a site, each kept in the cache. Those for the worker are gzipped files."""

import json
import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from haski.messages import Text
from haski.messages.languages import ENGLISH
from haski.tasks.course import COURSE
from haski.web.building import PAGE
from haski.web.building.cache import cached
from haski.web.building.packs import gzipped, packed
from haski.web.building.tasks import TasksPack, course_pack
from haski.web.building.tools import OnStep, run_script
from haski.web.building.wording import language_pack

_PACKAGE = PAGE.parent.parent
_PURE_PACKAGES = ("lark", "webencodings")  # which go into the site as they are installed here
_NOT_IN_A_BROWSER = ("classroom", "cli", "course", "grading", "lsp", "web", "window")
_IMPORT = re.compile(rb"^ *(?:import|from) (?!haski)([\w.]+)(?: import | as |\s*$)", re.MULTILINE)


class Parts:
    def __init__(self, tools: Path, progress: OnStep) -> None:
        self._tools, self._progress = tools, progress
        self._steps = [tools.name, *_contents(_files(PAGE / "build")), (PAGE / "src/worker/packs.js").read_bytes()]
        self._sources = _python_of_haski()
        self.scripts = self._scripts()  # a folder with `page.js`, `page.css`, `offline.js` and `worker.gz`
        self.libraries = self._libraries() / "libraries.gz"
        self.wasm = self.libraries.with_name("wasm.gz")
        self.haski = self._haski() / "haski.gz"

    def licences(self) -> str:
        """Of the others' work that a site hands on."""
        patterns = ("node_modules/*/LICENSE", "node_modules/@*/*/LICENSE", "python/*/licenses/LICENSE")
        found = {path.parent.relative_to(self._tools): path for one in patterns for path in self._tools.glob(one)}
        texts = {name.as_posix(): path.read_text(encoding="utf-8") for name, path in sorted(found.items())}
        texts |= {package: distribution(package).read_text("licenses/LICENSE") or "" for package in _PURE_PACKAGES}
        own = (PAGE / "pyodide-licence.txt").read_text(encoding="utf-8")
        return "\n".join([own, *(f"{name}\n\n{text}" for name, text in texts.items())])

    def course(self) -> TasksPack:
        """The pack of the bundled course."""

        def copy(folder: Path) -> None:
            self._progress(Text("Making the students' copy of the course…"))
            pack = course_pack()
            (folder / "tasks.gz").write_bytes(pack.shared)
            (folder / "statements.json").write_bytes(json.dumps(pack.statements).encode())

        code = {name: data for name, data in self._sources.items() if not name.startswith("workspace/")}
        made_of = [*_contents(code | _files(COURSE)), *_contents(_files(Path(__file__).parent))]
        folder = cached("course", made_of, copy)
        return TasksPack((folder / "tasks.gz").read_bytes(), json.loads((folder / "statements.json").read_bytes()))

    def first_views(self, tasks: TasksPack, languages: list[str]) -> dict[str, dict[str, Any]]:
        """By language and route, the worker's reply while no work is saved, from the files that the browser gets."""
        words = language_pack(languages, tasks.statements)

        def ask(folder: Path) -> None:
            self._progress(Text("Trying the tasks…"))
            views = f"import_module('haski.web.inside.session').first_views({languages!r})"
            for language, data in self._python(views, [tasks.shared, words], self.libraries, self.haski).items():
                (folder / language).write_bytes(data)

        folder = cached("views", [self.haski.parent.name, tasks.shared, words, *languages], ask)
        return {language: json.loads((folder / language).read_bytes()) for language in languages}

    def _scripts(self) -> Path:
        def bundle(folder: Path) -> None:
            self._progress(Text("Building the page…"))
            run_script(self._tools, "bundle.js", folder)
            (folder / "worker.gz").write_bytes(gzipped((folder / "worker.js").read_bytes()))

        return cached("scripts", [*self._steps, *_contents(_files(PAGE / "src"))], bundle)

    def _libraries(self) -> Path:
        pyodide = self._tools / "node_modules/pyodide"
        wanted = sorted({name for source in self._sources.values() for name in _IMPORT.findall(source)})
        sources = _within("/haski", {"wanted.txt": b" ".join(wanted), **_files(self._tools / "python")})
        for package in _PURE_PACKAGES:
            spec = find_spec(package)
            assert spec and spec.origin
            sources |= _within(f"/haski/{package}", _files(Path(spec.origin).parent))

        def compile_all(folder: Path) -> None:
            self._progress(Text("Preparing Python for the browser…"))
            pack = packed(sources | {"stdlib.zip": (pyodide / "python_stdlib.zip").read_bytes()})
            (folder / "libraries.gz").write_bytes(packed(self._python("libraries()", [pack])))
            (folder / "wasm.gz").write_bytes(gzipped((pyodide / "pyodide.asm.wasm").read_bytes()))

        return cached("libraries", [*self._steps, *_contents(sources)], compile_all)

    def _haski(self) -> Path:
        def compile_all(folder: Path) -> None:
            self._progress(Text("Preparing Haski for the browser…"))
            pack = packed(_within("/haski/haski", self._sources))
            (folder / "haski.gz").write_bytes(packed(self._python("haski()", [pack], self.libraries)))

        return cached("haski", [self.libraries.parent.name, *_contents(self._sources)], compile_all)

    def _python(self, expression: str, packs: Sequence[bytes], *more: Path) -> dict[str, bytes]:
        """The files that an expression gives, under Pyodide with these packs."""
        with TemporaryDirectory() as name:
            given, made = [Path(name, f"{number}.gz") for number in range(len(packs))], Path(name, "made")
            for path, pack in zip(given, packs, strict=True):
                path.write_bytes(pack)
            made.mkdir()
            run_script(self._tools, "python.js", made, ENGLISH, expression, *given, *more)
            return _files(made, caches=True)


def _python_of_haski() -> dict[str, bytes]:
    """All that the worker might import. Compiling finds out what it does."""
    files = _files(_PACKAGE, _NOT_IN_A_BROWSER) | {"web/__init__.py": b""}
    files |= _within("web/inside", _files(_PACKAGE / "web/inside"))
    return {name: data for name, data in files.items() if name.endswith((".py", ".lark"))}


def _files(folder: Path, leaving_out: Collection[str] = (), caches: bool = False) -> dict[str, bytes]:
    """By their paths within it. `leaving_out` names folders directly in it."""
    found: dict[str, bytes] = {}
    for within, folders, names in os.walk(folder):
        unwanted = {*(leaving_out if Path(within) == folder else ()), *(() if caches else ["__pycache__"])}
        folders[:] = set(folders) - unwanted
        found |= {(path := Path(within, name)).relative_to(folder).as_posix(): path.read_bytes() for name in names}
    return dict(sorted(found.items()))


def _within(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _contents(files: Mapping[str, bytes]) -> Iterator[str | bytes]:
    return (part for name_and_data in files.items() for part in name_and_data)
