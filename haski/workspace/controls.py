"""Which of the workbench's controls show. One does when the course has come to it, or a program uses it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from haski.language.graphs import walk
from haski.language.tree import read
from haski.language.vocabulary import FORMS, SENSORS, WORDS
from haski.messages import Source
from haski.tasks.course import DEFINITIONS
from haski.tasks.rules import RECURSION

EVERYTHING = frozenset({*WORDS, DEFINITIONS, RECURSION})  # that can be taught


class Controls(NamedTuple):
    sensors: frozenset[str] = frozenset()  # with a lamp
    conditions: bool = False  # the switch for stopping at them
    calls: bool = False  # the memory, Over and Out, and new words in the palette
    recursion: bool = False  # more room for the memory


def controls_for(taught: Collection[str], programs: Sequence[Source], earlier: Controls) -> Controls:
    """None of the earlier ones goes again, so that the screen keeps still while someone types."""
    uses = [{name: section.words for name, section in read(source).definitions.items()} for source in programs]
    known = set(taught).union(*(words for program in uses for words in program.values()))
    recursion = earlier.recursion or any("main" in program and walk(["main"], program).circles for program in uses)
    return Controls(
        earlier.sensors | known.intersection(SENSORS),
        earlier.conditions or any("condition" in form.takes for word, form in FORMS.items() if word in known),
        earlier.calls or recursion or bool(known & {DEFINITIONS, *FORMS}) or any(len(program) > 1 for program in uses),
        recursion,
    )
