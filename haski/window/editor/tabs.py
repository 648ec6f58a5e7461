"""The strip above the text: a tab for each open document, and a few buttons."""

from collections.abc import Sequence

from pygame import Rect

from haski.drawing import sprites
from haski.drawing.shapes import blit_centred, disc, fill
from haski.drawing.themes import robot_colour
from haski.messages import Text
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, buttons, draw_icon
from haski.workspace.actions import Action
from haski.workspace.tabs import Tab

_NARROWEST, _BUTTON = 76, 33


def draw_tabs(ui: Ui, box: Rect, tabs: Sequence[Tab], tools: Sequence[Action]) -> None:
    """The first tool is left out where the tabs need its room."""
    strip, chosen = (
        ui.inset(box, 2).move_to(height=ui.px(30)),
        next(number for number, tab in enumerate(tabs) if tab.action.on),
    )
    fill(ui.surface, ui.theme.raised, (box.x, strip.bottom + ui.px(3), box.width, ui.px(1)))
    widths = {number: ui.font(13, "bold").width(str(tab.action.label)) + ui.px(46) for number, tab in enumerate(tabs)}
    crowded = sum(widths.values()) + ui.px(2 * len(tabs) + _BUTTON * len(tools)) > strip.width
    buttons(ui, strip, reversed(tools[crowded:]), "icon", "right")
    fitting = max(1, strip.width // ui.px(_NARROWEST))
    if len(tabs) > fitting:
        following = Action(Text("Next tab"), tabs[(chosen + 1) % len(tabs)].action.run, ("Ctrl+Tab",), "right")
        buttons(ui, strip, [following], "icon", "right")
        first = min(chosen, len(tabs) - fitting)
        widths = {number: widths[number] for number in range(first, first + fitting)}
    if sum(widths.values()) + ui.px(2) * len(widths) > strip.width:  # the chosen tab keeps its name whole
        kept = min(widths[chosen], strip.width - ui.px(58) * (len(widths) - 1))
        widths = dict.fromkeys(widths, (strip.width - kept) // max(1, len(widths) - 1) - ui.px(2)) | {chosen: kept}
    for number, width in widths.items():
        _draw_tab(ui, ui.cut(strip, "left", width / ui.scale, 2), tabs[number])


def _draw_tab(ui: Ui, box: Rect, tab: Tab) -> None:
    theme, action = ui.theme, tab.action
    if action.on or ui.hovers(box):
        ui.box(box, theme.raised)
    if action.on:
        ui.box(Rect(box.x + ui.px(6), box.bottom - ui.px(1), box.width - ui.px(12), ui.px(3)), theme.accent, 1)
    ui.add(Spot(box, action.label, action.tip, action.run, cursor=HAND))
    picture = ui.cut(box, "left", 28).center
    if tab.robot is None:
        draw_icon(ui, "wall", picture, theme.wall, 14)
    else:
        blit_centred(ui.surface, sprites.robot(ui.px(17), robot_colour(tab.robot)), picture)
    if tab.modified:
        blit_centred(ui.surface, disc(ui.px(8), theme.text), (box.right - ui.px(10), box.centery))
    ui.cut(box, "right", 17 if tab.modified else 2)
    ui.text(action.label, box, theme.text if action.on else theme.muted, ui.font(13, "bold"))
