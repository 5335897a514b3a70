"""A trained reviewer's speed in batches, the paths behind its predictions, and how training's memory grows.

    kgarev train-reviewer --graph NAME ...
    python scripts/bench_reviewer.py [--graph med] [--memory SOURCE_FOLDER]

--memory trains again by the same recipe on a tenth of the edges, read from the graph's source files.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
import yaml

from kgarev.claims import SPECIFIC
from kgarev.graph.catalog import Catalog
from kgarev.graph.graph import Graph
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.report import LoadReport
from kgarev.progress import silent
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.checkpoint import find_checkpoint
from kgarev.reviewer.reviewer import Reviewer
from kgarev.settings import load_settings
from kgarev.train.reviewer.plan import extracted_edges, hold_out
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.split import Share, Sort

EACH, ALONE, WALKED = 400, 200, 200


def false_triplets(graph: Graph, recipe: ReviewerRecipe) -> list[tuple]:
    """Degree-matched negatives of the run's report share, with the relations mixed."""
    whole = GraphArrays.from_tables(graph.schema, graph.node_table(), graph.edge_table())
    split = hold_out(graph.name, whole, recipe, extracted=extracted_edges(graph, whole))
    triplets = [
        (whole.entity(found.heads[row]), relation_id, whole.entity(found.tails[row]))
        for relation_id, found in split.examples.items()
        for row in np.flatnonzero((found.shares == Share.REPORT) & (found.sorts == Sort.MATCHED))[:EACH]
    ]
    return [triplets[row] for row in np.random.default_rng(0).permutation(len(triplets))]


def print_speed(folder: Path, graph: Graph, triplets: list[tuple]) -> None:
    reviewer = Reviewer(folder, graph.schema, graph.node_table(), graph.edge_table())
    reviewer.judge(triplets[:ALONE])  # Builds the matrices.
    started = time.perf_counter()
    for triplet in triplets[:ALONE]:
        reviewer.judge([triplet])
    alone, started = ALONE / (time.perf_counter() - started), time.perf_counter()
    reviewer.judge(triplets)
    batched = len(triplets) / (time.perf_counter() - started)
    rates = f"{alone:.0f} one at a time, {batched:.0f} batched, {batched / alone:.1f} times more"
    print(f"Triplets a second: {rates}")


def print_paths(graph: Graph, triplets: list[tuple]) -> None:
    for name, least in (("some", 0), ("a specific", SPECIFIC)):
        share = fmean(bool(graph.paths([head], [tail], least=least)) for head, _, tail in triplets[:WALKED])
        print(f"False triplets with {name} path: {share:.0%}")


def print_memory(source: Path, run: dict) -> None:
    data = read_graph([source], "auto", None, TableOptions(), LoadReport(), silent)
    kept = np.random.default_rng(0).random(len(data.edges)) < 0.1
    with tempfile.TemporaryDirectory() as home:
        catalog, recipe = Catalog(Path(home)), Path(home, "recipe.yaml")
        catalog.store("tenth", replace(data, edges=data.edges.filter(kept)))
        recipe.write_text(yaml.safe_dump(run["recipe"]), encoding="utf-8")
        command = [sys.executable, "-m", "kgarev", "train-reviewer", "--graph", "tenth", "--config", recipe]
        printed = subprocess.check_output([*command, "--json"], env=os.environ | {"KGAREV_HOME": home})
    for facts in (json.loads(printed)["run"], run):
        print(f"Peak memory with {facts['edges']:,} edges: {facts['peak_memory'] / 1e9:.2f} GB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--graph", default="med")
    parser.add_argument("--memory", type=Path, metavar="SOURCE_FOLDER")
    arguments = parser.parse_args()
    catalog = Catalog(load_settings().home)
    with closing(catalog.graph(arguments.graph)) as graph:
        folder = find_checkpoint(catalog.reviewer_slot(graph.name), graph.fingerprint, sources=graph.sources)
        if folder is None:
            raise SystemExit(f"The graph {graph.name} has no reviewer; train one first.")
        run = json.loads((folder / "report.json").read_text("utf-8"))["run"]
        triplets = false_triplets(graph, ReviewerRecipe(**run["recipe"]))
        print_speed(folder, graph, triplets)
        print_paths(graph, triplets)
    if arguments.memory:
        print_memory(arguments.memory, run)


if __name__ == "__main__":
    main()
