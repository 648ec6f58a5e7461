"""Things that a user can do. One list of them gives a screen its keys, its buttons' tooltips and its page of F1."""

import sys
from collections.abc import Callable
from typing import NamedTuple

import pygame

from haski.messages import Text, one_of

_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}


class Action(NamedTuple):
    label: Text | str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()  # as `key_name` spells them
    icon: str = ""  # one of `icons.ICONS`
    tip: Text | str = ""  # says more than the label
    enabled: bool = True
    on: bool = False  # a switch that is on, or the one chosen of several

    @property
    def tooltip(self) -> str:
        keys = one_of(f"`{shown_key(key)}`" for key in self.keys[:2]) if self.keys else ""
        return f"{self.tip or self.label}  {keys}".strip()


def key_name(event: pygame.Event) -> str:
    """Such as `A`, `+`, `F5` or `Ctrl+Shift+Left`. Cmd counts as Ctrl."""
    ctrl, alt, shift = is_ctrl(event.mod), event.mod & pygame.KMOD_ALT, event.mod & pygame.KMOD_SHIFT
    typed = getattr(event, "unicode", "")
    name = _NAMES.get(event.key) or pygame.key.name(event.key).title()
    if event.key > 127 and pygame.KSCAN_A <= getattr(event, "scancode", 0) <= pygame.KSCAN_Z:
        name = chr(ord("A") + event.scancode - pygame.KSCAN_A)  # a Greek or Cyrillic keyboard
    elif typed.strip() and typed.isprintable() and not typed.isalpha():
        name, shift = typed, False  # where `+` or `1` needs Shift differs from keyboard to keyboard
    return "Ctrl+" * ctrl + "Alt+" * bool(alt) + "Shift+" * bool(shift) + name


def is_ctrl(modifiers: int) -> bool:
    return bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI))


def shown_key(key: str) -> str:
    return key.replace("Ctrl", "Cmd") if sys.platform == "darwin" else key
