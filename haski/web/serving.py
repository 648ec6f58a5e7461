"""A site for this computer's own browser. It listens on the loopback address, and serves nothing from a disk."""

import errno
import os
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer

from haski.messages import HaskiError, Text, error, system_reason

ADDRESS = "127.0.0.1"
_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript", ".bin": "application/octet-stream"}


def port_refused(port: int, failure: OSError) -> HaskiError:
    problem = Text("I can't use port {port}: {reason}.", port=port, reason=system_reason(failure))
    advice = Text("Choose another with `--port`. A browser keeps the work of each port apart.")
    if failure.errno == errno.EADDRINUSE:
        address = f"http://{ADDRESS}:{port}/"
        problem = Text(
            "Port {port} is in use. If Haski is running already, it is at {address}", port=port, address=address
        )
    return HaskiError(error("port-in-use", None, problem, advice))


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # there it would let two servers have one port
    files: Mapping[str, bytes] = {}  # by their paths, without the first `/`

    def __init__(self, port: int) -> None:
        """With 0, any port that is free."""
        try:
            super().__init__((ADDRESS, port), _Handler)
        except OSError as failure:
            raise port_refused(port, failure) from None

    @property
    def url(self) -> str:
        return f"http://{ADDRESS}:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # without asking for this computer's name, which can take half a minute

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser has hung up."""


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        name = path[1:] + "index.html" * path.endswith("/")
        if self.headers.get("Host", "").partition(":")[0] not in (ADDRESS, "localhost"):
            self.send_error(HTTPStatus.MISDIRECTED_REQUEST)  # another site, whose name has been pointed here
        elif (data := self.server.files.get(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            ending = name[name.rfind(".") :]
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", _TYPES[ending])
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Cache-Control", "max-age=31536000, immutable" if ending == ".bin" else "no-cache")
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, format: str, *args: object) -> None:
        pass
