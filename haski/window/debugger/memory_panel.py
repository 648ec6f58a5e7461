"""The robot's memory: what it still has to do, call by call."""

from functools import partial
from itertools import islice

from pygame import Rect

from haski.diagnostics import counted
from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import mixed, robot_colour
from haski.engine.memory import ToDo, WaitingCall, memory
from haski.language.program import Repeat
from haski.language.tokens import tokenize
from haski.window.debugger.state import Debugger
from haski.window.kit.prose import word_colour
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, heading

MOST_CALLS, MOST_WORDS = 100, 30
_ROW = 24


def waiting_calls(debugger: Debugger) -> list[WaitingCall]:
    """Of the watched robot, innermost first."""
    look, step = debugger.look, debugger.next_step
    return list(islice(memory(look.after.runners[step.robot], step.place), MOST_CALLS)) if look and step else []


def still_to_do(call: WaitingCall) -> list[str]:
    """As the words of a program."""
    words = [word for to_do in call.to_do[:MOST_WORDS] for word in ("&>", *_words(to_do))]
    return words[1 : MOST_WORDS + 1]


def _words(to_do: ToDo) -> list[str]:
    words = [token.text for token in tokenize(to_do.node.span.text[:300]) if token.kind != "comment"]
    if isinstance(to_do.node, Repeat) and to_do.rounds:
        words[next(at for at, word in enumerate([*words, "0"]) if word.isdigit()) % len(words)] = str(to_do.rounds)
    return words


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
        heading(ui, top, f"Memory of robot {debugger.robot + 1}" if many else "Robot's memory")
        if not step:
            words = "Nothing left to do." if debugger.timeline else "Here you will see what the robot has left to do."
            stuck = debugger.look and not debugger.look.after.runners[debugger.robot].finished
            ui.text("The run stops here." if stuck else words, ui.cut(box, "top", _ROW), ui.theme.muted)
            return
        if step.depth:
            ui.text(counted(step.depth, "call") + " waiting", top, ui.theme.muted, ui.font(12), 1)
        box.width += ui.px(8)
        self._scroller.draw(ui, box, partial(_draw_calls, ui, calls, step.depth + 1 - len(calls)))


def _draw_calls(ui: Ui, calls: list[WaitingCall], more: int, box: Rect) -> int:
    theme, font = ui.theme, ui.font(13, "code")
    names = min(box.width // 3, max(font.width(call.name[:40]) for call in calls) + ui.px(16))
    row = Rect(box.topleft, (box.width, ui.px(_ROW - 2)))
    for number, call in enumerate(calls):
        if row.colliderect(ui.surface.get_clip()):
            name = Rect(row.topleft, (names, row.height))
            ui.box(row, theme.raised if number else mixed(theme.panel, theme.accent, 0.16), 6)
            ui.box(name, theme.outline if number else theme.accent, 6)
            ui.text(call.name, ui.inset(name, 6, 0), theme.text if number else theme.on_accent, font, 0.5)
            words = still_to_do(call)
            now = [] if number else [call.at.span.text, *["&>"] * bool(words)]
            _draw_words(
                ui, [*now, *words], Rect(name.right + ui.px(8), row.y, row.width - names - ui.px(12), row.height)
            )
        row.y += ui.px(_ROW)
    if more > 0:
        ui.text(f"… and {more:,} more", row, theme.muted, ui.font(13))
        row.y += ui.px(_ROW)
    return row.y


def _draw_words(ui: Ui, words: list[str], box: Rect) -> None:
    font = ui.font(13, "code")
    for word, following in zip(words, [*words[1:], ""], strict=True):
        said = ui.text(word, box, word_colour(ui.theme, word, ui.theme.text), font)
        used = said.width + (0 if word == "(" or following == ")" else font.width(" "))
        box.x, box.width = box.x + used, box.width - used
        if box.width < font.width("…") or said.width < font.width(word):
            return
