"""Pictures of block mazes: black walls and white passages, in squares of any whole number of pixels."""

import io
import re
import warnings
from itertools import pairwise
from math import gcd
from typing import TYPE_CHECKING

from haski.mazes.formats.file import Fit, MazeFile
from haski.mazes.formats.grid import OPEN, WALL, Grid
from haski.mazes.formats.lines import check_size, malformed
from haski.mazes.maze import Maze
from haski.messages import Diagnostic, HaskiError, Text, error, lines, warning
from haski.world.model import MOST_FIELDS_EACH_WAY

if TYPE_CHECKING:  # Pillow is slow to import, and the browser's Python lacks it
    from PIL.Image import Image

MOST_PIXELS_EACH_WAY = 4096

_KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP", re.DOTALL)
_NOISE = 255 // 5  # the share of a block that may have the other colour, where a picture is blurred
_SMALL = 19  # blocks
_GREY = range(88, 168)
_VIVID = 64  # the least difference between a colour's red, green and blue


def fit(file: MazeFile) -> Fit:
    return Fit.SURELY if _SIGNATURE.match(file.data) else Fit.NO


def read(file: MazeFile) -> Maze:
    picture = _decoded(file)
    walls = _walls(picture, is_black=not file.open)
    if not (box := walls.getbbox()):
        raise _no_blocks(file)
    is_sharp = picture.getcolors(16) is not None
    scale = _scale(file, walls.crop(box), 0 if is_sharp else _NOISE)
    grid, notes = _grid(walls.reduce(scale, box)), []
    if not grid.is_walled:
        if not any(edge % scale for edge in (*box, *walls.size)):  # what looked like a margin is open cells
            box = (0, 0, *walls.size)
            check_size(file.name, walls.width // scale, walls.height // scale)
            grid = _grid(walls.reduce(scale))
        notes += _without_outer_wall(file, grid)
    if scale == 1 and _is_stretched(grid):
        problem = Text("I took each pixel for a block, but this picture may have been stretched.")
        notes.append(warning("maze-doubt", file.name, problem, Text("If so, use the picture at its original size.")))
    return grid.maze("picture").warning_of(*notes, *_colours(file, picture.reduce(scale, box)))


def _decoded(file: MazeFile) -> "Image":
    """In grey or in red, green and blue, upright, and on white where it is transparent."""
    from PIL import Image, ImageOps

    too_large = Text(
        "This picture is too large: it may have up to {most:,} pixels each way.", most=MOST_PIXELS_EACH_WAY
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(file.data), formats=_KINDS)  # reads only the header
            if max(picture.size) > MOST_PIXELS_EACH_WAY:
                raise Image.DecompressionBombError
            if getattr(picture, "is_animated", False):
                raise _no_blocks(file)
            ImageOps.exif_transpose(picture, in_place=True)
            if picture.mode == "I;16":
                picture = picture.point(lambda value: value / 257)
            elif picture.has_transparency_data:
                clear, picture = picture.convert("RGBA"), Image.new("RGB", picture.size, "white")
                picture.paste(clear, mask=clear)
            mode = "L" if picture.mode in ("1", "L", "I;16") else "RGB"
            picture.load()
            return picture if picture.mode == mode else picture.convert(mode)
    except Image.DecompressionBombError:
        raise HaskiError(error("too-large", file.name, too_large)) from None
    except HaskiError:
        raise
    except Exception:  # Pillow's decoders raise all kinds
        problem = Text("I can't open this picture. It is damaged, or not one of {kinds}.", kinds=", ".join(_KINDS))
        raise malformed(file.name, problem) from None


def _walls(picture: "Image", is_black: bool) -> "Image":
    """255 for a wall and 0 for none. A vivid colour counts as light, since it is a mark or a path."""
    from PIL import ImageChops

    brightest, *others = picture.split()
    for band in others:
        brightest = ImageChops.lighter(brightest, band)
    return brightest.point([255 * ((value < 128) == is_black) for value in range(256)])


def _scale(file: MazeFile, walls: "Image", noise: int) -> int:
    """The side of the largest squares that each have one colour."""
    from PIL.Image import Transpose

    longest = gcd(*walls.size)
    for scale in (side for side in range(longest, 0, -1) if longest % side == 0):
        if noise and max(walls.size) > scale * MOST_FIELDS_EACH_WAY:
            break
        # The top row alone rules out most scales, and is quick.
        parts = (walls.reduce(scale, (0, 0, walls.width, height)) for height in (scale, walls.height))
        if (noise and min(walls.size) < 3 * scale) or any(
            any(part.histogram()[noise + 1 : 255 - noise]) for part in parts
        ):
            continue
        blocks = walls.reduce(scale).point([0] * 128 + [255] * 128)
        # Where no passage is one block wide, these are thin lines, or blocks of different sizes.
        if any(b"\xff\0\xff" in way.tobytes() for way in (blocks, blocks.transpose(Transpose.TRANSPOSE))):
            check_size(file.name, *blocks.size)
            return scale
        break
    raise _no_blocks(file)


def _grid(blocks: "Image") -> Grid:
    return Grid(blocks.tobytes().translate((OPEN * 128 + WALL * 128).encode()).decode(), blocks.width)


def _is_stretched(grid: Grid) -> bool:
    """By less than twice, so that some rows or columns are doubled. In a small maze, one may be so by chance."""
    cells, width = grid
    rows = [cells[first : first + width] for first in range(0, len(cells), width)]
    columns = [cells[first::width] for first in range(width)]
    doubled = [way for way in (rows, columns) if any(one == other for one, other in pairwise(way))]
    return len(doubled) == 2 or any(len(way) % 2 == 0 or len(way[0]) > _SMALL for way in doubled)


def _without_outer_wall(file: MazeFile, grid: Grid) -> list[Diagnostic]:
    problem = Text(
        "This maze has no wall all around, so I may have misread it. I see {width} × {height} blocks.",
        width=grid.width,
        height=grid.height,
    )
    advice = Text("If black is open, add `--open 1`. If white is, `--open 0` says so. Cut off any margin.")
    return [warning("maze-doubt", file.name, problem, advice)] if file.open is None else []


def _colours(file: MazeFile, blocks: "Image") -> list[Diagnostic]:
    """Grey is neither wall nor passage. Marks in colour could mean anything."""
    data = blocks.convert("RGB").tobytes()
    colours = set(zip(data[::3], data[1::3], data[2::3], strict=True))
    vivid = {colour for colour in colours if max(colour) - min(colour) >= _VIVID}
    if any(max(colour) in _GREY for colour in colours - vivid):
        raise _no_blocks(file)
    problem = Text("Some blocks are coloured. I took the bright ones for white, and the dark ones for black.")
    advice = Text("If they mark the start and the goal, choose those with `--start` and `--goal`.")
    return [warning("maze-doubt", file.name, problem, advice)] if vivid else []


def _no_blocks(file: MazeFile) -> HaskiError:
    advice = lines(
        Text(
            "I can read a still picture of black and white squares, all of one size, and up to {most} each way.",
            most=MOST_FIELDS_EACH_WAY,
        ),
        Text("I can't read thin walls, photos or what `--picture` draws. Use the maze's own file, if there is one."),
    )
    return malformed(file.name, Text("I can't find a maze of blocks in this picture."), advice)
