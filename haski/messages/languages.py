"""The reader's language, which `HASKI_LANGUAGE` chooses. Beside English there is `pseudo`, to find unmarked text."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

_ACCENTS = str.maketrans("aceinouyACEINOUY", "áçéíñóúýÁÇÉÍÑÓÚÝ")


class _Pseudo(NullTranslations):
    """English between ⟦ and ⟧, with accents on all but its code and its values."""

    def gettext(self, message: str) -> str:
        pieces = re.split(r"(`[^`]*`|\{[^{}]*\})", message)
        pieces[::2] = [prose.translate(_ACCENTS) for prose in pieces[::2]]
        return f"⟦{''.join(pieces)}⟧"

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(super().ngettext(msgid1, msgid2, n))


_CATALOGUES = {"en": NullTranslations(), "pseudo": _Pseudo()}
_CHOSEN = os.environ.get("HASKI_LANGUAGE", "en")
_language = ContextVar("language", default=_CHOSEN)


def catalogue() -> NullTranslations:
    return _CATALOGUES.get(_language.get(), _CATALOGUES["en"])


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word all texts in this language for a while."""
    earlier = _language.set(language)
    try:
        yield
    finally:
        _language.reset(earlier)
