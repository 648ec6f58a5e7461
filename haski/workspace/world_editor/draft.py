"""The world that is being drawn, and all that can be done to it."""

from dataclasses import replace

from haski.files import MAP
from haski.mazes.generate import new_maze
from haski.workspace.project import Project
from haski.workspace.world_editor.rewriting import resized, rewritten
from haski.world.entries import MOST_OF_A_NUMBER
from haski.world.model import FACINGS, MOST_ROBOTS, RIGHT, Robot, Wall, World, wall_between


class WorldDraft:
    """A change is shown at once, and is written into the map, as one step of its history, by `commit`."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._cursor = 0
        self._before: World | None = None  # the changes that are not yet committed

    @property
    def world(self) -> World:
        return self.project.world

    @property
    def cursor(self) -> int:
        """The field that keys and buttons work on."""
        return min(self._cursor, self.world.fields[-1])

    @cursor.setter
    def cursor(self, field: int) -> None:
        self._cursor = field

    @property
    def robot(self) -> int | None:
        """The last of those on the cursor's field."""
        return max(
            (number for number, robot in enumerate(self.world.robots) if robot.field == self.cursor), default=None
        )

    def commit(self) -> None:
        before, self._before, document = self._before, None, self.project.map
        try:
            if document and before and before != self.world:
                self._write(rewritten(document.buffer.source, before, self.world))
        finally:
            if before:
                self.project.check()

    def move_cursor(self, facing: int) -> None:
        beside = self.world.beside(self.cursor, facing)
        self.cursor = self.cursor if beside is None else beside

    def set_wall(self, wall: Wall, standing: bool) -> None:
        if standing != (wall in self.world.walls):
            self._show(replace(self.world, walls=self.world.walls ^ {wall}))

    def switch_wall(self, facing: int) -> None:
        if (beside := self.world.beside(self.cursor, facing)) is not None:
            self.set_wall(wall_between(self.cursor, beside), self.world.is_free(self.cursor, facing))

    def set_items(self, count: int) -> None:
        items = {**self.world.items, self.cursor: max(0, min(count, MOST_OF_A_NUMBER))}
        self._show(replace(self.world, items={field: count for field, count in items.items() if count}))

    def add_items(self, more: int) -> None:
        self.set_items(self.world.items.get(self.cursor, 0) + more)

    def place_or_turn_robot(self) -> None:
        if self.robot is not None:
            self.change_robot(self.robot, facing=(self.world.robots[self.robot].facing + 1) % len(FACINGS))
        elif len(self.world.robots) < MOST_ROBOTS:
            self._show(replace(self.world, robots=(*self.world.robots, Robot(self.cursor, RIGHT))))

    def change_robot(self, number: int, **changes: int) -> None:
        robots = list(self.world.robots)
        robots[number] = replace(robots[number], **changes)
        self._show(replace(self.world, robots=tuple(robots)))

    def set_carrying(self, count: int) -> None:
        if self.robot is not None:
            self.change_robot(self.robot, carrying=count)

    def remove_robot(self) -> None:
        if (number := self.robot) is not None:
            self._show(replace(self.world, robots=self.world.robots[:number] + self.world.robots[number + 1 :]))

    def clear_field(self) -> None:
        robots = tuple(robot for robot in self.world.robots if robot.field != self.cursor)
        self._show(replace(self.world, robots=robots))
        self.set_items(0)

    def resize(self, width: int, height: int) -> None:
        self._show(resized(self.world, width, height))
        self.cursor = 0

    def make_maze(self, seed: int, loops: int) -> None:
        """New walls. Robots and items stay; a world without gets them in the maze's corners."""
        world = self.world
        maze = new_maze(world.width, world.height, seed, loops=loops)
        self._show(
            replace(world, walls=maze.walls, items=world.items or maze.items, robots=world.robots or maze.robots)
        )

    def _show(self, world: World) -> None:
        if world != self.world:
            self._before = self._before or self.world
            self.project.check(world)

    def _write(self, text: str) -> None:
        assert self.project.map
        MAP.check_size(self.project.map.name, len(text.encode()))
        self.project.map.buffer.set_text(text)
