"""The editor and the debugger on one project."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from haski.engine.run import Run
from haski.messages import Diagnostic, Fix, Source, Span, Text
from haski.tasks.differences import named_fields
from haski.tasks.goals import Goal
from haski.workspace.actions import Action, Actions
from haski.workspace.controls import EVERYTHING, Controls, controls_for
from haski.workspace.debugger.actions import next_robot_action, preview_action, stepping_actions
from haski.workspace.debugger.debugger import Debugger, Position
from haski.workspace.debugger.panels import Lamp, MemoryView, lamps, memory_view
from haski.workspace.debugger.snapshot import Answer, Snapshot
from haski.workspace.documents import Document
from haski.workspace.editing.editor import EditorView, history
from haski.workspace.editing.palette import PaletteView
from haski.workspace.model import Model
from haski.workspace.notes import INVITATION, MOST_DIFFERENCES, Note, note_actions, problem_notes, run_notes, visited_in
from haski.workspace.playback import PlaybackView
from haski.workspace.project import Project
from haski.workspace.saving import Saver
from haski.workspace.tabs import Tab, Tabs
from haski.workspace.world_editor.editor import WorldEditorView
from haski.world.model import World
from haski.world.scene import Scene

RUNNING = Text("Running (the second key works while the board is chosen)")
WRITING, THE_BOARD = Text("Writing"), Text("The board")


class Marks(NamedTuple):
    """What the run shows in the texts."""

    next: Span | None = None  # the command or the condition
    waiting: Sequence[Span] = ()  # the calls that it is inside
    answers: Sequence[Answer] = ()
    missed: Sequence[Span] = ()
    pointed: Span | None = None


class Reveal(NamedTuple):
    """What to scroll to, whenever the number has changed."""

    number: int = 0
    span: Span | None = None
    field: int | None = None


class WorkbenchView(NamedTuple):
    tabs: list[Tab]
    tools: list[Action]  # beside the tabs
    editor: EditorView
    marks: Marks
    palette: PaletteView | None
    notes: list[Note]
    playback: PlaybackView
    scene: Scene
    caption: Text | None
    board_tools: list[Action]
    memory: MemoryView | None
    lamps: list[Lamp]
    reveal: Reveal
    typing: bool
    world_editor: WorldEditorView | None = None  # while a studio draws the world


class Workbench(Model):
    def __init__(self, saver: Saver, project: Project, words: Collection[str] | None = None) -> None:
        """With `words`, those that have been taught, it is for a beginner: it keeps to them, and it begins calmly."""
        self.saver, self.project, self.taught = saver, project, EVERYTHING if words is None else words
        self.debugger, self.tabs = Debugger(), Tabs(project, self.taught)
        self.notes: list[Note] = []  # a holder's own, shown above the others
        self.marked_fields: Sequence[int] = ()  # by a holder
        self.caption: Text | None = None  # a holder's, in place of the usual one
        self.typing = True  # the keys go to the text, and not to the board
        self.shows_palette = self.debugger.stops_at_conditions = words is not None
        self._untouched = [] if words is None else [program.buffer.source for program in project.programs]
        self._controls, self._reveal = Controls(), Reveal()
        self._controlled: list[Source] = []  # the programs that the controls are for
        self._loaded: Run | None = None
        self._problems: list[Diagnostic] | None = None
        self._problem_notes: list[Note] = []
        self._pointed: Span | None = None
        self._followed: Position | None = None
        self.keep_up()
        self._show_controls()

    @property
    def title(self) -> str:
        return ", ".join(document.name + " •" * document.modified for document in self.documents()[:3])

    @property
    def document(self) -> Document:
        """The one in view."""
        return self.tabs.document

    def documents(self) -> Sequence[Document]:
        return self.project.documents

    def show(self, world: World, goal: Goal | None = None) -> None:
        """Run the programs on another world, which has no map."""
        self.project.world, self.project.goal = world, goal
        self.project.check()
        self.keep_up()

    def choose(self, document: Document) -> None:
        """A robot's tab chooses that robot."""
        self.tabs.choose(document)
        robots = [robot for robot in self.tabs.robots_of(document) if robot < len(self.project.world.robots)]
        if robots and self.project.program_of(self.debugger.robot) is not document:
            self.debugger.robot = robots[0]

    def go_to(self, span: Span) -> None:
        self.tabs.go_to(span)
        self.choose(self.document)
        self.typing = True

    def point_at(self, span: Span, tick: int, robot: int = 0, at_end: bool = False) -> None:
        """Mark a place until the text changes, put the cursor at its start or end, and take the run to a tick."""
        self.settle()
        self.debugger.robot, self._pointed, self._untouched = robot, span, []
        self.debugger.seek_when_known(tick)
        if self.tabs.show_source(span.source):
            self.document.buffer.move(span.end if at_end else span.start)

    def watch_robot_on(self, field: int) -> None:
        """Each click on a crowded field picks the next robot there."""
        debugger = self.debugger
        there = [number for number, robot in enumerate(self.scene().world.robots) if robot.field == field]
        debugger.robot = next((number for number in there if number > debugger.robot), [*there, debugger.robot][0])

    def set_typing(self, typing: bool) -> None:
        self.typing = typing

    def settle(self) -> None:
        """Check the texts now, so that Play right after a key plays what is written."""
        self.project.settle()
        self.keep_up()

    def keep_up(self) -> None:
        """Bring the debugger and the notes into line with the project."""
        project, sources = self.project, [program.buffer.source for program in self.project.programs]
        if project.problems is not self._problems:
            self._problems = project.problems
            self._problem_notes = problem_notes(project.problems, self._apply, self.taught)
        if project.run is not self._loaded:
            self._loaded, self._pointed, self._followed = project.run, None, None  # an edit must not scroll away
            self.debugger.load(project.run)
        if sources != self._untouched or self.debugger.tick or self.debugger.position.answered != 0:
            self._untouched = []
        buffers = (document.buffer for document in project.programs)
        self.debugger.set_breakpoints({b.source: frozenset(b.breakpoints) for b in buffers if b.breakpoints})

    def pass_time(self, seconds: float) -> bool:
        changed = self.project.pass_time(seconds) or (seconds > 0 and self._show_controls())  # not in a key's frame
        self.keep_up()
        changed |= self.debugger.pass_time(seconds)
        return self._follow() or changed

    def work(self) -> bool:
        return self.debugger.work()

    def inputs(self) -> dict[str, Callable[..., object]]:
        own: dict[str, Callable[..., object]] = {
            "watch": self.watch_robot_on,
            "focus": self.set_typing,
            "note": self._go_to_note,
        }
        return {**self.tabs.editor.inputs(), **self.debugger.inputs(), **own}

    def actions(self) -> Actions:
        debugger, notes, tabs = self.debugger, self.all_notes(), self.tabs
        running = debugger.actions(stepping_actions(debugger, self._controls))
        switch, turn = partial(self.set_typing, not self.typing), partial(self.choose, tabs.following())
        writing = [
            Action(Text("Choose the text or the board"), switch, ("Esc",), name="focus"),
            self.save_action(),
            *history(self.undo_target().buffer),
            *self.text_actions(),
            *note_actions(notes, self.document.buffer, self.go_to),
            Action(Text("Next tab"), turn, ("Ctrl+Tab", "Ctrl+PageDown"), name="next-tab"),
        ]
        watch = next_robot_action(debugger, len(self.project.world.robots))
        return {RUNNING: [*running, watch], WRITING: writing, THE_BOARD: [preview_action(debugger)]}

    def view(self) -> WorkbenchView:
        debugger, editor, now = self.debugger, self.tabs.editor, self.debugger.snapshot()
        scene, playback = self.scene(now), debugger.view(stepping_actions(debugger, self._controls))
        return WorkbenchView(
            self.tabs.view(self.choose),
            [*self.text_actions()[:2], *history(editor.buffer, "-text")],
            editor.view(),
            self._marks(now),
            self.tabs.palette.view(self._controls.calls) if self.shows_palette and editor.tree else None,
            self.all_notes(now),
            playback._replace(misses=(), repeats_from=None) if self._untouched else playback,
            scene,
            self.caption or _caption(scene),
            [preview_action(debugger)],
            memory_view(now, debugger.robot, self._controls.recursion) if self._controls.calls else None,
            lamps(scene.world, debugger.robot, self._controls.sensors),
            self._reveal,
            self.typing,
        )

    def all_notes(self, now: Snapshot | None = None) -> list[Note]:
        if self._untouched and self.project.run:
            return [*self.notes, Note("info", INVITATION, code="invitation")]
        answers = [Note("info", answer.sentence, code="answer") for answer in now.answers[-1:]] if now else []
        return [*self.notes, *answers, *run_notes(self.debugger, self.project.goal, self.taught), *self._problem_notes]

    def scene(self, now: Snapshot | None = None) -> Scene:
        now, goal, result = now or self.debugger.snapshot(), self.project.goal, self.debugger.result
        scene = now.scene if now else Scene(self.project.world)
        scene.marked = self.marked_fields
        if goal:
            visited = visited_in(self.debugger, goal)
            goal = goal.nearest(result.world, visited) if result else goal
            scene.goal, scene.compare, scene.looks = goal.world, goal.compare, goal.looks
            scene.to_visit = goal.left_out(visited_in(self.debugger, goal, self.debugger.tick)) or goal.visited
            is_over = self.debugger.at_end and not self._untouched
            if is_over and result and result.outcome == "finished" and not scene.marked:
                scene.marked = named_fields(goal.differences(result.world, visited)[:MOST_DIFFERENCES])
        return scene

    def undo_target(self) -> Document:
        return self.document

    def save_action(self) -> Action:
        return Action(Text("Save"), lambda: self.saver.save(self.documents()), ("Ctrl+S",), "save", name="save")

    def text_actions(self) -> list[Action]:
        """The first two have a button beside the tabs."""
        editor, on, dialogs = self.tabs.editor, self.shows_palette, self.saver.dialogs
        tidy, switch = partial(editor.tidy_up, dialogs), partial(setattr, self, "shows_palette", not on)
        neat, words, program = Text("Lay the program out neatly"), Text("Show the words to click on"), editor.is_program
        own = [
            Action(Text("Tidy up"), tidy, ("Ctrl+Shift+F",), "tidy", neat, program, name="tidy-up"),
            Action(Text("Words"), switch, ("Ctrl+Shift+Space",), "words", words, program, on, "palette"),
        ]
        return [action.after(partial(self.set_typing, True)) for action in (*own, *editor.actions())]

    def _show_controls(self) -> bool:
        before, sources = self._controls, [program.buffer.source for program in self.project.programs]
        if sources != self._controlled and self.project.is_checked:
            self._controlled, self._controls = sources, controls_for(self.taught, sources, before)
        return self._controls != before

    def _marks(self, now: Snapshot | None) -> Marks:
        if not now:
            return Marks(pointed=self._pointed)
        return Marks(now.next, [call.at for call in now.calls[1:]], now.answers, now.missed, self._pointed)

    def _follow(self) -> bool:
        """Keep the watched robot and what it does next in view."""
        debugger, before = self.debugger, self._followed
        self._followed = debugger.position
        if before in (None, self._followed) or not (now := debugger.snapshot()):
            return False
        if (before and debugger.robot != before.robot) or debugger.stopped_by:
            self.tabs.choose(self.project.program_of(debugger.robot))
        field = now.scene.world.robots[debugger.robot].field
        self._reveal = Reveal(self._reveal.number + 1, now.next, field)
        return True

    def _apply(self, fix: Fix) -> None:
        if self.tabs.show_source(fix.edits[0].span.source):  # or else the text has changed meanwhile
            self.tabs.editor.apply(fix)
            self.typing = True
            self.settle()

    def _go_to_note(self, number: int) -> None:
        notes = self.all_notes(self.debugger.snapshot())
        if 0 <= number < len(notes) and (span := notes[number].span):
            self.go_to(span)


def _caption(scene: Scene) -> Text | None:
    if any(scene.to_visit):
        return Text("Dots mark the fields that are still to be visited.")
    if scene.goal and (
        "field" in scene.compare or ("items" in scene.compare and scene.goal.items != scene.world.items)
    ):
        return Text("The violet outlines show the goal.")
    return None if scene.selected is None else Text("Click a robot to watch it.")
