"""The operating system's window, and how large things are drawn in it."""

import os

import pygame

from haski.drawing import sprites
from haski.drawing.themes import robot_colour
from haski.window.kit.ui import Pixel

SMALLEST = (900, 560)
_PREFERRED = (1500, 900)
_UNSCALED = (1366, 768)  # in a larger window everything grows, to be read from the back of the room


def start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # sizes in points, as on macOS and Wayland
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    pygame.display.init()  # and not `pygame.init`, which would start the sound


class Display:
    def __init__(self, size: Pixel | None = None) -> None:
        start_video()
        self.window = pygame.Window("Haski", size or _fitting_size(), resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        if not size and self.window.size[1] < _UNSCALED[1]:
            self.window.maximize()  # a small screen has no room to spare
        self.window.set_icon(sprites.robot(64, robot_colour(0), 45))
        self._cursor = pygame.SYSTEM_CURSOR_ARROW
        pygame.key.set_repeat(400, 35)
        pygame.key.start_text_input()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels to one of the points in which the mouse is reported: 2 on a Retina screen."""
        return self.surface.width / self.window.size[0]

    @property
    def scale(self) -> float:
        width, height = self.window.size
        growth = min(width / _UNSCALED[0], height / _UNSCALED[1])
        return self.density * max(1, int(growth * 8) / 8)

    @property
    def largest_scale(self) -> float:
        """At which all still fits."""
        width, height = self.window.size
        return self.density * max(1, min(width / SMALLEST[0], height / SMALLEST[1]))

    def pixel(self, point: tuple[float, float]) -> Pixel:
        return int(point[0] * self.density), int(point[1] * self.density)

    def show(self, title: str, cursor: int) -> None:
        if title != self.window.title:
            self.window.title = title
        if cursor != self._cursor and pygame.display.get_driver() not in ("dummy", "offscreen"):
            pygame.mouse.set_cursor(cursor)
            self._cursor = cursor
        self.window.flip()

    def close(self) -> None:
        self.window.destroy()
        pygame.display.quit()


def _fitting_size() -> Pixel:
    width, height = pygame.display.get_desktop_sizes()[0]
    return max(SMALLEST[0], min(_PREFERRED[0], width - 40)), max(SMALLEST[1], min(_PREFERRED[1], height - 100))
