"""What the teacher's buttons do. Each says how things are to be, so that pressing twice does no harm."""

from msgspec import Struct

from haski.classroom import limits, records
from haski.classroom.refusals import Refusal
from haski.classroom.routing import Access, Call, Routes
from haski.classroom.teacher.marks import marks_of
from haski.classroom.teacher.pages import row_markup
from haski.classroom.teacher.watching import watch_of
from haski.messages import Text, system_reason

routes = Routes()


class _Switch(Struct):
    on: bool


class _Tasks(Struct):
    tasks: list[str]
    on: bool = True


class _Whom(Struct):
    id: int
    name: str = ""
    text: str = ""
    task: str | None = None


@routes.post("/teacher/do/network", Access.TEACHER)
async def open_to_the_network(call: Call) -> None:
    await (call.room.network.open() if call.body(_Switch).on else call.room.network.close())


@routes.post("/teacher/do/pause", Access.TEACHER)
async def pause(call: Call) -> None:
    call.room.change_settings(paused=call.body(_Switch).on)


@routes.post("/teacher/do/joining", Access.TEACHER)
async def let_join(call: Call) -> None:
    call.room.change_settings(joining=call.body(_Switch).on)


@routes.post("/teacher/do/tasks", Access.TEACHER)
async def open_tasks(call: Call) -> None:
    room, wish = call.room, call.body(_Tasks)
    names = {room.task(name).name for name in wish.tasks}
    room.change_settings(closed=room.settings.closed - names if wish.on else room.settings.closed | names)


@routes.post("/teacher/do/note", Access.TEACHER)
async def send_note(call: Call) -> None:
    note = _whom(call)
    if not 0 < len(text := note.text.strip()) <= limits.LONGEST_NOTE:
        problem = Text("A note needs some words, and may have up to {most:,} characters.", most=limits.LONGEST_NOTE)
        raise Refusal(400, "bad-note", problem)
    with call.db:
        records.add_note(call.db, note.id, note.task and call.room.task(note.task).name, text)
    call.room.changes.note(note.id)


@routes.post("/teacher/do/lower", Access.TEACHER)
async def lower_hand(call: Call) -> None:
    with call.db:
        records.lower_hand(call.db, student := _whom(call).id)
    call.room.changes.note(student)


@routes.post("/teacher/do/renew", Access.TEACHER)
async def renew_code(call: Call) -> None:
    with call.db:
        records.renew_code(call.db, student := _whom(call).id)
    call.room.changes.note(student)


@routes.post("/teacher/do/rename", Access.TEACHER)
async def rename(call: Call) -> None:
    whom = _whom(call)
    with call.db:
        records.rename(call.db, whom.id, call.room.free_name(whom.name, whom.id))
    call.room.changes.note(whom.id)


@routes.post("/teacher/do/remove", Access.TEACHER)
async def remove(call: Call) -> None:
    with call.db:
        records.remove(call.db, student := _whom(call).id)
    call.room.changes.note(student)
    await _forget_marks(call)


@routes.post("/teacher/do/erase", Access.TEACHER)
async def erase(call: Call) -> None:
    if call.body(_Switch).on:
        await _forget_marks(call)  # first, since its process has the class's file open
        call.room.erase()
        watch_of.cache_clear()
        row_markup.cache_clear()


@routes.post("/teacher/do/marks", Access.TEACHER)
async def work_out_marks(call: Call) -> None:
    room, marks = call.room, marks_of(call.room)
    if not (tasks := [*map(room.task, dict.fromkeys(call.body(_Tasks).tasks))]):
        raise Refusal(400, "no-task", Text("Choose at least one task."))
    if not marks.is_running:
        marks.start(tasks)
        room.in_background(marks.finish())


def _whom(call: Call) -> _Whom:
    whom = call.body(_Whom)
    call.room.student(whom.id)
    return whom


async def _forget_marks(call: Call) -> None:
    try:
        await marks_of(call.room).forget()
    except OSError as failure:
        problem = Text("I can't delete `{file}`: {reason}.", file=failure.filename, reason=system_reason(failure))
        raise Refusal(409, "cannot-delete", problem) from None
