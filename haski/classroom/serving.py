"""The application on its port."""

from collections.abc import Mapping

import uvicorn

from haski.classroom.app import application
from haski.classroom.room import Room


class ClassServer(uvicorn.Server):
    def __init__(self, room: Room, site: Mapping[str, bytes]) -> None:
        config = uvicorn.Config(application(room, site), log_level="error", lifespan="off", timeout_graceful_shutdown=1)
        super().__init__(config)
        self._room = room

    def serve_class(self) -> None:
        """Until Ctrl+C, or `should_exit`."""
        self.run(self._room.network.sockets)
