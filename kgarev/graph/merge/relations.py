"""Which relations of a later graph are relations of the earlier ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.graph.merge.report import MergeReport, RelationJoin
from kgarev.graph.schema import Relation

# Verbs of the public graphs that mean the same. A narrower or a weaker verb does not belong here.
_SAME = {"associates": "associated with", "participates": "participates in", "indicated for": "treats"}
# From a verb to the one that says the same with the ends swapped.
_INVERSE = {"associated with": "associated with", "includes": "in class", "in class": "includes"}
_TRAITS = ("causal", "symmetric", "hierarchy")


@dataclass(frozen=True)
class Target:
    """The merged relation that takes the edges of a later one."""

    id: str
    swapped: bool = False


def add_relations(
    graph: str,
    merged: dict[str, Relation],
    relations: Sequence[Relation],
    types: Mapping[str, str],
    report: MergeReport,
) -> dict[str, Target]:
    """Enter the relations into `merged`. Two relations of one graph never become one."""
    free = dict(merged)
    targets = {}
    for given in relations:
        head, tail = types[given.head], types[given.tail]
        relation = replace(given, head=head, tail=tail, overlaps=(), opposites=(), implies="")
        target = _twin(relation, free)
        if target:
            twin = free.pop(target.id)
            report.relations.append(RelationJoin(graph, label(given), label(twin), joined=True))
        else:
            relation = _set_apart(graph, relation, merged, report)
            merged[relation.id] = relation
            target = Target(relation.id)
            report.relations.append(RelationJoin(graph, label(given), label(relation), joined=False))
        targets[given.id] = target
    for given in relations:
        relation = merged[targets[given.id].id]
        overlaps = (*relation.overlaps, *(targets[other].id for other in given.overlaps if other in targets))
        opposed = (targets[other].id for other in given.opposites if other in targets)
        general = targets[given.implies].id if given.implies in targets else ""
        merged[relation.id] = replace(
            relation,
            overlaps=tuple(dict.fromkeys(overlaps)),
            opposites=tuple(dict.fromkeys((*relation.opposites, *opposed))),
            implies=relation.implies or general,
            # Only this reading never gives a subtype's facts to its whole family.
            subtypes=relation.subtypes or given.subtypes,
        )
    return targets


def _twin(relation: Relation, earlier: Mapping[str, Relation]) -> Target | None:
    verb = _verb(relation)
    alike = [other for other in earlier.values() if not _differences(relation, other)]
    for other in sorted(alike, key=lambda other: other.name != relation.name):
        if (_verb(other), other.head, other.tail) == (verb, relation.head, relation.tail):
            return Target(other.id)
    inverse = verb if relation.symmetric else _INVERSE.get(verb)
    for other in alike:
        if (_verb(other), other.tail, other.head) == (inverse, relation.head, relation.tail):
            return Target(other.id, swapped=True)
    return None


def _set_apart(
    graph: str, relation: Relation, merged: Mapping[str, Relation], report: MergeReport
) -> Relation:
    """With a verb and an ID that no other relation has."""
    own, taken = label(relation), {relation_id.casefold(): other for relation_id, other in merged.items()}
    for other in merged.values():
        if label(other) == own:
            traits = " or ".join(_differences(relation, other)) or "free to be joined"
            relation = replace(relation, name=f"{relation.name} in {graph}")
            detail = f"{own}: only one of the two is {traits}; the later verb became {relation.name!r}"
            report.conflict("different_relations", graph, detail)
        elif (other.name, other.tail, other.head) == (relation.name, relation.head, relation.tail):
            report.conflict("different_relations", graph, f"{own} runs against {label(other)}")
    if holder := taken.get(relation.id.casefold()):
        free = relation.id
        while free.casefold() in taken:
            free = f"{graph}_{free}"
        detail = f"{relation.id} is {label(holder)}; {own} became {free}"
        report.conflict("different_relations", graph, detail)
        relation = replace(relation, id=free, source_id="")
    return relation


def _differences(relation: Relation, other: Relation) -> list[str]:
    return [trait for trait in _TRAITS if getattr(relation, trait) != getattr(other, trait)]


def _verb(relation: Relation) -> str:
    verb = relation.name.removeprefix("is ")
    return _SAME.get(verb, verb)


def label(relation: Relation) -> str:
    """Head type, verb and tail type, which identify a relation within a graph."""
    return f"{relation.head} {relation.name} {relation.tail}"
