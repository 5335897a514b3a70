"""How many look-alikes the reviewer of `med` accepts, and how many true edges that it never saw.

    python scripts/bench_review_look_alikes.py [--graph med] [--sample 300] [--seed 0] [--true-only]

The graph is a build of `med`, or a merge that starts from one. The look-alikes are made by rules that
training does not use, and go through `Kgarev.check_all`. What the look-up would settle goes to the
reviewer directly, as do its own suggestions.
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice

import numpy as np
from sklearn.metrics import roc_auc_score

from kgarev import Kgarev
from kgarev.claims import Entity
from kgarev.graph.catalog import Catalog
from kgarev.reviewer.arrays import GraphArrays
from kgarev.reviewer.checkpoint import find_checkpoint
from kgarev.reviewer.manifest import read_manifest
from kgarev.reviewer.reviewer import Reviewer
from kgarev.settings import load_settings
from kgarev.train.reviewer.plan import extracted_edges

Triplet = tuple[Entity, str, Entity]
Group = Callable[[Entity], str]
"""What a node shares with those that it may be mistaken for. Empty if there are none."""


def series(disease: Entity) -> str:
    """Noonan syndrome 3 and Noonan syndrome 7 are of one series."""
    return re.split(r",? (?:type )?(?:\d|[ivx]+[a-z]?\b)", disease.name.lower())[0]


def family(gene: Entity) -> str:
    """FBN1 and FBN2 share a root, as do HEXA and HEXB."""
    return re.sub(r"\d.*", "", gene.name) if re.search(r"\d", gene.name) else gene.name[:-1]


def stem(drug: Entity) -> str:
    """Imatinib and dasatinib end alike."""
    return drug.name.lower().split()[0][-5:]


def by_parent(graph: GraphArrays) -> Group:
    """One of a term's parents in the hierarchy."""
    ends = graph.heads[graph.in_hierarchy].tolist(), graph.tails[graph.in_hierarchy].tolist()
    parents = {graph.ids[child]: graph.ids[parent] for child, parent in zip(*ends, strict=True)}
    return lambda term: parents.get(term.id, "")


def triplets(graph: GraphArrays, relation: str, heads: np.ndarray, tails: np.ndarray) -> list[Triplet]:
    return [(graph.entity(h), relation, graph.entity(t)) for h, t in zip(heads, tails, strict=True)]


def swapped(graph: GraphArrays, relation: str, end: str, group: Group, chance: random.Random) -> Iterator:
    """Recorded edges in random order, each with that end replaced by another node of its group."""
    ends = dict(zip(("head", "tail"), graph.ends(relation), strict=True))
    members = defaultdict(list)
    for node in map(graph.entity, np.unique(ends[end])):
        members[group(node)].append(node)
    for edge in chance.sample(range(len(ends[end])), len(ends[end])):
        found = {name: graph.entity(nodes[edge]) for name, nodes in ends.items()}
        key = group(found[end])
        if key and (others := [node for node in members[key] if node != found[end]]):
            found[end] = chance.choice(others)
            yield found["head"], relation, found["tail"]


def top_of_list(reviewer: Reviewer, graph: GraphArrays, relation: str, chance: random.Random) -> Iterator:
    """The first five candidates of lists, in turn for a head and for a tail."""
    heads, tails = (np.unique(ends).tolist() for ends in graph.ends(relation))
    for _ in heads:
        head, tail = graph.entity(chance.choice(heads)), graph.entity(chance.choice(tails))
        yield from ((head, relation, one) for one in reviewer.shortlist([head], relation, None, 5))
        yield from ((one, relation, tail) for one in reviewer.shortlist(None, relation, [tail], 5))


def look_alikes(graph: GraphArrays, relation: str, chance: random.Random) -> dict:
    """Each kind that the relation has, as triplets without end."""
    groups = {
        "Gene": ("gene of the family", family),
        "Disease": ("disease of the series", series),
        "Drug": ("drug with the stem", stem),
        "Phenotype": ("sibling finding", by_parent(graph)),
    }
    kinds = {}
    for end in ("head", "tail"):
        title, group = groups[getattr(graph.schema.relation(relation), end)]
        kinds[title] = swapped(graph, relation, end, group, chance)
    return kinds


def checked(kgarev: Kgarev, supply: Iterator[Triplet], sample: int) -> list[tuple[bool, float]]:
    """Some turn out to be recorded. Only those that the reviewer judges are counted."""
    judged: dict[tuple, tuple[bool, float]] = {}
    while len(judged) < sample and (batch := [one for _, one in zip(range(50), supply, strict=False)]):
        asked = [(head.id, relation, tail.id) for head, relation, tail in batch]
        for triplet, claim in zip(asked, kgarev.check_all(asked), strict=True):
            if claim.probability is not None:
                judged[triplet] = claim.verdict == "inferred", claim.probability
    return list(judged.values())[:sample]


def directly(reviewer: Reviewer, asked: list[Triplet], suggested: bool = False) -> list[tuple[bool, float]]:
    return [(found.accepted, found.probability) for found in reviewer.judge(asked, suggested) if found]


def show(relation: str, title: str, judged: list[tuple[bool, float]], true: list | None = None) -> None:
    """With the `true` edges' judgements, also how well the probability tells them from these."""
    if not judged:
        return
    accepted, probabilities = np.array(judged).T
    line = (
        f"{relation:<17}{title:<23}{int(accepted.sum()):>4} of {len(judged):>3} accepted "
        f"({accepted.mean():5.1%}); mean probability {probabilities.mean():.2f}"
    )
    if true:
        truths = [True] * len(true) + [False] * len(judged)
        line += f"; AUROC {roc_auc_score(truths, [probability for _, probability in true + judged]):.2f}"
    print(line, flush=True)


def run(name: str, sample: int, seed: int, true_only: bool) -> None:
    catalog, chance = Catalog.of(load_settings()), random.Random(seed)
    with closing(catalog.graph(name)) as opened:
        folder = find_checkpoint(catalog.reviewer_slot(name), opened.fingerprint, sources=opened.sources)
        if folder is None:
            raise SystemExit(f"The graph {name} has no reviewer; train one first.")
        tables = opened.schema, opened.node_table(), opened.edge_table()
        reviewer, whole = Reviewer(folder, *tables), GraphArrays.from_tables(*tables)
        curated = whole.without(extracted_edges(opened, whole))
    with Kgarev(graph=name, lexical=True) as kgarev:
        for relation in (one for one in read_manifest(folder).calibrations if one in whole.relation_ids):
            held_out = np.array(reviewer.withheld.ends(relation))
            held_out = held_out[:, curated.matrix(*curated.ends(relation))[*held_out] > 0]
            heads, tails = np.random.default_rng(seed).permutation(held_out, axis=1)[:, :sample]
            true = directly(reviewer, triplets(whole, relation, heads, tails))
            show(relation, "TRUE, held out", true)
            matched = triplets(whole, relation, heads, np.roll(tails, 1))
            show(relation, "their tails swapped", directly(reviewer, matched), true)
            if true_only:
                continue
            heads, _, tails = whole.denials[:, whole.denials[1] == whole.relation_ids.index(relation)]
            show(relation, "denied", directly(reviewer, triplets(whole, relation, heads, tails)), true)
            for title, supply in look_alikes(curated, relation, chance).items():
                show(relation, title, checked(kgarev, supply, sample), true)
            own = list(islice(top_of_list(reviewer, curated, relation, chance), sample))
            show(relation, "top of its lists", directly(reviewer, own, suggested=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--graph", default="med")
    parser.add_argument("--sample", type=int, default=300, help="of each kind (default: 300)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--true-only", action="store_true", help="only true edges, and their tails swapped")
    arguments = parser.parse_args()
    run(arguments.graph, arguments.sample, arguments.seed, arguments.true_only)


if __name__ == "__main__":
    main()
