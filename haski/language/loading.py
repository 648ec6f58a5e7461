"""The way in: from a source to a checked program."""

from haski.files import PROGRAM, UNDECODED
from haski.language.checking import check
from haski.language.program import Program
from haski.language.tree import read
from haski.messages import Diagnostic, HaskiError, Source


def load_program(source: Source) -> Program:
    """The checked program with its warnings. Raises a `HaskiError` that explains its mistakes, if it has any."""
    # In UTF-8, but what could not be decoded was a single byte in its file.
    PROGRAM.check_size(source.name, len(source.text.replace(UNDECODED, "?").encode(errors="replace")))
    if program := check(read(source)):
        return program
    from haski.language.repair.explaining import explain  # most runs never need it, and start sooner without

    raise HaskiError(*explain(read(source)))


def diagnostics_of(source: Source) -> tuple[Diagnostic, ...]:
    """The errors of any text, or its warnings if it is a program."""
    try:
        return load_program(source).warnings
    except HaskiError as problem:
        return problem.diagnostics
