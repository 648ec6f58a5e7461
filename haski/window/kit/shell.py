"""The window and its event loop. It hosts one screen, and any dialogs in front of it."""

import gc
import time
import traceback
from functools import partial
from pathlib import Path

import pygame

from haski.drawing.themes import THEMES
from haski.messages import HaskiError, Text, TextAs, sentences
from haski.messages.languages import language, languages, own_name
from haski.preferences import own_folder
from haski.window.disk import DISK
from haski.window.kit.asking import WindowDialogs
from haski.window.kit.chrome import draw_header, draw_notice, draw_tooltip
from haski.window.kit.dialogs import Dialog, Menu, QuestionDialog
from haski.window.kit.display import Display
from haski.window.kit.help import Help
from haski.window.kit.keys import key_name
from haski.window.kit.mouse import Mouse
from haski.window.kit.screen import Screen
from haski.window.kit.slices import work_for_a_frame
from haski.window.kit.ui import NOWHERE, Label, Pixel, Ui
from haski.workspace.actions import Action, Actions, action_for_key, nothing
from haski.workspace.questions import failure
from haski.workspace.saving import Saver
from haski.workspace.settings import TEXT_SIZES, Settings

FRAME, NAP = 1 / 60, 1 / 40  # seconds from one look at the events to the next, when busy and when idle
AFTER_A_KEY, BESIDE_DRAWING, ALONE = 0.001, 0.004, 0.008  # seconds that a frame has left for long work
QUIET_NAPS = 80
LITTER = 2_000  # new objects


def calm_the_collector() -> None:
    """Collecting garbage would be felt as a stutter, so the shell does it itself: in bits, never on a key."""
    gc.freeze()
    gc.set_threshold(50 * LITTER, 1, 1_000)


class Shell:
    def __init__(self, size: Pixel | None = None) -> None:
        self.display, self.settings, self.mouse = Display(size), Settings(DISK, own_folder()), Mouse()
        self.saver = Saver(DISK, WindowDialogs(self.open, self.notify))
        self.screen = Screen()
        self.dialogs: list[Dialog] = []
        self.notice, self._notice_left = "", 0.0
        self.closed = False
        self._stale = True  # the last frame no longer shows how things are
        self._held: tuple[str, object] | None = None  # the key that is down, and what had it
        self._drew = self._working = False  # in the last step
        self._key_was_used = False
        self._resting = False  # after a fault, the screen is left alone until the user has answered

    def run(self, screen: Screen) -> None:
        """Show the screen until the window is closed."""
        self.screen, last, quiet = screen, time.perf_counter(), 0
        calm_the_collector()
        try:
            while not self.closed:
                now = time.perf_counter()
                try:
                    drew = self.step(min(now - last, 0.1))
                except Exception:
                    self._apologise(traceback.format_exc())
                    drew = True
                quiet = 0 if drew else quiet + 1
                if quiet == QUIET_NAPS and gc.get_count()[2]:
                    gc.collect()
                last = now
                time.sleep(max(0, now + (FRAME if drew or self._working else NAP) - time.perf_counter()))
        except KeyboardInterrupt:
            self.saver.rescue(self.screen.documents())
            raise
        finally:
            self.display.close()

    def step(self, seconds: float) -> bool:
        """Handle the waiting events, let that much time pass, and draw if need be. Returns whether it drew."""
        events = pygame.event.get()
        keyed = any(event.type in (pygame.KEYDOWN, pygame.TEXTINPUT) for event in events)
        for event in events:
            try:
                self._handle(event)
            except HaskiError as problem:
                self.saver.dialogs.ask(failure(problem))
            self.dialogs = [dialog for dialog in self.dialogs if not dialog.done]
        self._stale |= self.mouse.update(seconds)
        self._notice_left -= seconds
        if self.notice and self._notice_left <= 0:
            self.notice, self._stale = "", True
        self._resting &= bool(self.dialogs)
        if not self._resting:
            if not (self.dialogs or self.mouse.dragging):
                self._stale |= self.saver.watch(self.screen.documents(), seconds)
            self._stale |= self.screen.update(seconds)
            budget = AFTER_A_KEY if keyed else BESIDE_DRAWING if self._stale or self._drew else ALONE
            self._working = work_for_a_frame(self.screen.work, budget)
            self._stale |= self._working and self.screen.update(0)
        drew = self._drew = self._stale
        if drew:
            self._draw()
        if not keyed and gc.get_count()[0] > LITTER:
            gc.collect(1)
        return drew

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self._stale = True

    def notify(self, text: Label) -> None:
        """Say something that needs no answer, for a few seconds."""
        self.notice, self._notice_left, self._stale = str(text), 2 + len(str(text)) / 15, True

    def close(self) -> None:
        """Close the window, once any unsaved work has been asked about."""
        self.dialogs.clear()
        self.screen.before_closing()
        self.saver.leave(self.screen.documents(), self._close_now)

    def actions(self) -> Actions:
        return {**self.screen.actions(), Text("The window"): self._own_actions()}

    def _own_actions(self) -> list[Action]:
        return [
            Action(
                Text("Help"),
                lambda: self.open(Help(self.actions())),
                ("F1",),
                "help",
                Text("The language and all keys"),
            ),
            Action(Text("Theme"), self.settings.switch_theme, ("Ctrl+D",), "theme", Text("Dark or light")),
            Action(Text("Text size"), self._choose_text_size, ("Ctrl+Shift+A",), "text", Text("Make all text larger")),
            Action(TextAs("that people speak", "Language"), self._choose_language, ("Ctrl+Shift+M",), "globe"),
            Action(Text("Close the window"), self.close, ("Ctrl+Q",)),
        ]

    def _close_now(self) -> None:
        self.closed = True

    def _choose_text_size(self) -> None:
        settings = self.settings
        sizes = [
            Action(
                Text("Text at {size}%", size=size), partial(settings.set_text_size, size), on=size == settings.text_size
            )
            for size in TEXT_SIZES
        ]
        self._open_menu(sizes)

    def _choose_language(self) -> None:
        choose = self.settings.choose_language
        self._open_menu([Action(own_name(one), partial(choose, one), on=one == language()) for one in languages()])

    def _open_menu(self, actions: list[Action]) -> None:
        self.open(Menu((self.display.surface.width, round(46 * self._scales[0])), actions))

    @property
    def _scales(self) -> tuple[float, float]:
        """Of everything, and on top of that of paragraphs."""
        wanted = self.display.scale * self.settings.text_size / 100
        scale = min(wanted, self.display.largest_scale)
        return scale, wanted / scale

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and self._stale:
            self._draw()  # so that the click meets what is there now
        self._stale = True
        match event.type:
            case pygame.QUIT:
                self.close()
            case pygame.KEYDOWN if not pygame.K_LCTRL <= event.key <= pygame.K_RGUI:  # more than a modifier
                self.mouse.hide_tip()
                self._press(key_name(event))
            case pygame.KEYUP:
                self._key_was_used, self._held = False, None
            case pygame.TEXTINPUT if not (self._key_was_used or self.mouse.dragging):
                (self.dialogs[-1] if self.dialogs else self.screen).type(event.text)
            case pygame.MOUSEMOTION:
                self.mouse.move(self.display.pixel(event.pos))
            case pygame.MOUSEBUTTONDOWN:
                self.mouse.press(self.display.pixel(event.pos), event.button)
            case pygame.MOUSEBUTTONUP:
                self.mouse.release(self.display.pixel(event.pos), event.button)
            case pygame.MOUSEWHEEL:
                self.mouse.wheel(event.precise_y)
            case pygame.WINDOWFOCUSLOST:
                self.mouse.let_go()
            case pygame.WINDOWLEAVE if not self.mouse.dragging:
                self.mouse.at = NOWHERE
            case pygame.DROPFILE if self.dialogs:
                self.notify(Text("Answer this first, then drop the file again."))
            case pygame.DROPFILE:
                self.screen.drop(Path(event.file))

    def _press(self, key: str) -> None:
        """A key that is held repeats only where it began, and not in the page or the dialog that it has brought up."""
        front = self.dialogs[-1] if self.dialogs else self.screen.front
        if self._held and self._held[0] == key and self._held[1] is not front:
            return
        self._held = key, front
        self._key_was_used = False
        if self.dialogs:
            self.dialogs[-1].key(key)
        elif not (self.mouse.dragging or self.screen.key(key)) and (action := action_for_key(self.actions(), key)):
            self._key_was_used = True  # its letter must not be typed into a dialog that it opens
            action.run()

    def _draw(self) -> None:
        if (ui := self._frame()).unsettled:
            ui = self._frame()
        self.mouse.spots, self._stale = ui.spots, False
        draw_notice(ui, self.notice)
        draw_tooltip(ui, self.mouse.tip)
        title = f"{self.screen.title} – Haski" if self.screen.title else "Haski"
        self.display.show(title, self.mouse.spot.cursor if self.mouse.spot else pygame.SYSTEM_CURSOR_ARROW)

    def _frame(self) -> Ui:
        at, (scale, prose_scale) = self.mouse.at, self._scales
        ui = Ui(self.display.surface, THEMES[self.settings.theme], scale, NOWHERE if self.dialogs else at, prose_scale)
        ui.surface.set_clip(None)
        ui.surface.fill(ui.theme.backdrop)
        if not self._resting:
            box = ui.inset(ui.surface.get_rect(), 8)
            self.screen.draw_header(ui, draw_header(ui, ui.cut(box, "top", 34, 8), self._own_actions()[:-1]))
            self.screen.draw(ui, box)
            for overlay in ui.overlays:
                overlay()
        if self.dialogs:
            ui.mouse, ui.spots = at, []
            self.dialogs[-1].draw(ui)
        return ui

    def _apologise(self, details: str) -> None:
        """After a fault of our own."""
        if self._resting:  # not even that could be shown
            self.closed = True
            return
        text = sentences(
            Text("This is Haski's fault, not yours."),
            self.saver.rescue(self.screen.documents(), details),
        )
        apology = QuestionDialog(
            Text("Something went wrong"), text, {Text("Close Haski"): self.close, Text("Carry on"): nothing}
        )
        self.dialogs, self._stale, self._resting = [apology], True, True
