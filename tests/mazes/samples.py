"""Mazes to test with, and slow but plain answers to compare with. Those read only `World.walls`."""

import io
import json

from hypothesis import strategies as st
from PIL import Image

from haski.mazes.formats.file import MazeFile
from haski.mazes.formats.reading import read_maze
from haski.mazes.maze import Maze
from haski.world.chance import Chance
from haski.world.model import Robot, World

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def read(content, name="maze.txt", **options):
    return read_maze(MazeFile(name, content if isinstance(content, bytes) else content.encode(), **options))


@st.composite
def mazes(draw, largest=9):
    """Any walls at all, from none to so many that the goals are cut off."""
    width, height = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    chance, percent = Chance(draw(st.integers(0, 10**6))), draw(st.sampled_from([30, 45, 15, 0, 60]))
    empty = World(width, height)
    sides = [(field, other) for field in empty.fields for other in neighbours(empty, field).values() if other > field]
    walls = frozenset(side for side in sides if chance.below(100) < percent)
    goals = {chance.pick(empty.fields): 1 for _ in range(draw(st.integers(1, 2)))}
    return Maze(World(width, height, walls, goals, (Robot(chance.pick(empty.fields), chance.below(4)),)))


def neighbours(world, field):
    """By facing, the fields that no wall cuts off."""
    row, column = divmod(field, world.width)
    places = {facing: (row + down, column + right) for facing, (down, right) in enumerate(STEPS)}
    inside = {f: y * world.width + x for f, (y, x) in places.items() if 0 <= y < world.height and 0 <= x < world.width}
    return {facing: other for facing, other in inside.items() if tuple(sorted((field, other))) not in world.walls}


def mouse_fields(world):
    """X, Y, and 1 or 0 for the walls to the north, east, south and west, in a micromouse's order."""
    for x in range(world.width):
        for y in range(world.height):
            ways = neighbours(world, (world.height - 1 - y) * world.width + x)
            yield x, y, *(int(facing not in ways) for facing in range(4))


def as_num(world):
    return "".join(" ".join(map(str, field)) + "\n" for field in mouse_fields(world))


def as_maz(world):
    return bytes(north + 2 * east + 4 * south + 8 * west for _, _, north, east, south, west in mouse_fields(world))


def as_reeborg(world):
    walls = {f"{x + 1},{y + 1}": ["north"] * north + ["east"] * east for x, y, north, east, _, _ in mouse_fields(world)}
    return json.dumps({"walls": walls, "cols": world.width, "rows": world.height}, separators=",:")


def as_posts(world, pitch):
    def line(row, post, facing, wall):
        ways = (neighbours(world, row * world.width + column) for column in range(world.width))
        return post + "".join(wall[facing not in way] for way in ways)

    gap, dashes = " " * (pitch - 1), "-" * (pitch - 1)
    lines = ["+" + f"{dashes}+" * world.width]
    for row in range(world.height):
        lines += [line(row, "|", 1, (f"{gap} ", f"{gap}|")), line(row, "+", 2, (f"{gap}+", f"{dashes}+"))]
    return "\n".join(lines) + "\n"


def as_picture(rows, scale=1):
    """Of rows of `#` and spaces."""
    pixels = bytes(0 if cell == "#" else 255 for row in rows for cell in row)
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), pixels)
    return picture.resize((picture.width * scale, picture.height * scale), Image.Resampling.NEAREST)


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def rings(start, onward):
    """By state, the fewest steps that lead there."""
    found, ring, steps = {}, {start}, 0
    while ring:
        found |= dict.fromkeys(ring, steps)
        ring, steps = {new for state in ring for new in onward(state)} - found.keys(), steps + 1
    return found


def distances(maze):
    return rings(maze.start, lambda field: neighbours(maze.world, field).values())
