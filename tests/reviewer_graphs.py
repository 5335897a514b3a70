"""Made-up graphs for the reviewer's tests."""

import random
from dataclasses import replace

import pyarrow as pa

from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.reviewer.arrays import GraphArrays
from kgarev.train.reviewer.recipe import ReviewerRecipe

GROUPS = 12


def relation(id, head, tail, **flags):
    return Relation(id, id.replace("_", " "), head, tail, f"{{head}} {id} {{tail}}", f"It {id} it.", **flags)


def arrays(nodes, edges, relations):
    """nodes: (id, name, type); edges: (head id, relation id, tail id)."""
    ids, names, types = zip(*nodes, strict=True)
    heads, relation_ids, tails = zip(*edges, strict=True)
    counted = tuple(replace(item, count=relation_ids.count(item.id)) for item in relations)
    return GraphArrays.from_tables(
        Schema(tuple(NodeType(name) for name in sorted(set(types))), counted),
        pa.table({"id": ids, "name": names, "type": types}),
        pa.table(
            {
                "head": [ids.index(head) for head in heads],
                "relation": relation_ids,
                "tail": [ids.index(tail) for tail in tails],
                "negative": [False] * len(edges),
            }
        ),
    )


def quick_recipe(model, embeddings=None, **tuning):
    """For `grouped`, with its steps pinned."""
    return ReviewerRecipe(
        relations=["binds"],
        split={"negatives": 200},
        mistakes={"each_kind": 300},
        embeddings={"dimensions": 8, "negatives": 32, "steps": 100, **(embeddings or {})},
        tuning={"model": model and str(model), "steps": 12, **tuning},
        untuned_examples=30,
    )


def grouped(complete=False):
    """Nodes, edges, relations, and true edges that were left out.

    Drugs bind the genes, and resemble the drugs, of their own group: the number in the ID modulo GROUPS.
    `upsets` is pure chance, `blocks` is rare, and `is_a` is a hierarchy. In a `complete` graph no
    true edge is left out, so that every look-alike is false.
    """
    chance = random.Random(1)
    drugs, genes, organs = range(120), range(180), range(60)
    nodes = [(f"d{n}", f"drug {n}", "Drug") for n in drugs] + [(f"g{n}", f"gene {n}", "Gene") for n in genes]
    nodes += [(f"o{n}", f"organ {n}", "Organ") for n in organs]
    binds = [(f"d{d}", "binds", f"g{g}") for d in drugs for g in genes if (d - g) % GROUPS == 0]
    chance.shuffle(binds)
    left_out, edges = ([], binds) if complete else (binds[:60], binds[600:])
    alike = [(f"d{a}", "resembles", f"d{b}") for a in drugs for b in range(a) if (a - b) % GROUPS == 0]
    edges += alike if complete else alike[20:]
    edges += [(f"d{d}", "upsets", f"o{o}") for d in drugs for o in organs if chance.random() < 0.12]
    edges += [(f"d{n}", "blocks", f"g{n + 1}") for n in range(20)]
    edges += [(f"o{n}", "is_a", f"o{n + 1}") for n in range(0, 20, 2)]
    relations = [
        relation("binds", "Drug", "Gene"),
        relation("resembles", "Drug", "Drug", symmetric=True),
        relation("upsets", "Drug", "Organ"),
        relation("blocks", "Drug", "Gene"),
        relation("is_a", "Organ", "Organ", hierarchy=True),
    ]
    return nodes, edges, relations, left_out
