"""A statement's Markdown, wrapped to a width: paragraphs, headings, lists, bold words and coloured code."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from pygame import Rect

from haski.drawing.fonts import Face, Font
from haski.drawing.themes import Colour, Theme, mixed
from haski.language.tokens import tokenize
from haski.messages import Text
from haski.window.kit.prose import word_colour
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import button
from haski.workspace.actions import Action

_BUTTON = 28
_PARSER = MarkdownIt("js-default", {"maxNesting": 20})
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


def draw_markdown(ui: Ui, text: str, box: Rect, copy: Callable[[str], object] | None = None, size: float = 15) -> int:
    """Draw downwards from the top of the box, however high it is, and return where the text ends.

    With `copy`, each block of code has a button that gives it its text.
    """
    page = _laid_out(text, ui.prose_font(size).size, box.width, ui.px(_BUTTON) if copy else 0)
    end = _draw_page(ui, page, box)
    if not copy:
        return end
    for ground, code in page.blocks:
        place = Rect(0, 0, ui.px(_BUTTON), ui.px(_BUTTON)).move_to(bottomright=ground.move(box.topleft).bottomright)
        action = Action(Text("Copy"), partial(copy, code), icon="copy", tip=Text("Copy this example"))
        button(ui, place, action, "icon")
    return end


def draw_code(ui: Ui, code: str, box: Rect) -> int:
    """As a block of code in a statement."""
    return _draw_page(ui, _code_laid_out(code, ui.prose_font(13).size, box.width), box)


def _draw_page(ui: Ui, page: "_Page", box: Rect) -> int:
    clip = ui.surface.get_clip()
    if box.y > clip.bottom or box.y + page.height < clip.top:
        return box.y + page.height
    for ground, _ in page.blocks:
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
    def __init__(self, size: int, width: int, corner: int = 0) -> None:
        """`corner` is kept free at the bottom right of each block of code."""
        self.words: list[_Word] = []
        self.blocks: list[tuple[Rect, str]] = []  # of code
        self._corner = corner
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
                    self.add_code(node.content.rstrip().expandtabs(2), left)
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

    def add_code(self, code: str, left: int) -> None:
        """It is set a little smaller where that keeps its lines whole."""
        margin = self._gap * 2 // 3
        top, room, longest = self.height, self._width - left - 2 * margin, max(code.split("\n"), key=len)
        sizes = range(self._size, round(self._size * 0.85) - 1, -1)
        size = next((size for size in sizes if _code_font(size).width(longest[:200]) <= room), sizes[-1])
        self.height += self._gap
        for line in code.split("\n"):
            hang = min(room // 2, _code_font(size).width(" ") * (len(line) - len(line.lstrip()) + 2))
            self._flow(_code_runs(line), left + margin, self._width - margin, size, hang)
        last = self.words[-1] if self.words else None
        is_in_corner = last and last.x + last.font.width(last.run.text) > self._width - self._corner
        self.height += self._corner * 4 // 5 if self._corner and is_in_corner else self._gap
        self.blocks.append((Rect(left, top, self._width - left, self.height - top), code))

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


def _code_runs(line: str) -> Iterator[_Run]:
    done = 0
    for token in tokenize(line):
        if token.kind == "comment":
            yield from (_Run(line[done : token.start], "code"), _Run(line[token.start : token.end], "code", True))
            done = token.end
    yield _Run(line[done:], "code")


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


@lru_cache(maxsize=256)
def _code_laid_out(code: str, size: int, width: int) -> _Page:
    page = _Page(size, width)
    page.add_code(code, 0)
    return page


@lru_cache(maxsize=32)
def _laid_out(text: str, size: int, width: int, corner: int) -> _Page:
    page = _Page(size, width, corner)
    page.add_blocks(SyntaxTreeNode(_PARSER.parse(text)).children)
    return page
