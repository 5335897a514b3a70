"""Made-up schemas, from which the proposer learns to read its prompt."""

import random
from functools import cache
from pathlib import Path

import yaml

from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.phrasebook.schema_wording import phrasebook


def invented_schema(rng: random.Random) -> Schema:
    """A connected handful of the library's relations, under names that some graph might give them."""
    kinds, meanings = phrasebook()
    pool = [meaning for meaning in meanings.values() if meaning.verbs]
    chosen = rng.choices(pool, [meaning.weight for meaning in pool])
    for _ in range(rng.randint(4, 13)):
        reached = {kind for meaning in chosen for kind in (meaning.head, meaning.tail)}
        if near := [m for m in pool if m not in chosen and {m.head, m.tail} & reached]:
            chosen += rng.choices(near, [m.weight * (3 if {m.head, m.tail} <= reached else 1) for m in near])
    types = {kind: _usual(kinds[kind].types, rng).title() for kind in kinds}
    relations = {}
    for meaning in chosen:
        head, verb, tail = types[meaning.head], _usual(meaning.verbs, rng), types[meaning.tail]
        if meaning.reverse_verbs and head != tail and rng.random() < 0.12:
            head, verb, tail = tail, rng.choice(meaning.reverse_verbs), head
        relations[head, verb, tail] = Relation(verb, verb, head, tail, f"{{head}} {verb} {{tail}}", "")
    coined = _coined()
    for _ in range(rng.choice([0, 1, 2, 4])):
        known = sorted({type for head, _, tail in relations for type in (head, tail)})
        head, tail = rng.sample([rng.choice(known), rng.choice(coined["types"] + known).title()], 2)
        verb = rng.choice(coined["verbs"]).format(tail.lower())
        relations[head, verb, tail] = Relation(verb, verb, head, tail, f"{{head}} {verb} {{tail}}", "")
    used = sorted({type for head, _, tail in relations for type in (head, tail)})
    return Schema(tuple(map(NodeType, used)), tuple(relations.values()))


def _usual(names: list[str], rng: random.Random) -> str:
    return names[0] if rng.random() < 0.55 else rng.choice(names)


@cache
def _coined() -> dict[str, list[str]]:
    words: dict[str, list[str]] = yaml.safe_load(Path(__file__).with_name("coined.yaml").read_text("utf-8"))
    return words
