"""What a program has, whatever its names, the order of its definitions and its layout."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from haski.grading.similarity.detours import Detours
from haski.language.tokens import COMMENTS, Token
from haski.language.tree import Section, Tree, read
from haski.messages import Source
from haski.tasks.task import Task
from haski.tasks.wording import Wording

CODE_WORDS, COMMENT_WORDS = 4, 3  # in a row, that make one trait
MOST_TRAITS = 2000  # of one attempt. Those with the least hashes are kept, so that copies keep the same
MOST_SECTIONS = 500  # that are read of one program
_LAYOUT = {"open", "close", "then", "equals", "defined"}  # kinds of token
_EDGE = Token("edge", 0, 0, "")  # before the first word and after the last


class TraitKind(IntEnum):
    WORD = 0  # of its code, and none of its own names
    CODE = 1  # a few such words in a row
    WHOLE = 2  # all of them
    DETOUR = 3
    COMMENT = 4


_KINDS = tuple(TraitKind)
Trait = int  # a hash, whose remainder tells its kind


class Traits(NamedTuple):
    """Of one attempt, and small, since thousands are kept at once."""

    own: "array[Trait]"  # without what the task's statement, starter and solution have
    code: "array[Trait]"  # all of the kind CODE but the starter's
    length: int


def kind_of(trait: Trait) -> TraitKind:
    return _KINDS[trait % len(_KINDS)]


def traits_of(task: Task, sources: Sequence[Source]) -> Traits:
    found = {trait for source in sources for trait, _ in traits_in(task, source)} - _given(task)
    kept = sorted(found)[:MOST_TRAITS]
    own = set(kept) - _shared_by(task.solution, _may_wait(task))
    code = (trait for trait in kept if kind_of(trait) == TraitKind.CODE)
    return Traits(array("q", sorted(own)), array("q", code), length_of(sources))


def length_of(sources: Iterable[Source]) -> int:
    """In words, as they stand in the text."""
    return sum(len(_body(section)) for source in sources for section in read(source).sections)


def traits_in(task: Task, source: Source) -> Iterator[tuple[Trait, Sequence[Token]]]:
    """Each with the tokens that have it."""
    return _traits(read(source), _may_wait(task))


def _may_wait(task: Task) -> bool:
    return any(len(entry.cases[0].start.robots) > 1 for entry in task.entries)


def _given(task: Task) -> frozenset[Trait]:
    """In any language, since each student may have read another."""
    return _in_wordings(tuple(task.wordings.values()), _may_wait(task))


@lru_cache(maxsize=64)
def _in_wordings(wordings: tuple[Wording, ...], may_wait: bool) -> frozenset[Trait]:
    """Of the starters, and of the statement's words and code, which a student may well take over."""
    starters = [starter for wording in wordings for starter in wording.starters]
    statement = "\n".join(wording.text for wording in wordings)
    quoted = re.findall(r"```\w*\n(.*?)```", statement, re.S)
    sources = tuple(Source("", text) for text in (*starters, *quoted))
    return _shared_by(sources, may_wait) | set(_in_words(statement))


@lru_cache(maxsize=64)
def _shared_by(sources: tuple[Source, ...], may_wait: bool) -> frozenset[Trait]:
    """The traits that come with using these programs, or any of their definitions."""
    found = set()
    for tree in map(read, sources):
        found |= {trait for trait, _ in _traits(tree, may_wait)}
        for section in tree.sections[:MOST_SECTIONS]:
            found |= {trait for trait, _ in _unused(_spelled_out(tree, section, {}))}
    return frozenset(found)


def _traits(tree: Tree, may_wait: bool) -> Iterator[tuple[Trait, Sequence[Token]]]:
    sections, reached = tree.sections[:MOST_SECTIONS], dict[str, list[Token]]()
    if main := tree.definitions.get("main"):
        words = _spelled_out(tree, main, reached)
        yield _trait(TraitKind.WHOLE, (word.text for word in words)), ()
        yield from _in_code(words)
    called = {word for section in sections for word in section.words - {section.name}}
    detours = Detours(tree, may_wait)
    for section in sections:
        if section.name not in reached and section.name not in called:
            yield from _unused(_spelled_out(tree, section, reached))
        for description, phrases in detours.within(section.body):
            yield _trait(TraitKind.DETOUR, [description]), [token for phrase in phrases for token in phrase.tokens]
        for token in section.tokens:
            if token.kind in COMMENTS:
                yield from ((trait, [token]) for trait in _in_words(token.text))


def _spelled_out(tree: Tree, section: Section, reached: dict[str, list[Token]]) -> list[Token]:
    """A definition's words, with each call replaced by what it calls: in full the first time, then by its start."""
    words: list[Token] = []
    waiting = [(section.name or "", iter(_body(section)), 0)]
    reached[section.name or ""] = []
    while waiting:
        name, tokens, start = waiting[-1]
        token = next(tokens, None)
        if not token:
            reached[name] = words[start : start + CODE_WORDS]
            waiting.pop()
        elif token.text in reached:  # with no words yet, the call is recursive
            words += [token._replace(text=word.text) for word in reached[token.text] or [_EDGE]]
        elif token.text in tree.definitions:
            reached[token.text] = []
            waiting.append((token.text, iter(_body(tree.definitions[token.text])), len(words)))
        else:
            words.append(token)
    return words


def _body(section: Section) -> list[Token]:
    return [token for token in section.code if token.kind not in _LAYOUT]


def _in_code(words: list[Token]) -> Iterator[tuple[Trait, Sequence[Token]]]:
    yield from ((_trait(TraitKind.WORD, [word.text]), [word]) for word in words)
    margin = [_EDGE] * (CODE_WORDS - 1)
    padded = margin + words + margin if words else []
    for start in range(len(padded) - CODE_WORDS + 1):
        row = padded[start : start + CODE_WORDS]
        yield _trait(TraitKind.CODE, (word.text for word in row)), row


def _unused(words: list[Token]) -> Iterator[tuple[Trait, Sequence[Token]]]:
    """A definition that nothing calls is a detour, unless it is as short as the usual helpers."""
    yield from _in_code(words)
    if len(words) >= CODE_WORDS:
        yield _trait(TraitKind.DETOUR, (word.text for word in words)), words


def _in_words(prose: str) -> Iterator[Trait]:
    words = re.findall(r"\w+", prose.casefold())
    return (_trait(TraitKind.COMMENT, words[at : at + COMMENT_WORDS]) for at in range(len(words) - COMMENT_WORDS + 1))


def _trait(kind: TraitKind, words: Iterable[str]) -> Trait:
    digest = blake2b(" ".join(words).encode(errors="replace"), digest_size=7).digest()
    return int.from_bytes(digest) * len(_KINDS) + kind
