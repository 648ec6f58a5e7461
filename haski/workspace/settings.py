"""What a front end remembers from one day to the next. It works without, where it may not write."""

from contextlib import suppress
from pathlib import PurePath
from typing import Literal

import msgspec

from haski.files import KB, FileKind
from haski.messages import HaskiError, Text
from haski.messages.languages import speak
from haski.workspace.storage import Storage

CODE_SIZES = range(10, 41)
TEXT_SIZES = (100, 115, 130, 150, 175)  # per cent

_FILE = FileKind(Text("a file of settings"), Text("I can't find the settings."), 64 * KB)


class _Stored(msgspec.Struct):
    format: int = 1
    theme: Literal["dark", "light"] = "dark"
    code_size: int = 15
    text_size: int = 100
    remembered: dict[str, str] = {}


class Settings:
    def __init__(self, storage: Storage, folder: PurePath) -> None:
        self._storage, self._path, stored = storage, folder / "settings.json", _Stored()
        with suppress(HaskiError, ValueError):
            stored = msgspec.json.decode(storage.read(self._path, _FILE), type=_Stored)
        self.theme = stored.theme
        self.code_size = stored.code_size if stored.code_size in CODE_SIZES else _Stored().code_size
        self.text_size = stored.text_size if stored.text_size in TEXT_SIZES else _Stored().text_size
        self.remembered = stored.remembered  # whatever else a screen wants to keep

    def save(self) -> None:
        stored = _Stored(1, self.theme, self.code_size, self.text_size, self.remembered)
        with suppress(HaskiError):
            self._storage.make_folder(self._path.parent)
            self._storage.write(self._path, msgspec.json.encode(stored))

    def switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        self.save()

    def choose_language(self, language: str) -> None:
        """`haski.preferences` reads it. Among what is remembered, it outlasts a save by an earlier Haski."""
        self.remembered["language"] = language
        self.save()
        speak(language)

    def set_text_size(self, per_cent: int) -> None:
        self.text_size = per_cent
        self.save()
