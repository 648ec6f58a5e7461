"""A part of the frame that is drawn anew only when it would look different."""

from collections.abc import Callable, Iterable

import pygame
from pygame import Rect

from haski.messages.languages import catalogue
from haski.window.kit.ui import Spot, Ui
from haski.workspace.actions import Action


class KeptPicture:
    def __init__(self) -> None:
        self._shows: object = None
        self._picture = pygame.Surface((0, 0))
        self._spots: list[Spot] = []

    def draw(self, ui: Ui, box: Rect, shows: object, draw: Callable[[Rect], object]) -> None:
        """`draw` keeps within its box. `shows` is all that its look depends on, and what its spots act upon."""
        whole, box = box.copy(), box.clip(ui.surface.get_rect())
        shows = shows, tuple(whole), box, ui.theme, ui.scale, ui.prose_scale, catalogue(), ui.hovers(box) and ui.mouse
        if shows == self._shows:
            ui.surface.blit(self._picture, box)
            ui.spots += self._spots
            return
        first = len(ui.spots)
        draw(whole)
        self._shows, self._spots = shows, ui.spots[first:]
        self._picture = ui.surface.subsurface(box).copy() if box else pygame.Surface((0, 0))


def looks_of(actions: Iterable[Action]) -> list[object]:
    """Equal for buttons that look the same."""
    return [(action.label, action.tip, action.enabled, action.on) for action in actions]
