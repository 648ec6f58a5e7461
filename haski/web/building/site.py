"""A site, as the files of a folder or as one file. Its page holds all that is needed before Python is up."""

import base64
import json
import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from haski.files import FilePath
from haski.language.colours import role_of
from haski.language.tokens import tokenize
from haski.language.vocabulary import COMMENT, LONG_COMMENT, WORDS
from haski.messages import Text
from haski.messages.languages import speaking
from haski.tasks.course import course_folders
from haski.tasks.exports.statements import statement_html
from haski.tasks.loading import read_outline
from haski.web.building import PAGE
from haski.web.building.cache import digest
from haski.web.building.packs import without_repeats
from haski.web.building.page_texts import page_texts
from haski.web.building.parts import Parts
from haski.web.building.tasks import teachers_copies, teachers_pack
from haski.web.building.tools import OnStep, tools
from haski.workspace.help import language_help
from haski.workspace.plain import plain

INDEX, OFFLINE = "index.html", "offline.js"
MARK = b'<meta name="generator" content="Haski">'  # by which an earlier site is known, and may be replaced
ASSET = re.compile(
    r"(worker|wasm|libraries|haski|tasks)-[0-9a-f]{16}\.bin"
)  # `.gz` would make some servers add an encoding


class Site(NamedTuple):
    script: str
    style: str
    offline_script: str
    licences: str
    built: Mapping[str, Any]  # as `page/src/runtime/built.ts` describes it
    assets: Mapping[str, bytes]  # for the worker, gzipped

    def files(self, offline: bool = True) -> dict[str, bytes]:
        """The page comes last, so that it never names a file that is not there yet."""
        names = {kind: f"{kind}-{digest([data])}.bin" for kind, data in self.assets.items()}
        files = {names[kind]: data for kind, data in self.assets.items()}
        page = self._page(names, offline)
        if offline:
            listed = json.dumps({"version": digest([page]), "files": ["./", *files]})
            files[OFFLINE] = f"const SITE = {listed};\n{self.offline_script}".encode()
        return files | {INDEX: page}

    def one_file(self) -> bytes:
        embedded = {kind: base64.b64encode(data).decode() for kind, data in self.assets.items()}
        return self._page(None, False, embedded)

    def _page(self, names: Mapping[str, str] | None, offline: bool, embedded: Mapping[str, str] | None = None) -> bytes:
        template = Environment(autoescape=True).from_string((PAGE / INDEX).read_text(encoding="utf-8"))
        built = without_repeats({**self.built, "assets": names, "offline": offline})
        with speaking(self.built["language"]):
            return template.render(
                language=self.built["language"],
                script=Markup(self.script),
                script_hash=base64.b64encode(sha256(self.script.encode()).digest()).decode(),
                style=Markup(self.style),
                built=Markup(built.replace("<", "\\u003c")),
                licences=self.licences,
                embedded=embedded or {},
                needs_scripts=Text("Haski needs JavaScript, and this browser has it switched off."),
            ).encode()


def build(teachers: FilePath | None, language: str, progress: OnStep) -> Site:
    """A mistake in the teacher's tasks is found before anything is fetched."""
    tasks = teachers_copies(teachers) if teachers else None
    parts = Parts(tools(progress), progress)
    pack = teachers_pack(tasks) if tasks else parts.course()
    views = parts.first_views(pack, language)
    copies = tasks.copies if tasks else {folder: {} for folder in course_folders()}
    with speaking(language):
        texts, help = page_texts(), plain(language_help(), {})
    roles = {token.text: role_of(token) for token in tokenize(" ".join([*WORDS, "( ) ="]))}
    built = {
        "name": tasks.origin.name if tasks else "",
        "language": language,
        "texts": texts,
        "help": help,
        "views": views,
        "statements": {f"task={folder.name}": _statement(folder, copy, views) for folder, copy in copies.items()},
        "vocabulary": {"roles": roles, "comment": COMMENT, "longComment": LONG_COMMENT},
    }
    files = {
        "worker": parts.scripts / "worker.gz",
        "wasm": parts.wasm,
        "libraries": parts.libraries,
        "haski": parts.haski,
    }
    assets = {kind: path.read_bytes() for kind, path in files.items()} | {"tasks": pack}
    script, style, offline = (
        (parts.scripts / name).read_text(encoding="utf-8") for name in ("page.js", "page.css", OFFLINE)
    )
    return Site(script, style, offline, parts.licences(), built, assets)


def _statement(folder: Path, copy: Mapping[str, str | bytes], views: Mapping[str, Any]) -> dict[str, object]:
    markdown = views[f"task={folder.name}"]["view"]["course"]["page"]["task"]["statement"]["markdown"]
    hints = [statement_html(hint, copy) for hint in read_outline(folder).hints]
    return {"statement": statement_html(markdown, copy), "hints": hints}
