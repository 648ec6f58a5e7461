"""The application on its port, where no device can use up the connections."""

import asyncio
import socket
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from time import monotonic
from types import FrameType

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from haski.classroom import limits
from haski.classroom.app import application
from haski.classroom.network import Network
from haski.classroom.room import Room

_IDLE_SECONDS = 15  # well above a page's pause between two requests


class ClassServer(uvicorn.Server):
    """`run` serves until Ctrl+C, or `should_exit`."""

    def __init__(self, room: Room, site: Mapping[str, bytes]) -> None:
        config = uvicorn.Config(
            application(room, site),
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=bool(room.network.url),  # believed only of a proxy on this computer
            timeout_keep_alive=_IDLE_SECONDS,
        )
        super().__init__(config)
        self._room = room
        self._connections: set[_Connection] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if sys.platform != "win32":
            _allow_open_files(2 * limits.MOST_CONNECTIONS)
        await super().startup(sockets=[])
        await self._room.network.start(partial(_Connection, self, self._connections))
        self._room.start()

    async def on_tick(self, counter: int) -> bool:
        if counter % 5 == 0:
            for connection in [each for each in self._connections if each.is_unwanted(self._room.network)]:
                connection.transport.abort()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """At once. What a page has sent and not had acknowledged, it sends again."""
        self._room.network.stop()
        for connection in [*self._connections]:
            connection.transport.abort()
        if self.server_state.tasks:
            await asyncio.wait(self.server_state.tasks, timeout=limits.CODE_SECONDS)
        await self._room.stop()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.should_exit = True  # and the signal is not raised again afterwards: this is how a lesson ends


class _Connection(H11Protocol):
    def __init__(self, server: uvicorn.Server, others: set["_Connection"]) -> None:
        super().__init__(server.config, server.server_state, {})
        self._all, self._since = others, monotonic()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Or a reply's body would wait until its head is acknowledged. asyncio does this only for its own sockets.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._address = self.client[0] if self.client else ""
        self._all.add(self)
        if len(self._all) > limits.MOST_CONNECTIONS:  # whoever has the most loses their oldest
            ((greediest, _),) = Counter(each._address for each in self._all).most_common(1)
            oldest = min((each for each in self._all if each._address == greediest), key=lambda each: each._since)
            self._all.remove(oldest)
            oldest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._since = monotonic()
        super().on_response_complete()

    def is_unwanted(self, network: Network) -> bool:
        """A request's head takes too long, or the class has been closed to this network."""
        is_waiting = not self.cycle or self.cycle.response_complete
        is_slow = is_waiting and monotonic() - self._since > limits.ARRIVAL_SECONDS
        return is_slow or not (self.server and network.listens_at(self.server[0]))


# macOS allows 256 unless it is asked, and a browser takes up to six.
def _allow_open_files(count: int) -> None:
    assert sys.platform != "win32"
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
