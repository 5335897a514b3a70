"""The routes."""

from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Security
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles

from kgarev.claims import DISCLAIMER, Answer, CheckedClaim
from kgarev.errors import InputError, KgarevError
from kgarev.factcheck.results import Verification
from kgarev.server.operations import Service, with_evidence
from kgarev.server.requests import (
    Asking,
    Checking,
    ClientRequest,
    Completing,
    Connecting,
    Describing,
    Linking,
    Verifying,
)
from kgarev.server.response_models import Evidenced, Failure, Graphs, Linked
from kgarev.server.web.access import Access, Guard, refusal
from kgarev.server.web.responses import Events, explained, reply

_STREAM: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}
_DRAWING_LIBRARY = "pyvis/lib/vis-9.1.2/vis-network.min.js"


def application(service: Service, access: Access) -> Guard:
    """The API and the page as one ASGI application: `application(Service(settings), Access())`."""
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(
        title="kgarev", version=version("kgarev"), summary=DISCLAIMER, docs_url=None, redoc_url=None
    )
    for kind in (KgarevError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _failure)
    api = APIRouter(
        prefix="/api",
        responses={status: {"model": Failure} for status in ("4XX", "5XX")},
        dependencies=[Security(HTTPBearer(auto_error=False))] if access.token else [],
    )
    _operations(api, service)
    _browsing(api, service)
    app.include_router(api, dependencies=[Depends(_refuse_query)])

    @app.get("/vis-network.js", include_in_schema=False)
    async def drawing_library() -> Response:
        return FileResponse(
            str(distribution("pyvis").locate_file(_DRAWING_LIBRARY)), media_type="text/javascript"
        )

    static = Path(__file__).with_name("static")
    app.mount("/static", StaticFiles(directory=static))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(static / "index.html")

    return Guard(app, access)


async def _refuse_query(connection: HTTPConnection) -> None:
    """No route has query parameters, and FastAPI would drop them."""
    if name := next(iter(connection.query_params), None):
        raise InputError(
            f"The address has the parameter {name[:40]!r}; fields go in the JSON body of a POST."
        )


async def _failure(request: object, error: Exception) -> Response:
    response = refusal(*explained(error))
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def _operations(api: APIRouter, service: Service) -> None:
    @api.post("/answer", response_model=Answer)
    async def answer(request: Asking) -> Response:
        """Answer a question with what the graph supports."""
        return reply(await service.answer(request).result())

    @api.post("/answer/evidence", response_model=Evidenced)
    async def answer_with_evidence(request: Asking) -> Response:
        """The answer, with its evidence map as data, Markdown and Mermaid."""
        return reply(await service.answer(request, shape=with_evidence).result())

    @api.post("/answer/events", response_class=Response, responses=_STREAM)
    async def answer_in_steps(request: Asking) -> Response:
        """`step` events, then an `error`, or a `result` like that of /api/answer/evidence."""
        return Events(lambda progress: service.answer(request, progress, with_evidence))

    @api.post("/verify", response_model=Verification)
    async def verify(request: Verifying) -> Response:
        """Fact-check a text, claim by claim."""
        return reply(await service.verify(request).result())

    @api.post("/verify/events", response_class=Response, responses=_STREAM)
    async def verify_in_steps(request: Verifying) -> Response:
        """`step` events, then an `error`, or a `result` like that of /api/verify."""
        return Events(lambda progress: service.verify(request, progress))

    @api.post("/check", response_model=CheckedClaim)
    async def check(request: Checking) -> Response:
        """Look one triplet up, and let the reviewer judge it if it is absent."""
        return reply(await service.check(request))

    @api.post("/link", response_model=Linked)
    async def link(request: Linking) -> Response:
        """The graph's entries for a name, best first."""
        return reply(await service.link(request))

    @api.post("/paths", response_model=Answer)
    async def paths(request: Connecting) -> Response:
        """How two things are connected."""
        return reply(await service.paths(request))

    @api.post("/paths/evidence", response_model=Evidenced)
    async def paths_with_evidence(request: Connecting) -> Response:
        """The paths, with their evidence map as data, Markdown and Mermaid."""
        return reply(await service.paths(request, with_evidence))


def _browsing(api: APIRouter, service: Service) -> None:
    @api.get("/health")
    async def health() -> Response:
        """Whether the model is loaded, how many requests wait for it, and whether `deep` can be asked for."""
        return reply(service.health())

    @api.get("/graphs", response_model=Graphs)
    async def graphs() -> Response:
        """The stored graphs."""
        return reply(await service.graphs())

    @api.get("/graphs/{name}")
    async def graph(name: str) -> Response:
        """A graph's types and relations, and examples to try."""
        return reply(await service.overview(ClientRequest(graph=name[:100])))

    @api.get("/graphs/{name}/reviewer")
    async def reviewer(name: str) -> Response:
        """The model card of a graph's reviewer."""
        return reply(await service.card(ClientRequest(graph=name[:100])))

    @api.post("/complete")
    async def complete(request: Completing) -> Response:
        """Names that begin with a text."""
        return reply(await service.complete(request))

    @api.post("/entity")
    async def entity(request: Describing) -> Response:
        """An entry's synonyms, properties and address in its source database."""
        return reply(await service.entity(request))
