"""`kgarev serve` and `kgarev mcp`."""

import signal
import sys
import threading
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from kgarev.cli import flags
from kgarev.cli.common import note, reporting

if TYPE_CHECKING:
    from kgarev.server.operations import Service
    from kgarev.settings import Settings


@flags.taking(flags.ANSWERING)
def serve(
    chosen: "Settings",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free one.")] = 8765,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any other needs KGAREV_TOKEN.")] = "127.0.0.1",
    names: Annotated[
        list[str] | None, Option("--allow-host", metavar="NAME", help="Another name that the server goes by.")
    ] = None,
    browse: Annotated[
        bool, Option("--open/--no-open", help="From a terminal, open the page in a browser.")
    ] = True,
) -> None:
    """Serve the web page and the HTTP API, until Ctrl-C."""
    import webbrowser

    from kgarev.server.web import listen
    from kgarev.server.web.app import application

    access = listen.access_for(host, chosen.token.get_secret_value() if chosen.token else None, names or ())
    with listen.listener(host, port) as listener, closing(_started(chosen)) as service:
        address = listen.address_of(listener)
        note(
            f"Serving the graph {chosen.graph} at {address} (the API is described at /openapi.json). "
            f"Ctrl-C ends it."
        )
        if browse and sys.stderr.isatty():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        # uvicorn raises the signal again once it has stopped, and either one is a proper end.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            listen.server_for(application(service, access)).run([listener])


@flags.taking(flags.ANSWERING)
def mcp(chosen: "Settings") -> None:
    """Offer answer, verify, check, link and paths as MCP tools. A client starts this."""
    from kgarev.server.mcp_tools import server_for

    with closing(_started(chosen)) as service, suppress(KeyboardInterrupt):
        server_for(service, bool(chosen.web or chosen.endpoint or chosen.neo4j_uri)).run("stdio")


def _started(chosen: "Settings") -> "Service":
    from kgarev.factory.destinations import Destinations
    from kgarev.graph.catalog import Catalog
    from kgarev.server.operations import Service
    from kgarev.settings import SERVER_GRAPH

    with reporting(plain=True) as progress:
        for notice in Destinations.of(chosen, Catalog.of(chosen), [SERVER_GRAPH]).notices:
            progress(notice)
        service = Service(chosen, progress)
    service.warm_up()
    return service
