"""Where a class can be reached: on this computer always, and from others once it is opened to them."""

import asyncio
import errno
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from haski.classroom import limits
from haski.messages import HaskiError, Text, error
from haski.web.serving import ADDRESS, port_refused

EVERY_NETWORK = ("0.0.0.0", "::")
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vbox|vm|u?tun|tap|wg|ppp|zt)|virtual|vmware|vpn|tailscale", re.I)


class Network:
    def __init__(self, port: int, host: str | None = None, url: str | None = None) -> None:
        """With a `host` it is open from the start, and there alone. `url` is where a proxy shows the class."""
        self.url = url and _checked_url(url)
        self._host = None if host in EVERY_NETWORK else host
        self._sockets = {ADDRESS: _listening(ADDRESS, port)}  # by their hosts
        self._servers: dict[str, asyncio.Server] = {}
        self._protocol: Callable[[], asyncio.Protocol]
        self.port: int = self._sockets[ADDRESS].getsockname()[1]
        own = socket.gethostname().lower()
        self._names = {"localhost", own, f"{own.partition('.')[0]}.local", (host or own).lower()}
        self._names.add(urlsplit(self.url or "").hostname or own)
        if host:
            try:
                self._bind()
            except HaskiError:
                self.stop()
                raise

    @property
    def is_open(self) -> bool:
        """To other computers, other than through a proxy on this one."""
        return len(self._sockets) > 1

    @property
    def own_address(self) -> str:
        return self._address(ADDRESS)

    @property
    def addresses(self) -> list[str]:
        """For students, the likeliest first."""
        return [self.url] if self.url else [*map(self._address, [*self._sockets][1:] or [ADDRESS])]

    def is_own_name(self, name: str) -> bool:
        """Another is some site's, which has pointed its name here to get past the browser. A number can't be."""
        with suppress(ValueError):
            return bool(ip_address(name))
        return name in self._names

    def listens_at(self, address: str) -> bool:
        return any(each.getsockname()[0] == address for each in self._sockets.values())

    async def start(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._protocol = protocol
        await self._serve()

    async def open(self) -> None:
        if not self.is_open:
            self._bind()
            await self._serve()

    async def close(self) -> None:
        for host in [*self._sockets][1:]:
            self._drop(host)

    def stop(self) -> None:
        for host in [*self._sockets]:
            self._drop(host)

    def _address(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"

    def _bind(self) -> None:
        hosts, problems = [self._host] if self._host else own_addresses(), []
        for host in [host for host in hosts if host not in (ADDRESS, "localhost")]:
            try:
                self._sockets[host] = _listening(host, self.port)
            except HaskiError as failure:  # an adapter that is unplugged must not keep the others shut
                problems.append(failure)
        if problems and not self.is_open:
            raise problems[0]
        if not hosts:
            problem = Text("This computer is in no network. Connect it to the students' network, and try again.")
            raise HaskiError(error("no-network", None, problem))

    async def _serve(self) -> None:
        for host in self._sockets.keys() - self._servers.keys():
            self._servers[host] = await asyncio.get_running_loop().create_server(
                self._protocol, sock=self._sockets[host], backlog=limits.MOST_STUDENTS
            )

    def _drop(self, host: str) -> None:
        if host in self._servers:
            self._servers.pop(host).close()
        self._sockets.pop(host).close()


def own_addresses() -> list[str]:
    """This computer's in its networks. Those of virtual machines and tunnels come last."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0]))
    return [*dict.fromkeys(str(address) for _, address in found if not address.is_loopback)]


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as failure:  # the second is about a name that can't be one
        if isinstance(failure, OSError) and (host == ADDRESS or failure.errno == errno.EADDRINUSE):
            raise port_refused(port, failure) from None
        problem = Text("`{host}` is not an address of this computer.", host=host)
        advice = Text("`--host 0.0.0.0` opens the class to all networks that this computer is in.")
        raise HaskiError(error("no-network", None, problem, advice)) from None


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment):
            port = "" if parts.port in (None, 443 if parts.scheme == "https" else 80) else f":{parts.port}"
            return f"{parts.scheme}://{parts.hostname}{port}{parts.path.rstrip('/')}/"
    problem = Text("`--url` needs the whole address, such as `https://school.example/haski/`.")
    raise HaskiError(error("bad-option", None, problem))
