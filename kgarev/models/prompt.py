"""A request laid out for a model: as chat messages, or as tokens in two parts, the shared and its own."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from kgarev.models.base import Request

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

Message = dict[str, str]
_FIXED_DAY = "{% macro strftime_now(format) %}01 January 2026{% endmacro %}"
"""Some templates tell the model the date, and a reply should not depend on the day."""
_SLOT = re.compile("\ue000([0-9]+)\ue001")


class Prompt(NamedTuple):
    prefix: tuple[int, ...]
    rest: tuple[int, ...]


def messages(request: Request) -> list[Message]:
    system = "\n\n".join(part.strip() for part in (request.instructions, request.context) if part.strip())
    turns = [("system", system)] if system else []
    for text, reply in request.examples:
        turns += [("user", text), ("assistant", reply)]
    return [
        {"role": role, "content": content}
        for role, content in [*turns, ("user", request.topic + request.text)]
    ]


def without_system(chat: Sequence[Message]) -> list[Message]:
    """For models that have no system role: its text opens the first user turn."""
    if chat[0]["role"] != "system":
        return list(chat)
    return [{"role": "user", "content": f"{chat[0]['content']}\n\n{chat[1]['content']}"}, *chat[2:]]


def correction(request: Request, said: str, fault: str) -> list[Message]:
    """The two turns that ask a model once more. A long pattern would only bury the request."""
    form = f" It must match this regular expression: {request.pattern}" if len(request.pattern) <= 600 else ""
    again = f"That reply {fault}. Write one line in the form asked for, and nothing else.{form}"
    return [
        {"role": "assistant", "content": said.strip()[:300] or "(nothing)"},
        {"role": "user", "content": f"{again}\n\n{request.topic}{request.text}"},
    ]


def encode(tokenizer: "PreTrainedTokenizerBase", text: str) -> tuple[int, ...]:
    """Tokens of plain text: none is added, and the spelling of a special token stays text."""
    return tuple(tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True, verbose=False))


def tuned_prompt(tokenizer: "PreTrainedTokenizerBase", request: Request) -> Prompt:
    """The layout that an adapter is trained on."""
    return Prompt(encode(tokenizer, request.context), encode(tokenizer, request.text))


def untuned_prompt(tokenizer: "PreTrainedTokenizerBase", request: Request) -> Prompt:
    """The model's chat template, or plain text if it has none.

    Only numbered slots go through the template, so every special token in the result is the template's own.
    """
    chat = messages(request)
    contents = [message["content"] for message in chat]
    slots = [{**message, "content": f"\ue000{number}\ue001"} for number, message in enumerate(chat)]
    frame = _chat_frame(tokenizer, slots) if tokenizer.chat_template else _plain_frame(tokenizer, slots)
    before, slot, after = frame.rpartition(slots[-1]["content"])
    # A word's token starts with its space, so a space before the text goes with the text.
    shared = before.rstrip(" ")
    own = before[len(shared) :] + slot + after
    return Prompt(_fill(tokenizer, shared, contents), _fill(tokenizer, own, contents))


def _chat_frame(tokenizer: "PreTrainedTokenizerBase", chat: list[Message]) -> str:
    from jinja2 import TemplateError

    def render(turns: list[Message]) -> str:
        return str(
            tokenizer.apply_chat_template(
                turns,
                chat_template=_FIXED_DAY + tokenizer.get_chat_template(),
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,
            )
        )

    try:
        return render(chat)
    except TemplateError:
        return render(without_system(chat))


def _plain_frame(tokenizer: "PreTrainedTokenizerBase", chat: list[Message]) -> str:
    layout = {"system": "{}\n\n", "user": "Input: {}\nOutput:\n", "assistant": "{}\n\n"}
    turns = "".join(layout[message["role"]].format(message["content"]) for message in chat)
    return f"{tokenizer.bos_token or ''}{turns}"


def _fill(tokenizer: "PreTrainedTokenizerBase", frame: str, contents: Sequence[str]) -> tuple[int, ...]:
    special = {token.content: id for id, token in tokenizer.added_tokens_decoder.items() if token.special}
    spellings = "|".join(map(re.escape, sorted(special, key=len, reverse=True)))
    tokens: list[int] = []
    for piece in re.split(f"({spellings})", frame) if special else [frame]:
        if piece in special:
            tokens.append(special[piece])
        else:
            tokens += encode(tokenizer, _SLOT.sub(lambda slot: contents[int(slot[1])], piece))
    return tuple(tokens)
