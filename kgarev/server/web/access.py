"""What every request passes first: its Host, its Origin, the token and the body's size."""

import asyncio
import hmac
import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kgarev.privacy.hosts import is_loopback

LARGEST_BODY = 256_000
BODY_SECONDS = 10
_HEADERS = {
    # vis-network writes style elements of its own.
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}


class RefusedError(Exception):
    """A request is turned away, with this HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Access:
    """Who may use the server. By default it answers only to this machine's names, and asks for no token."""

    token: str | None = None
    hosts: Collection[str] = ()
    """Names that the server goes by, beside this machine's own."""
    any_address: bool = False
    """Whether a Host may be any IP address. Only a name can be made to point somewhere else."""

    def admits(self, host: str) -> bool:
        """Whether the server goes by this Host header, such as "localhost:8000"."""
        try:
            parts = urlsplit(f"//{host}")
            name, _ = parts.hostname or "", parts.port
        except ValueError:
            return False
        plain = parts.netloc == host and "@" not in host
        return plain and (name in self.hosts or is_loopback(name) or (self.any_address and _is_address(name)))


def refusal(status: int, message: str) -> Response:
    """An error as a JSON reply, with the headers that its status calls for."""
    headers = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}, 503: {"retry-after": "5"}}
    return Response(json.dumps({"error": message}), status, headers.get(status), "application/json")


@dataclass(frozen=True)
class Guard:
    """ASGI middleware that lets only the requests that pass reach `app`, and adds security headers."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._check(Headers(scope=scope), scope["path"].startswith("/api/"))
            body = await _body(receive)
        except RefusedError as refused:
            return await refusal(refused.status, str(refused))(scope, receive, send_guarded)
        return await self._until_it_leaves(scope, body, receive, send_guarded)

    def _check(self, headers: Headers, is_api: bool) -> None:
        host, origin, token = headers.get("host", "").lower(), headers.get("origin"), self.access.token
        if not self.access.admits(host):
            raise RefusedError(
                403, "This server does not go by that Host; if it should, give it with --allow-host."
            )
        foreign = origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}")
        if foreign or (is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            raise RefusedError(403, "Pages from another origin may not use this server.")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        right = scheme.lower() == "bearer" and hmac.compare_digest(
            given.encode("latin-1"), (token or "").encode()
        )
        if token and is_api and not right:
            raise RefusedError(
                401, "The token is missing or wrong; send it as 'Authorization: Bearer TOKEN'."
            )
        if (length := headers.get("content-length", "")).isdecimal():
            _check_size(int(length[:20]))

    async def _until_it_leaves(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        """A client that leaves cancels its request, and so the work."""
        unread = asyncio.Queue[Message]()
        unread.put_nowait({"type": "http.request", "body": body})
        handling, leaving = map(asyncio.ensure_future, (self.app(scope, unread.get, send), receive()))
        try:
            await asyncio.wait((handling, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            handling.cancel()
            with suppress(asyncio.CancelledError):
                await handling


async def _body(receive: Receive) -> bytes:
    body, more = b"", True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                message = await receive()
                body, more = body + message.get("body", b""), message.get("more_body", False)
                _check_size(len(body))
    except TimeoutError:
        raise RefusedError(408, f"The body did not arrive within {BODY_SECONDS} s; send it again.") from None
    return body


def _check_size(size: int) -> None:
    if size > LARGEST_BODY:
        raise RefusedError(413, f"The body has over {LARGEST_BODY:,} bytes; send less.")


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
