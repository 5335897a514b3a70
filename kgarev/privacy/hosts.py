"""Whether an address is on this machine. It is judged by its text: no name is ever looked up."""

from ipaddress import ip_address
from urllib.parse import urlsplit

TAVILY_URL = "https://api.tavily.com"


def is_loopback(host: str) -> bool:
    """Whether a host is this machine, as "localhost", "127.0.0.1" and "::1" are."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def remote_host(url: str | None) -> str | None:
    """The host of an address off this machine. None for loopback, and for an address that has no host."""
    url = (url or "").strip()
    # HTTP clients disagree on whether a backslash ends the host, so both readings must be loopback.
    for reading in (url, url.replace("\\", "/")):
        try:
            host = urlsplit(reading).hostname
        except ValueError:
            continue
        if host and not is_loopback(host):
            return host
    return None
