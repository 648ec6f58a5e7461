"""The tokens of a broken text with their layout, cleaned of what came along with pasting; and edits in their terms."""

import html
import re
import unicodedata
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from haski.language.quoting import spaced
from haski.language.repair.mistakes import REMOVE, Mistake, Patch, Patches, write
from haski.language.repair.phrasebook import PHRASES
from haski.language.tokens import COMMENTS, Token, is_unclosed, tokenize
from haski.language.vocabulary import COMMANDS, COMMENT, FORMS, LONG_COMMENT
from haski.messages import Text

NAMES = ("name", "capitalised")
_STUCK = re.compile(rf"((?i:{'|'.join(sorted(FORMS, reverse=True))}|if)|(?:{'|'.join(COMMANDS)})(?!_))(_?)(.+)")
_ANGLED = re.compile(r"< ?[\w<](?:[^<>\n]|&>|<)*(?<!&)>")  # as Scratch shows a condition
_BRACKETS = dict.fromkeys("[{", "open") | dict.fromkeys("]}", "close")


class Word(NamedTuple):
    kind: str  # a token's, or that of one of the phrasebook's `PHRASES`
    start: int
    end: int
    text: str
    line: int  # where its line starts
    column: int
    margin: int  # the column of the first word in its line

    @property
    def leads(self) -> bool:
        return self.column == self.margin


class _Pasted(NamedTuple):
    pattern: str
    problem: Text
    meant: Callable[[str], str] = lambda _: ""  # no longer than what it stands for
    code: str = "pasted-text"


def _digits(written: str) -> str:
    return "".join(str(unicodedata.digit(char)) for char in written if char.isdigit())


_NUMBERED = Text("The lines of a program are not numbered.")
_PASTED = [
    _Pasted(r"```\w*", Text("These backticks are not part of the program.")),
    _Pasted(
        r"[:&]?(?:&(?:amp;)*(?:amp|gt|lt|nbsp|quot|#x?\w+);)+>?",
        Text("This is how a web page writes a sign."),
        lambda written: html.unescape(html.unescape(written)).replace("\xa0", " "),
    ),
    _Pasted(r"</?(?:br|p|b|i|pre|code|div|span)\b ?/?>|\*\*", Text("This came along with pasted text.")),
    _Pasted(
        r"\b(?:robot|karel|karol|self|this)\.(?=\w)", Text("A command needs nothing before it."), code="stray-text"
    ),
    _Pasted(
        r"(?<= )(?:8[^\W\dx][^()\n]*[a-z]9|9[^\W\dx][^()\n]*[a-z]0)\b",
        Text("These digits are on the keys of the brackets. Hold Shift to type those."),
        lambda written: f"({written[1:-1]})",
        "brackets",
    ),
    _Pasted(r"\b\w++(?:\\_\w++)+", Text("This came along with pasted text."), lambda name: name.replace("\\", "")),
    _Pasted(r"^ *+(?:Line )?\d++(?:[.):](?!\d)| *+\|) ?", _NUMBERED),
    _Pasted(r"^ *+(?:>+|[-•·*$]) (?=\w+ *=)", Text("This came along with pasted text.")),
    _Pasted(r"""["`´“”„‘‚«»]|(?<!\w)['’]""", Text("A program has no quotation marks.")),
    _Pasted(r"[！-～]", Text("This is the wide form of a sign."), lambda sign: unicodedata.normalize("NFKC", sign)),
    _Pasted(r"(?<!\w)[0-9]*+[\d¹²³⁴-⁹]++", Text("Numbers are written with the digits 0 to 9."), _digits, "number"),
    _Pasted(r"\b[0-9]{1,3}(?:[.,'][0-9]{3})+\b", Text("A number is written in digits only."), _digits, "number"),
    _Pasted(
        r"^ *+(?:(?:module|import|from \S++ import) [^=\n&]*+$|\w++ *+::.*|if __name__.*(?:\n +main\(\))?)",
        Text("A Haski program needs no modules, imports or types."),
    ),
    _Pasted(r"-\}", Text("This `-}}` closes no comment, since a comment ends at its first `-}}`."), code="comment"),
]
_PASTED_WITH_LINE_NUMBERS = [_Pasted(r"^ *+\d++[.):]?(?: *+\|)?[ \t]?", _NUMBERED), *_PASTED]
_HAS_LINE_NUMBERS = re.compile(r"^ *+(?:\d++[ \t]++[^\W\d]\w*+ *+=|1main|10? .*\n *20? )", re.M)


def words_of(text: str, start: int, end: int, known: Container[str], mistakes: list[Mistake]) -> list[Word]:
    """Those of some whole lines."""
    clean, widths = _cleaned(text, start, end, known, mistakes)
    words: list[Word] = []
    line = margin = shift = read_up_to = angles = 0
    waiting = tokenize(clean)[::-1]
    while waiting:
        kind, first, last, said = token = waiting.pop()
        if first < read_up_to:
            continue
        if not words or "\n" in clean[read_up_to:first]:
            line = clean.rfind("\n", 0, first) + 1
            margin = len(clean[line:first].expandtabs(4))
            shift = first - margin
        if said not in known and (phrase := PHRASES.match(clean, first)):
            kind, last, said = phrase.lastgroup or kind, phrase.end(), phrase[0]
        elif said not in known and (stuck := _STUCK.fullmatch(said)) and _are_two(stuck[1], stuck[3], known):
            last, said, problem = (
                first + stuck.end(2),
                stuck[1],
                Text("A space is missing after `{word}`.", word=stuck[1]),
            )
            changes = ((start + first + len(said), start + last, " "),)
            advice = write(f"{said} {stuck[3]}")
            mistakes.append(
                Mistake("unknown-name", start + first, start + token.end, problem, advice, (changes,), True, "word")
            )
        elif (said == "<" and _ANGLED.match(clean, first)) or (said == ">" and angles):
            kind, angles = ("open", angles + 1) if said == "<" else ("close", angles - 1)
        if last < token.end:  # the `if` of `elif`, or the `3` of `Repeat3`
            waiting.append(tokenize(clean[last : token.end])[0]._replace(start=last, end=token.end))
        read_up_to, last = last, max(last, widths.get(last - 1, 0))
        words.append(
            Word(_BRACKETS.get(said, kind), start + first, start + last, said, start + line, first - shift, margin)
        )
    return words


def _are_two(first: str, second: str, known: Container[str]) -> bool:
    return second in known or (second.isdigit() and first.lower() == "repeat")


def _cleaned(
    text: str, start: int, end: int, known: Container[str], mistakes: list[Mistake]
) -> tuple[str, dict[int, int]]:
    """The stretch as it was meant, without comments and with all else in its place; and where shrunken signs end."""
    # A dash within a name starts no comment.
    stretch = re.sub(
        r"\b(\w++)[–—](?=\w)", lambda found: found[0] if found[1] in known else f"{found[1]}-", text[start:end]
    )
    chars, widths = list(stretch), {}
    for token in tokenize(stretch.replace("&#", "&&")) if re.search(r'[-–—#/"]', stretch) else ():
        if token.kind in COMMENTS:
            chars[token.start : token.end] = re.sub(".", " ", stretch[token.start : token.end])
            if token.kind == "foreign_comment" or is_unclosed(token):
                mistakes.append(_comment(token._replace(start=start + token.start, end=start + token.end)))
    table = _PASTED_WITH_LINE_NUMBERS if _HAS_LINE_NUMBERS.search(stretch) else _PASTED
    for found in re.finditer("|".join(f"({row.pattern})" for row in table), "".join(chars), re.M):
        row, (first, last) = table[(found.lastindex or 1) - 1], found.span()
        if (meant := row.meant(found[0])) == found[0] or chars[first] == " " != found[0][0]:
            continue
        is_line = not meant and stretch[first - 1 : first] in "\n" and stretch[last : last + 1] == "\n"
        changes = [(start + first, start + last + is_line, meant)]
        if found[0] in "'‘’‚" and (closer := re.compile(r"[^'’\n]*\w(['’])").match(stretch, last)):
            chars[closer.start(1)] = " "  # it would pass for the end of a name
            changes.append((start + closer.start(1), start + closer.end(1), ""))
        chars[first:last] = meant.ljust(last - first)
        widths[first + len(meant) - 1] = last if meant.strip() else 0
        advice = write(meant) if meant.strip() else REMOVE
        mistakes.append(
            Mistake(row.code, start + first, start + last, row.problem, advice, (tuple(changes),), True, "habit")
        )
    return "".join(chars), widths


def _comment(token: Token) -> Mistake:
    _, start, end, text = token
    if token.kind == "comment":
        advice = Text("Put `-}}` where the comment ends. For a comment of one line, write `--` instead.")
        line = text.partition("\n")[0].rstrip()
        closed = (start + len(line.rstrip("-} ")), start + len(line), f" {LONG_COMMENT[1]}")
        sure = line.endswith(("}", "-")) or line == text.rstrip() or bool(re.match(r".*\w.*\s*\n\w+ *=", text))
        problem = Text("This comment is never closed.")
        return Mistake("comment", start, start + 2, problem, advice, ((closed,),) * (len(line) > 2), sure, "word")
    mark = re.split(r'(?<=[#/*"])(?![#/*"])', text, maxsplit=1)[0]
    changes, advice = [(start, start + len(mark), COMMENT)], write(COMMENT)
    if closer := re.search(r'(?<=..)(\*+/|""")$', text) if mark[:2] in ("/*", '""') else None:
        mark = text[: min(len(mark), closer.start())]
        changes = [(start, start + len(mark), LONG_COMMENT[0]), (start + closer.start(), end, LONG_COMMENT[1])]
        advice = Text("Write `{{-` here, and `-}}` for the `{closer}` at its end.", closer=closer[0])
    problem = Text("`{sign}` does not start a comment in Haski.", sign=mark[:3])
    return Mistake("comment", start, start + len(mark), problem, advice, (tuple(changes),), True, "habit")


def rewritten(text: str, words: Sequence[Word], first: int, last: int, parts: Sequence[str | range]) -> Patches:
    """Turn the words from `first` up to `last` into these parts: new words, and ranges of words that stay untouched."""
    changes: list[Patch] = []
    new: list[str] = []
    for part in [*parts, range(last, last)]:
        if isinstance(part, str):
            new.append(part)
            continue
        while new and new[0] == ")":
            changes.append((words[first - 1].end, words[first - 1].end, new.pop(0)))
        opens = new.pop() if new and new[-1] == "(" else ""
        changes += replaced(text, words, first, part.start, spaced(new))
        changes += [(words[part.start].start, words[part.start].start, opens)] if opens else []
        first, new = part.stop, []
    return tuple(changes)


def replaced(text: str, words: Sequence[Word], first: int, last: int, new: str = "") -> Patches:
    """Put new text in the place of these words, or between two words. Comments stay, and so does the spacing."""
    if first == last:
        if first < len(words) and (not first or (not new.startswith(("&", ":")) and words[first].kind != "close")):
            return ((words[first].start, words[first].start, f"{new} "),) if new else ()
        end = words[first - 1].end
        return ((end, end, f" {new}" + " " * text[end : end + 1].isalpha()),) if new else ()
    for place in range(first + 1, last):
        if text[words[place - 1].end : words[place].start].strip():
            return replaced(text, words, first, place, new) + replaced(text, words, place, last)
    start, end = words[first].start, words[last - 1].end
    before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
    before = "" if text[start - 1 : start + 1].isalpha() else before  # the `el` of `elif` goes too
    if new:
        return ((start, end, " " * (before not in "(") + new + " " * (after not in ")")),)
    if before not in "(" and after not in ");,":
        return ((start, end, " "),)
    is_followed = last < len(words) and words[last].line == words[last - 1].line and words[last].kind != "close"
    if is_followed and (words[first].leads or before == "(" or not first):
        end += len(text[end : words[last].start]) - len(text[end : words[last].start].lstrip())
    elif first and after in ")" and not text[words[first - 1].end : start].strip():
        start = words[first - 1].end
    return ((start, end, ""),)
