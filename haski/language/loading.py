"""The way in: from a source to a checked program."""

from haski.diagnostics import HaskiError, Source
from haski.files import PROGRAM, UNDECODED
from haski.language.checking import check
from haski.language.program import Program
from haski.language.tokens import tokenize


def load_program(source: Source) -> Program:
    """The checked program with its warnings. Raises a `HaskiError` that explains its mistakes, if it has any."""
    # In UTF-8, but what could not be decoded was a single byte in its file.
    PROGRAM.check_size(source.name, len(source.text.replace(UNDECODED, "?").encode(errors="replace")))
    tokens = tokenize(source.text)
    if program := check(source, tokens):
        return program
    from haski.language.mistakes.explaining import explain  # most runs never need it, and start sooner without

    raise HaskiError(*explain(source, tokens))
