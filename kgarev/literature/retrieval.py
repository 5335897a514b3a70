"""Searches a corpus by words and by meaning together, and then perhaps with a reranker."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from kgarev.literature import index
from kgarev.literature.passages import Passage
from kgarev.models.cross_encoder import Reranker
from kgarev.models.encoder import Encoder
from kgarev.storage.versions import Lease

_SYNONYM_WEIGHT = 0.5
_DENSE_WEIGHT = 0.6
_RERANKED = 20
_OF_ONE_DOCUMENT = 2


class Corpus:
    """The `PassageSource` of a stored corpus. It stays as it was opened, whatever is added later."""

    def __init__(
        self,
        lease: Lease,
        name: str,
        encoder: Callable[[str], Encoder],
        reranker: Reranker | None,
    ) -> None:
        self._lease, self._reranker = lease, reranker
        self._encoder = encoder(index.read_info(lease.folder, name).encoder)
        self._passages = index.read_passages(lease.folder)
        self._words = index.read_words(lease.folder, self._passages)
        self._vectors = index.read_vectors(lease.folder)

    def search(self, query: str, synonyms: str, limit: int) -> list[Passage]:
        if not self._passages.num_rows:
            return []
        own = list(dict.fromkeys(index.stems(query)))
        others = [word for word in dict.fromkeys(index.stems(synonyms)) if word not in own]
        lexical = self._bm25(own) + _SYNONYM_WEIGHT * self._bm25(others)
        # einsum keeps to one thread. BLAS would start its own, and they would fight with torch's.
        dense = np.einsum("ij,j->i", self._vectors, self._encoder.encode([query])[0])
        scores = (1 - _DENSE_WEIGHT) * _scaled(lexical) + _DENSE_WEIGHT * _scaled(dense)
        rows = self._passages.take(np.argsort(-scores, kind="stable")[: max(_RERANKED, 5 * limit)])
        found = [Passage(r["text"], r["source"], r["title"], "corpus", r["page"]) for r in rows.to_pylist()]
        if self._reranker:
            relevance = self._reranker.relevance(query, index.titled(rows)[:_RERANKED])
            found[:_RERANKED] = [found[n] for n in np.argsort(relevance)[::-1]]
        kept: list[Passage] = []
        for passage in found:
            if sum(other.source == passage.source for other in kept) < _OF_ONE_DOCUMENT:
                kept.append(passage)
        return kept[:limit]

    def close(self) -> None:
        self._lease.close()

    def _bm25(self, words: list[str]) -> NDArray[np.float32]:
        known = [word for word in words if word in self._words.vocab_dict]
        return self._words.get_scores(known) if known else np.zeros(len(self._vectors), np.float32)


def _scaled(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    """From 0 for the average passage to 1 for the best."""
    above: NDArray[np.float32] = scores - scores.mean()
    return above / max(float(above.max()), 1e-6)
