"""A server's address, parted from its secrets so that no message can show them."""

import base64
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlsplit

from kgarev.errors import InputError
from kgarev.privacy.hosts import remote_host

_SHORTEST_QUERY_SECRET = 6


@dataclass(frozen=True)
class EndpointAddress:
    """Where an OpenAI-compatible server is, and how to log in to it. `parse_address` makes one."""

    url: str
    """Safe to show: no user, password or query."""
    is_loopback: bool
    query: dict[str, str] = field(repr=False)
    authorization: str | None = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)

    def quote(self, text: str) -> str:
        """A server's own words, fit for a one-line message. Servers do echo what they were sent."""
        for secret in sorted(self.secrets, key=len, reverse=True):
            text = text.replace(secret, "***")
        line = "".join(letter for letter in " ".join(text[:1000].split()) if letter.isprintable())
        return f'"{line[:160]}"'


def parse_address(url: str, api_key: str | None) -> EndpointAddress:
    """Part an address from its login and its query, or raise `InputError` if it or the key is malformed.

    For example, "https://me:secret@example.org/v1/" gives the `url` "https://example.org/v1".
    """
    try:
        parts = urlsplit(url.strip())
        # An "@" past the host ends a password with an unescaped "/", "?" or "#" in it.
        sound = parts.port != 0 and "@" not in parts.path + parts.query + parts.fragment
    except ValueError:
        sound = False
    if not (sound and parts.scheme in ("http", "https") and parts.hostname and url.strip().isprintable()):
        raise InputError("The endpoint is not an HTTP address; give one like http://localhost:11434/v1.")
    key = (api_key or "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError("The API key holds characters that no key has; copy it again.")
    login, _, host = parts.netloc.rpartition("@")
    if login and key:
        raise InputError("The endpoint holds a login, and an API key is set too; keep one of them.")
    user, _, password = login.partition(":")
    basic = base64.b64encode(unquote(f"{user}:{password}").encode()).decode() if login else ""
    query = dict(parse_qsl(parts.query))
    in_query = [text for text in (parts.query, *query.values()) if len(text) >= _SHORTEST_QUERY_SECRET]
    return EndpointAddress(
        url=f"{parts.scheme}://{host}{parts.path.rstrip('/').removesuffix('/chat/completions')}",
        is_loopback=remote_host(url) is None,
        query=query,
        authorization=f"Bearer {key}" if key else f"Basic {basic}" if login else None,
        secrets=tuple(filter(None, (key, basic, password or user, unquote(password), *in_query))),
    )
