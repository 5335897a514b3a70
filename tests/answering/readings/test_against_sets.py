"""Whole readings, through Ground, Cypher and Answer, against plain Python sets over the raw edges."""

import tempfile

from graphs import make_catalog
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kgarev.answering.readings.evidence import Limits
from kgarev.answering.readings.execute import ReadingEvaluator
from kgarev.claims import Question
from kgarev.graph.schema import Relation
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Review
from kgarev.proposers.reader.masking import mask
from kgarev.proposers.reader.proposal import Interpretation, ReadingProposal
from kgarev.questions.reading import Reading, Triplet, Variable

DRUGS = {"d0": "alpha", "d1": "Alpha", "d2": "bravo'}) DETACH DELETE n //", "d3": "charlie"}
GENES = {"g0": "delta", "g1": "echo", "g2": "foxtrot"}
NODES = [(id, name, type) for type, names in (("Drug", DRUGS), ("Gene", GENES)) for id, name in names.items()]
VERBS = ("binds", "blocks")
RELATIONS = [Relation(verb, verb, "Drug", "Gene", f"{{head}} {verb} {{tail}}", "") for verb in VERBS]
DRUG = Variable("Drug")

edges = st.sets(st.tuples(*map(st.sampled_from, (list(DRUGS), VERBS, list(GENES)))), max_size=14).map(
    lambda some: some | {("d3", verb, "g0") for verb in VERBS}
)
verbs = st.sampled_from([VERBS[:1], VERBS[1:], VERBS])
triplets = st.builds(Triplet, st.just(DRUG), verbs, st.sampled_from(list(GENES.values())), st.booleans())
formulas = st.lists(st.lists(triplets, min_size=1, max_size=3).map(tuple), min_size=1, max_size=2).map(tuple)


def expected(rows, clauses, closed):
    everything = {name.lower() for name in DRUGS.values()}
    found = set()
    for clause in clauses:
        left = set(everything) if closed or not all(t.negated for t in clause) else set()
        for t in clause:
            linked = {DRUGS[h].lower() for h, verb, g in rows if verb in t.verbs and GENES[g] == t.tail}
            left = left - linked if t.negated else left & linked
        found |= left
    return found


@settings(
    max_examples=10, deadline=None, phases=[Phase.generate]
)  # Each example builds a graph: no shrinking.
@given(edges, st.lists(formulas, min_size=6, max_size=6))
def test_lists_counts_and_checks(rows, many):
    with tempfile.TemporaryDirectory() as home:
        catalog = make_catalog(home, NODES, sorted(rows), RELATIONS)
        graph = catalog.graph("tiny")
        ground, review = Ground(catalog.linker("tiny"), graph.schema), Review(graph, lambda: None)

        def answer(reading, closed):
            proposal = ReadingProposal(Question("?"), Interpretation(mask("?", []), reading))
            return ReadingEvaluator(graph, ground, review, closed, 0, Limits()).evaluate(
                proposal, review(map(ground, proposal.triplets))
            )

        for clauses in many:
            listing = Reading("list", clauses, target=DRUG)
            for closed in (False, True):
                got = answer(listing, closed)
                assert sorted(name.lower() for name in got.value or ()) == sorted(
                    expected(rows, clauses, closed)
                )
                confirmed = (claim for claim in got.claims if claim.verdict == "confirmed")
                assert {(c.head.id, c.relation.id, c.tail.id) for c in confirmed} <= rows
            names = expected(rows, clauses, closed=True)
            assert answer(Reading("count", clauses, target=DRUG), True).value == len(names)
            check = Reading("check", clauses).replaced(
                {t: t.with_ends({DRUG: "alpha"}) for t in listing.triplets}
            )
            assert answer(check, True).value == ("alpha" in names)
            assert answer(check, False).value in ("alpha" in names, None)
        graph.close()
