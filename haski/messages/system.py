"""What the operating system has to say: the languages that its user reads, and why something has failed."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from haski.messages.text import Text, TextAs, verbatim

_REASONS = {  # in the C library's own words, which Python never has translated
    reason.template: reason
    for reason in (
        TextAs("system error", "No such file or directory"),
        TextAs("system error", "Permission denied"),
        TextAs("system error", "Operation not permitted"),
        TextAs("system error", "File exists"),
        TextAs("system error", "Not a directory"),
        TextAs("system error", "Is a directory"),
        TextAs("system error", "Directory not empty"),
        TextAs("system error", "No space left on device"),
        TextAs("system error", "Disk quota exceeded"),
        TextAs("system error", "Read-only file system"),
        TextAs("system error", "File name too long"),
        TextAs("system error", "File too large"),
        TextAs("system error", "Input/output error"),
        TextAs("system error", "Invalid argument"),
        TextAs("system error", "Device or resource busy"),
        TextAs("system error", "Too many levels of symbolic links"),
        TextAs("system error", "Too many open files"),
        TextAs("system error", "Address already in use"),
        TextAs("system error", "Cannot assign requested address"),
    )
}


def system_reason(failure: OSError) -> Text:
    reason = failure.strerror or str(failure)
    return _REASONS.get(reason) or verbatim(reason)


def system_languages() -> list[str]:
    """The dearest first. Terminals tell them by variables on every system, and desktops only on Linux."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale in ("C", "POSIX"):  # by which scripts ask for no translation
        return []
    if told := [*filter(None, [*os.environ.get("LANGUAGE", "").split(":"), locale])]:
        return told
    return _of_windows() if sys.platform == "win32" else _of_macos() if sys.platform == "darwin" else []


def _of_windows() -> list[str]:
    import ctypes
    from locale import windows_locale

    return [windows_locale.get(vars(ctypes)["windll"].kernel32.GetUserDefaultUILanguage(), "")]


def _of_macos() -> list[str]:
    import plistlib

    with suppress(Exception):  # whatever is wrong with that file, Haski must start
        preferences = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
        return [*map(str, preferences["AppleLanguages"])]
    return []
