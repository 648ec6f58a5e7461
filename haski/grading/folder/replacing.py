"""Puts a finished draft in the place of the earlier results.

No system can swap several files in one step. So this runs as a process of its own, which goes on if the command is
killed, and therefore imports nothing of Haski. If the power fails meanwhile, the folder holds files of only one of the
two runs, and a record by which the next run knows them all as its own.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

RECORD = ".haski-written"  # a line for each file that a run wrote: its checksum and its name
DRAFT = ".haski-draft"
FEEDBACK = "feedback"
# In the draft, beside the results and their record:
BOTH = ".both"  # the record of both runs
OLD = ".old"  # the names of the files to remove, each ended by a zero byte


def put_in_place(folder: Path) -> None:
    """If it is broken off, calling it again finishes the work."""
    draft = folder / DRAFT
    with suppress(FileNotFoundError):
        (draft / BOTH).replace(folder / RECORD)
    _sync(folder)
    if (draft / OLD).exists():
        for name in (draft / OLD).read_bytes().split(b"\0")[:-1]:
            (folder / os.fsdecode(name)).unlink(missing_ok=True)
        (draft / OLD).unlink()
    (folder / FEEDBACK).mkdir(exist_ok=True)
    _sync(folder)
    for path in sorted([*draft.iterdir(), *(draft / FEEDBACK).iterdir()]):
        if path not in (draft / FEEDBACK, draft / RECORD):
            path.replace(folder / path.relative_to(draft))
    _sync(folder)
    with suppress(FileNotFoundError):
        (draft / RECORD).replace(folder / RECORD)
    _sync(folder)


def _sync(folder: Path) -> None:
    for path in (folder / FEEDBACK, folder):
        with suppress(OSError):  # Windows opens no folder, and some network drives sync none
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


if __name__ == "__main__":
    put_in_place(Path(sys.argv[1]))
