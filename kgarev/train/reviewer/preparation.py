"""All that comes before the language model: embeddings, path counts and the cheap score."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save

from kgarev import storage
from kgarev.progress import Progress
from kgarev.reviewer.arrays import Floats, GraphArrays, Mask
from kgarev.reviewer.features import FeatureReader, Vectors
from kgarev.reviewer.manifest import TunedRelation
from kgarev.reviewer.paths import metapaths
from kgarev.train.reviewer.cheap import fit_cheap_score
from kgarev.train.reviewer.embeddings import EmbeddingTrainer
from kgarev.train.reviewer.recipe import Recipe
from kgarev.train.reviewer.split import Split

_KIND = "prepared graph"
_FORMAT_VERSION = 1
_ARRAYS = "prepared.safetensors"
_FOR_EMBEDDINGS = 0.8


@dataclass(frozen=True, eq=False)
class Prepared:
    hidden: Mask
    """The edges that the reviewer never sees, in training or in answering."""
    vectors: Vectors
    relations: tuple[TunedRelation, ...]
    """In the order of the split's examples."""
    evidence: dict[str, Floats]
    """By relation ID, a row for each of the split's examples."""
    embedding_epochs: float


def prepare(
    whole: GraphArrays,
    split: Split,
    recipe: Recipe,
    folder: Path,
    seconds: float,
    device: torch.device,
    progress: Progress,
) -> Prepared:
    """Do the work and store it in `folder`. Once it is there, only load it."""
    if storage.current(folder) is None:
        with storage.publishing(folder, "the prepared graph") as fresh:
            _save(_prepare(whole, split, recipe, seconds, device, progress), fresh)
    return _load(storage.current(folder) or folder, len(whole.heads))


def _prepare(
    whole: GraphArrays, split: Split, recipe: Recipe, seconds: float, device: torch.device, progress: Progress
) -> Prepared:
    visible = whole.without(split.hidden)
    # Other accelerators have no complex numbers.
    place = device if device.type == "cuda" else torch.device("cpu")
    trainer = EmbeddingTrainer(visible, recipe.embeddings, recipe.seed, place)
    epochs = trainer.train(split.examples, _FOR_EMBEDDINGS * seconds, progress)
    vectors = trainer.vectors()
    reader, relations, evidence = FeatureReader(visible, vectors), [], {}
    for done, (relation_id, examples) in enumerate(split.examples.items()):
        progress("Counting paths", done / len(split.examples))
        relation = whole.schema.relation(relation_id)
        tuned, evidence[relation_id] = fit_cheap_score(
            reader, relation, metapaths(whole.schema, relation), examples
        )
        relations.append(tuned)
    return Prepared(split.hidden, vectors, tuple(relations), evidence, epochs)


def _save(prepared: Prepared, folder: Path) -> None:
    arrays = {
        "hidden": np.packbits(prepared.hidden),
        "entities": prepared.vectors.entities,
        "relations": prepared.vectors.relations,
        **{f"evidence.{relation_id}": rows for relation_id, rows in prepared.evidence.items()},
    }
    (folder / _ARRAYS).write_bytes(save(arrays))
    fields = {
        "relations": [relation.model_dump(mode="json") for relation in prepared.relations],
        "embedding_epochs": prepared.embedding_epochs,
    }
    storage.write_manifest(folder, _KIND, _FORMAT_VERSION, fields)


def _load(folder: Path, edges: int) -> Prepared:
    fields = storage.read_manifest(folder, _KIND, _FORMAT_VERSION, "train again with --restart")
    arrays = load_file(folder / _ARRAYS)
    relations = tuple(TunedRelation.model_validate(relation) for relation in fields["relations"])
    return Prepared(
        hidden=np.unpackbits(arrays["hidden"], count=edges).astype(np.bool_),
        vectors=Vectors(arrays["entities"], arrays["relations"]),
        relations=relations,
        evidence={relation.id: arrays[f"evidence.{relation.id}"] for relation in relations},
        embedding_epochs=fields["embedding_epochs"],
    )
