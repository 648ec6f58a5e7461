"""What the watched robot senses just now."""

from pygame import Rect

from haski.drawing.themes import mixed
from haski.engine.memory import sensors
from haski.language.vocabulary import SENSORS
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import draw_icon, heading
from haski.world.model import World

WIDTH = 270
_ROWS = 5


def draw_sensors(ui: Ui, box: Rect, world: World, robot: int) -> None:
    theme = ui.theme
    ui.card(box)
    box = ui.inset(box, 12, 8)
    heading(ui, ui.cut(box, "top", 22, 4), "Sensors")
    if robot >= len(world.robots):
        return
    height, width = box.height // _ROWS, box.width * 53 // 100
    for number, (name, holds) in enumerate(sensors(world, world.robots[robot]).items()):
        column, row = divmod(number, _ROWS)
        line = Rect(box.x + column * width, box.y + row * height, box.width - width if column else width, height)
        line.size = line.width - ui.px(4) * (not column), height - ui.px(2)
        ui.add(Spot(line, name, f"{SENSORS[name]} That is {str(holds).lower()} now."))
        if holds:
            ui.box(line, mixed(theme.panel, theme.good, 0.16), 6)
        colour = theme.good if holds else theme.muted
        draw_icon(ui, "check" if holds else "cross", ui.cut(line, "left", 20).center, colour, 12 if holds else 10)
        ui.text(name, line, colour, ui.font(12, "code"))
