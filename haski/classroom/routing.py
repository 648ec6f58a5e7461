"""How a route says who may call it and how much they may send. The application takes no route that does not."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum
from time import thread_time, time
from typing import NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from haski.classroom import limits, records
from haski.classroom.records import Student
from haski.classroom.refusals import Refusal
from haski.classroom.room import Room
from haski.messages import HaskiError, Text
from haski.messages.languages import asked_language, first_known, language, speaking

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
        self.language = _language(request)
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
                await self._admit(call)
                start = thread_time()
                with room.minding_the_disk():
                    reply = await self.handler(call)
            except Refusal as refusal:
                return refused(request, refusal)
            except HaskiError as problem:
                note = problem.diagnostics[0]
                return refused(request, Refusal(507 if note.code == "cannot-save" else 409, note.code, note.problem))
            response = reply if isinstance(reply, Response) else as_json(reply)
        if self.access is Access.STUDENT:
            costs = (thread_time() - start) / limits.SHARE_OF_TIME, len(response.body) / limits.REPLIES_PER_SECOND
            room.requests.charge(call.student.id, sum(costs))
        return response

    async def _admit(self, call: Call) -> None:
        """Nobody's body is read before it is known who they are."""
        room, request = call.room, call.request
        if self.access is Access.STUDENT:
            student = _student(call).id
            room.requests.spend(student)
            room.changes.seen[student] = time()
            with room.arriving.one_more(student):
                call.data = await _body(request, self.most_bytes)
            call.student = _student(call)  # who may have been removed meanwhile
        elif self.access is Access.TEACHER:
            room.require_teacher(request.cookies.get(teachers_cookie(room), ""))
            call.data = await _body(request, self.most_bytes)
        elif self.method == "GET":
            room.downloads.spend(call.address)
        else:  # all that a stranger may send is a code
            call.data = await _body(request, self.most_bytes)
            await room.guessing.hold(call.address)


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


def refused(request: Request, refusal: Refusal) -> Response:
    """A person who has opened an address gets the sentence alone."""
    with speaking(_language(request)):
        reply = as_json({"code": refusal.code, "message": refusal.text}, refusal.status)
        if "text/html" in request.headers.get("accept", ""):
            reply = PlainTextResponse(str(refusal.text).replace("`", ""), refusal.status)
    if refusal.retry_after:
        reply.headers["retry-after"] = str(refusal.retry_after)
    return reply


def _language(request: Request) -> str:
    """On the teacher's pages, the one that the command was asked to speak goes before their browser's."""
    commanded = asked_language() if request.scope["path"].startswith("/teacher") else None
    browsers = request.headers.get("accept-language", "").split(",")
    return first_known([request.query_params.get("language"), commanded, *browsers, language()])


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
        async with asyncio.timeout(limits.ARRIVAL_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most_bytes:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "too-slow", Text("This request took too long to arrive.")) from None
    return bytes(data)
