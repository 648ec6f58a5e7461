"""A maze film saved as a PNG or a GIF, with its title and legend, so that it can stand alone on a slide."""

from pathlib import Path

import pygame
from pygame import Rect

from haski.drawing.fonts import Font
from haski.drawing.maze import draw_maze, draw_symbol
from haski.drawing.pictures import save_gif, save_png
from haski.drawing.themes import LIGHT
from haski.drawing.view import View, fitted_cell
from haski.files import FilePath
from haski.mazes.films.film import Film
from haski.messages import grouped

MOST_FRAMES = 240
STILL, MOVING = (1300, 1300), (800, 800)  # pixels: the room for the maze
_MARGIN, _TITLE, _LINE, _SAMPLE, _NARROWEST = 16, 34, 26, 18, 460
_WORDS = Font("regular", 14)


def save_film(path: FilePath, film: Film, room: tuple[int, int] | None = None) -> None:
    """Its result as a `.png`, or all of it, thinned, as a `.gif`."""
    if Path(path).suffix.lower() == ".png":
        save_png(path, render_film(film, film.steps, room or STILL))
        return
    count = min(MOST_FRAMES, film.steps)
    steps = [number * film.steps // count for number in range(count + 1)]
    save_gif(path, lambda step: render_film(film, step, room or MOVING), steps, max(100, min(400, 20_000 // count)))


def render_film(film: Film, step: int, room: tuple[int, int] = STILL) -> pygame.Surface:
    world, theme = film.maze.world, LIGHT
    view = View(world.width, world.height, fitted_cell(world, room, largest=44), top=_MARGIN + _TITLE)
    width = max(view.box.width, _NARROWEST)
    view = view._replace(left=_MARGIN + (width - view.box.width) // 2)
    caption = Rect(_MARGIN, view.box.bottom + 10, width, _LINE)
    samples = _legend_samples(film, caption.move(0, _LINE))
    picture = pygame.Surface((width + 2 * _MARGIN, samples[-1].bottom + _MARGIN))
    picture.fill(theme.panel)
    draw_maze(picture, view, film.scene_at(step), theme)
    _write(picture, str(film.title), Font("bold", 19), Rect(_MARGIN, _MARGIN - 4, width, _LINE))
    figures = "    ".join(f"{name}: {grouped(number)}" for name, number in film.figures().items())
    _write(picture, figures if step < film.steps else str(film.sentence()), Font("bold", 14), caption)
    for (symbol, meaning), sample in zip(film.legend.items(), samples, strict=True):
        draw_symbol(picture, sample, symbol, theme)
        _write(picture, str(meaning), _WORDS, Rect(sample.right + 6, sample.y, width, sample.height))
    return picture


def _legend_samples(film: Film, line: Rect) -> list[Rect]:
    """Where each sample goes, with room for its words after it, on as many lines as that takes."""
    samples, x, y = [], line.x, line.y + 4
    for meaning in film.legend.values():
        length = _SAMPLE + 6 + _WORDS.width(str(meaning))
        if x + length > line.right:
            x, y = line.x, y + _LINE
        samples.append(Rect(x, y, _SAMPLE, _SAMPLE))
        x += length + 18
    return samples


def _write(picture: pygame.Surface, text: str, font: Font, box: Rect) -> None:
    """One line, made smaller if it would not fit."""
    while font.width(text) > box.width and font.size > 6:
        font = font._replace(size=font.size - 1)
    words = font.render(text, LIGHT.text)
    picture.blit(words, words.get_rect(midleft=box.midleft))
