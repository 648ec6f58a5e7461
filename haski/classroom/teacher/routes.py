"""The teacher's pages. All lie side by side, so that their addresses can be relative."""

import asyncio
from contextlib import suppress
from copy import copy
from time import time

from msgspec import Struct
from starlette.responses import FileResponse, RedirectResponse, Response

from haski.classroom import marking, records
from haski.classroom.refusals import Refusal
from haski.classroom.room import Room
from haski.classroom.routing import Access, Call, Routes
from haski.classroom.teacher import actions
from haski.classroom.teacher.lesson import Pupil, needs
from haski.classroom.teacher.marks import marks_of
from haski.classroom.teacher.pages import Column, Grid, asset, page
from haski.classroom.teacher.watching import watch_of
from haski.grading.judged import Judged
from haski.grading.matching import Attempt
from haski.messages import Text

MOST_MISTAKES, MOST_PRESENTED = 30, 10
PATIENCE = 0.6  # seconds that a page waits for a verdict, before it shows the program alone

routes = Routes(actions.routes)


class _Sought(Struct):
    id: int = 0
    task: str = ""
    check: int = 0
    key: str = ""  # of a mistake
    name: str = ""  # of a file


@routes.get("/teacher/", Access.TEACHER)
async def the_class(call: Call) -> Response:
    room, watch = call.room, watch_of(call.room)
    if not (pupils := await watch.pupils()):
        return await page(call, "welcome")
    titles = {name: task.title for name, task in room.tasks.items()}
    chapters = (
        [name for name in chapter.tasks if name not in room.settings.closed] for chapter in room.course.chapters
    )
    columns = [Column(name, titles[name], name == names[0]) for names in chapters for name in names]
    waiting = [(need, need.failed and room.judged(need.failed)) for need in needs(pupils, time())]
    return await page(
        call,
        "class",
        pupils=pupils,
        needs=waiting,
        mistakes=watch.mistakes(pupils)[:MOST_MISTAKES],
        grid=Grid(columns, pupils, titles),
    )


@routes.get("/teacher/student", Access.TEACHER)
async def one_student(call: Call) -> Response:
    """Without a task, it shows the one that they are at, and follows them."""
    room, sought = call.room, call.parameters(_Sought)
    if not (student := records.student(call.db, sought.id)):
        return RedirectResponse("./", 303)
    pupil = watch_of(room).pupil(student)
    task = room.tasks.get(sought.task or _task_of(pupil))
    checks = records.checks(call.db, student.id, task.name) if task else []
    check = next((each for each in checks if each.id == sought.check), None)
    saved = task and marking.saved_programs(call.db, student.id, task)
    texts = check.texts if check else saved[0] if saved else checks[-1].texts if checks else ()
    return await page(
        call,
        "student",
        pupil=pupil,
        needs=needs([pupil], time()),
        notes=records.notes(call.db, student.id),
        task=task,
        checks=checks,
        check=check,
        texts=texts,
        result=await _judged(room, Attempt(task.name, tuple(texts))) if task and texts else None,
    )


@routes.get("/teacher/mistake", Access.TEACHER)
async def one_mistake(call: Call) -> Response:
    watch, sought = watch_of(call.room), call.parameters(_Sought)
    mistakes = watch.mistakes(await watch.pupils())
    group = next((each for each in mistakes if (each.task.name, each.key.key.hex()) == (sought.task, sought.key)), None)
    return await page(call, "mistake", group=group)


@routes.get("/teacher/present", Access.TEACHER)
async def present(call: Call) -> Response:
    """The commonest mistakes, beginning at the one that is sought. The page does not change while it is shown."""
    watch, sought = watch_of(call.room), call.parameters(_Sought)
    mistakes = watch.mistakes(await watch.pupils())
    chosen = [each for each in mistakes if (each.task.name, each.key.key.hex()) == (sought.task, sought.key)]
    shown = [each for place, each in enumerate(mistakes) if place < MOST_PRESENTED or each in chosen]
    return await page(call, "present", mistakes=shown, chosen=chosen[0] if chosen else None)


@routes.get("/teacher/join", Access.TEACHER)
async def how_to_join(call: Call) -> Response:
    return await page(call, "join", count=len(records.students(call.db)))


@routes.get("/teacher/tasks", Access.TEACHER)
async def the_tasks(call: Call) -> Response:
    return await page(call, "tasks", chapters=call.room.course.worded().chapters)


@routes.get("/teacher/settings", Access.TEACHER)
async def the_settings(call: Call) -> Response:
    return await page(call, "settings")


@routes.get("/teacher/marks", Access.TEACHER)
async def the_marks(call: Call) -> Response:
    begun = {task for pupil in await watch_of(call.room).pupils() for task in pupil.works}
    return await page(call, "marks", marks=copy(marks_of(call.room)), begun=begun)


@routes.get("/teacher/marks/{name:path}", Access.TEACHER)
async def file_of_marks(call: Call) -> Response:
    """The report and the feedback pages have a policy of their own, which lets them reach nothing."""
    if not (path := marks_of(call.room).file(call.parameters(_Sought).name)):
        raise Refusal(404, "no-marks", Text("Work out the marks first."))
    return FileResponse(path, headers={"content-security-policy": "frame-ancestors 'none'"})


@routes.get("/teacher/styles.css", Access.TEACHER)
async def styles(call: Call) -> Response:
    return asset("styles.css", "text/css")


@routes.get("/teacher/live.js", Access.TEACHER)
async def live_script(call: Call) -> Response:
    return asset("live.js", "text/javascript")


@routes.get("/teacher/present.js", Access.TEACHER)
async def presenting_script(call: Call) -> Response:
    return asset("present.js", "text/javascript")


def _task_of(pupil: Pupil) -> str:
    last_checked = max(pupil.works, key=lambda task: getattr(pupil.works[task].check, "time", 0), default="")
    return pupil.student.hand_task or pupil.task or last_checked


async def _judged(room: Room, attempt: Attempt) -> Judged | None:
    with suppress(TimeoutError):
        return await asyncio.wait_for(room.judging.result(None, attempt), PATIENCE)
    return None
