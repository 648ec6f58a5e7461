"""What stands between the tokens of a definition: comments and line ends."""

from typing import NamedTuple

from haski.language.sections import SectionText
from haski.language.tokens import Token
from haski.language.vocabulary import OPERATORS


class Comment(NamedTuple):
    text: str
    line_ends: int  # before it
    is_indented: bool


class Gap(NamedTuple):
    """What comes before a token, or before the end of the section."""

    comments: tuple[Comment, ...] = ()  # each ends its line
    line_ends: int = 0  # after the last of them
    remark: str = ""  # long comments in the middle of a line, which stay in front of the token

    @property
    def breaks(self) -> bool:
        return bool(self.comments or self.line_ends)


def gaps_of(section: SectionText) -> list[Gap]:
    """Before the name, `=`, each token of the body, and the end."""
    gaps: list[Gap] = []
    comments: list[Comment] = []
    text, done = section.text, 0
    for kind, start, end, word in [*section.tokens, Token("end", len(text), len(text), "")]:
        space = text[done:start]
        line_ends, done = space.count("\n"), end
        if kind == "comment":
            comments.append(Comment(text[start:end].rstrip(), line_ends, not space.endswith("\n") and start > 0))
            continue
        gap = _with_remark(comments, line_ends)
        # An operator or `=` moves up past the comments before it, and a remark must not go along.
        is_plain = kind == "end" or (gap.comments and (word in OPERATORS or kind == "equals"))
        gaps.append(Gap(tuple(comments), line_ends) if is_plain else gap)
        comments = []
    return gaps


def _with_remark(comments: list[Comment], line_ends: int) -> Gap:
    first = len(comments)
    while first and not line_ends and "\n" not in comments[first - 1].text:
        first -= 1
        line_ends = comments[first].line_ends
    return Gap(tuple(comments[:first]), line_ends, "".join(f"{comment.text} " for comment in comments[first:]))
