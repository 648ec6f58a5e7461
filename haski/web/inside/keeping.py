"""A browser may forget, and the next student may sit down at it: when the work was last taken along, and leaving."""

from contextlib import suppress
from hashlib import sha256
from time import time
from typing import Literal, NamedTuple

import msgspec

from haski.files import MAP
from haski.messages import HaskiError, Plural, Text, lines, sentences
from haski.tasks.work_zip import OWN_FOLDER
from haski.web.inside.storage import WORK, BrowserStorage
from haski.workspace.actions import Action
from haski.workspace.questions import CANCEL, Dialogs, Question

DAY = 24 * 60 * 60
_RECORD = WORK / OWN_FOLDER / "taken-along.json"


class _TakenAlong(msgspec.Struct):
    format: Literal[1]
    seconds: int  # since 1970
    digest: str  # of the work as it was


class KeepingView(NamedTuple):
    text: Text
    only_here: bool  # there is work that no zip has


class Keeping:
    def __init__(self, storage: BrowserStorage, dialogs: Dialogs) -> None:
        self._storage, self._dialogs = storage, dialogs
        self.leaving = False

    def note_taken_along(self) -> None:
        self._storage.write(_RECORD, msgspec.json.encode(_TakenAlong(1, int(time()), self._digest())))

    def view(self) -> KeepingView:
        last, digest = self._last(), self._digest()
        if not last:
            never = Text("Your work is only in this browser. You have not taken it along yet.")
            return KeepingView(never if digest else Text("Your work will be kept in this browser."), bool(digest))
        days = max(0, int(time()) - last.seconds) // DAY
        when = Plural(
            "You last took your work along {count:,} day ago.",
            "You last took your work along {count:,} days ago.",
            count=days,
        )
        changed = Text("It has changed since.") if digest != last.digest else None
        return KeepingView(
            sentences(when if days else Text("You took your work along less than a day ago."), changed), bool(changed)
        )

    def ask_to_leave(self, take_along: Action) -> None:
        def leave() -> None:
            self.leaving = True

        view, remove = self.view(), Action(Text("Remove my work"), leave, name="remove-my-work")
        text = lines(
            Text("This removes all your work from this browser, so that the next person starts fresh."), view.text
        )
        answers = [take_along, remove] if view.only_here else [remove, take_along]
        self._dialogs.ask(Question(Text("Leave this computer?"), text, [*answers, CANCEL]))

    def _last(self) -> _TakenAlong | None:
        with suppress(HaskiError, ValueError):
            return msgspec.json.decode(self._storage.read(_RECORD, MAP), type=_TakenAlong)
        return None

    def _digest(self) -> str:
        """Of the programs and maps. It is empty if there are none."""
        files = self._storage.files_in(WORK)
        work = [(str(path), data) for path, data in files.items() if OWN_FOLDER not in path.parts]
        return sha256(msgspec.msgpack.encode(work)).hexdigest() if work else ""
