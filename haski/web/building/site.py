"""A site, as the files of a folder or as one file. Its page and the words of one language are all that is needed
before Python is up.
"""

import base64
import json
import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from haski.files import FilePath
from haski.language.colours import role_of
from haski.language.tokens import tokenize
from haski.language.vocabulary import COMMENT, LONG_COMMENT, WORDS
from haski.messages.languages import languages, own_name, speaking
from haski.tasks.course import course_folders
from haski.web.building import PAGE
from haski.web.building.cache import digest
from haski.web.building.packs import gzipped, without_repeats
from haski.web.building.parts import Parts
from haski.web.building.tasks import teachers_copies, teachers_pack
from haski.web.building.tools import OnStep, tools
from haski.web.building.wording import SiteLanguage, site_language

INDEX, OFFLINE = "index.html", "offline.js"
MARK = b'<meta name="generator" content="Haski">'  # by which an earlier site is known, and may be replaced
# `.gz` would make some servers add an encoding.
ASSET = re.compile(r"(worker|wasm|libraries|haski|tasks|(words|language)-\w+)-[0-9a-f]{16}\.bin")
_WAITING = 'haskiWords.then((wordsOfLanguage) => {{{}}}, () => document.getElementById("cannot-load").hidden = false)'


class Site(NamedTuple):
    script: str
    style: str
    offline_script: str
    licences: str
    built: Mapping[str, Any]  # as `page/src/runtime/built.ts` describes it
    assets: Mapping[str, bytes]  # for the worker, gzipped
    languages: Mapping[str, SiteLanguage]
    first: str | None  # the language in which every visitor begins, whatever their browser says
    last: str  # for a browser that knows none of them

    def files(self, offline: bool = True) -> dict[str, bytes]:
        """The page comes last, so that it never names a file that is not there yet."""
        words = {f"words-{language}": gzipped(text.encode()) for language, text in self._words().items()}
        parts = {**self.assets, **self._packs(), **words}
        names = {kind: f"{kind}-{digest([data])}.bin" for kind, data in parts.items()}
        files = {names[kind]: data for kind, data in parts.items()}
        page = self._page(names, offline)
        if offline:
            own = {language: [names[f"words-{language}"], names[f"language-{language}"]] for language in self.languages}
            listed = {"version": digest([page]), "files": ["./", *map(names.get, self.assets)], "languages": own}
            files[OFFLINE] = f"const SITE = {json.dumps(listed)};\n{self.offline_script}".encode()
        return files | {INDEX: page}

    def one_file(self) -> bytes:
        embedded = {kind: base64.b64encode(data).decode() for kind, data in {**self.assets, **self._packs()}.items()}
        return self._page(None, False, embedded)

    def _words(self) -> dict[str, str]:
        return {language: without_repeats(own.words) for language, own in self.languages.items()}

    def _packs(self) -> dict[str, bytes]:
        return {f"language-{language}": own.pack for language, own in self.languages.items()}

    def _page(self, names: Mapping[str, str] | None, offline: bool, embedded: Mapping[str, str] | None = None) -> bytes:
        template = Environment(autoescape=True).from_string((PAGE / INDEX).read_text(encoding="utf-8"))
        files = {language: names and names[f"words-{language}"] for language in self.languages}
        chooser, script = (PAGE / "src/language.js").read_text(encoding="utf-8"), _WAITING.format(self.script)
        return template.render(
            languages=self.languages,
            tag=self.languages[self.first or self.last].words["tag"],
            choice=_data(json.dumps({"files": files, "first": self.first, "last": self.last})),
            words={language: _data(text) for language, text in ({} if names else self._words()).items()},
            chooser=Markup(chooser),
            script=Markup(script),
            hashes=[base64.b64encode(sha256(text.encode()).digest()).decode() for text in (chooser, script)],
            style=Markup(self.style),
            built=_data(json.dumps({**self.built, "assets": names, "offline": offline})),
            licences=self.licences,
            embedded=embedded or {},
        ).encode()


def build(teachers: FilePath | None, language: str, progress: OnStep, pinned: bool = False) -> Site:
    """With all languages. `language` is for visitors who know none of them or, if it is `pinned`, for all.

    A mistake in the teacher's tasks is found before anything is fetched.
    """
    tasks = teachers_copies(teachers) if teachers else None
    parts = Parts(tools(progress), progress)
    pack = teachers_pack(tasks) if tasks else parts.course()
    offered = languages() if language in languages() else [language]  # `pseudo` is alone
    copies = tasks.copies if tasks else {folder: {} for folder in course_folders()}
    worded = {}
    for each, views in parts.first_views(pack, offered).items():
        with speaking(each):
            worded[each] = site_language(views, copies, pack.statements)
    roles = {token.text: role_of(token) for token in tokenize(" ".join([*WORDS, "( ) ="]))}
    built = {
        "name": tasks.origin.name if tasks else "",
        "languages": {each: own_name(each) for each in offered},
        "vocabulary": {"roles": roles, "comment": COMMENT, "longComment": LONG_COMMENT},
    }
    files = {
        "worker": parts.scripts / "worker.gz",
        "wasm": parts.wasm,
        "libraries": parts.libraries,
        "haski": parts.haski,
    }
    assets = {kind: path.read_bytes() for kind, path in files.items()} | {"tasks": pack.shared}
    script, style, offline = (
        (parts.scripts / name).read_text(encoding="utf-8") for name in ("page.js", "page.css", OFFLINE)
    )
    return Site(script, style, offline, parts.licences(), built, assets, worded, language if pinned else None, language)


def _data(text: str) -> Markup:
    """JSON, safe within a script element."""
    return Markup(text.replace("<", "\\u003c"))
