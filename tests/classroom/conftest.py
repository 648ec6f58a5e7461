"""A real server on the loopback address, in a thread of the test, with real workers."""

import asyncio
import time
from contextlib import ExitStack
from functools import cache
from itertools import count
from threading import Thread

import pytest

from haski.tasks.course import COURSE

pytest.importorskip("starlette", reason="These tests need Haski's extra `web`.")

import httpx

from haski.classroom import network, records
from haski.classroom.opening import opened_room
from haski.classroom.serving import ClassServer
from haski.classroom.site import site_files
from haski.classroom.tasks import ClassTasks, load_tasks
from haski.tasks.course_file import Chapter, CourseFile
from haski.tasks.loading import load_task

SOME_TASKS = ("first-steps", "gold", "relay")
NETWORK = "127.0.0.2"  # stands for the school's, so that opening a class never leaves this computer
BARE_PAGE = {"index.html": b"<!doctype html><title>Haski</title>"}


@cache
def some_tasks():
    course = CourseFile("Some tasks", (Chapter("", SOME_TASKS),))
    return ClassTasks(course, {name: load_task(COURSE / name) for name in SOME_TASKS})


class Lesson:
    """`url`, `room`, and the httpx clients `teacher` and `stranger`."""

    def __init__(self, folder, tasks, site, port, **more):
        self.folder, self._tasks, self._site, self._clients = folder, tasks, site, ExitStack()
        self.told = []  # in the terminal
        self.start(port, **more)
        self.stranger = self.client()

    def start(self, port=None, host=None, url=None):
        """After `stop`, on the same port. Students' clients go on working, and `teacher` is a new one."""
        port, self._open = self.room.network.port if port is None else port, ExitStack()
        self.room = self._open.enter_context(opened_room(self.folder, self._tasks, port, host, url, self.told.append))
        self.site = site_files(self._site, self.room.settings.id) if self._site else BARE_PAGE
        self.server = ClassServer(self.room, self.site)
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()
        self.url = self.room.network.own_address
        self.teachers_url = f"{self.url}enter?key={self.room.teachers_key}"
        self.teacher = self.client()
        self.teacher.get(self.teachers_url)

    def _serve(self):
        with asyncio.Runner() as runner:
            self._loop = runner.get_loop()
            runner.run(self.server.serve())

    def stop(self):
        self.server.should_exit = True
        self._thread.join()
        self._open.close()

    def close(self):
        self._clients.close()
        self.stop()

    def client(self, **headers):
        client = httpx.Client(base_url=self.url, headers=headers, trust_env=False, verify=False, timeout=60)
        return self._clients.enter_context(client)

    def run(self, action):
        """In the server's thread, which owns the room: `lesson.run(lambda room: records.students(room.db))`."""

        async def act():
            with self.room.db:
                return action(self.room)

        return asyncio.run_coroutine_threadsafe(act(), self._loop).result(60)

    def join(self, name):
        """A student's client, with their `id`, personal `code` and `token`."""
        student, token = self.run(lambda room: room.join("test", room.settings.code, name))
        client = self.client(authorization=f"Bearer {token}")
        client.id, client.code, client.token = student.id, student.code, token
        return client

    def check(self, student, task, *texts):
        """Waits for the verdict, and gives the check's record."""
        self.run(lambda room: room.check(student.id, task, texts))
        self.until(lambda room: records.checks(room.db, student.id, task)[-1].score is not None)
        return self.run(lambda room: records.checks(room.db, student.id, task)[-1])

    def until(self, is_met):
        end = time.monotonic() + 60
        while not self.run(is_met):
            assert time.monotonic() < end
            time.sleep(0.02)


@pytest.fixture
def start_lesson(tmp_path, monkeypatch):
    """`start_lesson(tasks=FOLDER, site=Site)`. By default it has SOME_TASKS, and a page that needs no build."""
    lessons = []
    monkeypatch.setattr(network, "own_addresses", lambda: [NETWORK])

    def start(tasks=None, site=None, name="9b", port=0, **more):
        lessons.append(Lesson(tmp_path / name, load_tasks(str(tasks)) if tasks else some_tasks(), site, port, **more))
        return lessons[-1]

    yield start
    for lesson in lessons:
        lesson.close()


@pytest.fixture
def lesson(start_lesson):
    return start_lesson()


def solution(task):
    return (COURSE / task / "solution.rob").read_text(encoding="utf-8")


_CHANGES = count(1)


def sync(student, files=(), device="desk", **more):
    """As a page does. `files` are texts by their paths."""
    sent = {path: {"content": text, "base": 0, "change": next(_CHANGES)} for path, text in dict(files).items()}
    return student.post("/api/sync", json={"device": device, "files": sent, **more}).raise_for_status().json()
