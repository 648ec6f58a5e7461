"""What stands beside a watched maze: the method's rule, its figures, its stack or queue, and the legend."""

from pygame import Rect

from haski.drawing.maze import draw_symbol
from haski.mazes.films.film import MOST_WAITING, Frontier
from haski.messages import Text, grouped
from haski.window.kit.prose import draw_prose
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import heading
from haski.workspace.maze_lab import MazeLabView


def draw_notes(ui: Ui, view: MazeLabView, box: Rect) -> int:
    """Draw downwards from the top of the box, and return where the notes end."""
    box = box.copy()
    ui.text(view.title, ui.cut(box, "top", 28, 2), font=ui.font(19, "bold"))
    box.y = draw_prose(ui, view.rule, box) + ui.px(10)
    _draw_figures(ui, ui.cut(box, "top", 48, 10), view.figures)
    if view.waiting:
        _draw_waiting(ui, box, view.waiting)
    for symbol, meaning in view.legend.items():
        line = ui.cut(box, "top", 20, 4)
        draw_symbol(ui.surface, ui.cut(line, "left", 20, 8), symbol, ui.theme)
        ui.text(meaning, line)
    return box.y


def _draw_figures(ui: Ui, box: Rect, figures: dict[Text, int]) -> None:
    width = (box.width / ui.scale + 6) / len(figures) - 6
    for name, number in figures.items():
        tile = ui.cut(box, "left", width, 6)
        ui.box(tile, ui.theme.raised)
        ui.text(grouped(number), ui.cut(tile, "top", 30, -4), font=ui.font(19, "bold"), align=0.5)
        ui.text(name, ui.cut(tile, "top", 18), ui.theme.muted, ui.font(12), 0.5)


def _draw_waiting(ui: Ui, box: Rect, waiting: Frontier) -> None:
    """Cuts its room off the top of the box."""
    heading(ui, ui.cut(box, "top", 18, 2), waiting.title)
    for name, values in waiting.rows.items():
        line = ui.cut(box, "top", 20, 2)
        ui.text(name, ui.cut(line, "left", 68), ui.theme.muted, ui.font(13))
        width = line.width / ui.scale / MOST_WAITING - 2
        for text in map(str, values):
            cell = ui.cut(line, "left", width, 2)
            ui.box(cell, ui.theme.raised, 4)
            ui.text(text, cell, font=ui.font(min(13, 50 / len(text))), align=0.5)
    ui.cut(box, "top", 10)
