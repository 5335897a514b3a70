"""How a drug works: its targets with their actions, and the recorded paths from it to a disease."""

from collections.abc import Iterator, Sequence
from itertools import islice

from kgarev.answering.readings.descriptions import summary
from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.sources import source_name, values_of
from kgarev.claims import Answer, Claim, Edge, Path
from kgarev.graph.mechanisms import ACTION, MECHANISM, has_mechanism, mechanism_paths
from kgarev.pipeline.review import Finding
from kgarev.proposers.neighbours.open_triplets import open_triplets
from kgarev.questions.reading import Reading, Triplet

_MOST_TARGETS = 8
_MOST_MECHANISMS = 2
_MOST_BRANCHES = 2
_CAVEAT = "A recorded mechanism is one account of how a drug acts, and may not be the reason asked for."


def mechanism(case: Evidence, reading: Reading) -> Answer | None:
    """None unless rows say how the one subject works, or how one of two subjects acts on the other."""
    actors = [name for name in reading.subjects if has_mechanism(case.graph, case.meant(name))]
    if len(actors) != 1 or len(reading.subjects) > 2:
        return None
    blanks = dict.fromkeys(t for t in open_triplets(actors[0], case.ground) if t.head == actors[0])
    findings = [case.review.look_up(case.ground(blank)) for blank in blanks]
    explained = findings
    for other in (name for name in reading.subjects if name not in actors):
        pairs = (case.ground(Triplet(blank.head, blank.verbs, other)) for blank in blanks)
        explained = [case.review.look_up(pair) for pair in pairs if pair.fits]
    rows = list(_distinct_mechanisms(explained))
    if not rows and not any(values_of(finding.claims, ACTION) for finding in explained):
        return None
    acting = (finding for finding in findings if values_of(finding.claims, ACTION))
    parts = list(filter(None, (summary(finding, case.citations, _MOST_TARGETS) for finding in acting)))
    paths: list[Path] = []
    for row in rows[:_MOST_MECHANISMS]:
        branches = list(islice(mechanism_paths(row), _MOST_BRANCHES))
        claim = Claim(row.head, row.relation, row.tail, "confirmed", sources=(row,), origin="graph")
        source = source_name(row) or "the graph"
        steps = f"{_in_words(branches)} {case.citations.cite([claim])}"
        parts.append(f"In {row.tail.name}, according to {source}: {steps}.")
        paths += branches
    if rest := rows[_MOST_MECHANISMS:]:
        parts.append(f"The graph holds {len(rest):,} more of its mechanisms.")
    text = "\n".join(parts)
    return Answer(
        status="suggested", kind="text", value=text, text=text, paths=tuple(paths), caveats=(_CAVEAT,)
    )


def _distinct_mechanisms(findings: Sequence[Finding]) -> Iterator[Edge]:
    """One row for each set of steps. The last step, which only names the disease, makes no difference."""
    seen = set()
    for row in (row for finding in findings for claim in finding.claims for row in claim.sources):
        steps = row.properties.get(MECHANISM, ())
        if steps and not row.negative and steps[:-1] not in seen:
            seen.add(steps[:-1])
            yield row


def _in_words(branches: Sequence[Path]) -> str:
    """Such as "imatinib → decreases activity of → BCR/ABL". A later branch is told from where it forks."""
    words, told = [], set[Edge]()
    for path in branches:
        new = [edge for edge in path.edges if edge not in told]
        chain, reached = "", None
        for edge in new:
            if edge.head != reached:
                chain += f"; {edge.head.name}" if chain else edge.head.name
            chain += f" → {edge.relation.name} → {edge.tail.name}"
            reached = edge.tail
        words.append(chain)
        told.update(new)
    return "; also ".join(filter(None, words))
