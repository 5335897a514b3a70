"""One exchange with an OpenAI-compatible server: its dialect, its limits, and its faults in plain words."""

import math
import re
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import suppress

import httpx2
import openai
from pydantic import BaseModel, ValidationError

from kgarev.errors import InputError, KgarevError, ModelError
from kgarev.models.address import EndpointAddress
from kgarev.models.prompt import Message, without_system

_MAX_BODY = 2_000_000
_SAMPLING = 0.8
_LIKELIEST_TOKENS = 5
"""Some servers refuse to give more."""
_OWN_HEADERS = ("host", "accept", "content-type", "content-length", "user-agent")
_OVERFLOW = re.compile(r"context[ _](length|size|window)|prompt is too long", re.IGNORECASE)
# OpenAI's models that reason answer so, with HTTP 400, where others end with the reason "length".
_OUT_OF_TOKENS = re.compile(r"output limit was reached|max_tokens was reached", re.IGNORECASE)
# Each word, found in a refusal, names a thing to do differently.
_QUIRKS = ("max_tokens", "max_completion_tokens", "temperature", "system", "logprobs")


class BrokenReplyError(ModelError):
    """The server was reached and began a reply, which did not arrive whole."""


class _ContentPart(BaseModel):
    type: str = "text"
    text: str = ""


class _Message(BaseModel):
    content: str | list[_ContentPart] | None = None


class _Token(BaseModel):
    token: str = ""
    logprob: float | None = None
    top_logprobs: "list[_Token] | None" = None


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Details(BaseModel):
    cached_tokens: int | None = None


class _TokenCounts(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _Details | None = None


class ChatCompletion(BaseModel):
    """The little of a response that is used. The `openai` types are not validated, and HTML passes as one."""

    choices: list[_Choice] | None = None
    usage: _TokenCounts | None = None

    @property
    def content(self) -> str:
        content = (self._choice.message or _Message()).content or ""
        return content if isinstance(content, str) else "".join(p.text for p in content if p.type == "text")

    @property
    def cut_off(self) -> bool:
        return self._choice.finish_reason == "length"

    @property
    def lacks_a_message(self) -> bool:
        """Gemini sends no message, or no choice, when its reasoning has used up the tokens."""
        return self._choice.message is None

    def likeliest_tokens(self, first: str) -> list[tuple[str, float]]:
        """What the reply might have begun with, and how probably. Empty unless its first token is `first`."""
        written = (one for one in (self._choice.logprobs or _Logprobs()).content or () if one.token.strip())
        token = next(written, _Token())
        others = token.top_logprobs if token.token.strip() == first else None
        return [
            (one.token.strip(), math.exp(min(one.logprob, 0)))
            for one in others or ()
            if one.logprob is not None
        ]

    @property
    def _choice(self) -> _Choice:
        return self.choices[0] if self.choices else _Choice()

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

    def __init__(
        self, model: str, address: EndpointAddress, timeout: float, retries: int, effort: str | None
    ) -> None:
        self._model, self._address, self._timeout = model, address, timeout
        self._retries, self._effort = retries, effort
        self._quirks: set[str] = set()
        self._client = _client(address, timeout, retries)
        weakref.finalize(self, self._client.close)

    def ask(
        self, chat: Sequence[Message], max_tokens: int, by_chance: bool = False, logprobs: bool = False
    ) -> ChatCompletion:
        """The reply to a chat: the likeliest, or one drawn `by_chance`. Faults raise a `KgarevError`."""
        for _ in range(self._retries + 1):
            try:
                body = self._post(chat, max_tokens, _SAMPLING if by_chance else 0, logprobs)
            except openai.APIError as error:
                if isinstance(error, openai.BadRequestError) and _OUT_OF_TOKENS.search(_words(error)):
                    return ChatCompletion(choices=[_Choice(finish_reason="length")])
                # No cause is chained, since a traceback would show what the server echoed.
                raise self._explain(error) from None
            if completion := self._parsed(body):
                return completion
        raise BrokenReplyError(
            f"The endpoint {self._address.url} broke off in the middle of its reply, each time that it was "
            "asked; see the log of the server, and of any proxy before it, or try again later."
        )

    def _parsed(self, body: bytes) -> ChatCompletion | None:
        """None for JSON that stops short."""
        if len(body) > _MAX_BODY:
            raise BrokenReplyError(
                f"The endpoint {self._address.url} sent a reply of more than {_MAX_BODY:,} bytes; see that "
                "the server keeps to the limit on tokens."
            )
        try:
            completion = ChatCompletion.model_validate_json(body)
            if completion.model_fields_set:
                return completion
        except ValidationError as error:
            if error.errors()[0]["type"] == "json_invalid" and body.lstrip()[:1] in (b"{", b""):
                return None
        raise ModelError(
            f"The endpoint {self._address.url} did not send a chat completion; check that it is the "
            "address of an OpenAI-compatible API, which usually ends in /v1."
        )

    def _post(self, chat: Sequence[Message], max_tokens: int, temperature: float, logprobs: bool) -> bytes:
        """Send the request, less each thing that this server has refused. Each refusal is met only once."""
        odds = {"logprobs": True, "top_logprobs": _LIKELIEST_TOKENS} if logprobs else {}
        while True:
            quirks = frozenset(self._quirks)
            renamed = quirks & {"max_tokens", "max_completion_tokens"}
            body = {
                "model": self._model,
                "messages": without_system(chat) if "system" in quirks else chat,
                "max_completion_tokens" if renamed else "max_tokens": max_tokens,
                **({} if "temperature" in quirks else {"temperature": temperature}),
                **({} if "logprobs" in quirks else odds),
                **({"reasoning_effort": self._effort} if self._effort else {}),
            }
            try:
                return self._client.post("/chat/completions", body=body, cast_to=httpx2.Response).content
            # OpenAI refuses logprobs with HTTP 403.
            except (
                openai.BadRequestError,
                openai.PermissionDeniedError,
                openai.UnprocessableEntityError,
            ) as error:
                words = _words(error).lower()
                possible = ("logprobs",) if error.status_code == 403 else _QUIRKS
                named = {quirk for quirk in possible if quirk in words} - quirks
                if not named or _OVERFLOW.search(words) or _OUT_OF_TOKENS.search(words):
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
        cause, cure = self._diagnose(status, words)
        return ModelError(f"{endpoint} {cause} (HTTP {status}{quoted}); {cure}.")

    def _diagnose(self, status: int, words: str) -> tuple[str, str]:
        if status in (401, 403):
            return "refused access", "set KGAREV_API_KEY to a key for this server, beside the endpoint"
        if status in (404, 405):
            return f"lacks this path or the model {self._model!r}", "check both; the path usually ends in /v1"
        if status == 429:
            return "is limiting requests", "wait and try again, or check your quota"
        if status < 400:
            return "redirects elsewhere", "give the final address as the endpoint"
        if status < 500 and self._effort and "effort" in words.lower():
            return "refused the request", "change the setting reasoning_effort, or unset it"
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
        # A body that breaks off just ends, and is then found to be half of some JSON.
        with suppress(httpx2.RemoteProtocolError, httpx2.ReadError):
            for chunk in self._stream:
                if time.monotonic() > self._deadline:
                    raise httpx2.ReadTimeout("The body took too long.")
                yield chunk
                size += len(chunk)
                if size > _MAX_BODY:
                    return

    def close(self) -> None:
        self._stream.close()
