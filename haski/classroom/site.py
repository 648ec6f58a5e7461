"""The students' page, from memory."""

from collections.abc import Mapping

from starlette.responses import Response

from haski.classroom.routing import Access, Call, Routes
from haski.web.building.site import INDEX, Site

_TYPES = {"html": "text/html", "js": "text/javascript", "bin": "application/octet-stream"}


def site_files(site: Site, class_id: str) -> dict[str, bytes]:
    """Its page finds `classroom` among what was built."""
    return site._replace(built={**site.built, "classroom": class_id}).files(offline=False)


def site_routes(files: Mapping[str, bytes]) -> Routes:
    routes = Routes()
    for name, data in files.items():

        async def send(call: Call, name: str = name, data: bytes = data) -> Response:
            return Response(data, media_type=_TYPES[name.rpartition(".")[2]])

        routes.get("/" + name.removesuffix(INDEX), Access.ANYONE)(send)
    return routes
