"""The interfaces of models that read two texts together, and one such model on transformers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from kgarev.errors import ModelError
from kgarev.models.encoder import by_length
from kgarev.models.pretrained import Pretrained, load_pretrained
from kgarev.progress import Progress, may_stop, silent

if TYPE_CHECKING:
    import torch

Pair = tuple[str, str]
_MOST_TOKENS = 512
_BATCH_TOKENS = 2048


@dataclass(frozen=True)
class Inference:
    """The probabilities that a premise entails a hypothesis, and that it contradicts it."""

    entails: float
    contradicts: float


class Entailment(Protocol):
    """A model that judges whether one text follows from another."""

    def infer(self, pairs: Sequence[Pair]) -> list[Inference]:
        """One judgement for each pair of a premise and a hypothesis."""


class Reranker(Protocol):
    """A model that judges how well texts answer a query."""

    def relevance(self, query: str, texts: Sequence[str]) -> list[float]:
        """One score for each text. Higher is better, on no fixed scale."""


class CrossEncoder:
    """An `Entailment` or a `Reranker`, as the named model was trained. It loads when it is first used.

    For example: `CrossEncoder("cross-encoder/nli-deberta-v3-small").infer([("It rains.", "It is wet.")])`.
    """

    def __init__(self, name: str, device: str = "auto", progress: Progress = silent) -> None:
        self._name, self._device, self._progress = name, device, progress

    def infer(self, pairs: Sequence[Pair]) -> list[Inference]:
        if not pairs:
            return []
        labels = {str(label).lower(): int(n) for n, label in (self._loaded[0].config.id2label or {}).items()}
        if not {"entailment", "contradiction"} <= labels.keys():
            raise ModelError(f"The model {self._name} does not judge entailment; choose one trained on NLI.")
        shares = self._logits(pairs).softmax(-1)[:, [labels["entailment"], labels["contradiction"]]]
        return [Inference(*row) for row in shares.tolist()]

    def relevance(self, query: str, texts: Sequence[str]) -> list[float]:
        return self._logits([(query, text) for text in texts])[:, -1].tolist() if texts else []

    def _logits(self, pairs: Sequence[Pair]) -> "torch.Tensor":
        import torch

        model, tokenizer = self._loaded
        firsts, seconds = map(list, zip(*pairs, strict=True))
        # A "[SEP]" in a passage stays text.
        rows = tokenizer(firsts, seconds, truncation=True, max_length=_MOST_TOKENS, split_special_tokens=True)
        logits = torch.zeros(len(pairs), model.config.num_labels or 1)
        with torch.inference_mode():
            for places in by_length(rows["input_ids"], _BATCH_TOKENS):
                may_stop()
                chosen = {key: [values[n] for n in places] for key, values in rows.items()}
                batch = tokenizer.pad(chosen, return_tensors="pt").to(model.device)
                logits[places] = model(**batch).logits.float().cpu()
        return logits

    @cached_property
    def _loaded(self) -> Pretrained:
        return load_pretrained(self._name, self._device, self._progress, kind="classifier")
