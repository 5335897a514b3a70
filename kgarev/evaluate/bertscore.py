"""BERTScore (Zhang and others, 2020), with the layer that its authors chose for this model.

The libraries give wrong scores. With transformers 5, bert-score 0.3.13 loses the space before a text's first
word, and fails on an empty text. torchmetrics 1.9 gives the scores of a batch to the wrong pairs.
"""

from collections.abc import Sequence

from kgarev.models.pretrained import load_pretrained
from kgarev.progress import Progress

MODEL, _LAYER = "roberta-base", 10
_MOST_TOKENS = 512


class BertScore:
    """How alike texts are in meaning: `BertScore("cpu", silent)([(text, reference)])` gives one F1."""

    def __init__(self, device: str, progress: Progress) -> None:
        self._model, self._tokenizer = load_pretrained(MODEL, device, progress, layers=_LAYER, kind="encoder")

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The F1 of each text and its reference, with no IDF weights and no rescaling."""
        return [self._f1(text, reference) if text.strip() else 0 for text, reference in pairs]

    def _f1(self, *texts: str) -> float:
        import torch

        vectors = []
        with torch.inference_mode():
            for text in texts:
                tokens = self._tokenizer(
                    f" {text.strip()}", truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
                )
                states = self._model(**tokens.to(self._model.device)).last_hidden_state[0].float()
                vectors.append(torch.nn.functional.normalize(states, dim=1))
        likeness = vectors[0] @ vectors[1].T
        precision, recall = (float(likeness.amax(side)[1:-1].mean()) for side in (1, 0))
        return 2 * precision * recall / (precision + recall)
