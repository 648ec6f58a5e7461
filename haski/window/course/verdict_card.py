"""What a check has found, in words."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from haski.drawing.themes import mixed
from haski.tasks.verdict import Verdict
from haski.window.course.pieces import draw_badge
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, button
from haski.workspace.actions import Action


class Wording(NamedTuple):
    headline: str
    text: str


def in_words(verdict: Verdict) -> Wording:
    """Of hidden worlds it says only whether they were passed."""
    points = f"{verdict.score} of {verdict.points} point{'s' * (verdict.points != 1)}"
    if verdict.passed:
        shown = sum(entry.worlds for entry in verdict.entries if not entry.hidden)
        if any(entry.hidden for entry in verdict.entries):
            where = " on every world, even the hidden ones"
        else:
            where = f" on all {shown:,} worlds that I tried" if shown > 1 else ""
        return Wording("Solved!", f"Your program works{where}. {points}.")
    if mistakes := [note for note in verdict.diagnostics if note.severity == "error"]:
        first = mistakes[0]
        place = f"`{first.file}`, line {first.line}: " if first.span else ""
        return Wording("Not yet", "\n".join(filter(None, [place + first.message, first.hint])))
    if failure := verdict.failure:
        many = sum(entry.worlds for entry in verdict.entries if not entry.hidden) > 1
        reasons = [*failure.differences, *(note.message for note in failure.diagnostics[:1])]
        lines = ["I found a world where it goes wrong."] * many + reasons
    else:
        lines = ["It goes wrong on a hidden world. Read the task again: which cases does it allow?"]
    if verdict.score:
        earned = [
            entry.name if entry.passed else f"{entry.name} ({entry.summary})"
            for entry in verdict.entries
            if entry.share
        ]
        lines.append(f"You have {points} already, for {' and '.join(earned)}.")
    return Wording("Not yet", "\n".join(lines))


class VerdictCard:
    def __init__(self) -> None:
        self.scroller = Scroller()

    def draw(self, ui: Ui, room: Rect, verdict: Verdict, onward: Action, gap: int, hand_in: str) -> Rect:
        """Take what it needs off the bottom of the room. `onward` is what to do next; `hand_in` follows a success."""
        theme, (headline, text) = ui.theme, in_words(verdict)
        text += hand_in * verdict.passed
        colour, icon = (theme.good, "check") if verdict.passed else (theme.warning, "cross")
        needed = prose_size(ui, text, room.width - ui.px(30))[1] + ui.px(58 + 48 * onward.enabled)
        card = ui.cut(room, "bottom", min(needed, room.height * 0.55) / ui.scale + 1, gap)
        ui.box(card, mixed(theme.panel, colour, 0.13), 12)
        ui.box(card, colour, 12, rim=2)
        box = ui.inset(card, 14, 12)
        top = ui.cut(box, "top", 28, 6)
        draw_badge(ui, ui.cut(top, "left", 26, 8).center, icon, colour, 26)
        ui.text(headline, top, font=ui.font(19, "bold"))
        if onward.enabled:
            button(ui, ui.cut(box, "bottom", 38, 10), onward, "strong")
        box.width += ui.px(10)
        self.scroller.draw(ui, box, partial(draw_prose, ui, text))
        return card
