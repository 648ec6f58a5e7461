"""Runs the tiny programs in `cases/`. Each is followed by all that Haski says of it:

    ! LINE «marked text» an error          ? the same for a warning
      its hint

Then comes `=> the program` that following the hints leads to, unless a hint only explains. `⏎` is a line break, and
`----` ends a case.
"""

from pathlib import Path

import pytest

from haski.diagnostics import Source
from haski.language.loading import load_program
from tests.language.hints import errors_of, mend

CASES = [
    pytest.param(case, id=f"{path.stem}-{number}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for number, case in enumerate(path.read_text(encoding="utf-8").split("----\n"), 1)
]


def transcript(text):
    errors = errors_of(text)
    lines = [text]
    for note in errors or load_program(Source("a.rob", text)).warnings:
        place = f"{note.line} «{note.span.text}» ".replace("\n", "⏎") if note.span else ""
        lines.append(f"{'!' if note.severity == 'error' else '?'} {place}{note.message}")
        lines += [f"  {line}" for line in note.hint.split("\n")]
    if errors and (mended := mend(text)):
        lines.append("=> " + " ".join(mended.strip().replace("\n", "⏎").split()))
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    text = case.removesuffix("\n").split("\n! ")[0].split("\n? ")[0]
    assert transcript(text) == case
