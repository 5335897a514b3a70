"""Which relations a run will train, and on which examples."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kgarev.errors import InputError
from kgarev.graph.graph import Graph
from kgarev.graph.opposites import opposites
from kgarev.graph.schema import Relation, Schema
from kgarev.reviewer.arrays import GraphArrays, Mask
from kgarev.train.reviewer.mistakes import Mistakes
from kgarev.train.reviewer.proposals import Proposals
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.split import Examples, Share, Sort, Split, split_graph

if TYPE_CHECKING:
    from kgarev.train.embeddings.imported import ImportedEmbeddings

# What the slowest machines get through, in features and in the language model.
_HELD_OUT_A_MINUTE = 2000
_FEWEST_HELD_OUT = 300
_FEWEST_TO_TUNE = 10
_FEWEST_OF_A_KIND = 400


def left_out(relation: Relation, recipe: ReviewerRecipe) -> str | None:
    """Why a relation is not trained, if it is not."""
    if relation.hierarchy:
        return "it is the hierarchy"
    if relation.equivalence:
        return "it joins two entries of one thing"
    if recipe.relations is not None and relation.id not in recipe.relations:
        return "the recipe leaves it out"
    return "too few edges" if relation.count < recipe.split.min_edges else None


def trainable(name: str, schema: Schema, recipe: ReviewerRecipe) -> list[Relation]:
    known = [relation.id for relation in schema.relations]
    if unknown := set(recipe.relations or ()) - set(known):
        raise InputError(f"The graph {name} has no relation {min(unknown)}; use some of {', '.join(known)}.")
    relations = [relation for relation in schema.relations if not left_out(relation, recipe)]
    if not relations:
        which = "chosen relation" if recipe.relations else "relation"
        raise InputError(
            f"The graph {name} is too small to train a reviewer on: no {which} "
            f"outside its hierarchy has {recipe.split.min_edges} edges; load a larger graph, or "
            "answer from confirmed claims alone."
        )
    return relations


def extracted_edges(graph: Graph, arrays: GraphArrays) -> Mask:
    """For each edge, whether only a machine's reading of text records it."""
    extracted = np.zeros(len(arrays.heads), np.bool_)
    for relation in graph.schema.relations:
        if pairs := graph.extracted_pairs(relation):
            own = arrays.of_relation(relation.id)
            ends = zip(arrays.heads[own].tolist(), arrays.tails[own].tolist(), strict=True)
            extracted[own] = [pair in pairs for pair in ends]
    return extracted


def hold_out(
    name: str,
    graph: GraphArrays,
    recipe: ReviewerRecipe,
    imported: "ImportedEmbeddings | None" = None,
    extracted: Mask | None = None,
) -> Split:
    """A split with no more examples than the time allows, less the relations that have too few.

    The `extracted` edges count as neither true nor false, and are withheld from the reviewer for good.
    """
    extracted = np.zeros(len(graph.heads), np.bool_) if extracted is None else extracted
    relations = trainable(name, graph.schema, recipe)
    most = min(recipe.split.max_edges, _affordable(recipe, len(relations)))
    limits = recipe.split.model_copy(update={"max_edges": most})
    # Only an edge that the embeddings never saw can be a false example of its opposite.
    opposed = (other for relation in relations for other in opposites(graph.schema, relation))
    divided = list(dict.fromkeys([*relations, *opposed]))
    split = split_graph(graph, divided, limits, recipe.seed, imported.seen if imported else None, extracted)
    visible = graph.without(split.hidden | extracted)
    usable = {
        relation_id: examples
        for relation_id, examples in split.examples.items()
        if graph.schema.relation(relation_id) in relations
        and _enough(examples)
        and visible.of_relation(relation_id).any()
        and (imported is None or relation_id in imported.relation_ids)
    }
    if imported:
        _check_unseen(graph, split, bool(usable), imported, Path(recipe.embeddings.folder or ""))
    if not usable:
        raise too_few_examples(name)
    return Split(split.hidden | extracted, split.withheld | extracted, usable)


def with_mistakes(
    graph: GraphArrays,
    split: Split,
    recipe: ReviewerRecipe,
    proposals: Mapping[str, Proposals],
    imported: "ImportedEmbeddings | None" = None,
) -> Split:
    """The split that `hold_out` gave, with as many mistakes of each kind as the time allows."""
    affordable = max(_affordable(recipe, len(split.examples)) // 2, _FEWEST_OF_A_KIND)
    mistakes = Mistakes(graph, split, recipe.seed, imported.seen if imported else None)
    return mistakes.added(min(recipe.mistakes.each_kind, affordable), proposals)


def _affordable(recipe: ReviewerRecipe, relations: int) -> int:
    """How many edges of each relation there is time to hold out."""
    return max(int(recipe.minutes * _HELD_OUT_A_MINUTE / relations), _FEWEST_HELD_OUT)


def too_few_examples(name: str) -> InputError:
    return InputError(
        f"The graph {name} is too small or too dense to train a reviewer on: it gives too few held-out edges "
        "with false triplets to match; load a larger graph, or raise split.held_out in a recipe."
    )


def _check_unseen(
    graph: GraphArrays, split: Split, usable: bool, imported: "ImportedEmbeddings", folder: Path
) -> None:
    if not usable:
        raise InputError(
            f"The embeddings in {folder} were trained on nearly all of the graph, which leaves too few edges "
            "to train and test a reviewer on; train them again with a fifth of the edges held out."
        )
    hidden = graph.pair_keys(graph.heads[split.hidden], graph.tails[split.hidden])
    if np.isin(hidden, graph.pair_keys(imported.seen.heads, imported.seen.tails)).any():
        raise InputError(
            f"The embeddings in {folder} saw a relation that repeats others, and so gives their held-out "
            "edges away; train them again without it, or let kgarev train its own."
        )


def _enough(examples: Examples) -> bool:
    true = examples.shares[examples.sorts == Sort.TRUE]
    return bool(np.sum(true == Share.TUNING) >= _FEWEST_TO_TUNE and np.any(true == Share.VALIDATION))
