"""All routes, as one application."""

from collections.abc import Mapping
from functools import partial

from starlette.applications import Starlette
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from haski.classroom import student_routes
from haski.classroom.room import Room
from haski.classroom.routing import Access, Call, Routes, teachers_cookie
from haski.classroom.site import site_routes
from haski.classroom.teacher import routes as teacher

routes = Routes()


@routes.get("/enter", Access.ANYONE)
async def enter(call: Call) -> Response:
    """The teacher's private address. It leads on at once, so that the key never stands on the projector."""
    call.room.require_teacher(call.request.query_params.get("key", ""))
    reply = RedirectResponse("teacher/", 303)
    reply.set_cookie(teachers_cookie(call.room), call.room.teachers_key, httponly=True)
    return reply


def all_routes(site: Mapping[str, bytes]) -> Routes:
    return Routes([*student_routes.routes, *teacher.routes, *routes, *site_routes(site)])


def application(room: Room, site: Mapping[str, bytes]) -> Starlette:
    return Starlette(
        routes=[Route(route.path, partial(route.answer, room), methods=[route.method]) for route in all_routes(site)]
    )
