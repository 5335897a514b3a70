"""How soon kgarev's embeddings reach the MRR that the best stock PyKEEN model reaches in ten minutes.

    python scripts/bench_embeddings.py [--graph hetionet] [--relation ID]... [--minutes 10]

All models train on one split, on one thread, by the processor time that training takes, set-up included.
The stock models get kgarev's size, and a batch and a rate that are larger than their defaults.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from statistics import fmean

import numpy as np
import torch

from kgarev.graph.catalog import Catalog
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.vectors import INTERACTIONS, Interaction, Vectors
from kgarev.settings import load_settings
from kgarev.train.embeddings.pykeen_classes import models, training, triples
from kgarev.train.embeddings.ranking import rank
from kgarev.train.embeddings.recipe import EmbeddingRecipe
from kgarev.train.embeddings.trainer import EmbeddingTrainer
from kgarev.train.reviewer.recipe import SplitRecipe
from kgarev.train.reviewer.split import Sort, split_graph

FIVE = ("CtD", "CbG", "DaG", "CcSE", "DpS")
STOCK_BATCH, STOCK_RATE = 8192, 0.01
RANKED = 400


class Finished(Exception):
    pass


class Curve:
    """The MRR at given seconds of training. Its clock stands still while it ranks."""

    def __init__(self, name: str, seconds: list[float], measure: Callable[[Vectors], float]) -> None:
        self.points: list[tuple[float, float]] = []
        self._name, self._seconds, self._measure, self._started = name, seconds, measure, time.process_time()

    def tick(self, vectors: Callable[[], Vectors]) -> None:
        spent = time.process_time() - self._started
        if spent >= self._seconds[0]:
            self.points.append((spent, self._measure(vectors())))
            print(f"{self._name}, {spent:.1f} s: MRR {self.points[-1][1]:.4f}", flush=True)
            self._seconds = [later for later in self._seconds if later > spent]
            self._started = time.process_time() - spent
        if not self._seconds:
            raise Finished


def train_stock(kind: Interaction, graph: GraphArrays, curve: Curve, seed: int) -> None:
    rows = torch.tensor(np.column_stack([graph.heads, graph.relations, graph.tails]))
    factory = triples.CoreTriplesFactory(rows, graph.size, len(graph.relation_ids))
    size = EmbeddingRecipe().dimensions * (2 if kind == "transe" else 1)
    model = models.model_resolver.make(kind, triples_factory=factory, embedding_dim=size, random_seed=seed)

    def vectors() -> Vectors:
        entities, relations = (
            next(table[0].parameters()).detach().numpy()
            for table in (model.entity_representations, model.relation_representations)
        )
        return Vectors.without_reciprocals(entities, relations, kind, norm=1 if kind == "transe" else 2)

    class Watch(training.TrainingCallback):
        def post_batch(self, epoch: int, batch: object, **kwargs: object) -> None:
            curve.tick(vectors)

    loop = training.SLCWATrainingLoop(
        model=model,
        triples_factory=factory,
        optimizer_kwargs={"lr": STOCK_RATE},
        automatic_memory_optimization=False,
    )
    loop.train(
        factory, num_epochs=10**6, batch_size=STOCK_BATCH, callbacks=Watch(), use_tqdm=False, pin_memory=False
    )


def train_own(kind: Interaction, graph: GraphArrays, focus: list[str], curve: Curve, seed: int) -> None:
    trainer = EmbeddingTrainer(graph, focus, EmbeddingRecipe(model=kind), seed, torch.device("cpu"))
    trainer.train(0, lambda *_: curve.tick(trainer.vectors), steps=10**9)


def doubling(first: float, last: float) -> Iterator[float]:
    while first < last:
        yield first
        first *= 2
    yield last


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--graph", default="hetionet")
    parser.add_argument("--relation", action="append", help="those to rank (default: Hetionet's five)")
    parser.add_argument("--minutes", type=float, default=10, help="for each stock model")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    focus, seconds = arguments.relation or list(FIVE), arguments.minutes * 60
    with closing(Catalog(load_settings().home).graph(arguments.graph)) as graph:
        whole = GraphArrays.from_tables(graph.schema, graph.node_table(), graph.edge_table())
    relations = [whole.schema.relation(name) for name in focus]
    split = split_graph(whole, relations, SplitRecipe(held_out=0.25), arguments.seed)
    visible = whole.without(split.hidden)
    held = {
        name: [ends[found.sorts == Sort.TRUE][:RANKED] for ends in (found.heads, found.tails)]
        for name, found in split.examples.items()
    }

    def measure(vectors: Vectors) -> float:
        return fmean(rank(vectors, whole, name, *ends).mrr for name, ends in held.items())

    own, stock = {}, {}
    for kind in INTERACTIONS:
        own[kind] = Curve(f"kgarev's {kind}", list(doubling(0.5, seconds / 5)), measure)
        with suppress(Finished):
            train_own(kind, visible, focus, own[kind], arguments.seed)
    for kind in INTERACTIONS:
        stock[kind] = Curve(f"stock {kind}", [seconds * part / 10 for part in range(1, 11)], measure)
        with suppress(Finished):
            train_stock(kind, visible, stock[kind], arguments.seed)
    goal, best = max((mrr, kind) for kind, curve in stock.items() for _, mrr in curve.points)
    print(f"The best stock model is {best}, with an MRR of {goal:.4f} within {seconds:.0f} s.")
    for kind, curve in own.items():
        reached = next((spent for spent, mrr in curve.points if mrr >= goal), None)
        outcome = f"by {reached:.1f} s, {seconds / reached:.0f} times sooner" if reached else "never"
        print(f"kgarev's {kind} reaches it {outcome}, and ends at {curve.points[-1][1]:.4f}.")


if __name__ == "__main__":
    main()
