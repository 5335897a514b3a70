"""Answers about paths: how two things are connected, and whether they are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from kgarev.answering.readings.evidence import Evidence, abstention
from kgarev.claims import Answer, Claim, Path
from kgarev.graph.paths import MAX_HOPS, MAX_SHORTEST
from kgarev.graph.paths_via import joined
from kgarev.graph.schema import Schema
from kgarev.phrasebook.inflection import counted
from kgarev.pipeline.ground import Group
from kgarev.pipeline.review import through_hierarchy
from kgarev.questions.reading import Reading

PATH_CAVEAT = "A path shows a connection. It cannot tell cause from coincidence, or benefit from harm."


MOST_STOPS, MOST_PATHS = 10, 100
_USUAL_SHORTEST, _USUAL_PATHS, _MOST_IN_TEXT = 6, 3, 3


def past_a_limit(reading: Reading) -> str | None:
    """A sentence that names the limit which a request for paths exceeds, if it does."""
    wanted = reading.itinerary
    if len(reading.subjects) > MOST_STOPS:
        return f"A path cannot have {len(reading.subjects)} stops; give up to {MOST_STOPS}."
    if wanted.max_hops is not None and not 1 <= wanted.max_hops <= (
        MAX_SHORTEST if wanted.shortest else MAX_HOPS
    ):
        return (
            f"A path cannot have {wanted.max_hops} hops; ask for 1 to {MAX_HOPS}, or for the shortest path "
            f"within 1 to {MAX_SHORTEST}."
        )
    if wanted.limit is not None and not 1 <= wanted.limit <= MOST_PATHS:
        return f"{wanted.limit} paths cannot be given; ask for 1 to {MOST_PATHS}."
    return None


def connect(case: Evidence, reading: Reading) -> Answer:
    """The paths that lead through a reading's subjects, in their order."""
    if problem := past_a_limit(reading):
        return abstention(problem)
    wanted, legs = reading.itinerary, []
    hops, limit = (
        wanted.max_hops or (_USUAL_SHORTEST if wanted.shortest else MAX_HOPS),
        wanted.limit or _USUAL_PATHS,
    )
    search = case.graph.shortest_paths if wanted.shortest else case.graph.paths
    for names in pairwise(reading.subjects):
        first, second = map(case.ground.meant, names)
        if not {*first}.isdisjoint(second):
            return abstention(f"{names[0]!r} and {names[1]!r} name the same entry; give two different ones.")
        # With several legs there are more to choose from, so that fewer turn back on themselves.
        legs.append(search(first, second, hops, limit if len(reading.subjects) == 2 else limit + 10))
        if not legs[-1]:
            return _unconnected(names, hops)
    return _through(case, reading, joined(legs, limit))


def is_connected(case: Evidence, reading: Reading) -> Answer:
    """Nearly any two things have some path, so only one as short as the schema allows makes a link."""
    ends = _ends(case, reading)
    hops = _fewest_hops(case.graph.schema, *ends)
    if not (paths := case.graph.paths(*ends, max_hops=hops) or _by_a_descendant(case, *ends)):
        answer = _unconnected(reading.subjects, hops)
        nested = any(case.graph.schema.is_nested(entity.type) for end in ends for entity in end)
        if case.closed_world and (hops == 1 or not nested):
            return replace(answer, status="answered", value=False, text=f"No. {answer.text}", by_absence=True)
        return answer
    answer = replace(_through(case, reading, paths), kind="boolean", value=True)
    if hops == 1 or case.closed_world:
        verdict = "Yes, indirectly." if hops > 1 else "Yes."
        return replace(answer, text=f"{verdict} {answer.text}")
    return replace(answer, status="suggested", text=f"No relation joins such things directly. {answer.text}")


def steps_of(case: Evidence, path: Path) -> Iterator[Claim]:
    """The edges of a path, as confirmed claims with all their rows."""
    for edge in path.edges:
        found = case.graph.find(case.graph.schema.relation_of(edge).id, [edge.head], [edge.tail])
        rows = dict.fromkeys((edge, *(support.edge for support in found if not support.via)))
        yield Claim(edge.head, edge.relation, edge.tail, "confirmed", sources=tuple(rows), origin="graph")


def _ends(case: Evidence, reading: Reading) -> tuple[Group, Group]:
    first, second = map(case.ground.entities, reading.subjects)
    return first, second


def _by_a_descendant(case: Evidence, first: Group, second: Group) -> list[Path]:
    ways = ((r.id, *ends) for r in case.graph.schema.relations for ends in ((first, second), (second, first)))
    return [through_hierarchy(support) for way in ways for support in case.graph.find(*way) if support.via][
        :1
    ]


def _through(case: Evidence, reading: Reading, paths: list[Path]) -> Answer:
    paths = [path for path in paths if not any(edge.extracted for edge in path.edges)] or paths
    hops, (best, *others) = (
        len(paths[0].edges),
        [case.citations.sentences(steps_of(case, path)) for path in paths],
    )
    first, *stops, last = reading.subjects
    which = "shortest" if reading.itinerary.shortest else "best"
    through = f" through {' and then '.join(stops)}" if stops else ""
    lead = f"The {which} path between {first} and {last}{through} has {counted(hops, 'hop')}."
    return Answer(
        status="answered",
        kind="path",
        value=tuple(node.name for node in paths[0].nodes),
        text=" ".join([lead, best, *(f"Another: {other}" for other in others[: _MOST_IN_TEXT - 1])]),
        paths=tuple(paths),
        caveats=(PATH_CAVEAT,) if any(len(path.edges) > 1 for path in paths) else (),
    )


def _unconnected(names: Sequence[str], hops: int) -> Answer:
    text = f"Between {' and '.join(names)}: no path found within {counted(hops, 'hop')}."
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
