"""Triplets with a blank, which gather what the graph records of a name."""

from collections.abc import Iterator

from kgarev.pipeline.ground import Ground
from kgarev.questions.reading import Triplet, Variable


def open_triplets(name: str, ground: Ground) -> Iterator[Triplet]:
    """One triplet with a blank for each relation that the name can stand in."""
    matches = ground.linker.link(name)
    types = {match.entity.type for match in matches if match.score == matches[0].score}
    for relation in ground.schema.relations:
        if relation.head in types:
            yield Triplet(name, (relation.name,), Variable(relation.tail))
        if relation.tail in types and not relation.symmetric:
            yield Triplet(Variable(relation.head), (relation.name,), name)
