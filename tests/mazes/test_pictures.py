import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFile, ImageOps

from haski.drawing.maze_pictures import save_film
from haski.mazes.films.methods import solving_film
from haski.mazes.formats.writing import write_maze
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from tests.mazes.samples import as_picture, read, saved
from tests.mazes.test_other_formats import codes, refusal


def rows_of(width, height, seed):
    """A perfect maze with a door at the top and one at the bottom."""
    matrix = write_maze(Maze(new_maze(width, height, seed)), "matrix").text
    top, *rows, bottom = matrix.translate(str.maketrans("01", " #", " ")).splitlines()
    return ["# " + top[2:], *rows, bottom[:-2] + " #"]


ROWS = rows_of(6, 4, 1)
PICTURE = as_picture(ROWS, 5)


def assert_is(maze, rows):
    cells = "".join(rows)
    assert (maze.world.width, maze.solid) == (len(rows[0]), {field for field, cell in enumerate(cells) if cell == "#"})
    assert (maze.start, maze.goals, codes(maze)) == (1, {len(cells) - 2}, [])


@settings(max_examples=60)
@given(
    st.builds(rows_of, st.integers(2, 9), st.integers(2, 9), st.integers(0, 99)),
    st.integers(1, 13),
    st.tuples(*[st.integers(0, 20)] * 4),
    st.sampled_from(["PNG", "GIF", "BMP", "JPEG", "WEBP"]),
)
def test_any_whole_scale_and_margin(rows, scale, margin, kind):
    assert_is(read(saved(ImageOps.expand(as_picture(rows, scale), margin, 255), kind)), rows)


def clear_passages():
    picture = Image.new("RGBA", PICTURE.size)  # transparent black
    picture.putalpha(ImageOps.invert(PICTURE))
    return picture


def lying_on_its_side():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PICTURE.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "file",
    [
        lambda: saved(PICTURE.convert("1")),
        lambda: saved(PICTURE.convert("P"), transparency=255),
        lambda: saved(clear_passages()),
        lambda: saved(clear_passages().convert("LA")),
        lambda: saved(PICTURE.convert("I").point(lambda value: value * 200 + 3000).convert("I;16")),
        lambda: saved(ImageOps.colorize(PICTURE, "#222233", "#fffbe8")),
        lambda: saved(PICTURE.convert("CMYK"), "JPEG"),
        lambda: saved(PICTURE, "JPEG", quality=15),
        lambda: saved(as_picture(ROWS).resize((13 * 8, 9 * 8), Image.Resampling.BICUBIC)),
        lying_on_its_side,
    ],
)
def test_ways_to_save_a_picture(file):
    assert_is(read(file()), ROWS)


def test_white_walls_are_a_doubt_until_the_user_has_chosen():
    file = saved(ImageOps.invert(PICTURE))
    assert "--open 1" in read(file).world.warnings[0].hint
    assert_is(read(file, open=1), ROWS)


def test_open_cells_at_the_edge_are_no_margin():
    maze = read(saved(as_picture(["    ", " # #", " #  "], 3)))
    assert (maze.world.width, maze.solid, codes(maze)) == (4, {5, 7, 9}, ["maze-doubt"])


def test_a_coloured_mark_is_open_with_a_warning():
    picture = as_picture(ROWS).convert("RGB")
    picture.putpixel((1, 1), (0, 0, 255))
    maze = read(saved(picture))
    assert (maze.solid, codes(maze)) == (read(saved(PICTURE)).solid, ["maze-doubt"])


@pytest.mark.parametrize("factor", [1.1, 1.3, 2.5, 7.3, 30.1])
def test_a_stretched_picture_is_never_read_in_silence(factor):
    file = saved(as_picture(ROWS).resize((int(13 * factor), int(9 * factor)), Image.Resampling.NEAREST))
    assert codes(read(file)) == ["maze-doubt"] if factor < 2 else "can't find a maze" in refusal(file).message


def test_what_is_no_maze_of_blocks_is_refused():
    thin, grey = Image.new("L", (41, 41), 255), PICTURE.copy()
    ImageDraw.Draw(thin).line([(0, 0), (40, 0), (40, 40), (0, 40), (0, 20), (20, 20)])
    grey.paste(130, (5, 5, 10, 10))
    film = saved(PICTURE, "GIF", save_all=True, append_images=[grey])
    for file in (*map(saved, (thin, grey, Image.new("L", (9, 9)), Image.new("L", (9, 9), 255))), film):
        assert "can't find a maze" in refusal(file).message
    assert "damaged" in refusal(saved(PICTURE)[:60]).message


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_haskis_own_pictures_get_a_clear_message(tmp_path, name):
    for maze in (Maze(new_maze(2, 1, 1)), read("101\n100\n111")):
        save_film(tmp_path / name, solving_film(maze, "bfs"))
        assert "what `--picture` draws" in refusal((tmp_path / name).read_bytes()).hint


def test_the_limit_of_blocks_from_both_sides():
    def wide(width):
        return saved(as_picture(["# ".ljust(width, "#")] * 2 + ["#" * width], 2))

    assert read(wide(256)).world.width == 256
    assert "257 fields wide" in refusal(wide(257)).message


@pytest.mark.parametrize("size", [(4097, 1), (1, 4097), (10_000, 10_000), (30_000, 30_000)])
def test_a_picture_past_the_limit_is_not_decoded(monkeypatch, size):
    file = bytearray(saved(PICTURE, "BMP"))
    file[18:26] = b"".join(side.to_bytes(4, "little") for side in size)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    assert refusal(bytes(file)).code == "too-large"


def test_only_a_picture_imports_pillow():
    script = "import sys, haski.cli.maze; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
