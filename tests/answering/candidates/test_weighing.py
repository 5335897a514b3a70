"""Options are weighed by the recorded facts that tie them to the question, with no large model."""

import json
from contextlib import closing
from dataclasses import replace
from itertools import permutations

import polars as pl
import pytest
from clinic import Believer, loop_factory, weigh_case
from graphs import make_data

from kgarev.claims import Answer, Question
from kgarev.graph.catalog import Catalog
from kgarev.graph.data import node_table
from kgarev.graph.schema import Relation

UNREAD = Answer(status="abstained", kind="text", text="Not understood.")
CASE = "A 30-year-old woman has had nausea and a focal seizure. She denies tremor."
DRUGS = {"A": "Metformin", "B": "Phenytoin", "C": "Warfarin"}
KIND_OF = Relation("is_a", "is a", "Disease", "Disease", "{head} is a {tail}", "", hierarchy=True)
DISEASES = {"A": "Parkinsonism", "B": "Epilepsy"}


@pytest.fixture
def weigh(clinic_home):
    graph, linker = Catalog(clinic_home).open("tiny")
    with closing(graph):
        yield lambda text, options, **parts: weigh_case(
            loop_factory(graph, linker, **parts), Question(text, options), UNREAD
        )


def facts(answer, ids):
    claims = (claim for claim in answer.claims if claim.id in ids)
    return {(claim.head.name.lower(), claim.tail.name, claim.reason) for claim in claims}


def test_each_candidate_shows_its_evidence_for_and_against(weigh):
    answer = weigh(f"{CASE} What is the most likely diagnosis?", DISEASES)
    best, other = answer.candidates
    assert (answer.status, answer.value, best.label, answer.confidence) == ("suggested", "B", "B", best.score)
    assert facts(answer, best.claims) == {("epilepsy", "nausea", None), ("epilepsy", "focal seizure", None)}
    assert facts(answer, other.against) == {
        ("parkinsonism", "tremor", None),
        ("parkinsonism", "focal seizure", "recorded_negative"),
    }
    assert best.score + other.score == pytest.approx(1, abs=0.01)
    assert "Read as absent: tremor" in answer.text


def test_neither_the_order_nor_the_labels_count(weigh):
    answers = [
        weigh("A man has epilepsy. Which is the best treatment?", dict(zip("XYZ", order, strict=True)))
        for order in permutations(DRUGS.values())
    ]
    assert {answer.options.get(answer.value) or answer.candidates[0].name for answer in answers} == {
        "Phenytoin"
    }
    assert len({tuple((one.name, one.score) for one in answer.candidates) for answer in answers}) == 1


def test_a_long_vignette_needs_a_wider_lead(weigh):
    words = " ".join("".join(letters) + "ump" for letters in permutations("bdfgk", 3))
    answer = weigh(f"A man has epilepsy. He says {words}. Which is the best treatment?", DRUGS)
    assert answer.value is None and answer.candidates[0].name == "Phenytoin"
    assert "Phenytoin treats epilepsy" in answer.text


def test_an_option_that_the_graph_lacks_lowers_the_confidence(weigh):
    question = "A man has epilepsy. Which is the best treatment?"
    known, lacking = (weigh(question, DRUGS | {"D": name}) for name in ("Insulin", "Florbex"))
    assert known.value == lacking.value == "B"
    assert lacking.confidence < known.confidence
    assert "The graph lacks D: Florbex" in lacking.text


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("A man has epilepsy. Which is the best treatment?", DRUGS | {"D": "Valproate"}),
        ("A man has a cough. Which is the best treatment?", DRUGS),
        (
            "Which of these is the odd one, and should not be used to treat epilepsy?",
            {"A": "Phenytoin", "B": "Zork"},
        ),
    ],
)
def test_where_nothing_stands_out_there_is_no_choice(weigh, text, options):
    assert weigh(text, options).value is None


def test_without_a_choice_the_closest_evidence_is_shown(weigh):
    answer = weigh("A man has epilepsy. Which is the best treatment?", DRUGS | {"D": "Valproate"})
    assert answer.status == "abstained"
    assert "Phenytoin treats epilepsy" in answer.text and "Valproate treats epilepsy" in answer.text


def test_a_side_effect_counts_where_a_cause_is_asked_for_and_not_for_a_treatment(weigh):
    assert weigh("A man has tremor. Which drug is the likely cause?", DRUGS).value == "B"
    assert weigh("A man has tremor. Which is the best treatment?", DRUGS).value is None


@pytest.mark.parametrize(
    "text",
    [
        "All of these are used to treat epilepsy EXCEPT:",
        "Which is least likely to be used to treat epilepsy?",
        "Which of these drugs is not used to treat epilepsy?",
    ],
)
def test_the_exception_is_the_one_that_the_others_leave(weigh, text):
    answer = weigh(text, {"A": "Valproate", "B": "Warfarin", "C": "Phenytoin"})
    assert (answer.status, answer.value, answer.by_absence) == ("suggested", "B", True)
    assert weigh(text, DRUGS).value is None  # Two of these have no such fact.


def test_an_accepted_prediction_counts_and_is_worded_as_one(weigh):
    question, options = (
        "A man has parkinsonism. Which drug treats it best?",
        {"A": "Insulin", "B": "Warfarin"},
    )
    assert weigh(question, options).value is None
    answer = weigh(question, options, judge=Believer(("warfarin", "parkinsonism")))
    assert answer.value == "B" and "Not recorded; predicted" in answer.text


def test_a_subtype_that_fits_leads_its_family(tmp_path):
    kinds = [f"{name}osis" for name in ("alph", "bet", "gamm", "delt")]
    nodes = [(name, name, "Disease") for name in ("greekosis", *kinds)] + [("itch", "itch", "Symptom")]
    presents = Relation("presents", "presents", "Disease", "Symptom", "{head} presents {tail}", "")
    edges = [(name, "is_a", "greekosis") for name in kinds]
    edges += [(name, "presents", "itch") for name in ("greekosis", "alphosis")]
    catalog = Catalog(tmp_path)
    catalog.store("tiny", make_data(nodes, edges, [replace(KIND_OF, subtypes=True), presents]))
    graph, linker = catalog.open("tiny")
    question = Question("A man has an itch. What is it?", {"A": "greekosis", "B": "alphosis"})
    with closing(graph):
        best, other = weigh_case(loop_factory(graph, linker), question, UNREAD).candidates
    assert best.name == "alphosis" and best.score > other.score


def test_a_definition_is_evidence_and_is_quoted(tmp_path):
    nodes = [(name, name, "Disease") for name in ("alphosis", "betosis", "gammosis")]
    definitions = {
        "alphosis": "Brittle nails with a purple tongue.",
        "betosis": "Stiff ankles in the morning.",
    }
    properties = {name: json.dumps({"definition": [text]}) for name, text in definitions.items()}
    data, catalog = make_data(nodes, [("alphosis", "is_a", "gammosis")], [KIND_OF]), Catalog(tmp_path)
    defined = pl.col("id").replace_strict(properties, default=None).alias("properties")
    catalog.store("tiny", replace(data, nodes=node_table(pl.DataFrame(data.nodes).with_columns(defined))))
    graph, linker = catalog.open("tiny")
    question = Question("What gives stiff ankles each morning?", {"A": "alphosis", "B": "betosis"})
    with closing(graph):
        answer = weigh_case(loop_factory(graph, linker), question, UNREAD)
    assert (answer.value, answer.candidates[0].definition) == ("B", definitions["betosis"])
    assert '"Stiff ankles in the morning"' in answer.text
