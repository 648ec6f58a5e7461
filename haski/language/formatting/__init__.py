"""Laying a program out as the course does, so that its indentation shows what each loop and choice covers.

Only the spaces between tokens change. The writer's own line breaks stay wherever the layout has a place for one.
"""

from itertools import groupby, takewhile
from typing import NamedTuple

from haski.files import PROGRAM
from haski.language.formatting.bodies import INDENT, BodyWriter
from haski.language.formatting.gaps import Comment, gaps_of
from haski.language.loading import diagnostics_of
from haski.language.tree import Section, read
from haski.messages import HaskiError, Source


class Block(NamedTuple):
    """A definition as it will be written, or else a comment between two."""

    text: str
    after_empty_line: bool
    name: str = ""  # as it is written, of a definition on one line
    stands_apart: bool = False  # an empty line must come between it and any other definition


def formatted(source: Source) -> str:
    """Raises a `HaskiError` if the text does not parse. Names need not be defined yet."""
    PROGRAM.check_size(source.name, len(source.text))
    sections = read(source).sections
    if not all(section.own.is_sound for section in sections):
        raise HaskiError(*diagnostics_of(source))
    text = "\n".join(_aligned(_spaced(sections)))
    PROGRAM.check_size(source.name, len(text.encode(errors="replace")) + 1)
    return text and f"{text}\n"


def _spaced(sections: list[Section]) -> list[Block]:
    """With the writer's empty lines, one at a time, and one around `main` and each definition of several lines."""
    blocks: list[Block] = []
    above: list[Block] = []  # the comments since the last definition
    previous, is_after_empty_line = None, False
    for section in sections:
        *gaps, tail = gaps_of(section.own)
        comments = list(tail.comments)
        if section.name:
            block = _definition(section, BodyWriter(section.own, gaps), comments)
            new = [*above, block._replace(after_empty_line=is_after_empty_line)]
            if previous and (previous.stands_apart or block.stands_apart) and not any(b.after_empty_line for b in new):
                new[0] = new[0]._replace(after_empty_line=True)
            blocks += new
            previous = block
        above = [Block(comment.text, comment.line_ends > 1) for comment in comments]
        is_after_empty_line = tail.line_ends > 1
    return blocks + above


def _definition(section: Section, writer: BodyWriter, comments: list[Comment]) -> Block:
    """It takes from the comments after it those that are its own: beside its end, or indented right below it."""
    text = writer.written()
    is_long = "\n" in text
    own = list(takewhile(lambda c: c.line_ends == 0 or (c.line_ends == 1 and c.is_indented), comments))
    del comments[: len(own)]
    text += "".join(("\n" + " " * INDENT if comment.line_ends else "  ") + comment.text for comment in own)
    return Block(text, False, "" if is_long else writer.name, is_long or section.name == "main")


def _aligned(blocks: list[Block]) -> list[str]:
    """Short definitions that follow each other have their `=` in one column."""
    lines: list[str] = []
    for paragraph in _paragraphs(blocks):
        lines += [""] * bool(lines)
        for _, group in groupby(paragraph, lambda block: bool(block.name)):
            neighbours = list(group)
            width = max(len(block.name) for block in neighbours)
            lines += [block.name.ljust(width) + block.text[len(block.name) :] for block in neighbours]
    return lines


def _paragraphs(blocks: list[Block]) -> list[list[Block]]:
    paragraphs: list[list[Block]] = []
    for block in blocks:
        if block.after_empty_line or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(block)
    return paragraphs
