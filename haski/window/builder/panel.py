"""The world editor's buttons and keys, and its marks on the board."""

from collections.abc import Callable
from functools import partial
from random import randrange

from pygame import Rect

from haski.drawing.board import wall_box
from haski.drawing.themes import mixed
from haski.window.builder.state import Builder, wall_near
from haski.window.builder.strokes import ERASER_REACH
from haski.window.kit.board_panel import BoardPanel
from haski.window.kit.dialogs import Numbers
from haski.window.kit.prose import draw_prose
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import button, buttons
from haski.workspace.actions import Action
from haski.world.entries import MOST_OF_A_NUMBER
from haski.world.model import FACING_NAMES, MOST_FIELDS_EACH_WAY

HEIGHT = 150
KEYS = "Arrows move the frame. Shift+arrow: wall. R: robot. I: item."
TOOLS = {
    "Walls": ("wall", "Click an edge, or drag along the edges. Begin on a wall to remove walls."),
    "Robots": (
        "robot",
        "Click to place or pick a robot, and again to turn it. Drag to move it. Right-click removes it.",
    ),
    "Items": ("items", "Click or drag to add items. Right-click takes one away."),
    "Erase": ("eraser", "Click or drag over walls, robots and items."),
}
_AMOUNTS, _SIDES = range(MOST_OF_A_NUMBER + 1), range(1, MOST_FIELDS_EACH_WAY + 1)


class BuilderPanel:
    def __init__(self, shell: Shell, builder: Builder) -> None:
        self._shell, self._builder = shell, builder

    def actions(self) -> list[Action]:
        builder, change = self._builder, self._change
        ways = [(facing, name.title()) for facing, name in enumerate(FACING_NAMES)]
        return [
            *self._tools(),
            *(Action(f"Frame {way.lower()}", partial(builder.move_cursor, facing), (way,)) for facing, way in ways),
            *(
                Action(f"Wall on that side ({way.lower()})", change(builder.switch_wall, facing), (f"Shift+{way}",))
                for facing, way in ways
            ),
            Action("Place a robot, or turn it", change(builder.place_or_turn_robot), ("R",)),
            Action("One item more", change(builder.add_items, 1), ("I", "+")),
            Action("One item less", change(builder.add_items, -1), ("Shift+I", "-")),
            Action("Clear the field", change(builder.clear_field), ("Delete", "Backspace")),
            *self._amounts(),
            *self._whole_world(),
        ]

    def draw(self, ui: Ui, box: Rect) -> None:
        ui.card(box)
        box = ui.inset(box, 10)
        row = ui.cut(box, "top", 48, 6)
        for action in self._tools():
            button(ui, ui.cut(row, "left", 60, 4), action, "tile")
        for action in reversed(self._whole_world()):
            button(ui, ui.cut(row, "right", 62, 2), action, "tile")
        row = ui.cut(box, "bottom", 30)
        ui.text(f"Field {self._builder.cursor}", ui.cut(ui.inset(row, 4, 0), "left", 90), font=ui.font(14, "bold"))
        ui.cut(row, "left", 92)
        buttons(ui, row, self._amounts())
        with ui.clipped(box):
            draw_prose(ui, TOOLS[self._builder.tool][1], ui.inset(box, 4, 0), ui.theme.muted, 13)

    def draw_marks(self, ui: Ui, board: BoardPanel, focused: bool) -> None:
        """The frame on the field that keys work on, and what a click would change."""
        builder, view, theme = self._builder, board.view, ui.theme
        with ui.clipped(board.area):
            frame = view.field_box(builder.cursor).inflate(-view.wall_width, -view.wall_width)
            ui.box(
                frame if frame.width > 8 else frame.inflate(8, 8), theme.accent if focused else theme.muted, 5, rim=2
            )
            field = view.field_at(ui.mouse)
            if field is None or not ui.hovers(board.area):
                return
            wall = wall_near(builder.world, view.place(ui.mouse), 0.5 if builder.tool == "Walls" else ERASER_REACH)
            if wall and (builder.tool == "Walls" or (builder.tool == "Erase" and wall in builder.world.walls)):
                if wall in builder.world.walls:
                    ui.box(ui.inset(wall_box(view, wall), -3), theme.text, 5, rim=1)
                else:
                    ui.box(wall_box(view, wall), mixed(theme.floor, theme.wall, 0.5), 3)
            elif builder.tool != "Walls":
                ui.box(view.field_box(field), theme.muted, 5, rim=1)

    def _change(self, change: Callable[..., object], *first: object) -> Callable[..., None]:
        def run(*more: object) -> None:
            self._builder.project.settle()
            change(*first, *more)
            self._builder.commit()

        return run

    def _tools(self) -> list[Action]:
        builder = self._builder
        return [
            Action(
                name,
                partial(setattr, builder, "tool", name),
                (str(key),),
                icon,
                f"Tool: {name}",
                on=builder.tool == name,
            )
            for key, (name, (icon, _)) in enumerate(TOOLS.items(), 1)
        ]

    def _amounts(self) -> list[Action]:
        builder = self._builder
        items, robot = builder.world.items.get(builder.cursor, 0), builder.robot
        carrying = 0 if robot is None else builder.world.robots[robot].carrying

        def ask(title: str, now: int, change: Callable[[int], object]) -> Callable[[], None]:
            return lambda: self._shell.open(Numbers(title, {"Items": (now, _AMOUNTS)}, self._change(change)))

        lying = ask(f"Items on field {builder.cursor}", items, builder.set_items)
        carried = ask(
            "What the robot carries", carrying, lambda count: builder.change_robot(robot or 0, carrying=count)
        )
        return [
            Action(f"Items: {items:,}", lying, ("N",), tip="Set the number of items on the field"),
            Action(
                f"Carries: {carrying:,}", carried, ("C",), tip="Set what its robot carries", enabled=robot is not None
            ),
        ]

    def _whole_world(self) -> list[Action]:
        world = self._builder.world
        return [
            Action("Size", self._ask_size, ("S",), "size", f"Change the size, now {world.width} × {world.height}"),
            Action("Maze", self._ask_maze, ("M",), "maze", "Replace the walls by a new maze"),
        ]

    def _ask_size(self) -> None:
        world = self._builder.world
        asked = {"Width": (world.width, _SIDES), "Height": (world.height, _SIDES)}
        note = "Walls and items that no longer fit are removed. Undo brings them back."
        self._shell.open(Numbers("The world's size", asked, self._change(self._builder.resize), note))

    def _ask_maze(self) -> None:
        world = self._builder.world
        asked = {"Seed": (randrange(1000), _AMOUNTS), "Loops": (0, range((world.width - 1) * (world.height - 1) + 1))}
        note = "Each seed gives another maze. Each loop opens one more wall, which makes islands."
        self._shell.open(Numbers("A new maze", asked, self._change(self._builder.make_maze), note))
