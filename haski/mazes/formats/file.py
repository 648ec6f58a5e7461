"""A file that may hold a maze, as bytes and as text, with what the user has said about it."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from haski.files import MAP, FileKind, decode, has_ending
from haski.mazes.formats.lines import blanked
from haski.mazes.maze import Format
from haski.messages import HaskiError, Source, Text

MAZE = FileKind(Text("a maze"), Text("I can't find this maze."), MAP.most_bytes)

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


class Fit(IntEnum):
    """How much a file looks like a format. Only the formats that fit best are tried."""

    NO = 0
    PERHAPS = 1  # it might as well be another format's title or comment
    YES = 2
    SURELY = 3  # whatever else its lines look like


@dataclass(frozen=True)
class MazeFile:
    name: str
    data: bytes
    format: Format | None = None
    open: int | None = None  # the digit of a matrix's open cells. In a picture, 1 is black

    @cached_property
    def source(self) -> Source:
        """Empty if the file is not text. Web pages and word processors swap spaces for no-break ones."""
        text = self._text or ""
        return Source(self.name, text.replace("\xa0", " ").replace("\u202f", " "))

    @cached_property
    def unfenced(self) -> Source:
        """Without the lines around a maze that was copied from Markdown."""
        return Source(self.name, blanked(_FENCE, self.source.text))

    @property
    def is_text(self) -> bool:
        return self._text is not None

    def is_named(self, *endings: str) -> bool:
        return has_ending(self.name, *endings)

    @cached_property
    def _text(self) -> str | None:
        MAZE.check_size(self.name, len(self.data))
        try:
            return decode(self.name, self.data, MAZE).text
        except HaskiError:
            return None
