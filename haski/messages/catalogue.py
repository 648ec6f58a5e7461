"""A language's words. Its gettext file is read as translators save it, so nothing is compiled or goes stale."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from gettext import c2py
from string import Formatter

# These have no sentence of their own. Each is a context and an English text, as `TextAs` takes them.
OWN_NAME = "the name of this language, in this language", "English"  # not for readers
THOUSANDS = "the sign between thousands, as in 10,000", ","  # not for readers
DECIMALS = "the sign before decimals, as in 2.5", "."  # not for readers
NAME_IN_COURSE = "name in the course"  # not for readers: the context of its title, chapters and groups of worlds

_ENTRY = re.compile(
    r'^(#,.*\bfuzzy\b.*\n(?:#.*\n)*)?(?:msgctxt "(.*)"\n)?msgid "(.*)"\n(?:msgid_plural .*\n)?((?:msgstr.*\n)+)', re.M
)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_ACCENTS = str.maketrans("aceinouyACEINOUY", "áçéíñóúýÁÇÉÍÑÓÚÝ")


class Catalogue:
    """English, which is what the source says."""

    tag = "en-GB"  # as HTML names the language

    def template(self, english: str, context: str = "") -> str:
        return english

    def plural(self, singular: str, plural: str, count: int) -> str:
        return singular if count == 1 else plural

    def filled(self, template: str, values: dict[str, object]) -> str:
        return template.format_map(values)

    def number(self, english: str) -> str:
        """`1,000.5` as this language writes it."""
        return english


class Pseudo(Catalogue):
    """English between ⟦ and ⟧, with accents on all but its code and its values. It shows what was never marked."""

    def template(self, english: str, context: str = "") -> str:
        if context == NAME_IN_COURSE:  # it may be a teacher's own
            return english
        pieces = re.split(r"(`[^`]*`|\{[^{}]*\})", english)
        pieces[::2] = [prose.translate(_ACCENTS) for prose in pieces[::2]]
        return f"⟦{''.join(pieces)}⟧"

    def plural(self, singular: str, plural: str, count: int) -> str:
        return self.template(super().plural(singular, plural, count))


class Translation(Catalogue, Formatter):
    """The text of a .po file. An entry that is missing, empty, fuzzy or unreadable stays English."""

    def __init__(self, language: str, po: str) -> None:
        self.tag = language.replace("_", "-")
        unwrapped = re.sub(r'"[ \t]*\n"', "", po) + "\n"
        self._entries = {
            (_unescaped(context), _unescaped(english)): forms
            for fuzzy, context, english, forms in _ENTRY.findall(unwrapped)
            if not (fuzzy and english)
        }
        self._signs = str.maketrans({sign: self.template(sign, context) for context, sign in (THOUSANDS, DECIMALS)})

    def template(self, english: str, context: str = "") -> str:
        return (english and self._form(context, english, 0)) or english

    def plural(self, singular: str, plural: str, count: int) -> str:
        return self._form("", singular, self._plural_rule(int(count))) or super().plural(singular, plural, count)

    def filled(self, template: str, values: dict[str, object]) -> str:
        return self.vformat(template, (), values)

    def number(self, english: str) -> str:
        return english.translate(self._signs)

    def format_field(self, value: object, format_spec: str) -> str:
        written = format(value, format_spec)
        return self.number(written) if isinstance(value, int | float) else written

    def _form(self, context: str, english: str, which: int) -> str:
        forms = re.findall(r'"(.*)"', self._entries.get((context, english), ""))
        return _unescaped(forms[which]) if 0 <= which < len(forms) else ""

    @cached_property
    def _plural_rule(self) -> Callable[[int], int]:
        with suppress(ValueError):
            if rule := re.search(r"\bplural=([^;\n]+)", self._form("", "", 0)):
                return c2py(rule[1])
        return lambda count: int(count != 1)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text) if "\\" in text else text
