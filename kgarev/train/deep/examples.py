"""The deep reviewer's examples: a sample of those on which the quick one was only tested."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kgarev.errors import InputError
from kgarev.graph.graph import Graph
from kgarev.reviewer.arrays import Floats, GraphArrays, Ints, Mask
from kgarev.reviewer.deep.reviewer import is_unsure
from kgarev.reviewer.reviewer import Reviewer
from kgarev.train.deep.recipe import DeepRecipe
from kgarev.train.embeddings.imported import read_imported
from kgarev.train.recipes import read_recipe
from kgarev.train.reviewer import plan
from kgarev.train.reviewer.proposals import read_proposals
from kgarev.train.reviewer.publish import RECIPE
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.sample import subset
from kgarev.train.reviewer.split import Examples, Kinds, Share, Sort, Split

_TRUE_SHARES = {Share.TUNING: 0.4, Share.VALIDATION: 0.1, Share.CALIBRATION: 0.25, Share.REPORT: 0.25}
_FALSE_FOR_A_TRUE = {Share.TUNING: 0.5, Share.VALIDATION: 0.5, Share.CALIBRATION: 1.25, Share.REPORT: 0.6}
"""Of each kind. A threshold rests on the highest few, so calibration gets the most."""
_DEALT = {Share.TUNING: 0.44, Share.VALIDATION: 0.11, Share.CALIBRATION: 0.45}
"""How the quick reviewer's calibration share is divided."""
_FAMILIES = ("sibling", "like name", "like edges")
"""Look-alikes are pooled over their two ends, since each that the model reads costs a second on a CPU."""


@dataclass(frozen=True, eq=False)
class DeepExamples:
    """Those of one relation, with what the quick reviewer makes of them."""

    examples: Examples
    graph_score: Floats
    probability: Floats
    accepted: Mask
    unsure: Mask
    """Those that the model reads."""
    turn: Floats
    """From 0 to 1. Those up to any turn are a fair sample of every share and kind."""

    def chosen(self, rows: Ints) -> "DeepExamples":
        parts = (self.graph_score, self.probability, self.accepted, self.unsure, self.turn)
        return DeepExamples(subset(self.examples, rows), *(part[rows] for part in parts))  # type: ignore[arg-type]


def deep_examples(
    graph: Graph, checkpoint: Path, quick: Reviewer, recipe: DeepRecipe
) -> dict[str, DeepExamples]:
    """By relation. Raises `InputError` if the quick reviewer cannot serve."""
    whole = GraphArrays.from_tables(graph.schema, graph.node_table(), graph.edge_table())
    judged = [key for key in quick.relation_ids if quick.calibration(key).cutoffs]
    if unknown := set(recipe.relations or ()) - set(judged):
        raise InputError(
            f"The reviewer of {graph.name} has no skill in a relation {min(unknown)}; use some of "
            f"{', '.join(judged) or 'those of a larger graph'}."
        )
    split, random = _split_of(graph, whole, checkpoint, quick), np.random.default_rng(recipe.seed)
    # By the head alone, so that no pair is in two shares, and no disease's denials are learnt by heart.
    share_of = random.choice(list(_DEALT), whole.size, p=list(_DEALT.values()))[whole.things]
    found = {}
    for relation_id in recipe.relations or judged:
        examples, turn = _sampled(split.examples[relation_id], share_of, recipe.edges, random)
        ends = relation_id, examples.heads, examples.tails
        calibration = quick.calibration(relation_id)
        judgements = list(map(calibration.judgement, quick.scorer.logits(*ends).tolist()))
        probability, accepted = np.array([(one.probability, one.accepted) for one in judgements]).T
        unsure = np.array([is_unsure(one, recipe.unsure) for one in judgements])
        graph_score = quick.scorer.graph_logits(*ends)
        found[relation_id] = DeepExamples(examples, graph_score, probability, accepted > 0, unsure, turn)
    return found


def _split_of(graph: Graph, whole: GraphArrays, checkpoint: Path, quick: Reviewer) -> Split:
    """The quick reviewer's own, made again from its recipe."""
    if not quick.other_build and (checkpoint / RECIPE).exists():
        recipe = read_recipe(ReviewerRecipe, checkpoint / RECIPE)
        source = recipe.embeddings.folder
        imported = read_imported(Path(source).expanduser(), whole) if source else None
        split = plan.hold_out(graph.name, whole, recipe, imported, plan.extracted_edges(graph, whole))
        if whole.without(~split.withheld).digest() == quick.withheld.digest():
            proposals = read_proposals(recipe.mistakes.answers, whole)
            return plan.with_mistakes(whole, split, recipe, proposals, imported)
    raise needs_a_quick_reviewer(graph.name)


def needs_a_quick_reviewer(name: str) -> InputError:
    return InputError(
        f"A deep reviewer corrects a quick one that was trained on this very version of the graph {name}, by "
        f"this release; run `kgarev train-reviewer --graph {name}` first."
    )


def _sampled(
    examples: Examples, share_of: Ints, edges: int, random: np.random.Generator
) -> tuple[Examples, Floats]:
    tested = subset(
        examples, random.permutation(np.flatnonzero(examples.tested & (examples.sorts != Sort.RANDOM)))
    )
    shares = np.where(tested.shares == Share.REPORT, Share.REPORT, share_of[tested.heads])
    tested = replace(tested, shares=shares, kinds=_pooled(tested.kinds))
    turn = np.full(len(shares), np.inf, np.float32)
    for share, sort, kind in set(
        zip(shares.tolist(), tested.sorts.tolist(), tested.kinds.tolist(), strict=True)
    ):
        most = edges * _TRUE_SHARES[share] * (1 if sort == Sort.TRUE else _FALSE_FOR_A_TRUE[share])
        rows = np.flatnonzero((shares == share) & (tested.sorts == sort) & (tested.kinds == kind))[
            : round(most)
        ]
        turn[rows] = np.arange(len(rows)) / len(rows)
    kept = np.flatnonzero(np.isfinite(turn))
    return subset(tested, kept), turn[kept]


def _pooled(kinds: Kinds) -> Kinds:
    return np.array([next((one for one in _FAMILIES if one in kind), kind) for kind in kinds.tolist()])
