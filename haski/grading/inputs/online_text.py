"""A program that was typed into a platform's editor, and arrives as a page."""

import re
from html.parser import HTMLParser

import webencodings

from haski.files import MB

LARGEST_PAGE = 2 * MB

_BLOCKS = {"p", "div", "pre", "li", "tr", "blockquote", "h2", "h3", "h4", "h5", "h6"}
_NOT_TYPED = {"title", "style", "script", "h1"}  # Canvas puts the student's name on top; editors offer no `h1`
_EDITORS_SPACES = str.maketrans({"\xa0": " ", "\u200b": None, "\ufeff": None})
_DEFINITION = re.compile(r"^[ \t]*\w+[ \t]*=", re.M)


def program_in(page: bytes) -> str | None:
    """The page's text, or that of its blocks of code if they hold all definitions. None if nothing looks like one."""
    reader = _Reader()
    try:
        reader.feed(webencodings.decode(page, "utf-8")[0])
        reader.close()
    except AssertionError:  # how `html.parser` gives up on `<![`
        return None
    texts = ("".join(pieces).translate(_EDITORS_SPACES) for pieces in (reader.code, reader.text))
    text = max(texts, key=lambda text: len(_DEFINITION.findall(text)))
    return text.strip("\n") + "\n" if _DEFINITION.search(text) else None


class _Reader(HTMLParser):
    """Line ends in the page's source are kept too: joining two lines could hide the second in a comment."""

    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = []
        self.code: list[str] = []
        self._within: set[str] = set()
        self._after_tag = self._at_line_start = True

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._break(tag)
        self._within.add(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag != "br":
            self._break(tag)
        self._within.discard(tag)

    def handle_data(self, data: str) -> None:
        data = data.replace("\r\n", "\n")
        if self._after_tag:
            data = data.removeprefix("\n") if data.strip(" \t\n") else ""
        if data and self._within.isdisjoint(_NOT_TYPED):
            self._add(data)
            self._after_tag = False

    def _break(self, tag: str) -> None:
        if tag == "br" or tag in _BLOCKS:
            if tag == "br" or not self._at_line_start:
                self._add("\n")
            self._after_tag = True

    def _add(self, text: str) -> None:
        self.text.append(text)
        if "pre" in self._within:
            self.code.append(text)
        self._at_line_start = text.endswith("\n")
