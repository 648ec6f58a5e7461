"""What no request gets past, whatever its route: another site's name or page. And the headers of every reply."""

from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from haski.classroom.network import Network
from haski.classroom.refusals import Refusal
from haski.classroom.routing import refused
from haski.messages import Text

_HEADERS = {  # unless a route sets its own
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "SAMEORIGIN",
}


class Guard:
    def __init__(self, app: ASGIApp, network: Network) -> None:
        self._app, self._network = app, network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(request := Request(scope))
        await (refused(request, refusal) if refusal else self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Refusal | None:
        headers, network = request.headers, self._network
        host, origin, name = headers.get("host", "").lower(), headers.get("origin"), ""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
        if not network.is_own_name(name):
            text = Text(
                "The class is not at this address. Behind a proxy, give `haski class` its address with `--url`."
            )
            return Refusal(421, "wrong-host", text)
        own = [f"http://{host}", f"https://{host}", "/".join((network.url or "").split("/")[:3])]
        # Some browsers name no origin for a page that sends no referrer. Another site's may not send JSON unasked.
        is_unnamed = origin == "null" and headers.get("content-type", "").startswith("application/json")
        if origin and origin not in own and not is_unnamed:
            return Refusal(403, "wrong-origin", Text("This request came from another site's page."))
        return None
