"""A workbench on the screen: the editor and the debugger, side by side."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from haski.messages import Text
from haski.window.debugger.memory_panel import MemoryPanel
from haski.window.debugger.sensors_panel import draw_sensors, sensors_height
from haski.window.editor.palette import PalettePanel
from haski.window.editor.panel import EditorPanel
from haski.window.editor.tabs import draw_tabs
from haski.window.kit import transport
from haski.window.kit.board_panel import BoardPanel
from haski.window.kit.dialogs import Menu
from haski.window.kit.kept import KeptPicture, looks_of
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Drag, Pixel, Pointer, Spot, Ui
from haski.window.message_panel import MessagePanel
from haski.workspace.actions import Action, Actions
from haski.workspace.documents import Document
from haski.workspace.editing.editor import Editor
from haski.workspace.playback import PlaybackView
from haski.workspace.workbench import THE_BOARD, WRITING, Workbench, WorkbenchView

GAP = 8
NARROWEST_TEXT, COMFORTABLE_TEXT, NARROWEST_BOARD = 280, 394, 340  # a comfortable text has 35 columns
LOWEST_MEMORY, SENSORS_BESIDE, WIDE = 92, 276, 640  # in a wide side, the sensors stand beside the memory


class WorkbenchScreen(Screen):
    """It draws into any box from about 700 × 480, so another screen can hold it."""

    def __init__(self, shell: Shell, model: Workbench) -> None:
        self.shell, self.model, self.board = shell, model, BoardPanel()
        self.above_board: Callable[[Ui, Rect], object] | None = None  # may cut a strip off the top of the board's side
        self._panels: dict[Editor, EditorPanel] = {}
        self._palette, self._memory, self._messages = PalettePanel(), MemoryPanel(), MessagePanel(model.go_to)
        self._tabs, self._sensors, self._transport = KeptPicture(), KeptPicture(), KeptPicture()
        self._split: float | None = None  # the editor's share of the width, once the user has chosen one
        self._revealed, self._size = 0, (0, 0)

    @property
    def title(self) -> str:
        return self.model.title

    @property
    def panel(self) -> EditorPanel:
        """Of the tab in view."""
        editor = self.model.tabs.editor
        if editor not in self._panels:
            self._panels[editor] = EditorPanel(self.shell, editor, self._open_menu)
        return self._panels[editor]

    def documents(self) -> Sequence[Document]:
        return self.model.documents()

    def update(self, seconds: float) -> bool:
        return self.model.pass_time(seconds)

    def work(self) -> bool:
        return self.model.work()

    def key(self, name: str) -> bool:
        if self.model.typing and self.panel.key(name):
            return True
        self.model.settle()  # so that Play, right after a key, plays what is written
        return False

    def type(self, text: str) -> None:
        if self.model.typing:
            self.model.tabs.editor.type(text)

    def actions(self) -> Actions:
        table = dict(self.model.actions())
        table[WRITING] = [*table[WRITING], *map(self._typing, self.panel.actions())]
        table[THE_BOARD] = [*table[THE_BOARD], *self.board.actions()]
        return table

    def gives_board_the_keys(self, spot: Spot) -> bool:
        """Its buttons do not: after a look at another world, one goes on typing."""
        return not spot.click

    def draw(self, ui: Ui, box: Rect) -> None:
        box, view = box.copy(), self.model.view()
        self._reveal(view)
        self._draw_transport(ui, ui.cut(box, "bottom", transport.HEIGHT, GAP), view.playback)
        left = self._split_off(ui, box)
        if palette := view.palette:
            self._focusing(ui, True, lambda: self._palette.draw(ui, left, palette, self.model.tabs.palette, GAP))
        self._messages.draw(ui, left, view.notes, self.model.document.buffer.source, GAP)
        self._focusing(ui, True, lambda: self._draw_editor(ui, left, view))
        self._focusing(ui, False, lambda: self.draw_world(ui, box, view))

    def draw_world(self, ui: Ui, box: Rect, view: WorkbenchView) -> None:
        """The board, and the panels below it."""
        if self.above_board:
            self.above_board(ui, box)
        self._draw_robot(ui, box, view)
        watch, tools = self.model.watch_robot_on, view.board_tools
        self.board.draw(ui, box, view.scene, click=watch, extra=tools, caption=view.caption, focused=not view.typing)

    def _draw_transport(self, ui: Ui, box: Rect, view: PlaybackView) -> None:
        shows = looks_of(view.buttons), view._replace(buttons=[]), len(view.misses)  # which grow in place
        draw = partial(transport.draw_transport, ui, view=view, playback=self.model.debugger)
        self._transport.draw(ui, box, shows, draw)

    def _draw_robot(self, ui: Ui, room: Rect, view: WorkbenchView) -> None:
        """Take its memory and its sensors off the bottom of the room."""
        memory, lamps, draw_lamps = view.memory, view.lamps, partial(draw_sensors, ui, lamps=view.lamps)
        height = max(ui.px(LOWEST_MEMORY), room.height * (45 if memory and memory.roomy else 22) // 100)
        if memory and lamps and room.width >= ui.px(WIDE):
            height = max(height, sensors_height(ui, lamps, ui.px(SENSORS_BESIDE)))
            lower = ui.cut(room, "bottom", height / ui.scale, GAP)
            self._sensors.draw(ui, ui.cut(lower, "right", SENSORS_BESIDE, GAP), lamps, draw_lamps)
            self._memory.draw(ui, lower, memory)
            return
        if lamps:
            lower = ui.cut(room, "bottom", sensors_height(ui, lamps, room.width) / ui.scale, GAP)
            self._sensors.draw(ui, lower, lamps, draw_lamps)
        if memory:
            self._memory.draw(ui, ui.cut(room, "bottom", min(height, room.height // 2) / ui.scale, GAP), memory)

    def _draw_editor(self, ui: Ui, box: Rect, view: WorkbenchView) -> None:
        ui.card(box, view.typing)
        box = ui.inset(box, 4)
        strip = ui.cut(box, "top", 37, 3)
        corner, tip = (strip.right - ui.px(280), strip.bottom), Text("Copy, paste, text size and more")
        more = Action(Text("More"), lambda: self._open_menu(corner), icon="menu", tip=tip)
        looks = looks_of([*view.tools, *(tab.action for tab in view.tabs)]), [tab[1:] for tab in view.tabs]
        draw = partial(draw_tabs, ui, tabs=view.tabs, tools=[*view.tools, more])
        self._tabs.draw(ui, strip, (self.documents(), looks), draw)
        self.panel.draw(ui, box, view)

    def _open_menu(self, at: Pixel) -> None:
        self.shell.open(Menu(at, [*self.model.text_actions(), *self.panel.actions()]))

    def _reveal(self, view: WorkbenchView) -> None:
        (number, span, field), world = view.reveal, view.scene.world
        if self._size != (world.width, world.height):
            self.board.fit()
        elif number != self._revealed and field is not None and field in world.fields:
            self.board.follow(field)
        if number != self._revealed:
            self.panel.wanted = span
        self._revealed, self._size = number, (world.width, world.height)

    def _split_off(self, ui: Ui, box: Rect) -> Rect:
        """Cut the editor's side off the box, with a handle between them."""
        whole = box.copy()
        wanted = max(whole.width * 0.46, ui.px(COMFORTABLE_TEXT)) if self._split is None else whole.width * self._split
        width = max(ui.px(NARROWEST_TEXT), min(wanted, whole.width - ui.px(NARROWEST_BOARD + GAP)))
        left = ui.cut(box, "left", width / ui.scale, GAP)

        def drag(pointer: Pointer) -> Drag:
            self._split = (pointer.at[0] - whole.x) / whole.width
            return drag

        handle, tip = Rect(left.topright, (ui.px(GAP), left.height)), Text("Drag to share the room")
        ui.add(Spot(handle, Text("Divider"), tip, press=drag, cursor=pygame.SYSTEM_CURSOR_SIZEWE))
        return left

    def _focusing(self, ui: Ui, typing: bool, draw: Callable[[], object]) -> None:
        """Draw one side, so that a press on it also gives it the keys."""

        def focusing(spot: Spot) -> Spot:
            def press(pointer: Pointer) -> Drag | None:
                self.model.set_typing(typing)
                return spot.press(pointer) if spot.press else None

            return spot._replace(press=press) if typing or self.gives_board_the_keys(spot) else spot

        first = len(ui.spots)
        draw()
        ui.spots[first:] = map(focusing, ui.spots[first:])

    def _typing(self, action: Action) -> Action:
        return action.after(lambda: self.model.set_typing(True))
