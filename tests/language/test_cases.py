"""Runs the tiny programs in `cases/`. Each is followed by all that Haski says of it:

    ! LINE code «marked text» an error          ? the same for a warning
      its advice
      [the title of a sure fix]                 [the title of another fix]?

Then comes `=> the text` that the sure fixes lead to, if there are any. `⏎` is a line break, and `----` ends a case.
Run this file with Python to write today's results into the cases, and then read the difference.
"""

from pathlib import Path

import pytest

from haski.language.fixing import fixed
from haski.language.loading import diagnostics_of
from haski.messages import Source

FILES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


def cases_in(path):
    return path.read_text(encoding="utf-8").split("----\n")


def program_of(case):
    return case.removesuffix("\n").split("\n! ")[0].split("\n? ")[0]


def transcript(text):
    source, lines = Source("a.rob", text), [text]
    for note in diagnostics_of(source):
        place = f"{note.line} {note.code} «{note.span.text}»".replace("\n", "⏎") if note.span else note.code
        lines.append(f"{'!' if note.severity == 'error' else '?'} {place} {note.message}")
        lines += [f"  {line}" for line in note.hint.split("\n")]
        lines += [
            f"  [{fix.title}]{'' if fix.sure else '?'}"
            for fix in note.fixes
            if str(fix.title) not in note.hint.split("\n")
        ]
    if (mended := fixed(source)).applied:
        lines.append("=> " + mended.source.text.replace("\n", "⏎"))
    return "\n".join(lines) + "\n"


CASES = [pytest.param(case, id=f"{path.stem}-{n}") for path in FILES for n, case in enumerate(cases_in(path), 1)]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    assert transcript(program_of(case)) == case


if __name__ == "__main__":
    for path in FILES:
        path.write_text("----\n".join(transcript(program_of(case)) for case in cases_in(path)), encoding="utf-8")
