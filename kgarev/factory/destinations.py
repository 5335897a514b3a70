"""The hosts off this machine to which the settings send questions, and how a result names them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from kgarev.claims import Answer
from kgarev.factcheck.results import Verification
from kgarev.graph.catalog import Catalog
from kgarev.privacy.hosts import TAVILY_URL, remote_host
from kgarev.settings import Settings

_Result = TypeVar("_Result", Answer, Verification)


@dataclass(frozen=True)
class Destinations:
    """Each is a host, or None where that part is unused or runs on this machine."""

    model: str | None
    web: str | None
    graph: str | None

    @classmethod
    def of(cls, settings: Settings, catalog: Catalog, graphs: Iterable[str]) -> "Destinations":
        return cls(
            remote_host(settings.endpoint),
            remote_host(settings.tavily_url or TAVILY_URL) if settings.web else None,
            remote_host(settings.neo4j_uri) if any(map(catalog.server_of, graphs)) else None,
        )

    def used(self, *, model: bool = False, web: bool = False) -> "Destinations":
        """Those that one request reached. Every request reaches the graph."""
        return Destinations(self.model if model else None, self.web if web else None, self.graph)

    @property
    def hosts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._services.values()))

    @property
    def notices(self) -> list[str]:
        return [
            f"Using the {service} at {host}, off this machine" for service, host in self._services.items()
        ]

    def named_in(self, result: _Result) -> _Result:
        """In `sent_to` for programs, and among the caveats, which every view shows to people."""
        if not self.hosts:
            return result
        places = " and ".join(f"the {service} at {host}" for service, host in self._services.items())
        caveat = f"What you asked, or a part of it, was sent off this machine, to {places}."
        return replace(result, sent_to=self.hosts, caveats=(*result.caveats, caveat))

    @property
    def _services(self) -> dict[str, str]:
        hosts = {"model": self.model, "search service": self.web, "Neo4j server": self.graph}
        return {service: host for service, host in hosts.items() if host}
