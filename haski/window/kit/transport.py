"""The bar that plays, steps and seeks."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil, inf

from pygame import Rect

from haski.drawing.shapes import fill
from haski.window.kit.actions import Action
from haski.window.kit.playback import SPEEDS, Playback
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import button, draw_icon, slider

HEIGHT = 58


class Transport:
    def __init__(self, playback: Playback, unit: str = "tick") -> None:
        self.playback, self.unit = playback, unit

    def actions(self, extra: Sequence[Action] = ()) -> list[Action]:
        """`extra` are more ways to step, which stand before End."""
        now, unit = self.playback, self.unit
        begun, more = now.moment > 0, not now.at_end
        label, run = ("Pause", now.pause) if now.playing else ("Play", now.play)
        return [
            Action("Reset", lambda: now.seek(0), ("F4", "Home"), "reset", "Back to the start", begun),
            Action("Back", lambda: now.step(-1), ("F6", "Left"), "back", f"One {unit} back", begun),
            Action(label, run, ("F5", "Space", "Ctrl+Enter"), label.lower(), "Play or pause", more or now.length > 0),
            Action("Step", now.step, ("F7", "Right"), "step", f"One {unit} on", more),
            *extra,
            Action("End", now.to_end, ("Shift+F5", "End"), "end", "Jump to the end", more),
            Action("Slower", lambda: now.set_speed(now.speed - 1), ("Ctrl+Down", "-")),
            Action("Faster", lambda: now.set_speed(now.speed + 1), ("Ctrl+Up", "+", "=")),
            Action("A tenth back", lambda: now.seek(now.tick - ceil(now.length / 10)), ("PageUp",)),
            Action("A tenth on", lambda: now.seek(now.tick + ceil(now.length / 10)), ("PageDown",)),
        ]

    def draw(
        self, ui: Ui, box: Rect, extra: Sequence[Action] = (), marks: Sequence[int] = (), loop: range | None = None
    ) -> None:
        """`marks` are the ticks with a miss, in order, and `loop` those that repeat for ever."""
        ui.card(box)
        box = ui.inset(box, 8, 6)
        for action in self.actions(extra):
            if action.icon in ("play", "pause"):
                button(ui, ui.inset(ui.cut(box, "left", 98), 4, 1), action, "strong")
            elif action.icon:
                button(ui, ui.cut(box, "left", 46, 1), action, "tile")
        self._draw_speed(ui, ui.cut(box, "right", 130, 14))
        ui.cut(box, "left", 10)
        self._draw_timeline(ui, box, marks, loop)

    def _draw_speed(self, ui: Ui, box: Rect) -> None:
        now, last = self.playback, len(SPEEDS) - 1
        words = "Full speed" if SPEEDS[now.speed] == inf else f"Speed {SPEEDS[now.speed]:,}/s"
        ui.text(words, ui.inset(ui.cut(box, "top", 20), 8, 0), ui.theme.muted, ui.font(13))
        tip = f"{self.unit.title()}s a second  `Ctrl+Down` and `Ctrl+Up`"
        slider(ui, box, "Speed", tip, now.speed / last, lambda share: now.set_speed(round(share * last)))

    def _draw_timeline(self, ui: Ui, box: Rect, marks: Sequence[int], loop: range | None) -> None:
        now, theme = self.playback, ui.theme
        length, words = max(1, now.length), ui.inset(ui.cut(box, "top", 20), 8, 0)
        count = f"{self.unit.title()} {now.tick:,} of {now.length:,}" + ("" if now.complete else " so far…")
        words.width -= ui.text(count, words, font=ui.font(13, "bold")).width + ui.px(8)
        words.right = box.right - ui.px(8)
        track = ui.inset(box, 8, 0)
        if loop:
            left = track.width * (loop.start - 1) // length
            ui.box(Rect(track.x + left, box.centery - ui.px(7), track.width - left, ui.px(14)), theme.warning, 7, rim=2)
            if words.width > ui.px(130):
                said = ui.text("repeats for ever", words, theme.warning, ui.font(13), 1)
                draw_icon(ui, "endless", (said.x - ui.px(14), said.centery), theme.warning)
        step, number = max(2, ui.px(3)), 0
        while number < len(marks):  # at most one mark every few pixels, however many there are
            x = track.width * marks[number] // length
            fill(ui.surface, theme.error, (track.x + x - 1, box.centery - ui.px(11), ui.px(2), ui.px(7)))
            number = bisect_left(marks, ceil((x + step) * length / max(1, track.width)), number + 1)
        tip = f"Drag to any {self.unit}." + (" The small marks above the line are misses." if marks else "")
        slider(ui, box, "Timeline", tip, now.moment / length, lambda share: now.seek(round(share * length)))
