"""What a site has for each of its languages. A browser fetches that of one alone."""

import json
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from haski.messages import Text
from haski.messages.languages import CATALOGUES, catalogue, language, languages, speaking
from haski.tasks.exports.folders import Files
from haski.tasks.exports.statements import statement_html
from haski.tasks.loading import read_outline
from haski.tasks.task import STATEMENT_FILE
from haski.tasks.wording import HINT, language_of
from haski.web.building.packs import packed
from haski.web.building.page_texts import page_texts
from haski.workspace.help import language_help
from haski.workspace.key_names import KEY_NAMES
from haski.workspace.plain import plain

_CATALOGUES_INSIDE = "/haski/haski/messages/catalogues"


class SiteLanguage(NamedTuple):
    words: Mapping[str, Any]  # for the page, as `page/src/runtime/built.ts` describes them
    pack: bytes  # for the worker
    needs_scripts: str
    cannot_load: str


def site_language(views: Mapping[str, Any], copies: Mapping[Path, Files], statements: Files) -> SiteLanguage:
    """For the language that is spoken. `statements` are all the translated ones, by their paths in the worker."""
    words = {
        "language": language(),
        "tag": catalogue().tag,
        "signs": {sign: catalogue().number(sign) for sign in ",."},
        "texts": page_texts(),
        "keys": plain(KEY_NAMES, {}),
        "help": plain(language_help(), {}),
        "views": views,
        "statements": {f"task={folder.name}": _statement(folder, copy, views) for folder, copy in copies.items()},
    }
    needs_scripts = Text("Haski needs JavaScript, and this browser has it switched off.")
    cannot_load = Text("A part of this site did not arrive. It needs a web server, and a network. Load the page again.")
    return SiteLanguage(words, language_pack([language()], statements), str(needs_scripts), str(cannot_load))


def language_pack(wanted: list[str], statements: Files) -> bytes:
    """Of the other catalogues it has the heading of a hint, which counts in any statement."""
    files = {f"{_CATALOGUES_INSIDE}/{one}.po": _catalogue(one, whole=one in wanted) for one in languages()[1:]}
    kin = {*wanted, *(one.partition("_")[0] for one in wanted)}
    own = {path: text for path, text in statements.items() if translated_into(path) in kin}
    return packed({path: text.encode() if isinstance(text, str) else text for path, text in (files | own).items()})


def translated_into(path: str) -> str | None:
    """If it is a translated statement."""
    return language_of(PurePosixPath(path).name, STATEMENT_FILE)


def _catalogue(language: str, whole: bool) -> str:
    if whole:
        text = (CATALOGUES / f"{language}.po").read_text(encoding="utf-8", errors="replace")
        return re.sub(r"^#(?!,).*\n", "", text, flags=re.M)
    with speaking(language):
        entry = {"msgctxt": HINT.context, "msgid": HINT.template, "msgstr": str(HINT)}
    return "".join(f"{key} {json.dumps(value, ensure_ascii=False)}\n" for key, value in entry.items())


def _statement(folder: Path, copy: Files, views: Mapping[str, Any]) -> dict[str, object]:
    markdown = views[f"task={folder.name}"]["view"]["course"]["page"]["task"]["statement"]["markdown"]
    hints = [statement_html(hint, copy) for hint in read_outline(folder).hints]
    return {"statement": statement_html(markdown, copy), "hints": hints}
