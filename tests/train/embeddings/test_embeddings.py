"""Embeddings against PyKEEN's own scores and ranks, and those that a user brings."""

import gzip
import os
import shutil
from contextlib import closing

import numpy as np
import pytest
import torch
from graphs import make_catalog
from reviewer_graphs import arrays, grouped, quick_recipe

from kgarev.errors import InputError
from kgarev.reviewer.vectors import INTERACTIONS, Vectors
from kgarev.train.embeddings.imported import read_imported
from kgarev.train.embeddings.pykeen_classes import triples
from kgarev.train.embeddings.ranking import rank
from kgarev.train.embeddings.recipe import EmbeddingRecipe
from kgarev.train.embeddings.sampling import Sampler
from kgarev.train.embeddings.sparse_step import SparseStep
from kgarev.train.embeddings.trainer import EmbeddingTrainer
from kgarev.train.reviewer.plan import hold_out
from kgarev.train.reviewer.run import train_reviewer

NODES, EDGES, RELATIONS, LEFT_OUT = grouped()
GRAPH = arrays(NODES, EDGES, RELATIONS)
HEADS, TAILS = (np.array([GRAPH.ids.index(edge[end]) for edge in LEFT_OUT]) for end in (0, 2))
BINDS = GRAPH.relation_ids.index("binds")


def trainer(**fields):
    recipe = EmbeddingRecipe(dimensions=8, negatives=32, **fields)
    return EmbeddingTrainer(GRAPH, ["binds"], recipe, 0, torch.device("cpu"))


def stock(folder, kind="ComplEx", edges=EDGES[400:], inverse=False):
    """A real run of PyKEEN's pipeline, saved as its manual says."""
    from pykeen.pipeline import pipeline

    factory = triples.TriplesFactory.from_labeled_triples(np.array(edges), create_inverse_triples=inverse)
    result = pipeline(
        training=factory,
        testing=factory.clone_and_exchange_triples(factory.mapped_triples[:5]),
        model=kind,
        model_kwargs={"embedding_dim": 8},
        epochs=1,
        random_seed=0,
        device="cpu",
        use_tqdm=False,
        training_loop_kwargs={"automatic_memory_optimization": False},
        training_kwargs={"pin_memory": False},
        evaluation_kwargs={"batch_size": 8},
    )
    result.save_to_directory(folder)
    return result


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pykeen")
    stock(folder)
    return folder


@pytest.mark.parametrize("kind", INTERACTIONS)
def test_each_model_finds_the_edges_that_it_never_saw(kind):
    learner = trainer(model=kind)
    learner.train(0, steps=300)
    assert rank(learner.vectors(), GRAPH, "binds", HEADS, TAILS).hits_at_10 > 0.9


def test_training_stops_once_validation_stalls():
    found = iter([0.1, 0.2, 0.2, 0.19, 0.5])
    trained = trainer(max_epochs=10**6, batch_size=32).train(600, validate=lambda _: next(found))
    assert [entry["validation_mrr"] for entry in trained.log if "validation_mrr" in entry][-1] == 0.19


def test_ranks_are_filtered_and_by_type_in_chunks_of_any_size(monkeypatch):
    random = np.random.default_rng(0)
    vectors = Vectors(*(random.normal(size=size).astype(np.float16) for size in ((GRAPH.size, 8), (5, 2, 8))))
    known, ranks = set(zip(*GRAPH.ends("binds"), strict=True)), []
    for head, tail in zip(HEADS, TAILS, strict=True):
        genes = [gene for gene in GRAPH.of_type("Gene") if (head, gene) not in known]
        drugs = [drug for drug in GRAPH.of_type("Drug") if (drug, tail) not in known]
        for forward, source, target, rivals in ((True, head, tail, genes), (False, tail, head, drugs)):
            scores = vectors.score(BINDS, forward, np.full(len(rivals), source), np.array(rivals))
            ranks.append((scores >= scores[rivals.index(target)]).sum())
    monkeypatch.setattr("kgarev.train.embeddings.ranking._CELLS", 1000)
    found = rank(vectors, GRAPH, "binds", HEADS, TAILS)
    assert (found.mrr, found.hits_at_10) == pytest.approx(
        (np.mean(1 / np.array(ranks)), np.mean(np.array(ranks) <= 10))
    )


def test_vectors_that_score_all_alike_rank_by_chance():
    flat = Vectors(np.zeros((GRAPH.size, 8), np.float16), np.zeros((5, 2, 8), np.float16))
    assert rank(flat, GRAPH, "binds", HEADS, TAILS).mrr < 0.06


@pytest.mark.parametrize("inverse", [False, True])
@pytest.mark.parametrize("kind", ["TransE", "RotatE", "ComplEx"])
def test_brought_vectors_score_as_pykeen_scores_them(tmp_path, kind, inverse):
    result = stock(tmp_path, kind, inverse=inverse)
    vectors, model = read_imported(tmp_path, GRAPH).vectors, result.model
    batch = result.training.map_triples(np.array(LEFT_OUT))
    nodes = np.array([GRAPH.ids.index(label) for label in sorted(result.training.entity_to_id)])
    heads, tails = nodes[batch[:, 0]], nodes[batch[:, 2]]
    with torch.no_grad():
        onward = model.predict_t(batch[:, :2]).gather(1, batch[:, 2:])[:, 0]
        back = model.predict_h(batch[:, 1:]).gather(1, batch[:, :1])[:, 0]
    assert np.allclose(vectors.score(BINDS, True, heads, tails), onward, atol=0.03)
    assert np.allclose(vectors.against(BINDS, False, tails, heads).diagonal(), back, atol=0.03)


def test_a_reviewer_on_brought_embeddings_is_tested_on_what_they_never_saw(saved, tiny_model, tmp_path):
    recipe = quick_recipe(tiny_model, {"folder": str(saved)})
    found = hold_out("tiny", GRAPH, recipe, read_imported(saved, GRAPH)).examples["binds"]
    examples = {(GRAPH.ids[h], GRAPH.ids[t]) for h, t in zip(found.heads, found.tails, strict=True)}
    assert not examples & {(head, tail) for head, _, tail in EDGES[400:]}
    with closing(make_catalog(tmp_path, NODES, EDGES, RELATIONS).graph("tiny")) as graph:
        report = train_reviewer(graph, tmp_path / "slot", recipe)
    assert report.run.embedding_epochs is None
    assert report.overall.matched.auroc.value > 0.9


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"edges": EDGES}, "trained on nearly all of the graph"),
        ({"edges": [(f"x{h}", r, f"x{t}") for h, r, t in EDGES]}, "Most entities .* such as 'xd0'"),
        ({"kind": "DistMult"}, "is a DistMult; bring a TransE"),
    ],
)
def test_embeddings_that_cannot_serve_are_refused(tmp_path, fields, message):
    stock(tmp_path, **fields)
    with pytest.raises(InputError, match=message):
        hold_out("tiny", GRAPH, quick_recipe("any"), read_imported(tmp_path, GRAPH))


@pytest.mark.parametrize(
    "file",
    [
        "trained_model.pkl",
        *(f"training_triples/{name}.tsv.gz" for name in ("entity_to_id", "numeric_triples")),
    ],
)
@pytest.mark.parametrize("content", [None, b"", b"\x80 text", gzip.compress(b"id\tlabel\nx\ty\n", mtime=0)])
def test_a_damaged_folder_is_refused(saved, tmp_path, file, content):
    folder = shutil.copytree(saved, tmp_path / "copy")
    (folder / file).unlink() if content is None else (folder / file).write_bytes(content)
    with pytest.raises(InputError, match="is missing or"):
        read_imported(folder, GRAPH)


def test_code_in_a_pickle_is_never_run(tmp_path):
    class Maker:
        def __reduce__(self):
            return os.makedirs, (str(tmp_path / "made"),)

    torch.save(Maker(), tmp_path / "trained_model.pkl")
    with pytest.raises(InputError, match="no PyKEEN model"):
        read_imported(tmp_path, GRAPH)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("kind", INTERACTIONS)
def test_a_step_keeps_every_tensor_on_the_device(kind):
    """Like a GPU, torch's meta device refuses to compute with a tensor that was left on the CPU."""
    recipe, device = EmbeddingRecipe(model=kind, dimensions=8), torch.device("meta")
    learner = SparseStep(recipe, GRAPH.size, len(GRAPH.relation_ids), 0, device)
    loss = learner.step(Sampler(GRAPH, ["binds"], 64, 32).draw(np.random.default_rng(0)))
    learner.average(1)
    assert {tensor.device for tensor in (loss, *learner.tensors().values())} == {device}
