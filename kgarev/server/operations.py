"""What the HTTP routes and the MCP tools do. Models have their own worker, so no look-up waits for one."""

import asyncio
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from kgarev.answering.explanation import exports
from kgarev.api import Kgarev
from kgarev.claims import Answer
from kgarev.errors import InputError, KgarevError, ModelError
from kgarev.factcheck.results import MAX_TEXT
from kgarev.graph.catalog import Catalog
from kgarev.literature.corpus_store import CorpusStore
from kgarev.progress import Progress, silent
from kgarev.questions.limits import checked_text, make_question
from kgarev.serialization import linked_json, to_json
from kgarev.server.deep import deep_settings, deep_state
from kgarev.server.open_graphs import OpenGraphs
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
from kgarev.server.worker_pool import Job, T, Worker
from kgarev.settings import SERVER_GRAPH, Settings

Json = dict[str, Any]
MODEL_QUEUE, SEARCH_QUEUE, LOOK_UP_QUEUE = 8, 16, 64
_DOWNLOAD_SECONDS = 3600


class UnknownGraphError(InputError):
    """No graph has that name."""


def with_evidence(answer: Answer, kgarev: Kgarev) -> Json:
    """The answer as JSON, with its evidence map as data, Markdown and Mermaid."""
    whole = kgarev.evidence_map(answer)
    exported = {"markdown": exports.markdown(whole), "mermaid": exports.mermaid(whole)}
    return {"answer": to_json(answer), "map": to_json(whole), **exported}


def _alone(answer: Answer, kgarev: Kgarev) -> Json:
    return to_json(answer)


class Service:
    """Turns clients' requests into JSON results. Call its methods from one event loop, and close it after.

    For example: `await Service(settings).answer(Asking(question="What causes Marfan syndrome?")).result()`.
    """

    def __init__(self, settings: Settings, progress: Progress = silent) -> None:
        self._settings, self._catalog = settings, Catalog.of(settings, progress)
        # An unknown graph is refused, and a built-in one is built, before any client comes.
        self._catalog.info(settings.graph)
        if settings.corpus:
            CorpusStore(settings.home).info(settings.corpus)
        modelless = settings.model_copy(update={"corpus": None, "web": False})
        self._model = Worker(settings, MODEL_QUEUE, settings.request_seconds)
        self._search = Worker(modelless, SEARCH_QUEUE, settings.request_seconds)
        self._look_up = Worker(modelless.replace(lexical=True), LOOK_UP_QUEUE, settings.request_seconds)
        self._warming: Job[None] | None = None
        self._fault: str | None = None

    def warm_up(self) -> None:
        """Opens the graph and loads the model in the background."""
        graph = self._settings.graph
        self._look_up.submit(lambda graphs: (graphs.browser(graph).overview, graphs.kgarev(graph, "strict")))
        self._warming = self._with_model(
            lambda graphs: graphs.kgarev(graph).warm_up(), silent, _DOWNLOAD_SECONDS
        )

    def health(self) -> Json:
        """Whether the model is loading, ready or has failed, how many wait for it, and the state of deep."""
        loading = self._warming and not self._warming.future.done()
        about = {"version": version("kgarev"), "graph": self._settings.graph, "waiting": self._model.load}
        status = "loading" if loading else "failed" if self._fault else "ready"
        return {"status": status, "error": self._fault, **about, "deep": deep_state(self._settings)}

    def answer(
        self, asking: Asking, progress: Progress = silent, shape: Callable[[Answer, Kgarev], Json] = _alone
    ) -> Job[Json]:
        """Queue a question, unless it is refused at once. `shape` makes the JSON of its answer."""
        make_question(asking.question, asking.options or None, triplets=asking.triplets)
        deep_settings(self._settings, asking.deep)
        graph = self._graph(asking)
        return self._with_model(lambda graphs: shape(*graphs.answer(graph, asking)), progress)

    def verify(self, request: Verifying, progress: Progress = silent) -> Job[Json]:
        """Queue a text to fact-check, unless it is refused at once."""
        checked_text(request.text, "text", MAX_TEXT)
        deep_settings(self._settings, request.deep)
        graph = self._graph(request)

        def work(graphs: OpenGraphs) -> Json:
            return to_json(
                graphs.kgarev(graph, request.mode, request.deep).verify(
                    request.text, id=request.id, pins=request.pins
                )
            )

        return self._model.submit(work, progress)

    async def check(self, request: Checking) -> Json:
        """Look a triplet up. Only an absent one that the reviewer may judge waits for the models' worker."""
        graph, triplet = self._graph(request), (request.head, request.relation, request.tail)
        settings = self._settings
        deep_settings(settings, request.deep)
        infers = request.mode == "default" if request.mode else not (settings.strict or settings.closed_world)

        def look_up(graphs: OpenGraphs) -> Json | None:
            claim = graphs.kgarev(graph, "strict").check(*triplet, pins=request.pins)
            return (
                None
                if infers and claim.reason == "absent" and graphs.browser(graph).checkpoint()
                else to_json(claim)
            )

        def judge(graphs: OpenGraphs) -> Json:
            return to_json(
                graphs.kgarev(graph, request.mode, request.deep).check(*triplet, pins=request.pins)
            )

        return await self._look_up.submit(look_up).result() or await self._model.submit(judge).result()

    async def link(self, request: Linking) -> Json:
        """The entries for a name. The search by meaning is slower, so it runs only if the words find none."""
        graph = self._graph(request)

        def work(graphs: OpenGraphs) -> Json:
            matches = graphs.kgarev(graph, "strict").link(request.text, request.type, context=request.context)
            return linked_json(request.text, matches)

        found = await self._look_up.submit(work).result()
        return (
            found if found["matches"] or self._settings.lexical else await self._search.submit(work).result()
        )

    async def paths(self, request: Connecting, shape: Callable[[Answer, Kgarev], Json] = _alone) -> Json:
        """How two things are connected. `shape` makes the JSON of the answer."""
        graph = self._graph(request)

        def work(graphs: OpenGraphs) -> Json:
            kgarev = graphs.kgarev(graph, "strict")
            return shape(kgarev.paths(**request.model_dump(exclude={"graph"})), kgarev)

        return await self._search.submit(work).result()

    async def graphs(self) -> Json:
        """The stored graphs, and why any of them cannot be read."""

        def listed(_: OpenGraphs) -> Json:
            graphs, unreadable = [], {}
            for name in sorted({*self._catalog.names(), *filter(self._catalog.server_of, [SERVER_GRAPH])}):
                try:
                    info = self._catalog.info(name)
                    graphs.append({key: getattr(info, key) for key in ("name", "nodes", "edges", "credit")})
                except KgarevError as error:
                    unreadable[name] = str(error)
            return {"default": self._settings.graph, "graphs": graphs, "unreadable": unreadable}

        return await self._search.submit(listed).result()

    async def overview(self, request: ClientRequest) -> Json:
        graph = self._graph(request)
        return await self._look_up.submit(lambda graphs: graphs.browser(graph).overview).result()

    async def card(self, request: ClientRequest) -> Json:
        graph = self._graph(request)
        return await self._look_up.submit(lambda graphs: graphs.browser(graph).card()).result()

    async def complete(self, request: Completing) -> Json:
        graph = self._graph(request)
        job = self._look_up.submit(lambda graphs: graphs.browser(graph).complete(request.text))
        return {"names": await job.result()}

    async def entity(self, request: Describing) -> Json:
        graph = self._graph(request)
        job = self._look_up.submit(lambda graphs: graphs.browser(graph).entity(request.id, request.type))
        return await job.result()

    def close(self) -> None:
        for worker in (self._model, self._search, self._look_up):
            worker.close()

    def _with_model(
        self, work: Callable[[OpenGraphs], T], progress: Progress, seconds: float | None = None
    ) -> Job[T]:
        """`health` tells of a model's failure, until such work succeeds again."""

        def watched(graphs: OpenGraphs) -> T:
            try:
                result = work(graphs)
            except ModelError as error:
                self._fault = str(error)
                raise
            self._fault = None
            return result

        return self._model.submit(watched, progress, seconds)

    def _graph(self, request: ClientRequest) -> str:
        name = request.graph or self._settings.graph
        if name not in (known := {*self._catalog.names(), *filter(self._catalog.server_of, [name])}):
            raise UnknownGraphError(
                f"No graph named {name!r} is stored; choose one of {', '.join(sorted(known))}."
            )
        return name


def relayed(listener: Callable[[str], None]) -> Progress:
    """A `Progress` for a worker's thread that calls `listener` on the event loop. A bar is one step."""
    loop, last = asyncio.get_running_loop(), [""]

    def report(message: str, fraction: float | None = None) -> None:
        if (fraction is None or message != last[0]) and not loop.is_closed():
            last[0] = message
            loop.call_soon_threadsafe(listener, message)

    return report
