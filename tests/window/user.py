"""Someone at the window: every method posts the events that SDL would send, and lets the shell handle them."""

import pygame

from haski.drawing.fonts import Font
from haski.drawing.themes import THEMES
from haski.window.kit.kept import KeptPicture
from haski.workspace.course.waiting import Waiting

MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Cmd": pygame.KMOD_LGUI, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}
KEYS = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}


class User:
    def __init__(self, shell, screen):
        self.shell, self.screen = shell, screen
        shell.screen = screen
        self.wait()

    @property
    def theme(self):
        return THEMES[self.shell.settings.theme]

    @property
    def dialog(self):
        return self.shell.dialogs[-1] if self.shell.dialogs else None

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))
        self.shell.step(0)

    def wait(self, seconds=10):
        """Until nothing moves any more, or for that long by the window's own clock."""
        for _ in range(round(seconds * 20)):
            if not self.shell.step(0.05):
                return

    def idle(self, seconds):
        for _ in range(round(seconds * 10)):
            self.shell.step(0.1)

    def press(self, *keys):
        for key in keys:
            *held, name = key.replace("++", "+plus").split("+") if key != "+" else ["plus"]
            name = "+" if name == "plus" else name
            typed = " " if name == "Space" else "" if len(name) > 1 else name if "Shift" in held else name.lower()
            typed = typed if set(held) <= {"Shift"} else ""
            code = pygame.key.key_code(KEYS.get(name, name.lower()))
            self.post(pygame.KEYDOWN, key=code, mod=sum(MODIFIERS[modifier] for modifier in held), unicode=typed)
            if typed:
                self.post(pygame.TEXTINPUT, text=typed)
            self.post(pygame.KEYUP, key=code, mod=0)
            self.wait()

    def type(self, text):
        for char in text:
            if char == "\n":
                self.press("Enter")
            else:
                self.post(pygame.TEXTINPUT, text=char)
        self.wait()

    def spot(self, name):
        return next(spot for spot in reversed(self.shell.mouse.spots) if spot.name == name)

    def point(self, where):
        """At a pixel, or at the middle of whatever has this name. Returns the pixel."""
        pixel = self.spot(where).box.center if isinstance(where, str) else tuple(map(round, where))
        self.post(pygame.MOUSEMOTION, pos=pixel)
        return pixel

    def click(self, where, button=pygame.BUTTON_LEFT, times=1):
        self.shell.mouse.update(1)  # so that it makes no double click with the last
        pixel = self.point(where)
        for _ in range(times):
            self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
            self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.wait()

    def drag(self, start, *way, button=pygame.BUTTON_LEFT):
        self.shell.mouse.update(1)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.point(start), button=button)
        pixels = [self.point(where) for where in way]
        self.post(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button)
        self.wait()

    def wheel(self, where, turns):
        self.point(where)
        self.post(pygame.MOUSEWHEEL, precise_y=turns)
        self.wait()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.wait()

    def pixels_of(self, colour, box=None):
        """How many pixels of the window, or of a part of it, have this colour."""
        surface = self.shell.display.surface
        part = surface.subsurface(box.clip(surface.get_rect())) if box else surface
        return pygame.mask.from_threshold(part, colour, (1, 1, 1)).count()

    def words(self, monkeypatch):
        """All that a frame says."""
        said, render = [], Font.render
        with monkeypatch.context() as patch:
            patch.setattr(Font, "render", lambda font, text, ink: said.append(text) or render(font, text, ink))
            patch.setattr(KeptPicture, "draw", lambda kept, ui, box, shows, draw: draw(box))
            self.point((1, 1))
        return " ".join(said)


class Student(User):
    @property
    def course(self):
        return self.screen.course

    @property
    def page(self):
        return self.course.page

    @property
    def text(self):
        return self.page.workbench.document.buffer.text

    def until(self, condition):
        steps = 0
        while not condition():
            assert (steps := steps + 1) < 5000
            self.shell.step(0.2)
        self.wait()

    def arrive(self):
        self.until(lambda: not isinstance(self.page, Waiting))
        return self

    def write(self, program):
        self.press("Ctrl+A")
        self.post(pygame.TEXTINPUT, text=program)

    def check(self):
        self.click("Check")
        self.until(lambda: self.page.checker.verdict)
        return self.page.checker.verdict

    def standings(self):
        return [self.course.progress.standing(lesson) for lesson in self.course.tasks.lessons]

    def choose(self, folder):
        self.type(str(folder))
        self.press("Enter", "Enter")
