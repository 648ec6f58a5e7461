"""The bar that plays, steps and seeks."""

from bisect import bisect_left
from math import ceil

from pygame import Rect

from haski.drawing.shapes import fill
from haski.messages import Text, all_of, sentences
from haski.window.kit.keys import shown_key
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import button, draw_icon, slider
from haski.workspace.playback import SPEEDS, Playback, PlaybackView

HEIGHT = 58
_BESIDE_BUTTONS = 300  # what Play, the timeline and the speed need at least


def draw_transport(ui: Ui, box: Rect, view: PlaybackView, playback: Playback) -> None:
    ui.card(box)
    box = ui.inset(box, 8, 6)
    widths = [max(46, ui.font(12).width(str(action.label)) / ui.scale + 8) for action in view.buttons]
    has_labels = ui.px(sum(widths) + _BESIDE_BUTTONS) <= box.width
    for action, width in zip(view.buttons, widths, strict=True):
        if action.name == "play":
            button(ui, ui.inset(ui.cut(box, "left", 98), 4, 1), action, "strong")
        else:
            button(ui, ui.cut(box, "left", width if has_labels else 34, 1), action, "tile" if has_labels else "icon")
    _draw_speed(ui, ui.cut(box, "right", 130 if box.width > ui.px(320) else 100, 14), view, playback)
    ui.cut(box, "left", 10)
    _draw_timeline(ui, box, view, playback)


def _draw_speed(ui: Ui, box: Rect, view: PlaybackView, playback: Playback) -> None:
    last = len(SPEEDS) - 1
    ui.text(view.speed_label, ui.inset(ui.cut(box, "top", 20), 8, 0), ui.theme.muted, ui.font(13))
    tip = f"{view.speed_tip}  {all_of(f'`{shown_key(key)}`' for key in ('Ctrl+Down', 'Ctrl+Up'))}"
    slider(ui, box, Text("Speed"), tip, view.speed / last, lambda share: playback.set_speed(round(share * last)))


def _draw_timeline(ui: Ui, box: Rect, view: PlaybackView, playback: Playback) -> None:
    theme, length, words = ui.theme, max(1, view.length), ui.inset(ui.cut(box, "top", 20), 8, 0)
    words.width -= ui.text(view.position, words, font=ui.font(13, "bold")).width + ui.px(8)
    words.right = box.right - ui.px(8)
    track = ui.inset(box, 8, 0)
    if view.repeats_from:
        left = track.width * (view.repeats_from - 1) // length
        ui.box(Rect(track.x + left, box.centery - ui.px(7), track.width - left, ui.px(14)), theme.warning, 7, rim=2)
        if words.width > ui.px(130):
            said = ui.text(Text("repeats for ever"), words, theme.warning, ui.font(13), 1)
            draw_icon(ui, "endless", (said.x - ui.px(14), said.centery), theme.warning)
    misses, step, number = view.misses, max(2, ui.px(3)), 0
    while number < len(misses):  # at most one mark every few pixels, however many there are
        x = track.width * misses[number] // length
        fill(ui.surface, theme.error, (track.x + x - 1, box.centery - ui.px(11), ui.px(2), ui.px(7)))
        number = bisect_left(misses, ceil((x + step) * length / max(1, track.width)), number + 1)
    tip = sentences(view.tip, Text("The small marks above the line are misses.") if misses else None)
    slider(ui, box, Text("Timeline"), tip, view.moment / length, lambda share: playback.seek(round(share * length)))
