"""Loading, updating and searching graphs of real sizes. Run it on an idle machine.

    python scripts/bench_graphs.py biokg | primekg | scale
    python scripts/bench_graphs.py hetionet HETIONET_FOLDER

The first three make a synthetic graph, with degrees as skewed as real ones.
Each command runs in a new process.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import polars as pl
from bench_commands import run

from kgarev import Kgarev
from kgarev.graph.catalog import Catalog

CHANCE = np.random.default_rng(0)
SYLLABLES = np.array([consonant + vowel for consonant in "bcdfglmnprstvz" for vowel in "aeiou"])
TYPES = ("drug", "gene/protein", "disease", "pathway")
# PrimeKG's relation and display relation, then the places of the two types.
RELATIONS = (
    ("drug_drug", "synergistic interaction", 0, 0),
    ("protein_protein", "ppi", 1, 1),
    ("drug_protein", "target", 0, 1),
    ("drug_protein", "enzyme", 0, 1),
    ("disease_protein", "associated with", 2, 1),
    ("pathway_protein", "interacts with", 3, 1),
    ("indication", "indication", 0, 2),
)


def synthetic(nodes: int, edges: int) -> pl.DataFrame:
    """Rows in PrimeKG's columns, each edge once."""
    words = np.array(["".join(parts) for parts in CHANCE.choice(SYLLABLES, (nodes // 2, 4))])
    names = pl.Series([" ".join(CHANCE.choice(words, 1 + n % 4)) + f" {n % 97}" for n in range(nodes)])
    each, parts = nodes // len(TYPES), []
    for relation, shown, *kinds in RELATIONS:
        columns = {"relation": pl.lit(relation), "display_relation": pl.lit(shown)}
        for end, kind in zip("xy", kinds, strict=True):
            index = pl.Series(kind * each + (each * CHANCE.random(edges // len(RELATIONS)) ** 2).astype(int))
            fields = index, index, pl.lit(TYPES[kind]), names.gather(index), pl.lit("synthetic")
            labels = (f"{end}_{part}" for part in ("index", "id", "type", "name", "source"))
            columns |= dict(zip(labels, fields, strict=True))
        parts.append(pl.select(**columns).filter(pl.col("x_index") != pl.col("y_index")))
    return pl.concat(parts)


def write_table(file: Path, nodes: int, edges: int) -> None:
    columns = {
        f"{end}_{part}": f"{old}_{part}"
        for end, old in (("head", "x"), ("tail", "y"))
        for part in ("id", "name", "type")
    }
    synthetic(nodes, edges).select(**columns, relation="display_relation").write_csv(file)


def write_primekg(file: Path) -> None:
    rows = synthetic(129_375, 4_050_249)
    mirrored = rows.rename(lambda name: {"x_": "y_", "y_": "x_"}.get(name[:2], name[:2]) + name[2:])
    pl.concat([rows, mirrored.select(rows.columns)]).write_csv(file)


def load(path: Path, home: Path) -> float:
    seconds, memory = run(["graph", "load", str(path), "--name", "bench", "--replace"], str(home))
    schema = Catalog(home).schema("bench")
    size = sum(kind.count for kind in schema.types), sum(relation.count for relation in schema.relations)
    print("{:,} nodes, {:,} edges: loaded in {:.1f} s, {:.2f} GB".format(*size, seconds, memory), flush=True)
    return seconds


def sampled_edges(home: Path, count: int) -> list[tuple[str, str, str]]:
    with closing(Catalog(home).graph("bench")) as graph:
        ids, edges = graph.node_table()["id"].to_pylist(), graph.edge_table()
        rows = edges.take(CHANCE.choice(edges.num_rows, count)).to_pylist()
    return [(ids[row["head"]], row["relation"], ids[row["tail"]]) for row in rows]


def report(what: str, seconds: list[float]) -> None:
    middle, high, most = np.percentile(seconds, [50, 95, 100]) * 1000
    print(f"{what}: median {middle:.1f} ms, 95th percentile {high:.1f} ms, most {most:.1f} ms", flush=True)


def time_checks(home: Path) -> None:
    edges, seconds = sampled_edges(home, 1001), []
    with Kgarev(home=home, graph="bench", strict=True) as kgarev:
        for edge in edges:
            started = time.perf_counter()
            assert kgarev.check(*edge).verdict == "confirmed"
            seconds.append(time.perf_counter() - started)
    report("One check, grounding included", seconds[1:])


def time_paths(home: Path) -> None:
    with closing(Catalog(home).graph("bench")) as graph:
        ends = np.concatenate([graph.edge_table()[end].to_numpy() for end in ("head", "tail")])
        hubs, ids = np.argsort(-np.bincount(ends))[:100], graph.node_table()["id"].to_pylist()
    with Kgarev(home=home, graph="bench") as kgarev:
        kgarev.paths(ids[hubs[0]], ids[hubs[1]])
        for what, nodes in (("ends of random edges", ends), ("the 100 largest hubs", hubs)):
            seconds = []
            for start, end in CHANCE.choice(nodes, (150, 2)):
                started = time.perf_counter()
                kgarev.paths(ids[start], ids[end])
                seconds.append(time.perf_counter() - started)
            report(f"Three-hop paths between {what}", seconds)


def time_updates(path: Path, home: Path) -> None:
    """Each round loads anew, so that both sides of a ratio meet the machine in the same state."""
    edges, file = sampled_edges(home, 20_000), home / "more.tsv"
    tails = {relation: [t for _, r, t in edges if r == relation] for relation in {edge[1] for edge in edges}}
    for what, new_names in (("of all relations", 0), ("of one relation, with 10 new nodes", 10)):
        some = [edge for edge in edges if edge[1] == "CcSE" or not new_names][:1000]
        rows = [(head, relation, CHANCE.choice(tails[relation])) for head, relation, _ in some]
        rows[:new_names] = [(f"newly found {n}", "CcSE", tails["CcSE"][n]) for n in range(new_names)]
        file.write_text("head\trelation\ttail\n" + "".join("\t".join(row) + "\n" for row in rows))
        add = ["graph", "add", str(file), "--graph", "bench"]
        loading, adding = np.array([(load(path, home), run(add, str(home))[0]) for _ in range(5)]).T
        ratios = loading / adding
        print(
            f"Adding 1,000 edges {what}: median {np.median(adding):.2f} s, {np.median(ratios):.1f} times "
            f"faster than loading ({ratios.min():.1f} to {ratios.max():.1f})"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home, file = Path(folder), Path(folder) / "kg.csv"
        match sys.argv[1:]:
            case ["biokg"]:
                write_table(file, 105_000, 2_100_000)
                load(file, home)
                time_checks(home)
                time_paths(home)
            case ["primekg"]:
                write_primekg(file)
                load(file, home)
            case ["scale"]:
                write_table(file, 1_000_000, 20_000_000)
                load(file, home)
                time_checks(home)
            case ["hetionet", path]:
                load(Path(path), home)
                time_paths(home)
                time_updates(Path(path), home)
            case _:
                sys.exit(__doc__)


if __name__ == "__main__":
    main()
