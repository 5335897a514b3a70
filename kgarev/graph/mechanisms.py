"""How a thing works, where rows say so: the `action` on a target, and a `mechanism` as a path."""

import re
from collections.abc import Iterator, Sequence

from kgarev.claims import Edge, Entity, Path, Predicate
from kgarev.graph.graph import Graph

ACTION, MECHANISM = "action", "mechanism"
_STEP = re.compile(r"(.+?) -\[(.+?)\]-> (.+)")


def has_mechanism(graph: Graph, entities: Sequence[Entity]) -> bool:
    """Whether a row that starts at one of the entities holds an action or a mechanism."""
    types = {entity.type for entity in entities}
    return any(
        ACTION in support.edge.properties or MECHANISM in support.edge.properties
        for relation in graph.schema.relations
        if relation.head in types
        for support in graph.find(relation.id, entities, None)
    )


def mechanism_paths(row: Edge) -> Iterator[Path]:
    """Each way from the first step of a row's mechanism to an end. Steps read "A -[verb]-> B".

    What lies between the row's own ends is no entry of the graph, so it has a name and no ID.
    """
    steps = [found.groups() for step in row.properties.get(MECHANISM, ()) if (found := _STEP.fullmatch(step))]
    if not steps:
        return
    ends = {end.name.casefold(): end for end in (row.head, row.tail)}
    origin = {key: values for key, values in row.properties.items() if key != MECHANISM}

    def entity(name: str) -> Entity:
        return ends.get(name.casefold(), Entity(None, name, None))

    edges = [Edge(entity(a), Predicate(None, verb), entity(b), properties=origin) for a, verb, b in steps]
    yield from _onward(Path((edges[0].head,), ()), edges)


def _onward(path: Path, edges: Sequence[Edge]) -> Iterator[Path]:
    following = [edge for edge in edges if edge.head == path.nodes[-1] and edge.tail not in path.nodes]
    if not following:
        yield path
    for edge in following:
        yield from _onward(Path((*path.nodes, edge.tail), (*path.edges, edge)), edges)
