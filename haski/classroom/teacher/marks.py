"""The marks. `haski grade` itself works them out, in a process that gives way to the class's server."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import time
from typing import NamedTuple

from haski.classroom.room import Room
from haski.grading.results import RESULTS
from haski.messages.languages import language
from haski.tasks.task import Task

FOLDER = ".marks"  # within the class's


class Marked(NamedTuple):
    time: float
    points: float
    totals: list[tuple[str, float | None]]  # with each student's name
    warnings: str  # in the command's words


class Marks:
    def __init__(self, class_folder: Path) -> None:
        self._class_folder = class_folder.resolve()
        self.folder = self._class_folder / FOLDER
        self.tasks: Sequence[Task] = ()  # that were asked for last
        self.marked: Marked | None = None
        self.failure: str | None = None  # in the command's words
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, tasks: Sequence[Task]) -> None:
        """`finish` must follow."""
        command = [sys.executable, "-P", "-m", "haski", "grade", str(self._class_folder), "-o", str(self.folder)]
        self._process = subprocess.Popen(
            [*command, "--jobs=1", f"--language={language()}", *(f"--task={task.name}" for task in tasks)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)
        self.tasks, self.marked, self.failure = tasks, None, None

    async def finish(self) -> None:
        process, started = self._process, time()
        if not process:
            return
        try:
            _, said = await asyncio.to_thread(process.communicate)
            totals = None
            with suppress(OSError):  # they may have been forgotten meanwhile
                totals = None if process.returncode else await asyncio.to_thread(self._totals)
        finally:
            process.kill()  # if the server stops first
        if self._process is not process:
            return
        self._process = None
        messages = said.decode(errors="replace")
        if totals is None:
            self.failure = messages
        else:
            self.marked = Marked(started, round(sum(task.points for task in self.tasks), 2), totals, messages)

    async def forget(self) -> None:
        """The files too, since they hold names and programs."""
        process, self._process, self.marked, self.failure = self._process, None, None, None
        if process:
            process.kill()
            await asyncio.to_thread(process.wait)
        with suppress(FileNotFoundError):
            await asyncio.to_thread(shutil.rmtree, self.folder)

    def file(self, name: str) -> Path | None:
        """One of those that the command has written."""
        with suppress(OSError, ValueError):
            path = (self.folder / name).resolve()
            if self.marked and path.is_relative_to(self.folder.resolve()) and os.path.isfile(path):
                return path
        return None

    def _totals(self) -> list[tuple[str, float | None]]:
        return [
            (each["student"], each["total"]) for each in json.loads((self.folder / RESULTS).read_bytes())["students"]
        ]


@cache
def marks_of(room: Room) -> Marks:
    return Marks(room.folder)
