"""What the student's page asks of the server. `web/page/src/runtime/classroom/` is the other side."""

from typing import Annotated
from zlib import crc32

from msgspec import Meta, Struct, json

from haski.classroom import codes, limits, records
from haski.classroom.merging import Change, take_in
from haski.classroom.records import Student
from haski.classroom.refusals import Refusal
from haski.classroom.room import Room
from haski.classroom.routing import MALFORMED, Access, Call, Routes
from haski.files import MB
from haski.messages import Text

MOST_AT_ONCE = 20  # checks in one request

Number = Annotated[int, Meta(ge=0, lt=2**53)]
Name = Annotated[str, Meta(min_length=1, max_length=64)]  # that a page has made up

routes = Routes()


class Joining(Struct):
    """With the class's code and a name, or else with a personal code."""

    code: str = ""
    name: str = ""
    key: Annotated[str, Meta(min_length=16, max_length=64)] | None = None  # the same when a page tries again
    personal: str | None = None


class Absent(Struct):
    classroom: str
    student: str


class SentFile(Struct):
    content: str  # with a character for each byte
    base: Number
    change: Number


class SentCheck(Struct):
    number: Number
    task: str
    texts: dict[str, str]  # by the names of the task's files


class Sending(Struct):
    device: Name
    since: Number = 0  # the revision up to which the device has the files
    files: Annotated[dict[str, SentFile], Meta(max_length=limits.MOST_FILES)] = {}
    task: str | None = None  # in view
    hidden: bool = False  # the tab is, so another may know better what is in view
    hand: bool | None = None  # unless it is to stay as it is
    checks: Annotated[list[SentCheck], Meta(max_length=MOST_AT_ONCE)] = []
    read: Annotated[list[Number], Meta(max_length=1000)] = []  # notes


@routes.post("/api/join", Access.ANYONE)
async def join(call: Call) -> object:
    joining, room = call.body(Joining), call.room
    if joining.personal is not None:
        student, token = room.come_back(call.address, joining.personal)
    else:
        student, token = _joined_already(room, joining) or _join(call, joining)
    return {
        "classroom": room.settings.id,
        "student": _pass_name(student),
        "token": token,
        "name": student.name,
        "personal": codes.as_shown(student.code),
    }


@routes.post("/api/absence", Access.ANYONE)
async def absence(call: Call) -> object:
    """Why a device's token no longer counts."""
    absent = call.body(Absent)
    if absent.classroom != call.room.settings.id:
        return {"reason": "other-class"}
    id = absent.student.partition("-")[0]
    student = records.student(call.db, int(id)) if id.isdecimal() and len(id) < 20 else None
    return {"reason": "renewed" if student and codes.is_same(absent.student, _pass_name(student)) else "removed"}


@routes.post("/api/sync", Access.STUDENT, most_bytes=MB)
async def sync(call: Call) -> object:
    """All that a page has to say, and all that it has to hear. Any of it may come twice."""
    sent, room, db, id = call.body(Sending), call.room, call.db, call.student.id
    try:
        changes = {
            path: Change(one.content.encode("latin-1"), one.base, one.change) for path, one in sent.files.items()
        }
    except UnicodeError:
        raise Refusal(400, "malformed", MALFORMED) from None
    task = sent.task if sent.task in room.tasks else None
    with db:
        refused = take_in(db, id, sent.device, changes, room.tasks.values()) if changes else []
        if sent.hand:
            records.raise_hand(db, id, task)
        elif sent.hand is not None:
            records.lower_hand(db, id)
        for note in sent.read:
            records.mark_read(db, id, note)
    moved = not sent.hidden and room.changes.on_task.get(id, "") != task
    if moved:
        room.changes.on_task[id] = task
    if moved or changes or sent.read or sent.hand is not None:
        room.changes.note(id)
    for check in sent.checks:
        _take_check(room, id, sent.device, check)

    student = room.student(id)
    files = {file.path: file for file in records.files(db, id, sent.since)}
    files |= {path: file for path in changes.keys() - files.keys() if (file := records.file(db, id, path))}
    return {
        "revision": student.revision,
        "files": {
            path: {"revision": file.revision, "content": _unless_sent(file.content, changes.get(path))}
            for path, file in files.items()
        },
        "refused": refused,
        "name": student.name,
        "hand": student.hand is not None,
        "paused": room.settings.paused,
        "closed": sorted(room.settings.closed),
        "tasks": crc32(json.encode(room.settings.digests)),
        "notes": [{"id": note.id, "text": note.text} for note in records.notes(db, id) if note.read is None],
    }


def _join(call: Call, joining: Joining) -> tuple[Student, str]:
    try:
        student, token = call.room.join(call.address, joining.code, joining.name)
    except Refusal as refusal:
        refusal.text = _FOR_A_STUDENT.get(refusal.code, refusal.text)
        raise
    if joining.key:
        call.room.joins[joining.key, joining.name] = token
    return student, token


_FOR_A_STUDENT = {
    "wrong-code": Text("This is not the class's code. Compare it with the one that your teacher shows."),
    "name-taken": Text(
        "Somebody in the class has this name already. "
        "If that is you, use your personal code. If not, add a letter or two."
    ),
    "no-joining": Text(
        "The class takes no new students just now. "
        "If you have been here before, use your personal code. If not, ask your teacher."
    ),
}


def _joined_already(room: Room, joining: Joining) -> tuple[Student, str] | None:
    """Or else a student whose answer was lost on its way would find their own name taken."""
    token = room.joins.get((joining.key or "", joining.name))
    student = records.student_with_token(room.db, token) if token else None
    return (student, token) if student and token else None


def _pass_name(student: Student) -> str:
    """What a browser keeps the work under. Nobody else can guess it, so nobody can ask who is in the class."""
    return f"{student.id}-{round(student.joined * 1e6):x}"


def _take_check(room: Room, student: int, device: str, check: SentCheck) -> None:
    """One that does not fit is dropped: the tasks may have changed since, and it must not hold up the work.

    One of a closed task counts, as its work does: it may have been made before, and have been long on its way.
    """
    task = room.tasks.get(check.task)
    if task and check.texts.keys() == set(task.files):
        room.check(student, task.name, [check.texts[name] for name in task.files], f"{device} {check.number}")


def _unless_sent(content: bytes, change: Change | None) -> str | None:
    return None if change and change.content == content else content.decode("latin-1")
