"""Greedy decoding under a regular expression, in as few passes of the model as there are real choices."""

import copy
import math
from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache

import llguidance.hf
import torch
from llguidance import LLMatcher, LLParserLimits
from transformers import Cache, PreTrainedModel, PreTrainedTokenizerBase, PreTrainedTokenizerFast

from kgarev.errors import InputError, ModelError
from kgarev.models.base import Reply, Request
from kgarev.models.prompt import Prompt, encode, tuned_prompt, untuned_prompt

# Keys and values take 46 kB a token in the default model, and 400 kB in one of 1.7B parameters.
CACHED_TOKENS = 3000
_CACHED_PATTERNS = 32
# llguidance's defaults suit a server that must never stall; long alternations can need more.
_LIMITS = LLParserLimits(initial_lexer_fuel=50_000_000, step_lexer_fuel=10_000_000, verbose_errors=False)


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
        self._vocabulary = llguidance.hf.from_tokenizer(
            tokenizer, n_vocab=max(config.vocab_size, len(tokenizer)), slices=[]
        )
        self._eos = self._vocabulary.eos_token
        self._endings = [self._eos] if tuned else [self._eos, *_other_endings(model, tokenizer)]
        self._prefixes: OrderedDict[tuple[int, ...], Cache] = OrderedDict()
        self._matcher = lru_cache(_CACHED_PATTERNS)(self._compile)

    @torch.inference_mode()
    def complete(self, request: Request) -> Reply:
        prompt = self._prompt(request)
        matcher = self._matcher(request.pattern).deep_copy()
        read = len(prompt.rest) + (0 if prompt.prefix in self._prefixes else len(prompt.prefix))
        run = _Run(self._model, self._cache_of(prompt.prefix), prompt.rest, scored=self._tuned)
        while len(run.written) <= request.max_tokens:
            tokens = self._forced(matcher) or self._choose(matcher, run)
            if not tokens:
                text = self._vocabulary.decode_str(run.written)
                return Reply(text, read + len(run.written) + 1, run.finish(self._eos))
            if not matcher.consume_tokens(tokens):
                raise _unfollowable(matcher)
            run.write(tokens)
        return Reply("", read + request.max_tokens, 0.0 if self._tuned else None)

    def _forced(self, matcher: LLMatcher) -> list[int]:
        """The tokens that the pattern leaves no choice about."""
        tokens = matcher.compute_ff_tokens()
        # A pattern may quote a user, and llguidance takes a quoted "<|im_end|>" for the token itself.
        if any(map(self._vocabulary.is_special_token, tokens)):
            return list(encode(self._tokenizer, matcher.compute_ff_bytes().decode(errors="ignore")))
        return tokens

    def _choose(self, matcher: LLMatcher, run: "_Run") -> list[int]:
        """The likeliest token that the pattern allows, or none to end the reply."""
        allowed = torch.frombuffer(bytearray(matcher.compute_logit_bias()), dtype=torch.uint8).bool()
        if matcher.is_error():
            raise _unfollowable(matcher)
        allowed[self._eos] = False
        if not allowed.any():
            return []
        endings = [token for token in self._endings if not allowed[token]] if matcher.is_accepting() else []
        allowed[endings] = True
        choices = allowed.nonzero().flatten()
        token = int(choices[0] if len(choices) == 1 else choices[run.next_logits()[choices].argmax()])
        return [] if token in endings else [token]

    def _prompt(self, request: Request) -> Prompt:
        prefix, rest = (tuned_prompt if self._tuned else untuned_prompt)(self._tokenizer, request)
        needed = len(prefix) + len(rest) + request.max_tokens
        if needed > self._window:
            raise InputError(
                f"The prompt and reply need {needed:,} tokens, and the model {self._model.name_or_path} "
                f"holds {self._window:,}; shorten the question, or choose a model with a longer context."
            )
        # The first logits come from reading a token, so one must lie outside the cached part.
        return Prompt(prefix, rest) if rest else Prompt(prefix[:-1], prefix[-1:] or (self._eos,))

    def _cache_of(self, prefix: tuple[int, ...]) -> Cache | None:
        """A prefix is read in a pass of its own, so that a reply is bit for bit the same, cached or not."""
        if not prefix:
            return None
        if prefix not in self._prefixes:
            _, self._prefixes[prefix] = _forward(self._model, prefix, None, keep=1)
        self._prefixes.move_to_end(prefix)
        while len(self._prefixes) > 1 and sum(map(len, self._prefixes)) > CACHED_TOKENS:
            self._prefixes.popitem(last=False)
        return copy.deepcopy(self._prefixes[prefix])

    def _compile(self, pattern: str) -> LLMatcher:
        grammar = LLMatcher.grammar_from_regex(pattern)
        matcher = LLMatcher(self._vocabulary, grammar, log_level=0, limits=_LIMITS)
        if matcher.is_error():
            raise _unfollowable(matcher)
        return matcher


class _Run:
    """One reply being written. Tokens wait unread until a choice needs logits, then go in one pass."""

    def __init__(
        self, model: PreTrainedModel, cache: Cache | None, text: Sequence[int], scored: bool
    ) -> None:
        self.written: list[int] = []
        self._model, self._cache, self._scored = model, cache, scored
        self._unread = list(text)
        self._unscored: list[int] = []
        self._logits = torch.empty(0)
        self._log_probability = 0.0

    def write(self, tokens: Sequence[int]) -> None:
        self.written += tokens
        if self._scored:
            self._unscored += tokens
            if not self._unread:
                self._score(self._logits[None], [self._unscored.pop(0)])
        self._unread += tokens

    def next_logits(self) -> torch.Tensor:
        if self._unread:
            logits, self._cache = _forward(self._model, self._unread, self._cache, len(self._unscored) + 1)
            self._score(logits[:-1], self._unscored)
            self._logits, self._unread, self._unscored = logits[-1], [], []
        return self._logits

    def finish(self, eos: int) -> float | None:
        """The unconstrained probability of all that was written, and of stopping there."""
        if not self._scored:
            return None
        self._score(self.next_logits()[None], [eos])
        return math.exp(self._log_probability)

    def _score(self, logits: torch.Tensor, tokens: list[int]) -> None:
        targets = torch.tensor(tokens, dtype=torch.long)
        self._log_probability -= float(torch.nn.functional.cross_entropy(logits, targets, reduction="sum"))


def _forward(
    model: PreTrainedModel, tokens: Sequence[int], cache: Cache | None, keep: int
) -> tuple[torch.Tensor, Cache]:
    """The logits after each of the last `keep` tokens, and the cache grown by all of them."""
    ids = torch.tensor([tokens], device=model.device)
    output = model(input_ids=ids, cache=cache, use_cache=True, logits_to_keep=keep)
    return output.logits[0, -keep:].to("cpu", torch.float32), output.cache


def _other_endings(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> list[int]:
    """An untuned model may end its turn with a token of its own, or just end its line."""
    stops = model.generation_config.eos_token_id or []
    newlines = [encode(tokenizer, text)[-1] for text in ("\n", "\n\n")]
    return [*([stops] if isinstance(stops, int) else stops), *newlines]


def _unfollowable(matcher: LLMatcher) -> ModelError:
    error = ModelError(
        "The model cannot write a reply in the form needed; reword the question in plain text."
    )
    error.add_note(matcher.get_error())
    return error
