"""The students' page, from memory."""

import asyncio
from collections.abc import AsyncIterator, Mapping

from starlette.responses import Response, StreamingResponse

from haski.classroom.routing import Access, Call, Handler, Routes
from haski.files import KB
from haski.web.building.cache import digest
from haski.web.building.packs import gzipped
from haski.web.building.site import INDEX, Site

_PIECE = 64 * KB  # so that a slow device's download waits here, and not as a copy in its connection


def site_files(site: Site, class_id: str) -> dict[str, bytes]:
    """Its page finds `classroom` among what was built."""
    return site._replace(built={**site.built, "classroom": class_id}).files(offline=False)


def site_routes(files: Mapping[str, bytes]) -> Routes:
    routes = Routes()
    for name, data in files.items():
        routes.get("/" + name.removesuffix(INDEX), Access.ANYONE)(_page(data) if name == INDEX else _asset(data))
    return routes


def _page(data: bytes) -> Handler:
    small, tag = gzipped(data), f'W/"{digest([data])}"'
    headers = {"cache-control": "no-cache", "etag": tag, "vary": "accept-encoding"}

    async def send(call: Call) -> Response:
        if call.request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers=headers)
        if "gzip" in call.request.headers.get("accept-encoding", ""):
            return _in_pieces(small, "text/html", headers | {"content-encoding": "gzip"})
        return _in_pieces(data, "text/html", headers)

    return send


def _asset(data: bytes) -> Handler:
    """It is gzipped already, and named after its content."""

    async def send(call: Call) -> Response:
        return _in_pieces(data, "application/octet-stream", {"cache-control": "max-age=31536000, immutable"})

    return send


def _in_pieces(data: bytes, kind: str, headers: dict[str, str]) -> Response:
    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(data), _PIECE):
            yield data[start : start + _PIECE]
            await asyncio.sleep(0)  # a save may be waiting

    return StreamingResponse(pieces(), headers=headers | {"content-length": str(len(data))}, media_type=kind)
