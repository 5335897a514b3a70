"""The deep reviewer of `med` on drugs that were considered for a disease and rejected, and its speed.

    python scripts/bench_deep_reviewer.py INDICATIONS.tsv [--sample 60]

The file is Hetionet's `indications.tsv`, whose NOT rows no training has seen. The true uses are those of the
deep reviewer's report share. Its model card has the other figures.
"""

import argparse
import random
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import polars as pl

from kgarev.graph.catalog import Catalog
from kgarev.models.local import LocalModel
from kgarev.reviewer.checkpoint import find_checkpoint
from kgarev.reviewer.deep.checkpoint import FOLDER, read_deep_manifest
from kgarev.reviewer.deep.reviewer import DeepReviewer
from kgarev.reviewer.deep.statements import definitions_in
from kgarev.reviewer.reviewer import Reviewer
from kgarev.settings import load_settings
from kgarev.train.deep.examples import deep_examples
from kgarev.train.deep.recipe import DeepRecipe
from kgarev.train.recipes import read_recipe
from kgarev.train.reviewer.metrics import auroc
from kgarev.train.reviewer.publish import RECIPE
from kgarev.train.reviewer.split import Share, Sort

_TIMED = 24


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("indications", type=Path)
    parser.add_argument("--sample", type=int, default=60)
    arguments, catalog = parser.parse_args(), Catalog.of(load_settings())
    graph, linker = catalog.open("med")
    with closing(graph):
        checkpoint = find_checkpoint(catalog.reviewer_slot("med"), graph.fingerprint)
        manifest, folder = read_deep_manifest(checkpoint), checkpoint / FOLDER
        quick = Reviewer(checkpoint, graph.schema, graph.node_table(), graph.edge_table())
        deep = DeepReviewer(quick, folder, manifest, LocalModel(manifest.model), definitions_in(graph))
        held_out = deep_examples(graph, checkpoint, quick, read_recipe(DeepRecipe, folder / RECIPE))["treats"]
        examples, entity = held_out.examples, quick.scorer.graph.entity
        rows = np.flatnonzero((examples.shares == Share.REPORT) & (examples.sorts == Sort.TRUE))
        true = [(entity(examples.heads[row]), "treats", entity(examples.tails[row])) for row in rows]
        rejected = pl.read_csv(arguments.indications, separator="\t").filter(category="NOT")
        linked = (
            (linker.resolve(drug, "Drug"), linker.resolve(disease, "Disease"))
            for drug, disease in rejected.select("drug", "disease").iter_rows()
        )
        false = [(drugs[0][0], "treats", diseases[0][0]) for drugs, diseases in linked if drugs and diseases]
        # A pair that the graph joins already is settled by the look-up.
        false = [one for one, judged in zip(false, quick.judge(false), strict=True) if judged]
        false = random.Random(0).sample(false, min(arguments.sample, len(false)))
        for name, judge in (("quick", quick), ("deep", deep)):
            sides = [judge.judge(side) for side in (true, false)]
            found = auroc(*(np.array([one.probability for one in side]) for side in sides))
            accepted = [f"{sum(one.accepted for one in side)} of {len(side)}" for side in sides]
            print(
                f"{name}: AUROC {found.value:.2f} ({found.low:.2f} to {found.high:.2f}); accepts {accepted}"
            )
        started = time.monotonic()
        deep.logits([quick.locate(*one) for one in true[:_TIMED]])
        print(f"Triplets a second through the model: {_TIMED / (time.monotonic() - started):.2f}")


if __name__ == "__main__":
    main()
