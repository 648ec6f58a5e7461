"""Mistakes in comments and quotes. It also makes one token of signs that belong together, such as `&&` and `:=`."""

import re

from haski.language.mistakes.report import REMOVE, Report, write
from haski.language.quoting import one_line
from haski.language.tokens import Token, is_unclosed

_SIGN = re.compile(r"& +>|: +[|&](?!>)|[<>!:]?=[=>]*|-\}|```\w*|[-&|:<>+]+|([^][(){}（）\"'])\1*")
_SIGN_KINDS = ("stray", "equals", "then", "or", "and")
_QUOTES = frozenset("\"'`´“”„‘‚«»")


def tidied(tokens: list[Token], report: Report) -> list[Token]:
    """The tokens without comments and quotes."""
    for token in tokens:
        if token.kind == "foreign_comment":
            _foreign_comment(token, report)
    if is_unclosed(last := tokens[-1]):
        hint = "Put `-}` where the comment ends. For a comment of one line, write `--` instead."
        report.add(last._replace(end=last.start + 2), "This comment is never closed.", hint)
    code = [token for token in tokens if not token.kind.endswith("comment")]
    glued = _glued(code, report.source.text)
    return _unquoted([token for token in glued if token.kind != "stray" or not _is_leftover(token, report)], report)


def _foreign_comment(token: Token, report: Report) -> None:
    mark = re.match(r'#+|//+|/\*|"""', token.text)
    assert mark, "every foreign comment starts with one of these"
    closer = {"/*": "*/", '"""': '"""'}.get(mark[0])
    hint = f"Write `{{-` here, and `-}}` for the `{closer}` at its end." if closer else write("--")
    opener = token._replace(end=token.start + mark.end())
    report.add(opener, f"{report.written(opener)} does not start a comment in Haski.", hint)


def _is_leftover(token: Token, report: Report) -> bool:
    if token.text == "-}":
        hint = f"{REMOVE} A comment ends at its first `-}}`, so one can't stand inside another."
        report.add(token, "This `-}` closes no comment.", hint)
    elif token.text.startswith("```"):
        report.add(token, "These backticks are not part of the program.", f"{REMOVE} It came along with pasted text.")
    else:
        return False
    return True


def _glued(tokens: list[Token], text: str) -> list[Token]:
    glued: list[Token] = []
    sign_end = 0
    for token in tokens:
        if token.start < sign_end:
            glued[-1] = Token("stray", glued[-1].start, token.end, "")  # its text is cut out once, below
            continue
        glued.append(token)
        if token.kind in _SIGN_KINDS and (sign := _SIGN.match(text, token.start)):
            sign_end = sign.end()
    return [token if token.text else token._replace(text=text[token.start : token.end]) for token in glued]


def _unquoted(tokens: list[Token], report: Report) -> list[Token]:
    message = "A program has no quotation marks."
    kept: list[Token] = []
    opener, inside = None, 0
    for token in tokens:
        if opener and not report.share_a_line(kept[-1] if len(kept) > inside else opener, token):
            opener = None
        if opener and (token.text in _QUOTES or token.text.endswith("'")):
            if token.text not in _QUOTES:  # an apostrophe has been read as the end of a name
                kept.append(token._replace(text=token.text[:-1], end=token.end - 1))
            unquoted = one_line(word.text for word in kept[inside:])
            report.withdraw(opener)
            report.add(opener, message, write(unquoted) if unquoted else REMOVE, token)
            opener = None
        elif token.text in _QUOTES:
            report.add(token, message, REMOVE)
            opener, inside = token, len(kept)
        else:
            kept.append(token)
    return kept
