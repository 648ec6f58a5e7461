"""Programs and a world, checked again whenever their text has changed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from haski.diagnostics import Diagnostic, HaskiError, Source
from haski.engine.run import DEFAULT_MAX_TICKS, Run
from haski.files import MAP
from haski.language.loading import load_program
from haski.language.program import Program
from haski.workspace.documents import Document
from haski.world.chance import Chance
from haski.world.model import World
from haski.world.plan import Plan
from haski.world.reading import read_plan

LONG_TEXT, PAUSE = 30_000, 0.4  # a text of more characters is checked only once the typing pauses for these seconds

Shortfall = Callable[[World], Iterable[str]]  # how the world that a run left differs from the goal, in sentences


@dataclass
class Project:
    programs: list[Document]  # one for all robots, or one each
    map: Document | None = None
    world: World = field(default_factory=World)  # with a map: as it last was without errors
    goal: World | None = None
    shortfall: Shortfall | None = None  # counts only while there is a goal
    items_count: bool = True  # or else the goal says nothing about them
    strict: bool = False
    max_ticks: int = DEFAULT_MAX_TICKS
    seed: int | None = 0  # picks one of a map's worlds; None picks the fullest

    def __post_init__(self) -> None:
        self.run: Run | None = None  # not yet begun, and a new one after each change; None while there are errors
        self.problems: list[Diagnostic] = []  # errors first
        self.plan: Plan | None = None  # of the map, while that has no errors
        self._read: dict[Source, Program | Plan | HaskiError] = {}
        self._seen: list[Source] = []
        self._quiet = 0.0
        self.check()

    @property
    def documents(self) -> list[Document]:
        return list(dict.fromkeys([*self.programs, *([self.map] if self.map else [])]))

    def update(self, seconds: float) -> bool:
        """Check what has changed, and say whether anything has."""
        sources = [document.buffer.source for document in self.documents]
        self._quiet, self._seen = self._quiet + seconds if sources == self._seen else 0, sources
        long = sum(len(source.text) for source in sources if source not in self._read) > LONG_TEXT
        return (not long or self._quiet >= PAUSE) and self.settle()

    def settle(self) -> bool:
        """The same, without waiting for a pause."""
        changed = any(document.buffer.source not in self._read for document in self.documents)
        if changed:
            self.check()
        return changed

    def check(self, world: World | None = None) -> None:
        """Call it after changing any field. A world given here stands in for the map's, until the next check."""
        self._read = {
            document.buffer.source: self._read.get(document.buffer.source) or _read(document)
            for document in self.documents
        }
        errors = [note for found in self._read.values() if isinstance(found, HaskiError) for note in found.diagnostics]
        self.plan = plan = next((found for found in self._read.values() if isinstance(found, Plan)), None)
        if world:
            self.world = world
        elif plan:
            self.world = plan.world(plan.largest() if self.seed is None else plan.draw(Chance(self.seed)))
        found = [self._read[document.buffer.source] for document in self.programs]
        programs = [program for program in found if isinstance(program, Program)]
        self.run = None
        if not errors:
            try:
                self.run = Run(self.world, programs, strict=self.strict, max_ticks=self.max_ticks)
            except HaskiError as problem:
                errors += problem.diagnostics
        warnings = [note for program in dict.fromkeys(programs) for note in program.warnings]
        self.problems = [*errors, *warnings, *(self.world.warnings if plan else ())]

    def program_of(self, robot: int) -> Document:
        return self.programs[robot % len(self.programs)]


def _read(document: Document) -> Program | Plan | HaskiError:
    source = document.buffer.source
    try:
        return read_plan(source) if document.kind is MAP else load_program(source)
    except HaskiError as problem:
        return problem
