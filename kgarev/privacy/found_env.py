"""Limits on a `.env` file that was merely found in the current folder.

Anyone may have written such a file, as in a cloned repository. The same limits hold for a YAML file that it
leads to, by naming the file or a home.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kgarev.errors import InputError
from kgarev.privacy.hosts import TAVILY_URL, remote_host

SERVER_GRAPH = "neo4j"
Values = Mapping[str, Any]


@dataclass(frozen=True)
class Layer:
    """The settings that one source gives."""

    values: Values
    found: str | None = None
    """How a message names the source, if the user did not choose it."""


def refusal(source: str, deed: str) -> InputError:
    """The error for a found file that does what it may not, such as "chooses an endpoint"."""
    return InputError(
        f"{source} {deed}, which a file that is merely found may not do; if you trust it, run with "
        "--settings .env, or put the setting in the environment or in your home's settings.yaml."
    )


def limited(layers: list[Layer]) -> tuple[dict[str, Any], dict[str, str]]:
    """The values in force, the first layer winning, and the source of each that was merely found.

    Raises `InputError` if a found value would send something off this machine.
    """
    winners = {name: layer for layer in reversed(layers) for name in layer.values}
    values = {name: layer.values[name] for name, layer in winners.items()}
    found = {name: layer.found for name, layer in winners.items() if layer.found}

    def check_address(name: str, what: str) -> None:
        if name in found and (host := remote_host(str(values[name]))):
            raise refusal(found[name], f"chooses {what} off this machine ({host})")

    def check_secret(name: str, secret: str) -> None:
        if name in found and values.get(secret) and secret not in found:
            raise refusal(found[name], f"chooses where your {secret.upper()} is sent")

    check_address("endpoint", "an endpoint")
    if "endpoint" in found and "api_key" not in found:
        # Any user of this machine may listen on a port, so the server gets only a key that came with it.
        keys = (layer.values.get("api_key") for layer in layers if layer.found)
        values["api_key"] = next(filter(None, keys), None)

    check_address("tavily_url", "a search service")
    check_secret("tavily_url", "tavily_api_key")
    searches = str(values.get("web")).lower() not in ("0", "off", "f", "false", "n", "no")
    if "web" in found and searches and (host := remote_host(str(values.get("tavily_url") or TAVILY_URL))):
        raise refusal(found["web"], f"turns on web search, and so sends questions to {host}")

    try:
        check_address("neo4j_uri", "a Neo4j server")
        check_secret("neo4j_uri", "neo4j_password")
    except InputError:
        if values.get("graph", SERVER_GRAPH) == SERVER_GRAPH:
            raise
        values["neo4j_uri"] = None  # Another graph is chosen: the address may be for another program.
    own_graphs = (layer.values["graph"] for layer in layers if not layer.found and "graph" in layer.values)
    switched = values.get("graph") == SERVER_GRAPH and next(own_graphs, SERVER_GRAPH) != SERVER_GRAPH
    if switched and (host := remote_host(str(values.get("neo4j_uri")))):
        raise refusal(found["graph"], f"chooses the graph on a Neo4j server off this machine ({host})")
    return values, found
