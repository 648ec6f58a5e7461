"""Bring the catalogues up to date with the source, and list what is left to translate or to mend.

python tests/catalogues.py          all of them
python tests/catalogues.py fr       only this one, which is begun if it is new
    python tests/catalogues.py fr --translated
                                        note that its statements and starters say what the English ones say now
"""

import json
import re
import sys
import tomllib
from contextlib import redirect_stderr
from functools import cache
from hashlib import sha256
from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from haski.messages.catalogue import DECIMALS, NAME_IN_COURSE, OWN_NAME, THOUSANDS
from haski.messages.languages import CATALOGUES, languages
from haski.tasks.course import COURSE
from haski.tasks.wording import file_in
from haski.web.building import PAGE, page_texts

PACKAGE = COURSE.parent
KEYWORDS = {"Text": None, "Plural": (1, 2), "TextAs": ((1, "c"), 2)}
TRANSLATED_FROM = Path(__file__).with_name("messages") / "translated_from.json"
HEADER = """\
# Haski in one language. See docs/translating.md.
msgid ""
msgstr ""
"Language: {catalogue.locale_identifier}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: {catalogue.plural_forms}\\n"

"""


def marked():
    """Each text's file, context and English."""
    for context, english in (OWN_NAME, THOUSANDS, DECIMALS):
        yield PACKAGE / "messages/catalogue.py", context, english
    ours = [path for path in PACKAGE.rglob("*.*") if PAGE not in path.parents]
    methods = {".py": "python", ".html": "jinja2.ext:babel_extract"}
    for path in sorted([path for path in ours if path.suffix in methods] + page_texts.page_sources()):
        method = methods.get(path.suffix, page_texts.extract)
        with redirect_stderr(StringIO()):  # Babel warns of f-strings, which here are values and no templates
            found = extract_from_file(method, path, KEYWORDS, options={"silent": "false"})
        yield from ((path, context, english) for _, english, _, context in found)
    for path in [COURSE / "course.toml", *sorted(COURSE.glob("*/task.toml"))]:
        keys = tomllib.loads(path.read_text(encoding="utf-8"))
        titled = [keys, *keys["chapters"]] if "chapters" in keys else []
        for name in [part["title"] for part in titled] + [group.get("name") for group in keys.get("worlds", [])]:
            if name:
                yield path, NAME_IN_COURSE, name


@cache
def template():
    found = Catalog()
    for path, context, english in marked():
        found.add(english, locations=[(path.relative_to(PACKAGE).as_posix(), None)], context=context)
    return found


def read(path):
    return read_po(BytesIO(path.read_bytes()), locale=path.stem, abort_invalid=True)


def update(path):
    """An entry whose English has changed a little keeps its translation, marked as fuzzy."""
    catalogue = read(path) if path.exists() else Catalog(path.stem)
    catalogue.update(template())
    for message in catalogue:
        message.flags &= {"fuzzy"}
    entries = BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(HEADER.format(catalogue=catalogue).encode() + entries.getvalue().rstrip() + b"\n")


def forms(text):
    return [text] if isinstance(text, str) else [*text]


def placeholders(text):
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}


def code(text):
    """A pattern, such as `I(field,count)` or `haski run MAP`, has words to translate: only its shape must stay."""
    patterns = r"`[RIS]?\([^\W\d][^`]*,[^`]*\)`|`[^\W\d]+ = [^\W\d]+`|`\{start\} .* \{end\}`"
    spans = re.findall(r"`[^`]*`", text)
    spans = [re.sub(r"\b[A-ZÀ-Þ]{3,}\b", "…", span) if span.startswith("`haski ") else span for span in spans]
    return {re.sub(r"[^\W\d](?!\()| |-", "", span) if re.fullmatch(patterns, span) else span for span in spans}


def faults(path):
    """What is wrong with a catalogue: for each fault its kind, and the English text."""
    catalogue = read(path)
    yield from (("stale", old.id) for old in catalogue if old.id and not template().get(old.id, old.context))
    for wanted in filter(lambda message: message.id, template()):
        entry = catalogue.get(wanted.id, wanted.context)
        if not entry or not all(forms(entry.string)) or forms(entry.id) != forms(wanted.id):
            yield "missing", wanted.id
        elif entry.fuzzy:
            yield "fuzzy", wanted.id
        else:
            yield from ((kind, wanted.id) for kind in differences(forms(wanted.id), forms(entry.string)))


def differences(english, translated):
    """A plural form may leave out what one of the English forms does, and only the last must show the count."""
    for kind, parts in (("placeholders", placeholders), ("code", code)):
        allowed, needed = set.union(*map(parts, english)), set.intersection(*map(parts, english))
        spare = {part for part in needed if len(english) > 1 and part[0] == "count"}
        try:
            if not (
                all(needed - spare <= parts(form) <= allowed for form in translated) and spare <= parts(translated[-1])
            ):
                yield kind
        except ValueError:  # a stray brace
            yield kind


def originals():
    """A digest of each English statement and starter, by its path in the course."""
    paths = sorted(path for pattern in ("*/task.md", "*/starter*.rob") for path in COURSE.glob(pattern))
    texts = {path.relative_to(COURSE).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    return {name: sha256(text.encode()).hexdigest()[:12] for name, text in texts.items() if name.count(".") == 1}


def outdated(language):
    """The translated files whose originals have changed since."""
    noted = json.loads(TRANSLATED_FROM.read_bytes()).get(language, {})
    return [COURSE / file_in(language, name) for name, digest in originals().items() if noted.get(name) != digest]


def note_translated(language):
    noted = json.loads(TRANSLATED_FROM.read_bytes()) | {language: originals()}
    TRANSLATED_FROM.write_bytes(json.dumps(noted, indent=1, sort_keys=True).encode() + b"\n")


if __name__ == "__main__":
    for language in [word for word in sys.argv[1:] if word != "--translated"] or languages()[1:]:
        if "--translated" in sys.argv:
            note_translated(language)
        for path in outdated(language):
            print(f"{language}: missing or outdated: {path.relative_to(COURSE)}")
        update(CATALOGUES / f"{language}.po")
        found = [*faults(CATALOGUES / f"{language}.po")]
        missing = sum(kind == "missing" for kind, _ in found)
        for kind, english in found:
            if kind != "missing" or missing <= 50:
                print(f"{language}: {kind}: {english!r}")
        print(f"{language}: {missing} of {len(template())} missing, {len(found) - missing} to mend")
