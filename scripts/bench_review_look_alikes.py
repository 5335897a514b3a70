"""How many look-alikes the starter's reviewer accepts, and how many true edges that it never saw.

    python scripts/bench_review_look_alikes.py [--sample 300] [--seed 0]

The look-alikes are made from the HPO's own files, by rules that training does not use, and go by name through
`Kgarev.check_all`. The graph is loaded without its recorded negatives, so that these reach the reviewer.
"""

import argparse
import csv
import json
import random
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
from safetensors.numpy import load_file

from kgarev import Kgarev
from kgarev.graph.catalog import Catalog
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.hpo import installed_folder
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.report import LoadReport
from kgarev.progress import silent
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.manifest import VECTORS
from kgarev.reviewer.reviewer import Reviewer
from kgarev.storage import versions

Triplet = tuple[str, str, str]
RELATIONS = ("gene_disease", "has_phenotype", "gene_phenotype")
NAMED = [("HEXB", "gene_disease", "Tay-Sachs disease"), ("FBN2", "gene_disease", "Marfan syndrome")]


def rows(name: str) -> list[dict[str, str]]:
    with (installed_folder() / name).open(encoding="utf-8") as file:
        return list(csv.DictReader((line for line in file if not line.startswith("#")), delimiter="\t"))


def swaps(pairs: Iterable[tuple[str, str]], group: Callable[[str], str], chance: random.Random) -> list:
    """Each pair with its first name replaced by another of the same group."""
    pairs, members = sorted(set(pairs)), defaultdict(set)
    for name, _ in pairs:
        members[group(name)].add(name)
    return [
        (chance.choice(sorted(members[group(name)] - {name})), kept)
        for name, kept in pairs
        if group(name) and len(members[group(name)]) > 1
    ]


def series(disease: str) -> str:
    """Noonan syndrome 3 and Noonan syndrome 7 are of one series."""
    return re.split(r",? (?:type )?(?:\d|[ivx]+[a-z]?\b)", disease.lower())[0]


def family(gene: str) -> str:
    """FBN1 and FBN2 share a root, as do HEXA and HEXB."""
    return re.sub(r"\d.*", "", gene) if re.search(r"\d", gene) else gene[:-1]


def from_files(chance: random.Random) -> dict[str, list[Triplet]]:
    text = (installed_folder() / "hp.obo").read_text("utf-8")
    terms = dict(re.findall(r"^id: (HP:\d+)\nname: (.+)", text, re.MULTILINE))
    parents = dict(re.findall(r"^name: (.+)\n(?:.+\n)*?is_a: (HP:\d+)", text, re.MULTILINE))
    annotations, genes = rows("phenotype.hpoa"), rows("genes_to_phenotype.txt")
    diseases = {row["database_id"]: row["disease_name"] for row in annotations}
    findings = {"": [], "NOT": []}
    for row in annotations:
        findings[row["qualifier"]].append((row["disease_name"], terms[row["hpo_id"]]))
    causes = {(row["gene_symbol"], diseases[row["disease_id"]]) for row in genes}
    signs = {(row["gene_symbol"], row["hpo_name"]) for row in genes}

    def other_head(pairs: Iterable, relation: str, group: Callable) -> list[Triplet]:
        return [(head, relation, tail) for head, tail in swaps(pairs, group, chance)]

    def other_tail(pairs: Iterable, relation: str, group: Callable) -> list[Triplet]:
        return [(head, relation, tail) for tail, head in swaps((pair[::-1] for pair in pairs), group, chance)]

    return {
        "Genes of sibling diseases": other_tail(causes, "gene_disease", series),
        "Gene family, for a disease": other_head(causes, "gene_disease", family),
        "Gene family, for a phenotype": other_head(signs, "gene_phenotype", family),
        "Phenotypes of sibling diseases": other_head(findings[""], "has_phenotype", series),
        "Sibling phenotypes": other_tail(findings[""], "has_phenotype", lambda name: parents.get(name, "")),
        "NOT rows": [(disease, "has_phenotype", term) for disease, term in findings["NOT"]],
    }


def top_of_list(reviewer: Reviewer, graph: GraphArrays, relation: str, most: int, seed: int) -> list[Triplet]:
    """The first five candidates of some lists, half of them for a head and half for a tail."""
    found, draw = [], np.random.default_rng(seed)
    heads, tails = (draw.choice(np.unique(ends), most // 9) for ends in graph.ends(relation))
    for head, tail in zip(map(graph.entity, heads), map(graph.entity, tails), strict=True):
        found += [(head.name, relation, one.name) for one in reviewer.shortlist([head], relation, None, 5)]
        found += [(one.name, relation, tail.name) for one in reviewer.shortlist(None, relation, [tail], 5)]
    return found


def show(title: str, judged: list[tuple[bool, float]]) -> None:
    accepted, probabilities = np.array(judged).T
    print(
        f"{title:<36}{int(accepted.sum()):>4} of {len(judged)} accepted ({accepted.mean():.1%}); "
        f"probability {probabilities.mean():.2f} on average, {probabilities.max():.2f} at most",
        flush=True,
    )


def run(home: Path, sample: int, seed: int) -> None:
    catalog, chance = Catalog(home), random.Random(seed)
    data = read_graph([installed_folder()], "hpo", None, TableOptions(), LoadReport(), silent)
    catalog.store("open", replace(data, edges=data.edges.filter(pc.invert(data.edges["negative"]))))
    # The weights never read recorded negatives, so a copy may be told that this graph is its own.
    folder = shutil.copytree(versions.shipped("reviewer-hpo"), home / "reviewer")
    with closing(catalog.graph("open")) as opened:
        manifest = json.loads((folder / versions.MANIFEST).read_text("utf-8"))
        manifest["fingerprint"], tables = opened.fingerprint, (opened.node_table(), opened.edge_table())
        (folder / versions.MANIFEST).write_text(json.dumps(manifest), "utf-8")
        reviewer = Reviewer(folder, opened.schema, *tables)
        graph = GraphArrays.from_tables(opened.schema, *tables)
    kinds = from_files(chance)
    kinds |= {f"Top of the list, {key}": top_of_list(reviewer, graph, key, sample, seed) for key in RELATIONS}
    kinds |= {f"{head} for {tail}": [(head, relation, tail)] for head, relation, tail in NAMED}
    with Kgarev(home=home, graph="open", reviewer=folder) as kgarev:
        for title, triplets in kinds.items():
            # Some turn out to be recorded. Only those that the reviewer judges are counted.
            distinct = sorted(set(triplets))
            claims = kgarev.check_all(chance.sample(distinct, min(len(distinct), sample * 3 // 2)))
            judged = [(c.verdict == "inferred", c.probability) for c in claims if c.probability is not None]
            show(title, judged[:sample])
    # The look-up would confirm these, so they go to the reviewer directly.
    withheld = np.unpackbits(load_file(folder / VECTORS)["withheld"], count=len(graph.heads)).astype(bool)
    for key in RELATIONS:
        edges = chance.sample(np.flatnonzero(withheld & graph.of_relation(key)).tolist(), sample)
        triplets = [(graph.entity(graph.heads[edge]), key, graph.entity(graph.tails[edge])) for edge in edges]
        show(f"True, held out, {key}", [(j.accepted, j.probability) for j in reviewer.judge(triplets) if j])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sample", type=int, default=300, help="of each kind (default: 300)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        run(Path(home), arguments.sample, arguments.seed)


if __name__ == "__main__":
    main()
