"""The world editor: its tools, its keys, and what it shows."""

from collections.abc import Callable
from functools import partial
from random import randrange
from typing import NamedTuple

from haski.messages import Text
from haski.workspace.actions import Action
from haski.workspace.editing.editor import history
from haski.workspace.project import Project
from haski.workspace.questions import Dialogs, Number, NumbersQuestion
from haski.workspace.world_editor.draft import WorldDraft
from haski.workspace.world_editor.strokes import Stroke, Tool, ToolTarget, begin_stroke, target_at
from haski.world.entries import MOST_OF_A_NUMBER
from haski.world.model import DOWN, LEFT, MOST_FIELDS_EACH_WAY, RIGHT, UP


class ToolWords(NamedTuple):
    label: Text
    tip: Text
    help: Text
    right_click: Text | None = None


TOOLS: dict[Tool, ToolWords] = {  # each is also the name of its icon
    "wall": ToolWords(
        Text("Walls"),
        Text("Tool: Walls"),
        Text("Click an edge, or drag along the edges. Begin on a wall to remove walls."),
    ),
    "robot": ToolWords(
        Text("Robots"),
        Text("Tool: Robots"),
        Text("Click to place or pick a robot, and again to turn it. Drag to move it."),
        Text("Right-click removes it."),
    ),
    "items": ToolWords(
        Text("Items"), Text("Tool: Items"), Text("Click or drag to add items."), Text("Right-click takes one away.")
    ),
    "eraser": ToolWords(Text("Erase"), Text("Tool: Erase"), Text("Click or drag over walls, robots and items.")),
}
_ARROWS = {  # by facing: the key, and what it does alone and with Shift
    UP: ("Up", Text("Frame up"), Text("Wall on that side (up)")),
    RIGHT: ("Right", Text("Frame right"), Text("Wall on that side (right)")),
    DOWN: ("Down", Text("Frame down"), Text("Wall on that side (down)")),
    LEFT: ("Left", Text("Frame left"), Text("Wall on that side (left)")),
}


class WorldEditorView(NamedTuple):
    trouble: Text | None  # why nothing can be drawn just now
    tools: list[Action]
    whole_world: list[Action]
    help: Text
    right_click: Text | None  # what that does with the tool, as `removing`
    take_away: Action  # for fingers: a switch that makes each stroke a right click
    cursor: int  # the framed field
    cursor_label: Text
    amounts: list[Action]
    history: list[Action]
    caption: Text


class WorldEditor:
    """Places on the board are measured in fields, from its top left corner."""

    def __init__(self, project: Project, dialogs: Dialogs) -> None:
        self.draft, self._project, self._dialogs = WorldDraft(project), project, dialogs
        self.tool: Tool = "wall"
        self._takes_away = False
        self._stroke: Stroke | None = None

    def view(self) -> WorldEditorView:
        plan, document = self._project.plan, self._project.map
        assert document, "only a world with a map is drawn"
        labels = Text("Undo drawing"), Text("Redo drawing")
        many, keys = (
            Text("This map allows many worlds: you see the fullest."),
            Text("Arrows move the frame. Shift+arrow: wall. R: robot. I: item."),
        )
        return WorldEditorView(
            None if plan else Text("Mend the map's text first, or undo."),
            self._tools(),
            self._whole_world(),
            TOOLS[self.tool].help,
            TOOLS[self.tool].right_click,
            self._take_away(),
            self.draft.cursor,
            Text("Field {field}", field=self.draft.cursor),
            self._amounts(),
            [
                action._replace(label=label)
                for action, label in zip(history(document.buffer, "-drawing"), labels, strict=True)
            ],
            many if plan and plan.varies else keys,
        )

    def actions(self) -> list[Action]:
        draft, change, arrows = self.draft, self._committing, _ARROWS.items()
        return [
            *self._tools(),
            *(
                Action(label, partial(draft.move_cursor, facing), (key,), name=f"frame-{key.lower()}")
                for facing, (key, label, _) in arrows
            ),
            *(
                Action(label, change(draft.switch_wall, facing), (f"Shift+{key}",), name=f"wall-{key.lower()}")
                for facing, (key, _, label) in arrows
            ),
            Action(Text("Place a robot, or turn it"), change(draft.place_or_turn_robot), ("R",), name="place-robot"),
            Action(Text("One item more"), change(draft.add_items, 1), ("I", "+"), name="add-item"),
            Action(Text("One item less"), change(draft.add_items, -1), ("Shift+I", "-"), name="remove-item"),
            Action(Text("Clear the field"), change(draft.clear_field), ("Delete", "Backspace"), name="clear-field"),
            *self._amounts(),
            *self._whole_world(),
        ]

    def inputs(self) -> dict[str, Callable[..., object]]:
        return {"press": self.press, "drag": self.drag, "release": self.release, "target": self.target}

    def press(self, x: float, y: float, removing: bool = False) -> bool:
        """Begin a stroke, and say whether the tool has any use for this place."""
        self.draft.commit()  # of a stroke that was never released
        self._project.settle()
        removing = removing or self._takes_away
        self._stroke = begin_stroke(self.draft, self.tool, (x, y), removing) if self._project.plan else None
        self.drag(x, y)
        return self._stroke is not None

    def drag(self, x: float, y: float) -> None:
        if self._stroke:
            self._stroke((x, y), False)

    def release(self, x: float, y: float) -> None:
        """The whole stroke becomes one step of the map's history."""
        stroke, self._stroke = self._stroke, None
        if stroke:
            stroke((x, y), True)
            self.draft.commit()

    def target(self, x: float, y: float) -> ToolTarget:
        return target_at(self.draft.world, self.tool, (x, y))

    def _committing(self, change: Callable[..., object], *first: object) -> Callable[..., None]:
        def run(*more: object) -> None:
            self._stroke = None
            self._project.settle()
            if self._project.plan:
                change(*first, *more)
                self.draft.commit()

        return run

    def _asking(
        self, title: Text, numbers: list[Number], change: Callable[..., object], note: Text | None = None
    ) -> Callable[[], None]:
        return partial(self._dialogs.ask, NumbersQuestion(title, numbers, self._committing(change), note))

    def _choose(self, tool: Tool) -> None:
        if tool != self.tool:
            self.tool, self._takes_away = tool, False

    def _take_away(self) -> Action:
        return Action(
            Text("Take away"),
            partial(setattr, self, "_takes_away", not self._takes_away),
            icon="minus",
            enabled=TOOLS[self.tool].right_click is not None,
            on=self._takes_away,
            name="take-away",
        )

    def _tools(self) -> list[Action]:
        return [
            Action(
                label,
                partial(self._choose, tool),
                (str(key),),
                tool,
                tip,
                on=self.tool == tool,
                name=f"tool-{tool}",
            )
            for key, (tool, (label, tip, *_)) in enumerate(TOOLS.items(), 1)
        ]

    def _amounts(self) -> list[Action]:
        draft, robot = self.draft, self.draft.robot
        lying, carried = (
            draft.world.items.get(draft.cursor, 0),
            0 if robot is None else draft.world.robots[robot].carrying,
        )

        def ask(title: Text, now: int, change: Callable[[int], object]) -> Callable[[], None]:
            return self._asking(title, [Number(Text("Items"), now, 0, MOST_OF_A_NUMBER)], change)

        return [
            Action(
                Text("Items: {items:,}", items=lying),
                ask(Text("Items on field {field}", field=draft.cursor), lying, draft.set_items),
                ("N",),
                tip=Text("Set the number of items on the field"),
                name="set-items",
            ),
            Action(
                Text("Carries: {items:,}", items=carried),
                ask(Text("What the robot carries"), carried, draft.set_carrying),
                ("C",),
                tip=Text("Set what its robot carries"),
                enabled=robot is not None,
                name="set-carrying",
            ),
        ]

    def _whole_world(self) -> list[Action]:
        width, height = self.draft.world.width, self.draft.world.height
        sides = [
            Number(Text("Width"), width, 1, MOST_FIELDS_EACH_WAY),
            Number(Text("Height"), height, 1, MOST_FIELDS_EACH_WAY),
        ]
        note = Text("Walls and items that no longer fit are removed. Undo brings them back.")
        resize = self._asking(Text("The world's size"), sides, self.draft.resize, note)
        size = Text("Change the size, now {width} × {height}", width=width, height=height)
        return [
            Action(Text("Size"), resize, ("S",), "size", size, name="resize"),
            Action(
                Text("Maze"), self._ask_maze, ("M",), "maze", Text("Replace the walls by a new maze"), name="make-maze"
            ),
        ]

    def _ask_maze(self) -> None:
        spare_walls = (self.draft.world.width - 1) * (self.draft.world.height - 1)
        numbers = [Number(Text("Seed"), randrange(1000), 0, MOST_OF_A_NUMBER), Number(Text("Loops"), 0, 0, spare_walls)]
        note = Text("Each seed gives another maze. Each loop opens one more wall, which makes islands.")
        self._asking(Text("A new maze"), numbers, self.draft.make_maze, note)()
