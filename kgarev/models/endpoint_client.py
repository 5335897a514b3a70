"""One exchange with an OpenAI-compatible server: its dialect, its limits, and its faults in plain words."""

import re
import time
import weakref
from collections.abc import Iterator, Sequence

import httpx2
import openai
from pydantic import BaseModel, Field, ValidationError

from kgarev.errors import InputError, KgarevError, ModelError
from kgarev.models.address import EndpointAddress
from kgarev.models.prompt import Message, without_system

_MAX_BODY = 2_000_000
_SAMPLING = 0.8
_OWN_HEADERS = ("host", "accept", "content-type", "content-length", "user-agent")
_OVERFLOW = re.compile(r"context[ _](length|size|window)|prompt is too long", re.IGNORECASE)
# Each word, found in a refusal, names a thing to do differently.
_QUIRKS = ("max_tokens", "max_completion_tokens", "temperature", "system")


class _ContentPart(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_ContentPart] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: int | None = None


class _TokenCounts(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _Details | None = None


class ChatCompletion(BaseModel):
    """The little of a response that is used. The `openai` types are not validated, and HTML passes as one."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _TokenCounts | None = None

    @property
    def content(self) -> str:
        content = self.choices[0].message.content or ""
        return content if isinstance(content, str) else "".join(p.text for p in content if p.type == "text")

    @property
    def cut_off(self) -> bool:
        return self.choices[0].finish_reason == "length"

    @property
    def prompt_tokens(self) -> int:
        """Zero if the server does not say."""
        return (self.usage and self.usage.prompt_tokens) or 0

    @property
    def uncached_tokens(self) -> int:
        usage = self.usage or _TokenCounts()
        cached = (usage.prompt_tokens_details or _Details()).cached_tokens or 0
        return max(self.prompt_tokens - cached, 0) + (usage.completion_tokens or 0)


class EndpointClient:
    """Sends chats to one server, and remembers which parameters it has refused."""

    def __init__(self, model: str, address: EndpointAddress, timeout: float, retries: int) -> None:
        self._model, self._address, self._timeout = model, address, timeout
        self._quirks: set[str] = set()
        self._client = _client(address, timeout, retries)
        weakref.finalize(self, self._client.close)

    def ask(self, chat: Sequence[Message], max_tokens: int, by_chance: bool = False) -> ChatCompletion:
        """The reply to a chat: the likeliest, or one drawn `by_chance`. Faults raise a `KgarevError`."""
        try:
            return ChatCompletion.model_validate_json(
                self._post(chat, max_tokens, _SAMPLING if by_chance else 0)
            )
        # No cause is chained, since a traceback would show what the server echoed.
        except openai.APIError as error:
            raise self._explain(error) from None
        except ValidationError:
            raise ModelError(
                f"The endpoint {self._address.url} did not send a chat completion; check that it is the "
                "address of an OpenAI-compatible API, which usually ends in /v1."
            ) from None

    def _post(self, chat: Sequence[Message], max_tokens: int, temperature: float) -> bytes:
        """Send the request, less each thing that this server has refused. Each refusal is met only once."""
        while True:
            quirks = frozenset(self._quirks)
            renamed = quirks & {"max_tokens", "max_completion_tokens"}
            body = {
                "model": self._model,
                "messages": without_system(chat) if "system" in quirks else chat,
                "max_completion_tokens" if renamed else "max_tokens": max_tokens,
                **({} if "temperature" in quirks else {"temperature": temperature}),
            }
            try:
                return self._client.post("/chat/completions", body=body, cast_to=httpx2.Response).content
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                words = _words(error).lower()
                named = {quirk for quirk in _QUIRKS if quirk in words} - quirks
                if not named or _OVERFLOW.search(words):
                    raise
                self._quirks |= named

    def _explain(self, error: openai.APIError) -> KgarevError:
        endpoint = f"The endpoint {self._address.url}"
        if isinstance(error, openai.APITimeoutError):
            return ModelError(
                f"{endpoint} did not answer within {self._timeout:g} s; raise the timeout setting."
            )
        if not isinstance(error, openai.APIStatusError):
            return ModelError(
                f"{endpoint} cannot be reached, or broke off; check its address, and that it is running."
            )
        status, words = error.status_code, _words(error)
        if status != 429 and _OVERFLOW.search(words):
            return InputError(
                f"{endpoint} cannot fit the prompt in its context; shorten the question, or give the server "
                "a longer context."
            )
        # A refusal of a key often repeats a part of it, which `quote` could not find.
        quoted = f": {self._address.quote(words)}" if words and status not in (401, 403) else ""
        cause, cure = self._diagnose(status)
        return ModelError(f"{endpoint} {cause} (HTTP {status}{quoted}); {cure}.")

    def _diagnose(self, status: int) -> tuple[str, str]:
        if status in (401, 403):
            return "refused access", "set KGAREV_API_KEY to a key for this server, beside the endpoint"
        if status in (404, 405):
            return f"lacks this path or the model {self._model!r}", "check both; the path usually ends in /v1"
        if status == 429:
            return "is limiting requests", "wait and try again, or check your quota"
        if status < 400:
            return "redirects elsewhere", "give the final address as the endpoint"
        if status < 500:
            return "refused the request", "check the model's name and the server's settings"
        return "failed", "see the server's log, or try again later"


def _words(error: openai.APIStatusError) -> str:
    """What the server said of an error, unless it sent a web page."""
    body = error.body
    if isinstance(body, dict):
        body = body.get("message") or body.get("detail") or body
    words = str(body or "").strip()
    return "" if words.startswith("<") else words


def _client(address: EndpointAddress, timeout: float, retries: int) -> openai.OpenAI:
    def keep_own_headers(request: httpx2.Request) -> None:
        # `openai` adds headers from OPENAI_* variables, which were not meant for this server.
        for name in [name for name in request.headers if name not in _OWN_HEADERS]:
            del request.headers[name]
        if address.authorization:
            request.headers["authorization"] = address.authorization

    def bound_body(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _Bounded(response.stream, timeout)

    transport = openai.DefaultHttpxClient(
        follow_redirects=False,
        trust_env=not address.is_loopback,  # a question for this machine must not go through a proxy
        event_hooks={"request": [keep_own_headers], "response": [bound_body]},
    )
    return openai.OpenAI(
        base_url=address.url,
        api_key="unused",
        admin_api_key="",
        default_query=address.query,
        timeout=timeout,
        max_retries=retries,
        http_client=transport,
    )


class _Bounded(httpx2.SyncByteStream):
    """A body limited in size and in time. httpx times each read alone, so a trickle would never time out."""

    def __init__(self, stream: httpx2.SyncByteStream, seconds: float) -> None:
        self._stream, self._deadline = stream, time.monotonic() + seconds

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("The body took too long.")
            size += len(chunk)
            if size > _MAX_BODY:
                return
            yield chunk

    def close(self) -> None:
        self._stream.close()
