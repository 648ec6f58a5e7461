"""Where this computer's user keeps their settings, and which language they would have. Every command reads it."""

import json
from contextlib import suppress
from pathlib import Path

import click

from haski.messages.languages import asked_language, first_known
from haski.messages.system import system_languages


def own_folder() -> Path:
    return Path(click.get_app_dir("haski"))


def preferred_language() -> str:
    return asked_language() or first_known([_chosen_in_window(), *system_languages()])


def _chosen_in_window() -> str | None:
    """`workspace.settings` writes it, but takes too long to import for this."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        return str(json.loads((own_folder() / "settings.json").read_bytes())["remembered"]["language"])
    return None
