"""A program passes in its own triplets, and gets verdicts, reasons and repairs."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from clinic import Believer, Knower, Scripted, loop_factory

from kgarev.errors import InputError
from kgarev.graph.catalog import Catalog
from kgarev.questions.limits import MAX_TRIPLETS, make_question

BINDS = "Does warfarin bind SCN1A?"
WRONG = ("warfarin", "binds", "SCN1A")
DRUGS = {"A": "Metformin", "B": "Insulin", "C": "Warfarin"}


@pytest.fixture
def propose(clinic_home):
    """Answers beside these triplets. The reader gives `lines`."""
    graph, linker = Catalog(clinic_home).open("tiny")

    def propose(*triplets, text=BINDS, lines=("check: X binds Y",), options=None, **more):
        question = make_question(text, options, triplets=triplets)
        factory = loop_factory(graph, linker, Scripted(*lines), **more)
        return factory.loop.run(question, factory.for_a_question(question), factory.unanswered(question))

    with closing(graph):
        yield propose


def rounds(answer):
    return [(one.round, ", ".join(one.triplet), one.reason or one.verdict) for one in answer.proposals]


@pytest.mark.parametrize(
    ("written", "outcome", "repairs"),
    [
        ("metformin, treats, type 2 diabetes", "confirmed", []),
        ("PRKAB1, binds, metformin", "type_mismatch", ["metformin, binds, PRKAB1"]),
        ("SNCA, regulates, BRAF", "absent", ["BRAF, regulates, SNCA"]),
        ("metfromin, binds, PRKAB1", "ungrounded", ["metformin, binds, PRKAB1"]),
        ("insulin, binds, VKORC1", "absent", ["warfarin, binds, VKORC1"]),
        ("levodopa, treats, parkinsonism", "absent", ["levodopa, palliates, parkinsonism"]),
        ("VKORC1, is zapped by, warfarin", "ungrounded", ["warfarin, binds, VKORC1"]),
        ("BRAF, regulates, PD1", "ungrounded", []),
        ("Zorkol, binds, VKORC1", "ungrounded", []),
        ("type 3 diabetes, involves, PRKAB1", "ungrounded", []),
    ],
)
def test_each_fault_has_its_repair_and_keeps_its_verdict(propose, written, outcome, repairs):
    answer = propose(written.split(", "))
    assert rounds(answer) == [(0, written, outcome), *((1, repair, "confirmed") for repair in repairs)]
    assert all(one.replaces == ("t1",) for one in answer.proposals[1:])
    claims = {claim.id: claim for claim in answer.claims}
    for one in answer.proposals:
        claim = claims[one.claim]
        assert (claim.verdict, claim.round, claim.origin) == (one.verdict, one.round, "caller")


def test_two_faults_take_two_rounds_and_no_more_are_allowed(propose):
    both = ("VKORC1", "binds", "insulin")
    assert rounds(propose(both))[1:] == [
        (1, "insulin, binds, VKORC1", "absent"),
        (2, "warfarin, binds, VKORC1", "confirmed"),
    ]
    assert len(propose(both, max_revisions=0).proposals) == 1


def test_the_questions_own_answer_is_never_changed(propose):
    alone, beside = propose(), propose(WRONG, ("warfarin", "binds", "VKORC1"), WRONG)
    assert replace(beside, claims=beside.claims[:1], proposals=()) == alone
    given = [(one.triplet[2], one.verdict, one.claim) for one in beside.proposals if one.round == 0]
    assert given == [("SCN1A", "rejected", "c1"), ("VKORC1", "confirmed", "c2"), ("SCN1A", "rejected", "c1")]
    assert {one.replaces for one in beside.proposals if one.round} == {("t1", "t3")}


def test_a_verified_triplet_that_ties_an_option_counts_and_a_false_one_does_not(propose):
    asked = {"text": "A man has epilepsy. Which one?", "lines": ["none"], "options": DRUGS}
    treats = ("insulin", "palliates", "epilepsy")
    assert propose(judge=Believer(("insulin", "epilepsy")), **asked).value is None
    assert propose(treats, **asked).value is None
    answer = propose(treats, judge=Believer(("insulin", "epilepsy")), **asked)
    best = answer.candidates[0]
    assert (best.label, best.claims) == ("B", (answer.proposals[0].claim,))
    assert rounds(answer) == [(0, "insulin, palliates, epilepsy", "inferred")]


def test_a_models_rounds_say_what_each_triplet_became(propose):
    knower = Knower({"Facts about": ["gene: BRAF (it binds)"], "failed": ["gene: SCN1A (it binds)"]})
    answer = propose(WRONG, text="How does valproate work?", lines=["explain: X"], knower=knower)
    assert [(one.id, one.origin, one.why, one.replaces) for one in answer.proposals[:3]] == [
        ("t1", "model", "not recorded", ()),
        ("t2", "model", "recorded", ("t1",)),
        ("t3", "caller", "not recorded", ()),
    ]


def test_a_repair_of_the_reading_is_in_the_rounds(propose):
    answer = propose(text="What does VKORC1 bind?", lines=["list drug: X binds drug", "drug binds X"])
    assert rounds(answer) == [
        (0, "VKORC1, binds, ?drug", "type_mismatch"),
        (1, "?drug, binds, VKORC1", "confirmed"),
    ]


@pytest.mark.parametrize(
    ("triplets", "words"),
    [
        ("a, b, c", "not a list"),
        (["a", "b", "c"], "Triplet 1 is not a list of three"),
        ([WRONG, ["a", "b"]], "Triplet 2 is not a list of three"),
        ([["a", 1, "c"]], "relation of triplet 1 is not text"),
        ([["a", "b", " "]], "tail of triplet 1 is empty"),
        ([["a" * 201, "b", "c"]], "at most 200"),
        ([WRONG] * (MAX_TRIPLETS + 1), "at most 50"),
    ],
)
def test_bad_triplets_are_refused(triplets, words):
    with pytest.raises(InputError, match=words):
        make_question(BINDS, triplets=triplets)


def test_a_file_of_questions_with_the_real_reader(kgarev, in_clinic, write, tmp_path):
    def run(*all_triplets):
        rows = [json.dumps({"question": BINDS, "triplets": triplets}) for triplets in all_triplets]
        return kgarev("answer", "--input", write("\n".join(rows), "in.jsonl"), "--output", tmp_path / "out")

    assert run([["VKORC1", "binds", "warfarin"]], [["no"]])[0] == 0
    good, bad = map(json.loads, (tmp_path / "out").read_text().splitlines())
    assert [one["verdict"] for one in good["proposals"]] == ["rejected", "confirmed"]
    assert (good["status"], bad["status"]) == ("not_recorded", "error") and "Triplet 1" in bad["error"]
    assert "another input" in run([WRONG], [["no"]])[2]
