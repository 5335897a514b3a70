"""Where the server listens, and who may reach it there."""

import asyncio
import errno
import socket
from collections.abc import Sequence

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from kgarev.errors import InputError, KgarevError
from kgarev.privacy.hosts import is_loopback
from kgarev.server.web.access import BODY_SECONDS, Access, Guard

MOST_CONNECTIONS = 200
_SHORTEST_TOKEN = 16


def access_for(host: str, token: str | None, names: Sequence[str]) -> Access:
    """The access to a server on `host` that also goes by `names`. Beyond this machine it needs a token."""
    if token is not None and (len(token) < _SHORTEST_TOKEN or not token.isascii() or " " in token):
        raise InputError(
            f"KGAREV_TOKEN is too weak or odd; use {_SHORTEST_TOKEN} or more letters and digits."
        )
    if is_loopback(host) and not names:
        return Access(token)
    if token is None:
        raise InputError(
            "Other machines could then reach the server; set KGAREV_TOKEN to a long secret first."
        )
    return Access(
        token, {name.lower() for name in (host, socket.gethostname(), *names)}, not is_loopback(host)
    )


def listener(host: str, port: int) -> socket.socket:
    """A socket that listens there, or an error that says why it cannot."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise KgarevError(
                f"The port {port} is in use; stop that program, or choose another --port."
            ) from None
        raise InputError(
            f"Cannot listen on {host}, port {port}; check --host, or choose a port above 1023."
        ) from None


def address_of(listening: socket.socket) -> str:
    """The address to open in a browser on this machine."""
    host, port = listening.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


class _Impatient(H11Protocol):
    """uvicorn's keep-alive timer starts only after a reply. This ends a connection that never asks."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Without this, a reply's body waits 40 ms for its header to be acknowledged.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.loop.call_later(BODY_SECONDS, lambda: None if self.cycle else transport.close())


def server_for(app: Guard) -> uvicorn.Server:
    """A uvicorn server for the application. It keeps no log of requests."""
    return uvicorn.Server(
        uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
            http=_Impatient,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
    )
