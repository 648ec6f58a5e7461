"""What the watched robot senses just now: a lamp for each sensor, however many there are."""

from collections.abc import Sequence

from pygame import Rect

from haski.drawing.themes import mixed
from haski.messages import Text
from haski.window.kit.flowing import flowed
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import draw_icon, heading
from haski.workspace.debugger.panels import Lamp

_LAMP, _GAP, _ACROSS, _DOWN = 21, 2, 10, 8  # a lamp's height, the room between two, and the margins


def sensors_height(ui: Ui, lamps: Sequence[Lamp], width: int) -> int:
    return _places(ui, lamps, width)[-1].bottom + ui.px(2 * _DOWN)


def draw_sensors(ui: Ui, box: Rect, lamps: Sequence[Lamp]) -> None:
    theme, corner = ui.theme, ui.inset(box, _ACROSS, _DOWN).topleft
    places = [place.move(corner) for place in _places(ui, lamps, box.width)]
    ui.card(box)
    if len(places) > len(lamps):
        heading(ui, places.pop(0).move(ui.px(2), 0), Text("Sensors"))
    for (name, holds, tip), place in zip(lamps, places, strict=True):
        ui.add(Spot(place, Text("Lamp of {sensor}", sensor=name), tip))
        if holds:
            ui.box(place, mixed(theme.panel, theme.good, 0.16), 6)
        colour = theme.good if holds else theme.muted
        draw_icon(ui, "check" if holds else "cross", ui.cut(place, "left", 19).center, colour, 12 if holds else 10)
        ui.text(name, place, colour, ui.font(12, "code"))


def _places(ui: Ui, lamps: Sequence[Lamp], width: int) -> list[Rect]:
    """In columns. The first is for the title, unless that would take another row."""
    widest = max(ui.font(12, "code").width(lamp.sensor) for lamp in lamps) + ui.px(23)
    places = flowed([widest] * (len(lamps) + 1), ui.px(_LAMP), width - ui.px(2 * _ACROSS), ui.px(_GAP))
    return places if places[-1].x else places[:-1]
