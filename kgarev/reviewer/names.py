"""What the parts of names say: words, stems, numbers and initials. Nothing here knows a language."""

import re
from collections.abc import Callable, Iterable

import numpy as np
from rapidfuzz.distance import LCSseq
from scipy import sparse

from kgarev.reviewer.arrays import Floats, GraphArrays, Ints

_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"\d+")
_PREFIX, _SUFFIX = 3, 4
_LONGEST_NAME = 120


def words(name: str) -> list[str]:
    """Its words. A name of one word also has its start and its end, which mark a family of genes or drugs."""
    found = _words(name)
    return [*found, f"{found[0][:_PREFIX]}-", f"-{found[0][-_SUFFIX:]}"] if len(found) == 1 else found


def stem(name: str) -> list[str]:
    """What the members of a series share: the name up to its first number, or else less its last part."""
    text = " ".join(_words(name))
    if (number := _NUMBER.search(text)) and number.start():
        return [text[: number.start()].strip()]
    return [text.rpartition(" ")[0] or text[:-1]]


def name_groups(graph: GraphArrays, nodes: Ints, parts: Callable[[str], Iterable[str]]) -> sparse.csr_array:
    """A row for each node of the graph, and a column for each part that these nodes' names have."""
    places: dict[str, int] = {}
    cells = [
        (node, places.setdefault(part, len(places)))
        for node in nodes.tolist()
        for part in dict.fromkeys(parts(graph.names[node]))
    ]
    rows, columns = np.array(cells, np.int64).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (graph.size, len(places) + 1))


def name_matches(graph: GraphArrays, heads: Ints, tails: Ints) -> Floats:
    """For each pair: how far one name is in the other, abbreviates it, has its number, or has another."""
    distinct = np.unique([heads, tails]).tolist()
    parsed = {node: _Name(graph.names[node]) for node in distinct}
    pairs = zip(heads.tolist(), tails.tolist(), strict=True)
    return np.array([parsed[head].match(parsed[tail]) for head, tail in pairs], np.float32).reshape(-1, 4)


def _words(name: str) -> list[str]:
    return _WORD.findall(name[:_LONGEST_NAME].casefold())


class _Name:
    def __init__(self, name: str) -> None:
        found = _words(name)
        self.words, self.numbers = set(found), set(_NUMBER.findall(" ".join(found)))
        self.letters = _NUMBER.sub("", "".join(found))
        self.initials = "".join(word[0] for word in found if not word[0].isdigit())

    def match(self, other: "_Name") -> tuple[float, float, float, float]:
        short, long = sorted((self, other), key=lambda name: len(name.letters))
        return (
            len(short.words & long.words) / max(len(short.words), 1),
            LCSseq.similarity(short.letters, long.initials) / (len(short.letters) + 1),
            bool(short.numbers & long.numbers),
            bool(short.numbers and long.numbers and short.numbers.isdisjoint(long.numbers)),
        )
