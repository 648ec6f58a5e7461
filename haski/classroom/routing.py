"""How a route says who may call it and how much they may send. The application takes no route that does not."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum
from time import time
from typing import NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from haski.classroom import limits, records
from haski.classroom.database import FILE, explained
from haski.classroom.records import Student
from haski.classroom.refusals import Refusal
from haski.classroom.room import Room
from haski.messages import HaskiError, Text
from haski.messages.languages import first_known, speaking

T = TypeVar("T")

MALFORMED = Text("I don't understand this request.")


class Access(Enum):
    ANYONE = "anyone"
    STUDENT = "student"  # by `Authorization: Bearer TOKEN`
    TEACHER = "teacher"  # by the cookie that the private address sets


class Call:
    """A request that has been let in, and has arrived whole."""

    student: Student  # who calls, on a route for students

    def __init__(self, room: Room, request: Request) -> None:
        self.room, self.db, self.request = room, room.db, request
        self.address = request.client.host if request.client else ""
        self.token = request.headers.get("authorization", "").removeprefix("Bearer ")
        self.language = first_known(
            [request.query_params.get("language", ""), *request.headers.get("accept-language", "").split(",")]
        )
        self.data = b""

    def body(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self.data, type=shape)
        except (ValueError, RecursionError):
            raise Refusal(400, "malformed", MALFORMED) from None

    def parameters(self, shape: type[T]) -> T:
        """Those of the path and of the query, as a struct."""
        try:
            return msgspec.convert({**self.request.query_params, **self.request.path_params}, shape, strict=False)
        except ValueError:
            raise Refusal(400, "malformed", MALFORMED) from None


Handler = Callable[[Call], Awaitable[object]]  # gives a Response, or else plain values and texts, which become JSON


class Route(NamedTuple):
    method: str
    path: str
    access: Access
    most_bytes: int
    handler: Handler

    async def answer(self, room: Room, request: Request) -> Response:
        call = Call(room, request)
        with speaking(call.language):
            try:
                with explained(room.folder / FILE):
                    self._admit(call)
                    if self.method != "GET":
                        call.data = await _body(request, self.most_bytes)
                        if self.access is Access.STUDENT:  # who may have been removed, or have saved, meanwhile
                            call.student = _student(call)
                    reply = await self.handler(call)
            except Refusal as refusal:
                return refused(refusal)
            except HaskiError as problem:
                note = problem.diagnostics[0]
                return refused(Refusal(507 if note.code == "cannot-save" else 409, note.code, note.problem))
            return reply if isinstance(reply, Response) else as_json(reply)

    def _admit(self, call: Call) -> None:
        room = call.room
        if self.access is Access.STUDENT:
            call.student = _student(call)
            room.requests.spend(call.student.id)
            room.changes.seen[call.student.id] = time()
        elif self.access is Access.TEACHER:
            room.require_teacher(call.request.cookies.get(teachers_cookie(room), ""))


class Routes(list[Route]):
    def get(self, path: str, access: Access) -> Callable[[Handler], Handler]:
        """It must change nothing, since any page can make a browser ask for it."""
        return self._adding("GET", path, access, 0)

    def post(self, path: str, access: Access, most_bytes: int = limits.SMALL_BODY) -> Callable[[Handler], Handler]:
        return self._adding("POST", path, access, most_bytes)

    def _adding(self, method: str, path: str, access: Access, most_bytes: int) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Route(method, path, access, most_bytes, handler))
            return handler

        return add


def teachers_cookie(room: Room) -> str:
    """Its name. A browser shares cookies between the ports of a host, and so between classes."""
    return f"haski-teacher-{room.network.port}"


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value, enc_hook=_worded), status, media_type="application/json")


def refused(refusal: Refusal) -> Response:
    reply = as_json({"code": refusal.code, "message": refusal.text}, refusal.status)
    if refusal.retry_after:
        reply.headers["retry-after"] = str(refusal.retry_after)
    return reply


def _worded(value: object) -> str:
    if not isinstance(value, Text):
        raise NotImplementedError(type(value))
    return str(value)


def _student(call: Call) -> Student:
    if not (student := records.student_with_token(call.db, call.token)):
        raise Refusal(401, "not-joined", Text("This device is not in the class. Join it again."))
    return student


async def _body(request: Request, most_bytes: int) -> bytes:
    too_large = Refusal(413, "too-large", Text("This is more than the class's server takes at once."))
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    data = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most_bytes:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "too-slow", Text("This request took too long to arrive.")) from None
    return bytes(data)
