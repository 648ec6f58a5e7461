"""A statement's Markdown, wrapped to a width: paragraphs, headings, lists, bold words and coloured code."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from pygame import Rect

from haski.drawing.fonts import Face, Font
from haski.drawing.themes import Colour, Theme, mixed
from haski.window.kit.prose import word_colour
from haski.window.kit.ui import Ui

_PIECE = re.compile(r"\n|[^\S\n]+|[()]|[^\s()]{1,20}")


class _Run(NamedTuple):
    text: str
    face: Face
    comment: bool = False


class _Word(NamedTuple):
    run: _Run
    font: Font
    x: int
    y: int


def draw_markdown(ui: Ui, text: str, box: Rect, size: float = 14) -> int:
    """Draw downwards from the top of the box, however high it is, and return where the text ends."""
    page, clip = _laid_out(text, ui.px(size), box.width), ui.surface.get_clip()
    for ground in page.grounds:
        ui.box(ground.move(box.topleft), ui.theme.backdrop if ui.theme.name == "dark" else ui.theme.raised)
    for run, font, x, y in page.words:
        if clip.top - font.height < box.y + y < clip.bottom:
            ui.surface.blit(font.render(run.text, _ink(ui.theme, run)), (box.x + x, box.y + y))
    return box.y + page.height


def _ink(theme: Theme, run: _Run) -> Colour:
    if run.face == "code":
        return theme.comment if run.comment else word_colour(theme, run.text, theme.text)
    return theme.text if run.face == "bold" else mixed(theme.text, theme.muted, 0.3)


class _Page:
    def __init__(self, size: int, width: int) -> None:
        self.words: list[_Word] = []
        self.grounds: list[Rect] = []  # behind blocks of code
        self.height = 0
        self._size, self._width, self._gap = size, width, round(size * 0.65)

    def add_blocks(self, nodes: Sequence[SyntaxTreeNode], left: int = 0) -> None:
        left = min(left, self._width // 2)
        for number, node in enumerate(nodes):
            self.height += self._gap * bool(number)
            match node.type:
                case "paragraph" | "tr":
                    self._flow(_runs(node, "regular"), left, self._width, self._size)
                case "heading":
                    self._flow(_runs(node, "bold"), left, self._width, round(self._size * 1.15))
                case "fence" | "code_block":
                    self._add_code(node.content.rstrip().expandtabs(2), left)
                case "bullet_list" | "ordered_list":
                    self._add_list(node, left)
                case _:
                    self.add_blocks(node.children, left + self._size * (node.type == "blockquote"))

    def _add_list(self, node: SyntaxTreeNode, left: int) -> None:
        font, first = Font("regular", self._size), int(node.attrs.get("start", 1))
        for number, item in enumerate(node.children, first):
            self.height += self._gap // 2 * (number > first)
            mark = f"{number}." if node.type == "ordered_list" else "•"
            self.words.append(_Word(_Run(mark, "regular"), font, left, self.height))
            self.add_blocks(item.children, left + font.width(mark) + self._gap)

    def _add_code(self, code: str, left: int) -> None:
        """It is set a little smaller where that keeps its lines whole."""
        margin = self._gap * 2 // 3
        top, room, longest = self.height, self._width - left - 2 * margin, max(code.split("\n"), key=len)
        sizes = range(self._size, round(self._size * 0.85) - 1, -1)
        size = next((size for size in sizes if _code_font(size).width(longest[:200]) <= room), sizes[-1])
        self.height += self._gap
        for line in code.split("\n"):
            runs = (_Run(part, "code", part.startswith("--")) for part in re.split("(--.*)", line))
            hang = min(room // 2, _code_font(size).width(" ") * (len(line) - len(line.lstrip()) + 2))
            self._flow(runs, left + margin, self._width - margin, size, hang)
        self.height += self._gap
        self.grounds.append(Rect(left, top, self._width - left, self.height - top))

    def _flow(self, runs: Iterator[_Run], left: int, right: int, size: int, hang: int = 0) -> None:
        """`hang` indents the rest of a line that was too long."""
        leading, ascent, words = round(size * 1.42), Font("regular", size).ascent, self.words
        x, unbroken = left, len(words)  # the words from `unbroken` on have no space between them
        for run in runs:
            font = _code_font(size) if run.face == "code" else Font(run.face, size)
            for found in _PIECE.finditer(run.text):
                piece = found[0]
                if piece == "\n":
                    x, self.height = left, self.height + leading
                elif piece.isspace():
                    x += font.width(piece)
                    if run.text.startswith("&>", found.end()):  # it stays with the command before it
                        continue
                else:
                    if x > left + hang and x + font.width(piece) > right:
                        if unbroken < len(words) and words[unbroken].x <= left + hang:  # longer than a whole row
                            unbroken = len(words)
                        shift = (words[unbroken].x if unbroken < len(words) else x) - left - hang
                        words[unbroken:] = [w._replace(x=w.x - shift, y=w.y + leading) for w in words[unbroken:]]
                        x, self.height = x - shift, self.height + leading
                    words.append(_Word(run._replace(text=piece), font, x, self.height + ascent - font.ascent))
                    x += font.width(piece)
                    continue
                unbroken = len(words)
        self.height += leading


def _code_font(size: int) -> Font:
    return Font("code", round(size * 0.95))


def _runs(node: SyntaxTreeNode, face: Face) -> Iterator[_Run]:
    """There is no italic face, so all stress is bold. A picture is its description, and a table is rows of text."""
    match node.type:
        case "text":
            yield _Run(node.content, face)
        case "code_inline":
            yield _Run(node.content, "code")
        case "softbreak" | "hardbreak":
            yield _Run(" " if node.type == "softbreak" else "\n", face)
        case "th" | "td" if node.previous_sibling:
            yield _Run("  ·  ", face)
    for child in node.children:
        yield from _runs(child, "bold" if node.type in ("strong", "em", "th") else face)


@lru_cache(maxsize=16)
def _laid_out(text: str, size: int, width: int) -> _Page:
    page = _Page(size, width)
    page.add_blocks(SyntaxTreeNode(MarkdownIt("js-default", {"maxNesting": 20}).parse(text)).children)
    return page
