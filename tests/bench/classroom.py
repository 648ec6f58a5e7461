"""A large class on the loopback address: `python tests/bench/classroom.py [--students N] [--seconds N]`.

Each simulated student saves every 2 s, and checks every 20 s a program for `maze` that nobody else has: a third are
right, a third endless, and a third stop in the wrong place. The teacher's page asks once a second. Halfway, the server
is killed and started again. The students run on the same cores as the server. The memory is the sum of the peaks of the
server and its workers, which only Linux tells. Run `haski web` once before, so that the page is built.
"""

import argparse
import asyncio
import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random

from grading import note_peaks, program

SAVE_EVERY, CHECK_EVERY, TEACHER_EVERY = 2, 20, 1  # seconds
LONGEST = 115  # seconds for all of it


class Device:
    """One connection, with as little work as a client can have."""

    def __init__(self, port):
        self.port, self.headers, self._line = port, {}, None

    async def ask(self, path, body=None):
        data = b"" if body is None else json.dumps(body).encode()
        headers = self.headers | {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(data)}
        head = [
            f"{'POST' if data else 'GET'} {path} HTTP/1.1",
            *(f"{name}: {value}" for name, value in headers.items()),
        ]
        try:
            reader, writer = self._line = self._line or await asyncio.open_connection("127.0.0.1", self.port)
            writer.write("\r\n".join([*head, "", ""]).encode() + data)
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            reply = await reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        except (OSError, EOFError):
            self.hang_up()
            raise ConnectionError from None
        assert head.split()[1] in ("200", "303"), reply
        if cookie := re.search(r"set-cookie: ([^;]+)", head):
            self.headers["Cookie"] = cookie[1]
        return reply.decode()

    def hang_up(self):
        if self._line:
            self._line[1].close()
        self._line = None


class Student(Device):
    def __init__(self, port, number):
        super().__init__(port)
        self.number, self.saved, self.checked, self._changes = number, 0, set(), count(1)

    async def join(self, code):
        joined = json.loads(await self.ask("/api/join", {"code": code, "name": f"Example Student {self.number}"}))
        self.headers["Authorization"], self.id = f"Bearer {joined['token']}", int(joined["student"].partition("-")[0])

    async def sync(self, **said):
        return json.loads(await self.ask("/api/sync", {"device": "desk", "task": "maze", **said}))

    async def work(self, times):
        """A save's time counts from when it was due, so a server that falls behind can't hide that."""
        chance, versions, since = Random(self.number), [], 0
        due, checks_at = time.monotonic() + chance.uniform(0, SAVE_EVERY), chance.randrange(CHECK_EVERY // SAVE_EVERY)
        while True:
            await asyncio.sleep(due - time.monotonic())
            change = next(self._changes)
            files = {"maze.rob": (text := f"{program(1000 * self.number + change)}-- {change}\n")}
            checks = []
            if change % (CHECK_EVERY // SAVE_EVERY) == checks_at:
                checks = [{"number": change, "task": "maze", "texts": dict(files)}]
                versions.append({"texts": {"maze.rob": text}, "outcome": "failed"})
                files[".haski/versions/maze.rob.json"] = json.dumps({"format": 1, "versions": versions})
            sent = {path: {"content": content, "base": since, "change": change} for path, content in files.items()}
            since = (await self.sync(since=since, files=sent, checks=checks))["revision"]
            times["save"].append(time.monotonic() - due)
            self.saved, due = change, due + SAVE_EVERY
            self.checked |= {text} if checks else set()


async def teach(teacher, asker, times):
    """A hand goes up just after the page has asked, which is the worst moment."""
    has = ""
    for is_up in (number % 2 == 0 for number in count()):
        start = time.monotonic()
        await asker.sync(hand=is_up)
        while True:
            await asyncio.sleep(TEACHER_EVERY)
            teacher.headers["Haski-Has"] = has
            page = await teacher.ask("/teacher/")
            has = " ".join(re.findall(r'data-digest="(\w+)"', page))
            if (f'id="need-{asker.id}"' in page) == is_up:
                break
        times["hand"].append(time.monotonic() - start)


def cpu_seconds(pid):
    with suppress(OSError):
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return 0


async def watch(server, db, times, peaks):
    began, before = time.monotonic(), cpu_seconds(server.pid)
    while True:
        note_peaks(server.pid, peaks)
        own = cpu_seconds(server.pid)
        used = own - before, sum(map(cpu_seconds, peaks)) - own
        times["cores"] = [seconds / (time.monotonic() - began) for seconds in used]
        (oldest,) = db.execute("SELECT min(time) FROM checks WHERE score IS NULL").fetchone()
        times["verdict"].append(time.time() - oldest if oldest else 0)
        await asyncio.sleep(0.5)


async def start(folder, port):
    command = [sys.executable, "-m", "haski", "class", "9b", "--no-open", "--port", str(port), "--language", "en"]
    server, said = await asyncio.create_subprocess_exec(*command, cwd=folder, stdout=subprocess.PIPE), ""
    try:
        while "Ctrl+C" not in said:
            said += (line := (await server.stdout.readline()).decode())
            assert line, said
    except BaseException:
        server.kill()
        raise
    return server, *re.search(r"code (\S+).*?:(\d+)(/enter\S+)", said, re.S).groups()


async def lost(students, db):
    """Of what was acknowledged. The saves are asked of the server."""
    saves = checks = 0
    for student in students:
        text = (await student.sync())["files"].get("maze.rob", {"content": "0"})["content"]
        saves += int(text.split()[-1]) < student.saved
        stored = db.execute("SELECT texts FROM checks WHERE student = ?", [student.id])
        checks += len(student.checked - {json.loads(texts)[0] for (texts,) in stored})
    return saves, checks


async def lesson(folder, size, seconds):
    port, students = 0, []
    for half in ("Before the kill", "After it"):
        started = time.monotonic()
        server, code, port, private = await start(folder, port)
        times, peaks, teacher = defaultdict(list), {}, Device(int(port))
        try:
            print(f"{half}: started in {time.monotonic() - started:.1f} s")
            await teacher.ask(private)
            with closing(sqlite3.connect(Path(folder, "9b/class.sqlite").as_uri() + "?mode=ro", uri=True)) as db:
                if students:
                    print("  Lost: {} saves and {} checks".format(*(losses := await lost(students, db))))
                    assert losses == (0, 0)
                else:
                    students = [Student(int(port), number) for number in range(size)]
                    await asyncio.gather(*(student.join(code) for student in students))
                    asker = students[0]
                jobs = [student.work(times) for student in students[1:]]
                jobs = [
                    *map(asyncio.create_task, [*jobs, teach(teacher, asker, times), watch(server, db, times, peaks)])
                ]
                failed, _ = await asyncio.wait(jobs, timeout=seconds / 2, return_when=asyncio.FIRST_EXCEPTION)
                for job in failed:
                    job.result()
                server.kill()  # in the midst of the saves
                for job in jobs:
                    job.cancel()
                await asyncio.gather(*jobs, return_exceptions=True)
        finally:
            with suppress(ProcessLookupError):
                server.kill()
            await server.communicate()  # which ends only when the workers have closed the pipe too
            for device in (teacher, *students):
                device.hang_up()
        report(times, peaks)


def report(times, peaks):
    def spread(name):
        seconds = sorted(times[name]) or [float("nan")]
        median, most = (1000 * seconds[int(share * (len(seconds) - 1))] for share in (0.5, 0.95))
        return f"median {median:,.0f} ms, 95% within {most:,.0f} ms, worst {1000 * seconds[-1]:,.0f} ms"

    print(f"  {len(times['save']):,} saves: {spread('save')} (target: 95% within 200 ms)")
    print(f"  A hand, until the teacher has it: {spread('hand')} (target: 2,000 ms)")
    print(f"  The longest that a check is waiting for its verdict: {spread('verdict')}")
    print("  Of a core, the server took {:.0%}, and its workers {:.0%}".format(*times["cores"]))
    print(f"  {sum(peaks.values()) / 1024:.0f} MB in {len(peaks)} processes (target: 500 MB)", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=80, help="of lesson, up to 90")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, {options.students} students")
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(asyncio.wait_for(lesson(name, options.students, min(options.seconds, 90)), LONGEST))
