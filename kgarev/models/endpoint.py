"""A model behind any OpenAI-compatible server. No server is trusted to keep a form: replies are checked."""

import re
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool

from kgarev.errors import InputError, ModelError
from kgarev.models.address import parse_address
from kgarev.models.base import Reply, Request
from kgarev.models.prompt import Message, correction, messages
from kgarev.progress import may_stop

_ASKS = 3
_SLACK_TOKENS = 32
_MAX_LINES = 40
_CHARACTERS_A_TOKEN = 12
# No server's context is shorter, so a low count for a shorter prompt is a quirk of its accounting.
_SMALLEST_CONTEXT = 256
_REASONING_OPENS = re.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]", re.IGNORECASE)
_REASONING_CLOSES = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]", re.IGNORECASE)


class EndpointModel:
    """A `LanguageModel` on a server, as in `EndpointModel("smollm2", "http://localhost:11434/v1")`.

    `retries` is for faults of network or server. A reply in the wrong form is asked for twice more.
    A model that reasons is given `reasoning_tokens` for that, beside those of its reply.
    """

    def __init__(
        self,
        name: str,
        url: str,
        api_key: str | None = None,
        timeout: float = 60,
        retries: int = 2,
        concurrency: int = 4,
        reasoning_effort: str | None = None,
        reasoning_tokens: int = 2048,
    ) -> None:
        from kgarev.models.endpoint_client import EndpointClient

        self._name = name
        self._address = parse_address(url, api_key)
        self._server = EndpointClient(name, self._address, timeout, retries, reasoning_effort)
        self._reasons = reasoning_effort not in (None, "none")
        self._reasoning_tokens = max(reasoning_tokens, _SLACK_TOKENS)
        self._concurrency = concurrency

    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        if len(requests) < 2 or self._concurrency == 1:
            return [*map(self._reply, requests)]
        # Its threads are daemons, so Ctrl-C does not wait for a slow server.
        with ThreadPool(min(self._concurrency, len(requests))) as pool:
            return list(pool.imap(self._reply, requests))

    def _reply(self, request: Request) -> Reply:
        from kgarev.models.endpoint_client import BrokenReplyError

        chat, by_chance = messages(request), request.sample is not None
        # One bad draw is a vote for no reading, and no fault of the server.
        may_be_empty = request.optional or by_chance
        spare = self._reasoning_tokens if self._reasons else _SLACK_TOKENS
        tokens = 0
        for _ in range(_ASKS):
            may_stop()
            try:
                completion = self._server.ask(chat, request.max_tokens + spare, by_chance, request.wants_odds)
            except BrokenReplyError:
                if may_be_empty:
                    break
                raise
            self._check_read_whole(chat, completion.prompt_tokens)
            tokens += completion.uncached_tokens
            said = _without_reasoning(completion.content)
            wants_room = completion.cut_off or completion.lacks_a_message
            self._reasons |= said != completion.content or (wants_room and not said.strip())
            line = _matching_line(said, request, completion.cut_off)
            if line is not None:
                return Reply(line, tokens, odds=_odds(completion.likeliest_tokens(line), request.pattern))
            fault = _fault(said, completion.cut_off)
            # A reply may have been cut off inside reasoning that bears no mark of it.
            spare = self._reasoning_tokens if wants_room else spare
            chat = messages(request) + correction(request, said, fault)
        if may_be_empty:
            return Reply("", tokens)
        quoted = f": {self._address.quote(said)}" if said.strip() else ""
        cure = "use a stronger instruction-tuned model, or the local default"
        if wants_room:
            cure = f"if it reasons, raise the setting reasoning_tokens or lower reasoning_effort; else {cure}"
        raise ModelError(
            f"The model {self._name} at {self._address.url} gave no usable reply in {_ASKS} tries (the last "
            f"{fault}{quoted}); {cure}."
        )

    def _check_read_whole(self, chat: Sequence[Message], prompt_tokens: int) -> None:
        """Some servers cut a prompt with no error. A word is at least a token, so too few give it away."""
        words = sum(len(re.findall(r"\w+", message["content"])) for message in chat)
        if words > _SMALLEST_CONTEXT and 0 < prompt_tokens < words:
            raise InputError(
                f"The endpoint {self._address.url} cut the prompt: it read {prompt_tokens:,} tokens of "
                f"{words:,} words; give the server a longer context, or shorten the question."
            )


def _without_reasoning(content: str) -> str:
    """What follows the last closing tag, which may have no opening one, up to any tag that never closed."""
    return _REASONING_OPENS.split(_REASONING_CLOSES.split(content)[-1])[0]


def _matching_line(said: str, request: Request, cut_off: bool) -> str | None:
    """The first line in the form asked for, bare or in code marks."""
    lines = said.lstrip().split("\n", _MAX_LINES)
    # Of a cut reply, the last line may be half an answer, and all but the first may be unmarked reasoning.
    lines = lines[:-1][:1] if cut_off else lines[:_MAX_LINES]
    for line in map(str.strip, lines):
        is_fence = re.fullmatch(r"(```|~~~)\w*", line)
        # Python's matcher backtracks, so it is never given a long line.
        if is_fence or len(line) > request.max_tokens * _CHARACTERS_A_TOKEN or (said.strip() and not line):
            continue
        bare = line.strip("`").strip()
        if request.wants_odds:  # A letter often comes as "**B.** Aspirin".
            bare = re.split(r"[.):*]", bare.lstrip("*("))[0]
        # A pattern may open with the space that a tuned model writes first.
        for candidate in (bare, f" {bare}", line, request.tidy(bare)):
            if re.fullmatch(request.pattern, candidate):
                return candidate
    return None


def _odds(likeliest: Sequence[tuple[str, float]], pattern: str) -> dict[str, float]:
    """Of the tokens that are a whole reply. A server lists only the likeliest, so some may be missing."""
    sums: dict[str, float] = {}
    for token, probability in likeliest:
        if probability > 0 and re.fullmatch(pattern, token):
            sums[token] = sums.get(token, 0) + probability
    return {token: own / sum(sums.values()) for token, own in sums.items()}


def _fault(said: str, cut_off: bool) -> str:
    if cut_off:
        return "ran past its length limit"
    return "had no line in the required form" if said.strip() else "was empty"
