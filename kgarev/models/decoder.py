"""A loaded model that replies to many requests at once, and keeps their prefixes and patterns."""

import copy
import math
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import llguidance.hf
import torch
from llguidance import LLMatcher, LLParserLimits
from transformers import Cache, PreTrainedModel, PreTrainedTokenizerBase, PreTrainedTokenizerFast

from kgarev.errors import InputError, ModelError
from kgarev.models.base import Reply, Request
from kgarev.models.constrained_reply import ConstrainedReply, Paused, TokenVocabulary, unfollowable
from kgarev.models.prompt import Prompt, encode, tuned_prompt, untuned_prompt
from kgarev.models.tree_attention import LogitRequest, ReplyTree, takes_any_mask
from kgarev.progress import may_stop

# Keys and values take 46 kB a token in the default model, and 400 kB in one of 1.7B parameters.
CACHED_TOKENS = 3000
_CACHED_PATTERNS = 32
_BATCH = 12
"""Every token attends over the whole batch, so a larger one gains nothing."""
# llguidance's defaults suit a server that must never stall; long alternations can need more.
_LIMITS = LLParserLimits(initial_lexer_fuel=50_000_000, step_lexer_fuel=10_000_000, verbose_errors=False)
_Tokens = tuple[int, ...]


class Decoder:
    """A loaded model and its caches. A `tuned` one gets the raw prompt, and its replies are scored."""

    def __init__(self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, tuned: bool) -> None:
        if not isinstance(tokenizer, PreTrainedTokenizerFast) or tokenizer.eos_token_id is None:
            raise ModelError(
                f"The model {model.name_or_path} lacks a fast tokenizer with an end-of-text token, which "
                "decoding needs; choose another model."
            )
        self._model, self._tokenizer, self._tuned = model, tokenizer, tuned
        config = model.config.get_text_config()
        self._window: float = getattr(config, "max_position_embeddings", None) or math.inf
        tokens = llguidance.hf.from_tokenizer(
            tokenizer, n_vocab=max(config.vocab_size, len(tokenizer)), slices=[]
        )
        endings = [tokens.eos_token, *(() if tuned else _other_endings(model, tokenizer))]
        self._vocabulary = TokenVocabulary(tokens, partial(encode, tokenizer), endings)
        # A tuned model was trained under a mask.
        self._batch = _BATCH if tuned or takes_any_mask(model) else 1
        self._prefixes: OrderedDict[_Tokens, Cache | None] = OrderedDict()
        self._matcher = lru_cache(_CACHED_PATTERNS)(self._compile)

    @torch.inference_mode()
    def complete(self, requests: Sequence[Request]) -> list[Reply]:
        by_prefixes: dict[tuple[_Tokens, ...], list[tuple[int, Paused[Reply]]]] = {}
        cached = set(self._prefixes)
        for number, request in enumerate(requests):
            prefixes, rest = self._parts(request)
            known = max((len(prefix) for prefix in prefixes if prefix in cached), default=0)
            read = len(prefixes[-1]) - known + len(rest)
            cached.update(prefixes)
            matcher = self._matcher(request.pattern).deep_copy()
            work = ConstrainedReply(self._vocabulary, matcher, rest, scored=self._tuned).reply(request, read)
            by_prefixes.setdefault(prefixes, []).append((number, work))
        replies: dict[int, Reply] = {}
        for prefixes, works in by_prefixes.items():
            for start in range(0, len(works), self._batch):
                tree = ReplyTree(self._model, self._cache_of(prefixes), len(prefixes[-1]))
                replies |= _together(tree, dict(works[start : start + self._batch]))
        return [replies[number] for number in range(len(requests))]

    def _parts(self, request: Request) -> tuple[tuple[_Tokens, ...], _Tokens]:
        """The prefixes that are cached, each longer than the last, and the request's own tokens."""
        prefix, rest = self._prompt(request)
        if not request.topic:
            return (prefix,), rest
        without_text = self._prompt(replace(request, text="")).rest
        pairs = enumerate(zip(rest, without_text, strict=False))
        shared = next((place for place, (own, other) in pairs if own != other), 0)
        return (prefix, prefix + rest[:shared]), rest[shared:]

    def _prompt(self, request: Request) -> Prompt:
        prefix, rest = (tuned_prompt if self._tuned else untuned_prompt)(self._tokenizer, request)
        needed = len(prefix) + len(rest) + request.max_tokens
        if needed > self._window:
            raise InputError(
                f"The prompt and reply need {needed:,} tokens, and the model {self._model.name_or_path} "
                f"holds {self._window:,}; shorten the question, or choose a model with a longer context."
            )
        # The first logits come from reading a token, so one must lie outside the cached part.
        return (
            Prompt(prefix, rest)
            if rest
            else Prompt(prefix[:-1], prefix[-1:] or (self._vocabulary.endings[0],))
        )

    def _cache_of(self, prefixes: Sequence[_Tokens]) -> Cache | None:
        """A prefix is read in a pass of its own, so that a reply is bit for bit the same, cached or not."""
        *shorter, prefix = dict.fromkeys(prefixes)
        if not prefix:
            return None
        if prefix not in self._prefixes:
            known = len(shorter[-1]) if shorter else 0
            tree = ReplyTree(self._model, self._cache_of(shorter) if shorter else None, known)
            tree.read({0: LogitRequest(prefix[known:], 1)})
            self._prefixes[prefix] = tree.cache
        self._prefixes.move_to_end(prefix)
        while len(self._prefixes) > 1 and sum(map(len, self._prefixes)) > CACHED_TOKENS:
            self._prefixes.popitem(last=False)
        return copy.deepcopy(self._prefixes[prefix])

    def _compile(self, pattern: str) -> LLMatcher:
        grammar = LLMatcher.grammar_from_regex(pattern)
        matcher = LLMatcher(self._vocabulary.tokens, grammar, log_level=0, limits=_LIMITS)
        if matcher.is_error():
            raise unfollowable(matcher)
        return matcher


def _together(tree: ReplyTree, works: dict[int, Paused[Reply]]) -> dict[int, Reply]:
    replies: dict[int, Reply] = {}
    logits: dict[int, torch.Tensor] = {}
    while True:
        wishes = {}
        for number in (number for number in works if number not in replies):
            try:
                wishes[number] = works[number].send(logits[number]) if logits else next(works[number])
            except StopIteration as done:
                replies[number] = done.value
        if not wishes:
            return replies
        may_stop()
        logits = tree.read(wishes)


def _other_endings(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> list[int]:
    """An untuned model may end its turn with a token of its own, or just end its line."""
    stops = model.generation_config.eos_token_id or []
    newlines = [encode(tokenizer, text)[-1] for text in ("\n", "\n\n")]
    return [*([stops] if isinstance(stops, int) else stops), *newlines]
