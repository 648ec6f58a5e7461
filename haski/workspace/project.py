"""Programs and a world, checked again whenever their text has changed."""

from dataclasses import dataclass, field

from haski.engine.run import DEFAULT_MAX_TICKS, Run
from haski.files import MAP
from haski.language.loading import load_program
from haski.language.program import Program
from haski.messages import Diagnostic, HaskiError, Source
from haski.tasks.goals import Goal
from haski.workspace.documents import Document, Pause
from haski.workspace.editing.tokens import tree_of
from haski.world.chance import Chance
from haski.world.model import World
from haski.world.plan import Plan
from haski.world.reading import read_plan

LONG_TEXT, PAUSE = 30_000, 0.4  # a text of more characters is checked only once the typing pauses for these seconds


@dataclass
class Project:
    programs: list[Document]  # one for all robots, or one each
    map: Document | None = None
    world: World = field(default_factory=World)  # with a map: as it last was without errors
    goal: Goal | None = None
    strict: bool = False
    max_ticks: int = DEFAULT_MAX_TICKS
    seed: int | None = 0  # picks one of a map's worlds; None picks the fullest

    def __post_init__(self) -> None:
        self.run: Run | None = None  # not yet begun, and a new one after each change; None while there are errors
        self.problems: list[Diagnostic] = []  # errors first
        self.plan: Plan | None = None  # of the map, while that has no errors
        self._read: dict[Source, Program | Plan | HaskiError] = {}
        self._pause = Pause()
        self.check()

    @property
    def documents(self) -> list[Document]:
        return list(dict.fromkeys([*self.programs, *([self.map] if self.map else [])]))

    @property
    def is_checked(self) -> bool:
        return all(document.buffer.source in self._read for document in self.documents)

    def pass_time(self, seconds: float) -> bool:
        """Check what has changed, and say whether anything has. A very long definition waits for a pause, too."""
        self._pause.pass_time(seconds, self.documents)
        changed = [document for document in self.documents if document.buffer.source not in self._read]
        long = sum(len(document.buffer.text) for document in changed) > LONG_TEXT or any(
            document.kind is not MAP and not tree_of(document.buffer.source, document.kind) for document in changed
        )
        return (not long or self._pause.seconds >= PAUSE) and self.settle()

    def settle(self) -> bool:
        """The same, without waiting for a pause."""
        changed = not self.is_checked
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
