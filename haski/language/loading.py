"""The way in: from a source to a checked program."""

from haski.diagnostics import HaskiError, Source, error
from haski.files import PROGRAM
from haski.language.checking import NotAProgramError, check
from haski.language.program import Program
from haski.language.tokens import tokenize


def load_program(source: Source) -> Program:
    """The checked program with its warnings. Raises a `HaskiError` that explains its mistakes, if it has any."""
    PROGRAM.check_size(source.name, len(source.text))
    tokens = tokenize(source.text)
    try:
        return check(source, tokens)
    except NotAProgramError:
        raise HaskiError(error(source.line_span(1), "This is not a valid program.")) from None
