"""The names of keys, as actions have them and as a person reads them."""

import sys

import pygame

from haski.messages import one_of
from haski.workspace.actions import Action
from haski.workspace.key_names import KEY_NAMES

_NAMES = {
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}


def tooltip(action: Action) -> str:
    keys = one_of(f"`{shown_key(key)}`" for key in action.keys[:2]) if action.keys else ""
    return f"{action.tip or action.label}  {keys}".strip()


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
    key = key.replace("Ctrl", "Cmd") if sys.platform == "darwin" else key
    return "+".join(str(KEY_NAMES.get(part, part)) for part in key.split("+"))
