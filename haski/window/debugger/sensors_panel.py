"""What the watched robot senses just now."""

from pygame import Rect

from haski.drawing.themes import mixed
from haski.engine.memory import sensors
from haski.language.vocabulary import SENSORS
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import draw_icon, heading
from haski.world.model import World

_ROWS = 5


def width(ui: Ui) -> float:
    return sum(_column_widths(ui)) / ui.scale + 24


def _column_widths(ui: Ui) -> list[int]:
    return [ui.font(12, "code").width(name) + ui.px(28) for name in ("field_has_item", "facing_right")]


def draw_sensors(ui: Ui, box: Rect, world: World, robot: int) -> None:
    theme = ui.theme
    ui.card(box)
    box = ui.inset(box, 12, 8)
    heading(ui, ui.cut(box, "top", 22, 4), "Sensors")
    if robot >= len(world.robots):
        return
    height, widths = box.height // _ROWS, _column_widths(ui)
    for number, (name, holds) in enumerate(sensors(world, world.robots[robot]).items()):
        column, row = divmod(number, _ROWS)
        line = Rect(box.x + column * widths[0], box.y + row * height, widths[column] - ui.px(3), height - ui.px(2))
        ui.add(Spot(line, name, f"{SENSORS[name].meaning} That is {str(holds).lower()} now."))
        if holds:
            ui.box(line, mixed(theme.panel, theme.good, 0.16), 6)
        colour = theme.good if holds else theme.muted
        draw_icon(ui, "check" if holds else "cross", ui.cut(line, "left", 20).center, colour, 12 if holds else 10)
        ui.text(name, line, colour, ui.font(12, "code"))
