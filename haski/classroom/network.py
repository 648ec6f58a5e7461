"""Where a class can be reached."""

import socket

LOOPBACK = "127.0.0.1"


class Network:
    def __init__(self, port: int) -> None:
        self.sockets = [socket.create_server((LOOPBACK, port))]
        self.port: int = self.sockets[0].getsockname()[1]
        self.is_open = False  # to other computers

    @property
    def own_address(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/"

    @property
    def addresses(self) -> list[str]:
        """For students, the likeliest first."""
        return [self.own_address]
