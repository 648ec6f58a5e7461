"""Notes and titles that lack their `--`."""

import re

from haski.language.quoting import shortened
from haski.language.repair.mistakes import Mistake, mended_by, write
from haski.language.repair.names import Names
from haski.language.repair.words import NAMES, Word
from haski.language.vocabulary import COMMENT
from haski.messages import Text

OUTSIDE = Text("This is not part of any definition.")
_MARKS = "-%*/\\;"
_CODE = ("then", "or", "and", "for", "empty", "end")  # kinds of words that no note has


def note_in(line: list[Word], text: str, names: Names, may_be_title: bool, has_main: bool) -> Mistake | None:
    """The note that a line ends with, if it has one. The mistake starts where the note does."""
    code = (*_CODE, *("open", "close") * (not may_be_title))
    ends = (n + 1 for n, word in enumerate(line) if word.text in names.kinds or "_" in word.text or word.kind in code)
    note = line[max(ends, default=0) :]
    marks = [word for word in note if word.text in _MARKS and (word.leads or text[word.start - 1] == " ")]
    note = note[note.index(marks[0]) :] if marks else note
    if not note:
        return None
    start, end, commented = note[0].start, note[-1].end, [(note[0].start, note[0].start, f"{COMMENT} ")]
    prose, words = sum(map(names.is_prose, note)), sum(word.kind in NAMES for word in note)
    if note[0].text in _MARKS and (prose or (words > 2 and len(marks) == 1)):
        end = start + (2 if text.startswith(2 * note[0].text, start) else 1)
        problem = Text("`{sign}` does not start a comment in Haski.", sign=text[start:end])
        return mended_by([(start, end, COMMENT)], "comment", start, end, problem, write(COMMENT), bool(prose))
    stands_apart = has_main and words > 1 and text.endswith("\n\n", 0, start) and re.match(r"\s*\w+ *=", text[end:])
    is_prose = 2 * prose >= words and (words > 1 or has_main) and (words or note[0].kind not in ("open", "close"))
    if may_be_title and note[0].leads and (stands_apart or is_prose):
        advice, sure = Text("If it is a title or a note, put `--` before it."), words != 1 or not note[0].line
        return mended_by(commented, "comment", start, end, OUTSIDE, advice, sure)
    if prose > 1 and words > 2 and note[0].kind in NAMES:
        problem = Text("I don't know `{name}`.", name=shortened(text[start:end]))
        advice = Text("If it is a note, put `--` before it. If it is a name, join its words with `_` and define it.")
        return mended_by(commented, "unknown-name", start, end, problem, advice, sure=False)
    return None
