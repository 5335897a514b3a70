"""Embeddings that were trained elsewhere, from the folder that PyKEEN's `save_to_directory` wrote."""

import csv
import gzip
import warnings
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kgarev.errors import InputError
from kgarev.reviewer.arrays import GraphArrays, Ints
from kgarev.reviewer.vectors import Vectors
from kgarev.train.embeddings.safe_unpickling import read_model

_TRIPLES = "training_triples"
_LEAST_MATCHED = 0.5


@dataclass(frozen=True, eq=False)
class ImportedEmbeddings:
    """A user's own embeddings, matched to a graph's nodes and relations."""

    vectors: Vectors
    """In the graph's order, and zero for what the embeddings lack."""
    relation_ids: frozenset[str]
    """Those that have a vector."""
    seen: GraphArrays
    """The graph's hierarchy, and an edge of any relation for each pair that the embeddings saw."""


def read_imported(folder: Path, graph: GraphArrays) -> ImportedEmbeddings:
    """Read PyKEEN's folder for this graph. Raises `InputError` if it is unreadable or does not fit."""
    own = read_model(folder / "trained_model.pkl")
    labels = [_labels(folder / _TRIPLES / f"{kind}_to_id.tsv.gz") for kind in ("entity", "relation")]
    entities, relations = _places(labels[0], _entity_keys(graph)), _places(labels[1], _relation_keys(graph))
    vectors = own.vectors(len(entities), len(relations))
    for kind, places, names in (("entities", entities, labels[0]), ("relations", relations, labels[1])):
        if np.mean(places >= 0) < _LEAST_MATCHED:
            raise InputError(
                f"Most {kind} of the embeddings in {folder} are not in the graph, such as "
                f"{names[places.argmin()][:80]!r}; label them with the graph's IDs or names."
            )
    return ImportedEmbeddings(
        replace(
            vectors,
            entities=_reordered(vectors.entities, entities, graph.size),
            relations=_reordered(vectors.relations, relations, len(graph.relation_ids)),
        ),
        frozenset(graph.relation_ids[place] for place in relations[relations >= 0]),
        _seen(folder / _TRIPLES / "numeric_triples.tsv.gz", graph, entities, relations),
    )


def _entity_keys(graph: GraphArrays) -> list[list[str]]:
    """The ways to label the nodes, the surest first."""
    return [
        [f"{kind}::{id}" for kind, id in zip(graph.types, graph.ids, strict=True)],
        graph.ids,
        graph.names,
    ]


def _relation_keys(graph: GraphArrays) -> list[list[str]]:
    return [list(graph.relation_ids), [graph.schema.relation(name).name for name in graph.relation_ids]]


def _places(labels: list[str], ways: list[list[str]]) -> Ints:
    """For each label, the one row of the graph that it names; else -1."""
    known: dict[str, int] = {}
    for keys in reversed(ways):
        counts = Counter(keys)
        known |= {key: place if counts[key] == 1 else -1 for place, key in enumerate(keys)}
    return np.array([known.get(label, -1) for label in labels], np.int64)


def _reordered(rows: np.ndarray, places: Ints, count: int) -> np.ndarray:
    found = np.zeros((count, *rows.shape[1:]), rows.dtype)
    found[places[places >= 0]] = rows[places >= 0]
    return found


def _seen(file: Path, graph: GraphArrays, entities: Ints, relations: Ints) -> GraphArrays:
    try:
        with warnings.catch_warnings(action="error"):
            rows = np.loadtxt(file, np.int64, delimiter="\t", skiprows=1, ndmin=2, encoding="utf-8")
        heads, kinds, tails = rows.T
        heads, kinds, tails = entities[heads], relations[kinds], entities[tails]
    except (OSError, EOFError, zlib.error, ValueError, IndexError, UserWarning) as error:
        raise _unreadable(file) from error
    upward = [place for place, name in enumerate(graph.relation_ids) if graph.schema.relation(name).hierarchy]
    kept, tree = (heads >= 0) & (tails >= 0) & ~np.isin(kinds, upward), graph.in_hierarchy
    return replace(
        graph,
        heads=np.append(graph.heads[tree], heads[kept]),
        relations=np.append(graph.relations[tree], np.resize(graph.relations[~tree][:1], kept.sum())),
        tails=np.append(graph.tails[tree], tails[kept]),
    )


def _labels(file: Path) -> list[str]:
    """In the order of their numbers."""
    try:
        with gzip.open(file, "rt", encoding="utf-8-sig", newline="") as lines:
            found = {
                int(row["id"]): row["label"] for row in csv.DictReader(lines, delimiter="\t", restval="")
            }
        return [found[number] for number in range(max(len(found), 1))]
    except (OSError, EOFError, zlib.error, ValueError, KeyError, csv.Error) as error:
        raise _unreadable(file) from error


def _unreadable(file: Path) -> InputError:
    return InputError(
        f"The file {file} is missing or damaged; give the folder that PyKEEN's save_to_directory wrote, "
        "from triples with labels."
    )
