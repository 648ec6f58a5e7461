"""All routes, as one application."""

from collections.abc import Mapping
from functools import partial

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from haski.classroom import student_routes
from haski.classroom.guards import Guard
from haski.classroom.refusals import Refusal
from haski.classroom.room import Room
from haski.classroom.routing import Access, Call, Routes, refused, teachers_cookie
from haski.classroom.site import site_routes
from haski.classroom.teacher import routes as teacher
from haski.messages import Text

routes = Routes()


@routes.get("/enter", Access.ANYONE)
async def enter(call: Call) -> Response:
    """The teacher's private address. It leads on at once, so that the key never stands on the projector."""
    call.room.require_teacher(call.request.query_params.get("key", ""))
    reply = RedirectResponse("teacher/", 303)
    # Without a path, it holds for the class's own, which a proxy may have put within another.
    name, is_secure = teachers_cookie(call.room), call.request.url.scheme == "https"
    reply.set_cookie(name, call.room.teachers_key, path=None, secure=is_secure, httponly=True)
    return reply


def all_routes(site: Mapping[str, bytes]) -> Routes:
    return Routes([*student_routes.routes, *teacher.routes, *routes, *site_routes(site)])


def application(room: Room, site: Mapping[str, bytes]) -> ASGIApp:
    known = [Route(route.path, partial(route.answer, room), methods=[route.method]) for route in all_routes(site)]
    return Guard(Router(known, redirect_slashes=False, default=_nothing), room.network)


async def _nothing(scope: Scope, receive: Receive, send: Send) -> None:
    refusal = Refusal(404, "no-page", Text("There is nothing at this address."))
    await refused(Request(scope), refusal)(scope, receive, send)
