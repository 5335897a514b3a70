"""After the embeddings: features, the graph score, and the baselines that read only the graph."""

from dataclasses import asdict, astuple, dataclass
from pathlib import Path

import numpy as np
import torch

from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats, GraphArrays
from kgarev.reviewer.features import FeatureReader, Features
from kgarev.reviewer.manifest import TunedRelation, network_arrays, with_networks
from kgarev.reviewer.paths import metapaths
from kgarev.reviewer.similarity import views
from kgarev.reviewer.vectors import Vectors
from kgarev.reviewer.votes import groupings
from kgarev.train.embeddings.ranking import Ranking, rank
from kgarev.train.embeddings.trainer import Trained
from kgarev.train.reviewer.baselines import GRAPH_BASELINES, graph_baselines
from kgarev.train.reviewer.graph_score import fit_graph_score
from kgarev.train.reviewer.split import Share, Sort, Split
from kgarev.train.state import load_state, save_state

_MOST_RANKED = 1000


@dataclass(frozen=True, eq=False)
class PreparedRelation:
    """One relation's fitted graph score, and the baselines that need no language model."""

    tuned: TunedRelation
    evidence: Floats
    """A row for each of the split's examples."""
    baselines: dict[str, Floats]
    ranking: Ranking


@dataclass(frozen=True, eq=False)
class Prepared:
    """All that tuning starts from. It is saved, so that a resumed run need not make it again."""

    vectors: Vectors
    trained: Trained
    relations: dict[str, PreparedRelation]
    """In the order of the split's examples."""

    @property
    def tuned(self) -> tuple[TunedRelation, ...]:
        return tuple(found.tuned for found in self.relations.values())


def prepare(
    whole: GraphArrays, split: Split, vectors: Vectors, seed: int, progress: Progress
) -> dict[str, PreparedRelation]:
    # What is tested is read from the graph that answering will use, so that calibration holds there.
    readers = [FeatureReader(whole.without(hidden), vectors) for hidden in (split.hidden, split.withheld)]
    prepared = {}
    for done, (relation_id, examples) in enumerate(split.examples.items()):
        progress("Reading the graph", done / len(split.examples))
        relation = whole.schema.relation(relation_id)
        schema = whole.schema
        chosen = metapaths(schema, relation), views(schema, relation), groupings(schema, relation)
        groups = [np.flatnonzero(rows) for rows in (~examples.tested, examples.tested)]
        parts = [
            astuple(reader.read(relation_id, *chosen, examples.heads[rows], examples.tails[rows]))
            for reader, rows in zip(readers, groups, strict=True)
        ]
        order = np.argsort(np.concatenate(groups))
        features = Features(*(np.vstack(pair)[order] for pair in zip(*parts, strict=True)))
        truths = examples.sorts == Sort.TRUE
        fitted = fit_graph_score(features, *chosen, examples, seed)
        ranked = np.flatnonzero(truths & (examples.shares == Share.REPORT))[:_MOST_RANKED]
        prepared[relation_id] = PreparedRelation(
            TunedRelation(
                id=relation.id,
                name=relation.name,
                description=relation.description,
                graph_score=fitted.graph_score,
            ),
            fitted.evidence,
            graph_baselines(examples, features.degrees, features.scores, features.paths, fitted.linear, seed),
            rank(vectors, whole, relation_id, examples.heads[ranked], examples.tails[ranked]),
        )
    progress("Reading the graph", 1.0)
    return prepared


def save_prepared(slot: Path, prepared: Prepared) -> None:
    arrays = prepared.vectors.to_arrays() | network_arrays(prepared.tuned)
    for place, found in enumerate(prepared.relations.values()):
        named = {"evidence": found.evidence, **found.baselines}
        arrays |= {f"{name}.{place}": values for name, values in named.items()}
    relations = [
        {"tuned": found.tuned.model_dump(mode="json"), "ranking": asdict(found.ranking)}
        for found in prepared.relations.values()
    ]
    tensors = {name: torch.tensor(values) for name, values in arrays.items()}
    save_state(slot, tensors, {"trained": asdict(prepared.trained), "relations": relations})


def load_prepared(slot: Path) -> Prepared | None:
    if (state := load_state(slot)) is None:
        return None
    arrays = {name: tensor.numpy() for name, tensor in state.tensors.items()}
    records = state.fields["relations"]
    tuned = with_networks((TunedRelation.model_validate(fields["tuned"]) for fields in records), arrays)
    relations = {
        tuned[place].id: PreparedRelation(
            tuned[place],
            arrays[f"evidence.{place}"],
            {name: arrays[f"{name}.{place}"] for name in GRAPH_BASELINES},
            Ranking(**fields["ranking"]),
        )
        for place, fields in enumerate(records)
    }
    return Prepared(Vectors.from_arrays(arrays), Trained(**state.fields["trained"]), relations)
