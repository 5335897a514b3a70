"""Answers about paths: how two things are connected, and whether they are."""

from collections.abc import Iterator
from dataclasses import replace

from kgarev.claims import Answer, Claim, Path
from kgarev.graph.schema import Schema
from kgarev.graph.walks import MAX_HOPS
from kgarev.loop.ground import Group
from kgarev.loop.inflect import counted
from kgarev.loop.outcome import Case
from kgarev.loop.reading import Reading
from kgarev.loop.review import through_hierarchy

PATH_CAVEAT = "A path shows a connection. It cannot tell cause from coincidence, or benefit from harm."


def connect(case: Case, reading: Reading) -> Answer:
    """The most specific of the shortest paths."""
    ends = _ends(case, reading)
    for hops in range(1, MAX_HOPS + 1):
        if paths := case.graph.paths(*ends, max_hops=hops):
            return _through(case, reading, paths)
    return _unconnected(reading, MAX_HOPS)


def is_connected(case: Case, reading: Reading) -> Answer:
    """Nearly any two things have some path, so only one as short as the schema allows makes a link."""
    ends = _ends(case, reading)
    hops = _fewest_hops(case.graph.schema, *ends)
    if not (paths := case.graph.paths(*ends, max_hops=hops) or _by_a_descendant(case, *ends)):
        answer = _unconnected(reading, hops)
        nested = any(case.graph.schema.is_nested(entity.type) for end in ends for entity in end)
        if case.closed_world and (hops == 1 or not nested):
            return replace(answer, status="answered", value=False, text=f"No. {answer.text}", by_absence=True)
        return answer
    answer = replace(_through(case, reading, paths), kind="boolean", value=True)
    if hops == 1 or case.closed_world:
        return replace(answer, text=f"Yes{', indirectly' * (hops > 1)}. {answer.text}")
    return replace(answer, status="suggested", text=f"No relation joins such things directly. {answer.text}")


def steps_of(path: Path) -> Iterator[Claim]:
    for edge in path.edges:
        yield Claim(edge.head, edge.relation, edge.tail, "confirmed", sources=(edge,), origin="graph")


def _ends(case: Case, reading: Reading) -> tuple[Group, Group]:
    first, second = map(case.ground.entities, reading.subjects)
    return first, second


def _by_a_descendant(case: Case, first: Group, second: Group) -> list[Path]:
    ways = ((r.id, *ends) for r in case.graph.schema.relations for ends in ((first, second), (second, first)))
    return [through_hierarchy(support) for way in ways for support in case.graph.find(*way) if support.via][
        :1
    ]


def _through(case: Case, reading: Reading, paths: list[Path]) -> Answer:
    hops, (best, *others) = len(paths[0].edges), [case.citations.sentences(steps_of(path)) for path in paths]
    lead = f"The shortest path between {' and '.join(reading.subjects)} has {counted(hops, 'hop')}."
    return Answer(
        status="answered",
        kind="path",
        value=tuple(node.name for node in paths[0].nodes),
        text=" ".join([lead, best, *(f"Another: {other}" for other in others)]),
        paths=tuple(paths),
        caveats=(PATH_CAVEAT,) * (hops > 1),
    )


def _unconnected(reading: Reading, hops: int) -> Answer:
    text = (
        f"The graph records no path of up to {counted(hops, 'hop')} between {' and '.join(reading.subjects)}."
    )
    return Answer(status="not_recorded", kind="path", text=text)


def _fewest_hops(schema: Schema, first: Group, second: Group) -> int:
    reached = {entity.type for entity in first}
    for hops in range(1, MAX_HOPS):
        reached = {
            b for r in schema.relations for a, b in ((r.head, r.tail), (r.tail, r.head)) if a in reached
        }
        if any(entity.type in reached for entity in second):
            return hops
    return MAX_HOPS
