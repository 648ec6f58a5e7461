"""A real server on the loopback address, in a thread of the test, with real workers."""

import time
from contextlib import ExitStack
from functools import cache
from threading import Thread

import pytest

from haski.tasks.course import COURSE

pytest.importorskip("starlette", reason="These tests need Haski's extra `web`.")

import httpx

from haski.classroom import records
from haski.classroom.database import open_database
from haski.classroom.network import Network
from haski.classroom.room import Room
from haski.classroom.serving import ClassServer
from haski.classroom.site import site_files
from haski.classroom.tasks import ClassTasks, load_tasks
from haski.tasks.course_file import Chapter, CourseFile
from haski.tasks.loading import load_task

SOME_TASKS = ("first-steps", "gold", "relay")
BARE_PAGE = {"index.html": b"<!doctype html><title>Haski</title>"}


@cache
def some_tasks():
    course = CourseFile("Some tasks", (Chapter("", SOME_TASKS),))
    return ClassTasks(course, {name: load_task(COURSE / name) for name in SOME_TASKS})


class Lesson:
    """`url`, `room`, and the httpx clients `teacher` and `stranger`."""

    def __init__(self, folder, tasks, site, port):
        self.folder, self._tasks, self._site, self._clients = folder, tasks, site, ExitStack()
        folder.mkdir(exist_ok=True)
        self.start(port)
        self.stranger = self.client()

    def start(self, port=None):
        """After `stop`, on the same port. Students' clients go on working, and `teacher` is a new one."""
        network = Network(self.room.network.port if port is None else port)
        self.room = Room(self.folder, open_database(self.folder), self._tasks, network)
        self.server = ClassServer(self.room, site_files(self._site, self.room.settings.id) if self._site else BARE_PAGE)
        self._thread = Thread(target=self.server.serve_class, daemon=True)
        self._thread.start()
        self.url = network.own_address
        self.teachers_url = f"{self.url}enter?key={self.room.teachers_key}"
        self.teacher = self.client()
        self.teacher.get(self.teachers_url)

    def stop(self):
        self.server.should_exit = True
        self._thread.join()
        self.room.db.close()

    def close(self):
        self._clients.close()
        self.stop()

    def client(self, **headers):
        client = httpx.Client(base_url=self.url, headers=headers, trust_env=False, verify=False, timeout=60)
        return self._clients.enter_context(client)

    def run(self, action):
        """In the server's thread, which owns the room: `lesson.run(lambda room: records.students(room.db))`."""
        from asyncio import run_coroutine_threadsafe

        async def act():
            with self.room.db:
                return action(self.room)

        return run_coroutine_threadsafe(act(), self.server.servers[0].get_loop()).result(60)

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
def start_lesson(tmp_path):
    """`start_lesson(tasks=FOLDER, site=Site)`. By default it has SOME_TASKS, and a page that needs no build."""
    lessons = []

    def start(tasks=None, site=None, name="9b", port=0):
        lessons.append(Lesson(tmp_path / name, load_tasks(str(tasks)) if tasks else some_tasks(), site, port))
        return lessons[-1]

    yield start
    for lesson in lessons:
        lesson.close()


@pytest.fixture
def lesson(start_lesson):
    return start_lesson()
