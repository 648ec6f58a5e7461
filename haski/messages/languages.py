"""Which language is spoken. A language is a file in `catalogues/`; beside those there are `en` and `pseudo`.

A process speaks what `HASKI_LANGUAGE` asks for, or else English, until a front end says otherwise.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from haski.messages.catalogue import OWN_NAME, Catalogue, Pseudo, Translation

ENGLISH, PSEUDO = "en", "pseudo"
VARIABLE = "HASKI_LANGUAGE"
CATALOGUES = Path(__file__).with_name("catalogues")


@cache
def languages() -> list[str]:
    """Those to offer."""
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("[!.]*.po"))]


def known(wish: str | None) -> str | None:
    """The language that `de`, `DE`, `de-AT` or `de_AT.UTF-8` means, if there is one."""
    parts = re.split(r"[-_]", re.split(r"[.@;]", (wish or "").strip().lower())[0].strip())
    if parts[0] in ("", ENGLISH, PSEUDO):
        return parts[0] or None
    spelt = {name.lower(): name for name in languages()}
    return spelt.get(f"{parts[0]}_{parts[-1]}") or spelt.get(parts[0])


def first_known(wishes: Iterable[str | None]) -> str:
    """Such as the parts of the header `Accept-Language`, which browsers send with the dearest first."""
    return next(filter(None, map(known, wishes)), ENGLISH)


def own_name(language: str) -> str:
    """`Deutsch`."""
    context, english = OWN_NAME
    name = catalogue_of(language).template(english, context)
    return name if name != english or language == ENGLISH else language


@cache
def catalogue_of(language: str) -> Catalogue:
    if language in (ENGLISH, PSEUDO):
        return Pseudo() if language == PSEUDO else Catalogue()
    return Translation(language, (CATALOGUES / f"{language}.po").read_text(encoding="utf-8", errors="replace"))


_asked = known(os.environ.get(VARIABLE))
_of_process = _asked or ENGLISH
_for_a_while: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    return _for_a_while.get() or _of_process


def catalogue() -> Catalogue:
    return catalogue_of(_for_a_while.get() or _of_process)


def speak(language: str, asked: bool = False) -> None:
    """From now on, and in every thread. Only a language that was `asked` for in so many words reaches scripts."""
    global _asked, _of_process
    _of_process = first_known([language])
    if asked:
        _asked = _of_process


def asked_language() -> str | None:
    """By `--language` or `HASKI_LANGUAGE`."""
    return _asked


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word all texts in this language for a while, in this thread or task alone."""
    earlier = _for_a_while.set(first_known([language]))
    try:
        yield
    finally:
        _for_a_while.reset(earlier)


@contextmanager
def for_scripts() -> Iterator[None]:
    """Word what a program will read: in English, unless another language was asked for."""
    with speaking(_asked or ENGLISH):
        yield
