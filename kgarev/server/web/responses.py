"""Results and failures as HTTP replies: one JSON object, or server-sent events."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from kgarev.errors import InputError, KgarevError, ModelError
from kgarev.phrasebook.inflection import counted
from kgarev.progress import Progress, Step
from kgarev.server.operations import Json, UnknownGraphError, relayed
from kgarev.server.worker_pool import BusyError, Job, OverdueError

_STATUSES = {UnknownGraphError: 404, InputError: 400, BusyError: 429, OverdueError: 503, ModelError: 503}
_QUIET_SECONDS = 15


def reply(data: Json) -> Response:
    return Response(json.dumps(data), media_type="application/json")


def explained(error: Exception) -> tuple[int, str]:
    """The HTTP status and the message for an error. One that was not foreseen is logged, and not shown."""
    match error:
        case KgarevError():
            statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
            return next(statuses, 500), str(error)
        case RequestValidationError():
            # A misspelt field is also a missing one, and its spelling is the cause.
            first = min(error.errors(), key=lambda one: one["type"] != "extra_forbidden")
            if first["type"] == "json_invalid" or len(first["loc"]) < 2:
                return 422, "The body is not a JSON object; send one, as application/json."
            if first["type"] == "extra_forbidden":
                return 422, f"Unknown field {str(first['loc'][1])[:40]!r}; /openapi.json lists the fields."
            return 422, f"Bad field {str(first['loc'][1])[:40]!r}: {first['msg']}."
        case HTTPException():
            return error.status_code, f"{error.detail}; /openapi.json lists the routes."
    logging.getLogger("kgarev").error("A request failed.", exc_info=error)
    return 500, f"Unexpected {type(error).__name__}; the server's log says where."


class Events(StreamingResponse):
    """`step` events, then one `result` or one `error`. A refusal comes before the stream."""

    def __init__(self, start: Callable[[Progress], Job[Json]]) -> None:
        self._steps = asyncio.Queue[str | None]()
        self._job = start(relayed(self._steps.put_nowait))
        super().__init__(self._events(), media_type="text/event-stream", headers={"x-accel-buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._result = asyncio.create_task(self._outcome())
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._result.cancel()
            self._job.stop()

    async def _outcome(self) -> str:
        try:
            return _event("result", await self._job.result())
        except Exception as error:
            return _event("error", dict(zip(("status", "error"), explained(error), strict=True)))
        finally:
            self._steps.put_nowait(None)

    async def _events(self) -> AsyncIterator[str]:
        ahead = self._job.ahead
        step: str | None = f"Waiting behind {counted(ahead, 'other request')}" if ahead else "Reading"
        while step is not None:
            details = step.details if isinstance(step, Step) else ()
            yield _event("step", {"text": step, "details": details}) if step else ": still working\n\n"
            try:
                step = await asyncio.wait_for(self._steps.get(), _QUIET_SECONDS)
            except TimeoutError:
                step = ""
        yield await self._result


def _event(name: str, data: Json) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
