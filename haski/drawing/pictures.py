"""Worlds saved as PNG and GIF files. None of this needs a display."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import pygame
from PIL import Image

from haski.drawing.board import draw_board
from haski.drawing.fonts import Font
from haski.drawing.themes import LIGHT, Theme
from haski.drawing.view import View, fitted_cell
from haski.files import FilePath, saving
from haski.messages import HaskiError, Text, error, one_of
from haski.world.scene import Scene

MOST_FRAMES = 160
_LAST_PAUSE = 3000  # milliseconds
_MARGIN, _CAPTION_HEIGHT, _NARROWEST = 14, 30, 240  # pixels
_STILL, _MOVING, _THUMBNAIL = (1300, 1300), (800, 800), (420, 330)  # the room for a world

Instant = TypeVar("Instant")


class GifFrame(NamedTuple):
    scene: Scene
    caption: Text | str = ""


def check_picture_name(path: FilePath, endings: Sequence[str] = (".png", ".gif")) -> None:
    """Refuse a name that does not say what kind of picture to save. Call it before any long work."""
    if Path(path).suffix.lower() not in endings:
        advice = Text("End its name in {endings}.", endings=one_of(f"`{ending}`" for ending in endings))
        raise HaskiError(error("bad-option", os.fspath(path), Text("I can't save this kind of picture."), advice))


def save_picture(path: FilePath, frame_at: Callable[[float], GifFrame], steps: int, *, glide: bool = False) -> None:
    """Save something that takes `steps` steps: its end as a `.png`, or all of it, thinned, as a `.gif`.

    `frame_at` is asked for moments from 0 to `steps`. With `glide`, some may lie between two steps.
    """
    check_picture_name(path)
    if Path(path).suffix.lower() == ".png":
        save_png(path, render(frame_at(steps)))
        return
    frames_a_step = max(1, min(4, MOST_FRAMES // max(1, steps))) if glide else 1
    count = min(MOST_FRAMES, steps * frames_a_step)
    moments = [number * steps / count if count > steps else number * steps // count for number in range(count)]
    pause = max(50, min(200, 10_000 // max(1, count)) // frames_a_step)
    save_gif(path, lambda moment: render(frame_at(moment), room=_MOVING), [*moments, steps], pause)


def save_gif(
    path: FilePath, picture_at: Callable[[Instant], pygame.Surface], moments: Sequence[Instant], pause: int
) -> None:
    """A frame for each moment, `pause` milliseconds apart. The last one stays a while."""
    # One palette serves every frame, so that nothing flickers and a frame need hold only what has changed.
    samples = [_image(picture_at(moments[number])) for number in (0, len(moments) // 2, -1)]
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, number * height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    frames = (_image(picture_at(moment)).quantize(palette=palette, dither=Image.Dither.NONE) for moment in moments)
    pauses = [pause] * (len(moments) - 1) + [_LAST_PAUSE]
    with saving(path) as file:
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=pauses, loop=0)


def save_side_by_side(path: FilePath, rows: Sequence[Sequence[GifFrame]]) -> None:
    """Save rows of captioned worlds, such as each start beside its goal, as one `.png`."""
    check_picture_name(path, [".png"])
    pictures = [[render(frame, room=_THUMBNAIL) for frame in row] for row in rows]
    width = max((picture.width for row in pictures for picture in row), default=1)
    heights = [max((picture.height for picture in row), default=0) for row in pictures]
    sheet = pygame.Surface((width * max([1, *map(len, pictures)]), max(1, sum(heights))))
    sheet.fill(LIGHT.panel)
    for number, row in enumerate(pictures):
        sheet.fblits([(picture, (column * width, sum(heights[:number]))) for column, picture in enumerate(row)])
    save_png(path, sheet)


def save_png(path: FilePath, picture: pygame.Surface) -> None:
    with saving(path) as file:
        _image(picture).save(file, "PNG")


def render(frame: GifFrame, theme: Theme = LIGHT, room: tuple[int, int] = _STILL) -> pygame.Surface:
    """A world, no larger than `room`, with a margin and its caption below."""
    world = frame.scene.world
    view = View(world.width, world.height, fitted_cell(world, room, largest=48), top=_MARGIN)
    width = max(view.box.width + 2 * _MARGIN, _NARROWEST * bool(frame.caption))
    picture = pygame.Surface((width, view.box.height + 2 * _MARGIN + _CAPTION_HEIGHT * bool(frame.caption)))
    picture.fill(theme.panel)
    draw_board(picture, view._replace(left=(width - view.box.width) // 2), frame.scene, theme)
    caption = Font("bold", 16).render(str(frame.caption), theme.text)
    if caption.width > width - _MARGIN:
        caption = pygame.transform.smoothscale_by(caption, (width - _MARGIN) / caption.width)
    picture.blit(caption, caption.get_rect(center=(width // 2, picture.height - _CAPTION_HEIGHT * 2 // 3)))
    return picture


def _image(picture: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
