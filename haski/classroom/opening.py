"""From a folder's name to a class that is ready to be served, and back to one quiet file."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from haski.classroom import PORT, records
from haski.classroom.database import FILE, close_database, explained, is_class, open_database
from haski.classroom.network import Network
from haski.classroom.room import Room
from haski.classroom.tasks import ClassTasks, adopt, digest, load_tasks, places, remembered_source
from haski.grading.folder.locking import locked
from haski.messages import HaskiError, Text, error, system_reason
from haski.tasks.file_names import is_backup


@contextmanager
def opened_room(
    folder: Path,
    tasks: ClassTasks | None,
    port: int | None,
    host: str | None,
    url: str | None,
    tell: Callable[[Text], None],
) -> Iterator[Room]:
    """Without `tasks` or a `port`, it has those of the last lesson."""
    with ExitStack() as stack:
        if not is_class(folder):
            _make_folder(folder, tasks)
        running = Text("`haski class` is already running for this class.")
        in_use = error("folder-in-use", str(folder), running, Text("Go on with that one, or stop it with Ctrl+C."))
        try:
            stack.enter_context(locked(folder, in_use))
        except OSError as failure:
            raise _unusable(folder, failure) from None
        stack.callback(close_database, db := open_database(folder))
        with explained(folder / FILE):
            before = records.settings(db)
            network = Network(before.port or PORT if port is None else port, host, url)
            stack.callback(network.stop)
            tasks = tasks or load_tasks(remembered_source(folder, before))
            room = Room(folder, db, tasks, network, tell)
            digests = {name: digest(task) for name, task in room.tasks.items()}
            with db:
                news = [*adopt(db, before, digests)]
            room.change_settings(
                tasks=places(folder, tasks.source),
                offered=tuple(digests),
                digests={**before.digests, **digests},
                port=port or before.port,
                paused=False,
            )
        for text in news:
            tell(text)
        yield room


def _make_folder(folder: Path, tasks: ClassTasks | None) -> None:
    """Not of one that holds students' files, which `haski grade` would then no longer read."""
    source = Path(tasks.source).resolve() if tasks and tasks.source else None
    try:
        if os.path.isfile(folder):
            problem = Text("This is a file, but a class needs a folder.")
        elif os.path.isdir(folder) and any(
            not is_backup((path.name,)) and path.resolve() != source for path in folder.iterdir()
        ):
            problem = Text("This folder holds other files, but a new class needs one of its own.")
        else:
            folder.mkdir(0o700, parents=True, exist_ok=True)  # it holds the students' codes
            return
    except OSError as failure:
        raise _unusable(folder, failure) from None
    advice = Text("Give the class a new name, as in `haski class 9b`. Your tasks come after `--tasks`.")
    raise HaskiError(error("bad-class", str(folder), problem, advice))


def _unusable(folder: Path, failure: OSError) -> HaskiError:
    problem = Text("I can't keep a class in this folder: {reason}.", reason=system_reason(failure))
    return HaskiError(error("cannot-save", str(folder), problem))
