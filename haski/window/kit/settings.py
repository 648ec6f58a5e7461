"""What the window remembers from one day to the next. It works without, where it may not write."""

from contextlib import suppress
from typing import Literal

import msgspec

from haski.diagnostics import HaskiError
from haski.files import save
from haski.window.disk import own_folder

CODE_SIZES = range(10, 41)


class Settings(msgspec.Struct):
    theme: Literal["dark", "light"] = "dark"
    code_size: int = 15
    remembered: dict[str, str] = {}  # whatever else a screen wants to keep

    @staticmethod
    def load() -> "Settings":
        with suppress(OSError, ValueError):
            settings = msgspec.json.decode((own_folder() / "settings.json").read_bytes(), type=Settings)
            if settings.code_size in CODE_SIZES:
                return settings
        return Settings()

    def save(self) -> None:
        with suppress(OSError, HaskiError):
            own_folder().mkdir(parents=True, exist_ok=True)
            save(own_folder() / "settings.json", msgspec.json.encode(self))
