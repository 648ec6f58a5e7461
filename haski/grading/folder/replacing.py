"""Puts a finished draft in the place of the earlier results.

No system can swap several files in one step. So this runs as a process of its own, which goes on if the command is
killed, and therefore imports nothing of Haski. If the power fails meanwhile, the folder holds files of only one of the
two runs, and a record by which the next run knows them all as its own.
"""

import contextlib
import os
import sys

RECORD = ".haski-written"  # a line for each file that a run wrote: its checksum and its name
DRAFT = ".haski-draft"
FEEDBACK = "feedback"
# In the draft, beside the results and their record:
BOTH = ".both"  # the record of both runs
OLD = ".old"  # the names of the files to remove, each ended by a zero byte


def put_in_place(folder: str) -> None:
    """If it is broken off, calling it again finishes the work."""
    draft = os.path.join(folder, DRAFT)

    def move(name: str, to: str) -> None:
        os.replace(os.path.join(draft, name), os.path.join(folder, to))

    if os.path.exists(os.path.join(draft, BOTH)):
        move(BOTH, RECORD)
    if os.path.exists(os.path.join(draft, OLD)):
        with open(os.path.join(draft, OLD), "rb") as file:
            old = [os.fsdecode(name) for name in file.read().split(b"\0")[:-1]]
        sync(folder)
        for name in old:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(os.path.join(folder, name))
        os.unlink(os.path.join(draft, OLD))
    os.makedirs(os.path.join(folder, FEEDBACK), exist_ok=True)
    sync(os.path.join(folder, FEEDBACK), folder)
    pages = [os.path.join(FEEDBACK, name) for name in os.listdir(os.path.join(draft, FEEDBACK))]
    for name in sorted({*os.listdir(draft), *pages} - {FEEDBACK, RECORD}):
        move(name, name)
    sync(os.path.join(folder, FEEDBACK), folder)
    if os.path.exists(os.path.join(draft, RECORD)):
        move(RECORD, RECORD)
    sync(folder)


def sync(*folders: str) -> None:
    for folder in folders:
        with contextlib.suppress(OSError):  # Windows opens no folder, and some network drives sync none
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


if __name__ == "__main__":
    put_in_place(sys.argv[1])
