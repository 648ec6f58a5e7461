"""The editor and the debugger, side by side, on one project."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame
from pygame import Rect

from haski.diagnostics import Span
from haski.drawing.scene import Scene
from haski.engine.memory import WaitingCall
from haski.engine.run import Run
from haski.window.debugger import sensors_panel
from haski.window.debugger.memory_panel import MemoryPanel, waiting_calls
from haski.window.debugger.state import Debugger
from haski.window.editor.painting import Marks
from haski.window.editor.tabs import Tabs
from haski.window.kit import transport
from haski.window.kit.board_panel import BoardPanel
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Drag, Pointer, Spot, Ui
from haski.window.message_panel import MessagePanel
from haski.window.notes import Note, notes_on
from haski.window.project import Project
from haski.workspace.actions import Action
from haski.workspace.documents import Document
from haski.world.model import World

GAP = 8
NARROWEST_TEXT, COMFORTABLE_TEXT, NARROWEST_BOARD = 280, 394, 340  # a comfortable text has 35 columns


class Workbench(Screen):
    def __init__(self, shell: Shell, project: Project) -> None:
        self.shell, self.project = shell, project
        self.debugger, self.tabs, self.board = Debugger(), Tabs(shell, project), BoardPanel()
        self.notes: list[Note] = []  # a holder's own, shown above the others
        self.typing = True  # the keys go to the text, and not to the board
        self.preview = True
        self._memory = MemoryPanel()
        self._messages = MessagePanel(self.go_to)
        self._split: float | None = None  # the editor's share of the width, once the user has chosen one
        self._loaded: Run | None = None
        self._followed = self._position
        self.keep_up()

    @property
    def title(self) -> str:
        return ", ".join(document.name + " •" * document.modified for document in self.documents()[:3])

    def show(self, world: World, goal: World | None = None) -> None:
        """Run the programs on another world, which has no map."""
        self.project.world, self.project.goal = world, goal
        self.project.check()
        self.keep_up()

    def documents(self) -> Sequence[Document]:
        return self.project.documents

    def keep_up(self) -> None:
        """Bring the debugger into line with the project."""
        if self.project.run is not self._loaded:
            self._loaded = self.project.run
            self.debugger.load(self._loaded)
            self._followed = self._position  # an edit must not scroll away from itself
        buffers = (document.buffer for document in self.project.programs)
        self.debugger.set_breakpoints({b.source: frozenset(b.breakpoints) for b in buffers if b.breakpoints})

    def update(self, seconds: float) -> bool:
        changed = self.project.update(seconds)
        self.keep_up()
        changed |= self.debugger.update(seconds)
        if self._position != self._followed:
            self._follow()
        return changed

    def key(self, name: str) -> bool:
        if self.typing and self.tabs.panel.editor.key(name):
            return True
        self.project.settle()  # so that Play, right after a key, plays what is written
        self.keep_up()
        return False

    def type(self, text: str) -> None:
        if self.typing:
            self.tabs.panel.editor.type(text)

    def actions(self) -> dict[str, list[Action]]:
        marked = [note.span for note in self.all_notes() if note.span]
        several = len(self.project.world.robots) > 1
        return {
            "Running (the second key works while the board is chosen)": [
                *self.debugger.actions(self._stepping()),
                Action("Watch the next robot", self._next_robot, ("Ctrl+R", "Tab"), enabled=several),
            ],
            "Writing": [
                Action("Choose the text or the board", self._switch_focus, ("Esc",)),
                Action("Save", self.save, ("Ctrl+S",), "save"),
                *self.history(self.undo_target()),
                *self._typing_actions(),
                Action("Go to the next mistake", lambda: self._go_to_next(marked), ("F2",), enabled=bool(marked)),
                Action("Next tab", lambda: self.tabs.turn(1), ("Ctrl+Tab", "Ctrl+PageDown")),
            ],
            "The board": [self.preview_action(), *self.board.actions()],
        }

    def undo_target(self) -> Document:
        return self.tabs.document

    def gives_board_the_keys(self, spot: Spot) -> bool:
        """Its buttons do not: after a look at another world, one goes on typing."""
        return not spot.click

    def history(self, document: Document) -> list[Action]:
        buffer = document.buffer
        return [
            Action("Undo", buffer.undo, ("Ctrl+Z",), "undo", enabled=buffer.can_undo),
            Action("Redo", buffer.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), "redo", enabled=buffer.can_redo),
        ]

    def save(self) -> None:
        self.shell.saver.save(self.documents())

    def go_to(self, span: Span) -> None:
        self.tabs.go_to(span)
        self.typing = True

    def all_notes(self) -> list[Note]:
        shortfall = self.project.shortfall if self.project.goal else None
        return [*self.notes, *notes_on(self.debugger, self.project.problems, shortfall)]

    def scene(self) -> Scene:
        scene = self.debugger.scene(self.preview) or Scene(self.project.world)
        goal = self.project.goal
        scene.goal = replace(goal, items=scene.world.items) if goal and not self.project.items_count else goal
        return scene

    def draw(self, ui: Ui, box: Rect) -> None:
        box, timeline = box.copy(), self.debugger.timeline
        marks, loop = (timeline.misses, timeline.front.repeating) if timeline else ((), None)
        view = self.debugger.view(self._stepping())._replace(misses=marks, repeats_from=loop.start if loop else None)
        transport.draw_transport(ui, ui.cut(box, "bottom", transport.HEIGHT, GAP), view, self.debugger)
        left = self._split_off(ui, box)
        calls = waiting_calls(self.debugger)
        self._messages.draw(ui, left, self.all_notes(), self.tabs.document.buffer.source, GAP)
        self._focusing(ui, True, lambda: self.tabs.draw(ui, left, self._marks(calls), self.typing, self._tab_actions()))
        self._focusing(ui, False, lambda: self.draw_world(ui, box, calls))

    def _tab_actions(self) -> list[Action]:
        """Those with a button beside the tabs."""
        return [*self._typing_actions()[:1], *self.history(self.tabs.document)]

    def draw_world(self, ui: Ui, box: Rect, calls: list[WaitingCall]) -> None:
        """The board, and the panels below it."""
        lower, scene = ui.cut(box, "bottom", max(140, min(box.height / ui.scale / 4, 190)), GAP), self.scene()
        caption, extra = self.caption(scene), [self.preview_action()]
        self.board.draw(
            ui, box, scene, click=self._watch_robot_on, extra=extra, caption=caption, focused=not self.typing
        )
        self.draw_robot(ui, lower, scene.world, calls)

    def caption(self, scene: Scene) -> str:
        if scene.goal and (scene.goal.robots or scene.goal.items != scene.world.items):
            return "The violet outlines show the goal."
        return "Click a robot to watch it." * (scene.selected is not None)

    def draw_robot(self, ui: Ui, lower: Rect, world: World, calls: list[WaitingCall]) -> None:
        """Its memory and its sensors."""
        if lower.width > ui.px(sensors_panel.width(ui) + 120):
            sensors = ui.cut(lower, "right", sensors_panel.width(ui), GAP)
            sensors_panel.draw_sensors(ui, sensors, world, self.debugger.robot)
        self._memory.draw(ui, lower, self.debugger, calls)

    @property
    def _position(self) -> tuple[int, int, bool]:
        return self.debugger.robot, int(self.debugger.moment), bool(self.debugger.stopped_by)

    def _follow(self) -> None:
        """Keep the watched robot and its next command in view."""
        debugger, robot = self.debugger, self.debugger.robot
        if robot != self._followed[0] or debugger.stopped_by:
            self.tabs.choose(self.project.program_of(robot))
        if debugger.look:
            self.board.follow(debugger.look.world.robots[robot].field)
        self.tabs.panel.wanted = debugger.next_step.command.span if debugger.next_step else None
        self._followed = self._position

    def _marks(self, calls: list[WaitingCall]) -> Marks:
        at = [call.at.span for call in calls]
        return Marks(self.all_notes(), at[0] if at else None, at[1:])

    def _split_off(self, ui: Ui, box: Rect) -> Rect:
        """Cut the editor's side off the box, with a handle between them."""
        whole = box.copy()
        wanted = max(whole.width * 0.46, ui.px(COMFORTABLE_TEXT)) if self._split is None else whole.width * self._split
        width = max(ui.px(NARROWEST_TEXT), min(wanted, whole.width - ui.px(NARROWEST_BOARD + GAP)))
        left = ui.cut(box, "left", width / ui.scale, GAP)

        def drag(pointer: Pointer) -> Drag:
            self._split = (pointer.at[0] - whole.x) / whole.width
            return drag

        handle = Rect(left.topright, (ui.px(GAP), left.height))
        ui.add(Spot(handle, "Divider", "Drag to share the room", press=drag, cursor=pygame.SYSTEM_CURSOR_SIZEWE))
        return left

    def _focusing(self, ui: Ui, typing: bool, draw: Callable[[], object]) -> None:
        """Draw one side, so that a press on it also gives it the keys."""

        def focusing(spot: Spot) -> Spot:
            def press(pointer: Pointer) -> Drag | None:
                self.typing = typing
                return spot.press(pointer) if spot.press else None

            return spot._replace(press=press) if typing or self.gives_board_the_keys(spot) else spot

        first = len(ui.spots)
        draw()
        ui.spots[first:] = map(focusing, ui.spots[first:])

    def _stepping(self) -> list[Action]:
        debugger, more = self.debugger, not self.debugger.at_end
        return [
            Action("Over", debugger.step_over, ("F8", "Down"), "over", "Step over: do a whole call at once", more),
            Action("Out", debugger.step_out, ("Shift+F8", "Up"), "out", "Step out: finish this call", more),
        ]

    def _typing_actions(self) -> list[Action]:
        def typing(action: Action) -> Action:
            def run() -> None:
                self.typing = True
                action.run()

            return action._replace(run=run)

        return list(map(typing, self.tabs.panel.actions()))

    def preview_action(self) -> Action:
        tip = "Show faintly where the robot will go"
        return Action(
            "Preview", lambda: setattr(self, "preview", not self.preview), ("Ctrl+P",), "eye", tip, on=self.preview
        )

    def _switch_focus(self) -> None:
        self.typing = not self.typing

    def _go_to_next(self, spans: list[Span]) -> None:
        buffer = self.tabs.document.buffer
        here = [
            number for number, span in enumerate(spans) if (span.source, span.start) == (buffer.source, buffer.anchor)
        ]
        self.go_to(spans[(here[-1] + 1) % len(spans) if here else 0])

    def _next_robot(self) -> None:
        self.debugger.robot = (self.debugger.robot + 1) % len(self.project.world.robots)

    def _watch_robot_on(self, field: int) -> None:
        """Each click on a crowded field picks the next robot there."""
        there = [number for number, robot in enumerate(self.scene().world.robots) if robot.field == field]
        self.debugger.robot = next(
            (number for number in there if number > self.debugger.robot), [*there, self.debugger.robot][0]
        )
