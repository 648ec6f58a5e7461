"""The robot's memory: what it still has to do, call by call."""

import re
from functools import lru_cache, partial
from itertools import islice
from textwrap import shorten

from pygame import Rect

from haski.diagnostics import counted
from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import mixed, robot_colour
from haski.engine.memory import ToDo, WaitingCall, memory
from haski.language.tokens import tokenize
from haski.window.debugger.state import Debugger
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, heading

MOST_CALLS, LONGEST = 50, 90  # shown, and the characters of each
_ROW = 24
_STOPPED = "I stopped the run here. Go back a tick to see what the robot had left to do."


def waiting_calls(debugger: Debugger) -> list[WaitingCall]:
    """Of the watched robot, innermost first."""
    look, step = debugger.look, debugger.next_step
    return list(islice(memory(look.after.runners[step.robot], step.place), MOST_CALLS)) if look and step else []


def still_to_do(call: WaitingCall, running: bool = False) -> str:
    """Written as a program. For the call that is `running`, that begins with its next command."""
    parts = [call.at.span.text] * running + [_written(to_do) for to_do in call.to_do[:LONGEST]]
    return shorten(" &> ".join(parts), LONGEST, placeholder=" …")


@lru_cache(maxsize=512)
def _written(to_do: ToDo) -> str:
    """Without comments, and a `Repeat` with the rounds that it has left."""
    words = [token.text for token in tokenize(to_do.node.span.text[: 10 * LONGEST]) if token.kind != "comment"]
    text = " ".join(words).replace("( ", "(").replace(" )", ")")
    return re.sub(r"\d+", str(to_do.rounds), text, count=1) if to_do.rounds else text


class MemoryPanel:
    def __init__(self) -> None:
        self._scroller = Scroller()

    def draw(self, ui: Ui, box: Rect, debugger: Debugger, calls: list[WaitingCall]) -> None:
        ui.card(box)
        box = ui.inset(box, 12, 8)
        top, step = ui.cut(box, "top", 22, 4), debugger.next_step
        blit_centred(
            ui.surface, sprites.robot(ui.px(20), robot_colour(debugger.robot)), ui.cut(top, "left", 20, 4).center
        )
        many = debugger.look and len(debugger.look.world.robots) > 1
        title = heading(ui, top, f"Memory of robot {debugger.robot + 1}" if many else "Robot's memory")
        ui.cut(top, "left", title.width / ui.scale, 6)
        if not step:
            words = "Nothing left to do." if debugger.timeline else "Here you will see what the robot has left to do."
            stuck = debugger.look and not debugger.look.after.runners[debugger.robot].finished
            draw_prose(ui, _STOPPED if stuck else words, box, ui.theme.muted)
            return
        if step.depth:
            count, font = counted(step.depth, "call"), ui.font(12)
            ui.text(count + " waiting" * (font.width(f"{count} waiting") <= top.width), top, ui.theme.muted, font, 1)
        box.width += ui.px(8)
        self._scroller.draw(ui, box, partial(_draw_calls, ui, calls, step.depth + 1 - len(calls)))


def _draw_calls(ui: Ui, calls: list[WaitingCall], more: int, box: Rect) -> int:
    theme, font = ui.theme, ui.font(13, "code")
    names = min(box.width // 3, max(font.width(call.name[:40]) for call in calls) + ui.px(16))
    words = ui.inset(Rect(box.x + names, box.y, box.width - names, 0), 8, -1)
    for number, call in enumerate(calls):
        text = f"`{still_to_do(call, running=not number)}`"
        row = Rect(box.x, box.y, box.width, max(ui.px(_ROW - 2), prose_size(ui, text, words.width, 13)[1] + ui.px(4)))
        if row.colliderect(ui.surface.get_clip()):
            name = Rect(row.topleft, (names, ui.px(_ROW - 2)))
            ui.box(row, theme.raised if number else mixed(theme.panel, theme.accent, 0.16), 6)
            ui.box(name, theme.outline if number else theme.accent, 6)
            ui.text(call.name, ui.inset(name, 6, 0), theme.text if number else theme.on_accent, font, 0.5)
            draw_prose(ui, text, words.move_to(y=row.y + ui.px(2)), size=13)
        box.y = row.bottom + ui.px(2)
    if more > 0:
        ui.text(f"… and {more:,} more", ui.cut(box, "top", _ROW), theme.muted, ui.font(13))
    return box.y
