"""One reply being written under a regular expression. It asks for logits only at a real choice."""

import math
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from llguidance import LLMatcher, LLTokenizer

from kgarev.errors import ModelError
from kgarev.models.base import Fork, Reply, Request
from kgarev.models.tree_attention import LogitRequest

T = TypeVar("T")
Paused = Generator[LogitRequest, torch.Tensor, T]
"""Work that stops whenever it needs a pass of the model, so that one pass can serve many replies."""

_LEAST_FORK = 0.001
_FORKS_A_CHOICE = 3


@dataclass(frozen=True)
class TokenVocabulary:
    """A model's tokens as llguidance knows them, and its way from text to tokens."""

    tokens: LLTokenizer
    encode: Callable[[str], Sequence[int]]
    endings: Sequence[int]
    """The tokens that end a reply."""


class ConstrainedReply:
    """One reply to the tokens of `text`, held to the matcher's pattern. With `scored` it has a confidence.

    Tokens that the pattern forces wait until a real choice needs logits, and then go in one pass.
    """

    def __init__(
        self, vocabulary: TokenVocabulary, matcher: LLMatcher, text: Sequence[int], scored: bool
    ) -> None:
        self._vocabulary, self._matcher, self._scored = vocabulary, matcher, scored
        self._written: list[int] = []
        self._unread, self._unscored = list(text), list[int]()
        self._next = torch.empty(0)
        self._log_probability = 0.0
        self._forks: list[Fork] = []

    def reply(self, request: Request, read: int) -> Paused[Reply]:
        chance = None if request.sample is None else torch.Generator().manual_seed(request.sample)
        self._write(self._vocabulary.encode(request.opening))
        if request.wants_odds and (odds := (yield from self._odds())):
            return Reply(max(odds, key=odds.__getitem__), read + 1, odds=odds)
        while len(self._written) <= request.max_tokens:
            tokens = self._forced() or (yield from self._choose(chance))
            if not tokens:
                text, confidence = self._text(), (yield from self._finish())
                return Reply(text, read + len(self._written) + 1, confidence, tuple(self._forks))
            self._write(tokens)
        return Reply("", read + request.max_tokens, 0.0 if self._scored else None, tuple(self._forks))

    def _odds(self) -> Paused[dict[str, float]]:
        """Of each token that the pattern allows first."""
        allowed = torch.frombuffer(bytearray(self._matcher.compute_logit_bias()), dtype=torch.uint8).nonzero()
        shares = (yield from self._log_probabilities())[allowed.flatten()].softmax(0)
        odds: dict[str, float] = {}
        for token, share in zip(allowed.flatten().tolist(), shares.tolist(), strict=True):
            odds[self._text(token)] = odds.get(self._text(token), 0) + share
        return odds

    def _forced(self) -> Sequence[int]:
        """The tokens that the pattern leaves no choice about."""
        tokens = self._matcher.compute_ff_tokens()
        # A pattern may quote a user, and llguidance takes a quoted "<|im_end|>" for the token itself.
        if any(map(self._vocabulary.tokens.is_special_token, tokens)):
            return self._vocabulary.encode(self._matcher.compute_ff_bytes().decode(errors="ignore"))
        return tokens

    def _choose(self, chance: torch.Generator | None) -> Paused[list[int]]:
        """The likeliest token that the pattern allows, or one drawn by chance. None ends the reply."""
        matcher = self._matcher
        allowed = torch.frombuffer(bytearray(matcher.compute_logit_bias()), dtype=torch.uint8).bool()
        if matcher.is_error():
            raise unfollowable(matcher)
        allowed[self._vocabulary.tokens.eos_token] = False
        if not allowed.any():
            return []
        endings = [
            token for token in self._vocabulary.endings if not allowed[token] and matcher.is_accepting()
        ]
        allowed[endings] = True
        choices = allowed.nonzero().flatten()
        if len(choices) == 1:
            return [int(choices[0])]
        scores = (yield from self._log_probabilities())[choices]
        best = scores.argmax() if chance is None else scores.softmax(0).multinomial(1, generator=chance)[0]
        token = int(choices[best])
        if self._scored:
            values, places = scores.topk(min(len(choices), _FORKS_A_CHOICE + 1))
            for score, other in zip(values.tolist(), choices[places].tolist(), strict=True):
                if other != token:
                    self._fork(other, math.exp(self._log_probability + score), other in endings)
        return [] if token in endings else [token]

    def _fork(self, token: int, probability: float, ends: bool) -> None:
        if probability < _LEAST_FORK:
            return
        text = self._text() if ends else self._text(token)
        # A token may be half a character, which no text can open with.
        if "\ufffd" not in text:
            self._forks.append(Fork(text, probability, ends))

    def _write(self, tokens: Sequence[int]) -> None:
        if not tokens:
            return
        if not self._matcher.consume_tokens(list(tokens)):
            raise unfollowable(self._matcher)
        self._written += tokens
        if self._scored:
            self._unscored += tokens
            if not self._unread:
                self._log_probability += float(self._next[self._unscored.pop(0)])
        self._unread += tokens

    def _log_probabilities(self) -> Paused[torch.Tensor]:
        """Those of the next token."""
        if self._unread:
            scores = (yield LogitRequest(self._unread, len(self._unscored) + 1)).log_softmax(-1)
            self._log_probability += float(scores[range(len(self._unscored)), self._unscored].sum())
            self._next, self._unread, self._unscored = scores[-1], [], []
        return self._next

    def _finish(self) -> Paused[float | None]:
        """The unconstrained probability of all that was written, and of stopping there."""
        if not self._scored:
            return None
        ending = (yield from self._log_probabilities())[self._vocabulary.tokens.eos_token]
        return math.exp(self._log_probability + float(ending))

    def _text(self, *more: int) -> str:
        return self._vocabulary.tokens.decode_str([*self._written, *more])


def unfollowable(matcher: LLMatcher) -> ModelError:
    """The error for a pattern that llguidance cannot follow, with its reason as a note."""
    error = ModelError(
        "The model cannot write a reply in the form needed; reword the question in plain text."
    )
    error.add_note(matcher.get_error())
    return error
