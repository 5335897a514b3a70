"""Derives types and relations from edges that come with no schema."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.loaders.labels import PREPOSITIONS, UNTYPED, relation_for, verb_of
from kgarev.graph.loaders.schema_file import SchemaFile
from kgarev.graph.schema import Relation

MOST_RELATIONS = 2000
Slot = tuple[str, str]
"""A relation's label, and "head" or "tail"."""
_KINDS = ["relation", "head_type", "tail_type"]
_PARTICLES = frozenset({"a", "an", "up", "down", "out", "off", "over", "under", "about", "before", "after"})


def check_count(relations: int) -> None:
    if relations > MOST_RELATIONS:
        raise InputError(
            f"The graph has {relations:,} relations, counting each pair of types apart, and the limit is "
            f"{MOST_RELATIONS:,}; check which columns hold the relation and the types."
        )


def types_by_role(edges: pl.DataFrame, hints: Mapping[str, str]) -> dict[Slot, str]:
    """Slots that share a node have one type. It is named only where the verbs agree: has_symptom.

    `hints` may give a noun for all heads, or all tails.
    """
    slots = pl.concat(
        edges.select("relation", node=end, end=pl.lit(end)).unique() for end in ("head", "tail")
    ).with_columns(slot=pl.struct("relation", "end"))
    shared = slots.select("slot", first=pl.col("slot").first().over("node")).unique()
    groups: dict[Slot, frozenset[Slot]] = {}
    for row in shared.rows():
        pair = [(slot["relation"], slot["end"]) for slot in row]
        joined = frozenset().union(*(groups.get(slot, {slot}) for slot in pair))
        groups |= dict.fromkeys(joined, joined)
    names = {group: _name(group, hints) for group in set(groups.values())}
    return {slot: names[group] for slot, group in groups.items()}


def _name(group: frozenset[Slot], hints: Mapping[str, str]) -> str:
    if any((label, "head") in group for label, end in group if end == "tail"):
        return UNTYPED  # Whoever has a father is not therefore a father.
    nouns = [_object(verb_of(label)) for label, end in group if end == "tail"]
    nouns = [noun for noun in (*nouns, *(hints.get(end, "").lower().split() for _, end in group)) if noun]
    if len({noun[-1] for noun in nouns}) != 1:
        return UNTYPED
    return " ".join(min(nouns, key=lambda noun: (len(noun), noun))).title()


def _object(verb: str) -> list[str]:
    words = verb.split()[1:]
    plain = all(word.isalpha() and word not in PREPOSITIONS | _PARTICLES for word in words)
    return words if plain and not verb.endswith(("ed", "ates", "ing", "ly")) else []


def with_relations(edges: pl.DataFrame, described: SchemaFile) -> tuple[pl.DataFrame, tuple[Relation, ...]]:
    """One relation for each label and pair of types. In the edges, its ID takes the label's place."""
    described.check_labels(set(edges["relation"].unique()))
    edges = _one_way(edges, described)
    kinds = edges.select(_KINDS).unique().sort(_KINDS)
    check_count(kinds.height)
    uses = Counter(kinds["relation"])
    relations = [
        described_relation(label, head, tail, uses[label] > 1, described)
        for label, head, tail in kinds.rows()
    ]
    ids = kinds.with_columns(id=pl.Series([relation.id for relation in relations]))
    edges = edges.join(ids, on=_KINDS).with_columns(relation="id").drop("id")
    return edges, tuple(_with_references(relation, relations, described) for relation in relations)


def described_relation(label: str, head: str, tail: str, shared: bool, described: SchemaFile) -> Relation:
    entry, plain = described.entry(label), relation_for(label, head, tail, shared)
    renamed = relation_for(entry.name or label, head, tail, shared)
    if entry.hierarchy and head != tail and not shared:
        raise InputError(
            f"{label!r} leads from {head} to {tail}, and a hierarchy needs one type; give it as the "
            f"head and the tail of that relation in the schema file."
        )
    return entry.applied_to(replace(renamed, id=plain.id, source_id=plain.source_id))


def _with_references(relation: Relation, relations: Sequence[Relation], described: SchemaFile) -> Relation:
    """With the IDs of the relations that its entry names by their labels."""

    def ids(labels: Sequence[str]) -> tuple[str, ...]:
        verbs = set(map(verb_of, labels))
        return tuple(other.id for other in relations if verbs and verb_of(other.predicate.id or "") in verbs)

    entry = described.entry(relation.predicate.id or "")
    return replace(relation, overlaps=ids(entry.overlaps), opposites=ids(entry.opposites))


def _one_way(edges: pl.DataFrame, described: SchemaFile) -> pl.DataFrame:
    """The rows of a symmetric relation, all turned the same way, so that mirrored ones merge."""
    labels = [label for label in edges["relation"].unique() if described.entry(label).symmetric]
    head, tail = (pl.concat_str(f"{end}_type", end, separator="\0") for end in ("head", "tail"))
    return turned(edges, pl.col("relation").is_in(labels) & (head > tail)) if labels else edges


def turned(edges: pl.DataFrame, where: pl.Expr) -> pl.DataFrame:
    """Swaps the columns of head and tail in those rows."""
    pairs = [(name, name.replace("head", "tail")) for name in edges.columns if name.startswith("head")]
    return edges.with_columns(
        pl.when(where).then(other).otherwise(own).alias(own)
        for pair in pairs
        for own, other in (pair, pair[::-1])
    )
