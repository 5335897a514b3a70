"""What a run will train, and how it shares out its time."""

import time
from dataclasses import dataclass

import numpy as np

from kgarev.errors import InputError
from kgarev.graph.schema import Relation, Schema
from kgarev.reviewer.arrays import GraphArrays
from kgarev.train.reviewer.recipe import Recipe
from kgarev.train.reviewer.split import Examples, Share, Sort, Split, split_graph

# What the slowest machines get through, in path counts and in the language model.
_HELD_OUT_A_MINUTE = 2000
_FEWEST_HELD_OUT = 300
_FEWEST_TO_TUNE = 10


@dataclass(frozen=True)
class Clock:
    """Each stage takes a share of what is left, so a slow machine does less rather than run over."""

    started: float
    seconds: float

    def spent(self) -> float:
        return time.monotonic() - self.started

    def left(self, reserve: float) -> float:
        return max(self.seconds - self.spent() - reserve, 1.0)


def left_out(relation: Relation, recipe: Recipe) -> str | None:
    """Why a relation is not trained, if it is not."""
    if relation.hierarchy:
        return "it is the hierarchy"
    if recipe.relations is not None and relation.id not in recipe.relations:
        return "the recipe leaves it out"
    return "too few edges" if relation.count < recipe.split.min_edges else None


def trainable(name: str, schema: Schema, recipe: Recipe) -> list[Relation]:
    known = [relation.id for relation in schema.relations]
    if unknown := set(recipe.relations or ()) - set(known):
        raise InputError(
            f"The recipe names the relation {min(unknown)}, which the graph {name} lacks; "
            f"use some of {', '.join(known)}."
        )
    relations = [relation for relation in schema.relations if not left_out(relation, recipe)]
    if not relations:
        raise InputError(
            f"The graph {name} is too small to train a reviewer on: no {'chosen ' * bool(recipe.relations)}"
            f"relation outside its hierarchy has {recipe.split.min_edges} edges; load a larger graph, or "
            "answer from confirmed claims alone."
        )
    return relations


def hold_out(name: str, graph: GraphArrays, relations: list[Relation], recipe: Recipe) -> Split:
    """A split with no more examples than the time allows, less the relations that have too few."""
    affordable = max(int(recipe.minutes * _HELD_OUT_A_MINUTE / len(relations)), _FEWEST_HELD_OUT)
    limits = recipe.split.model_copy(update={"max_edges": min(recipe.split.max_edges, affordable)})
    split = split_graph(graph, relations, limits, recipe.seed)
    visible = graph.without(split.hidden)
    usable = {
        relation_id: examples
        for relation_id, examples in split.examples.items()
        if _true_to_tune(examples) >= _FEWEST_TO_TUNE and visible.of_relation(relation_id).any()
    }
    if not usable:
        raise too_few_examples(name)
    return Split(split.hidden, usable)


def too_few_examples(name: str) -> InputError:
    return InputError(
        f"The graph {name} is too small or too dense to train a reviewer on: it gives too few held-out edges "
        "with false triplets to match; load a larger graph, or raise split.held_out in a recipe."
    )


def _true_to_tune(examples: Examples) -> int:
    return int(np.sum((examples.shares == Share.TUNING) & (examples.sorts == Sort.TRUE)))
