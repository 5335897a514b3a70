"""Questions and a text to try, made from a graph's own edges."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kgarev.graph.schema import Relation
from kgarev.graph.snapshot import Snapshot
from kgarev.phrasebook.inflection import base_form, with_s
from kgarev.phrasebook.schema_wording import wording_of

_RELATIONS = 3
_LONGEST_NAME, _LONGEST_LIST = 28, 12


@dataclass(frozen=True)
class ExampleQuestions:
    """What the page offers to a user who has not typed anything yet."""

    questions: list[str]
    text: str
    ends: list[str]
    """Two names that have a path between them."""


def examples(graph: Snapshot) -> ExampleQuestions:
    """Examples about well-known things of the graph, each of which it can answer."""
    names = graph.nodes["name"].to_pylist()
    ends = [np.asarray(rows[end]) for rows in graph.triplets.values() for end in ("head", "tail")]
    # How many relations a thing has, and then how many edges, stands in for how well known it is.
    degrees = [np.bincount(some, minlength=len(names)) for some in ends]
    fame = np.where(list(map(_is_simple, names)), np.log1p(degrees).sum(0), 0)
    for relation in (relation for relation in graph.schema.relations if relation.hierarchy):
        fame[np.asarray(graph.triplets[relation.id]["tail"])] = 0  # A broad term makes a long list.
    questions, sentences, pairs = [], [], []
    for place, relation in enumerate(_plainest(graph)):
        head, tail = (names[node] for node in _edge(graph, relation, fame))
        said = relation.wording.format(head=head, tail=tail)
        if place != 1 and relation.wording.startswith("{head} "):
            verb = base_form(said.removeprefix(f"{head} "))
            questions.append(
                f"Which {with_s(relation.head.lower())} {'are' + verb[2:] if verb[:3] == 'be ' else verb}?"
            )
        else:
            questions.append(f"Is it true that {said}?")
        sentences.append(f"{said[0].upper()}{said[1:]}.")
        pairs.append([head, tail])
    questions += [f"How is {head} related to {tail}?" for head, tail in pairs[-1:]]
    return ExampleQuestions(questions, " ".join(sentences), pairs[0] if pairs else [])


def _plainest(graph: Snapshot) -> list[Relation]:
    world = wording_of(graph.schema)
    weights = {
        (
            frozenset(world.types[kind] for kind in (sense.meaning.head, sense.meaning.tail)),
            sense.verbs[0],
        ): sense.weight
        for sense in world.obvious
    }
    relations = (relation for relation in graph.schema.relations if relation.count)
    ranked = sorted(relations, key=lambda r: -weights.get((frozenset((r.head, r.tail)), r.name), 0))
    return ranked[:_RELATIONS]


def _edge(graph: Snapshot, relation: Relation, fame: NDArray[np.float64]) -> tuple[int, int]:
    """One between well-known things, whose tail has a short list of heads."""
    heads, tails, negative = map(np.asarray, graph.triplets[relation.id].columns)
    heads, tails = heads[~negative], tails[~negative]
    listed = np.bincount(tails)[tails]
    preferred = (fame[tails] > 0) & (listed > 1) & (listed <= _LONGEST_LIST)
    best = np.argmax(fame[heads] * fame[tails] + np.where(preferred, 1e6, 0))
    return heads[best], tails[best]


def _is_simple(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and not set(name) & set(",()/")
