"""Vignettes and patients' stories."""

from contextlib import closing

import pytest
from clinic import Scripted, loop_factory, weigh_case

from kgarev.claims import Answer, Question
from kgarev.graph.catalog import Catalog

UNREAD = Answer(status="abstained", kind="text", text="Not understood.")
CASE = "A 30-year-old woman has had nausea and a focal seizure. She denies tremor."
DRUGS = {"A": "Metformin", "B": "Phenytoin", "C": "Warfarin"}


@pytest.fixture
def work(clinic_home):
    graph, linker = Catalog(clinic_home).open("tiny")

    def work(text, options=None, *lines, answer=UNREAD):
        factory = loop_factory(
            graph, linker, knower=Scripted(*lines), knowledge="needed" if lines else "never"
        )
        return weigh_case(factory, Question(text, options or {}), answer)

    with closing(graph):
        yield work


def test_findings_suggest_a_diagnosis_and_a_denied_one_does_not_count(work):
    answer = work(f"{CASE} What is the most likely diagnosis?", {"A": "Parkinsonism", "B": "Epilepsy"})
    assert (answer.status, answer.value) == ("suggested", "B")
    assert {claim.verdict for claim in answer.claims} == {"confirmed"} and answer.unchecked


def test_the_models_diagnosis_leads_to_a_treatment_only_if_the_graph_bears_it_out(work):
    question = f"{CASE} Which is the best treatment?"
    answer = work(question, DRUGS, "epilepsy", "epilepsy")
    assert (answer.status, answer.value, {claim.origin for claim in answer.claims}) == (
        "suggested",
        "B",
        {"model"},
    )
    assert work(question, DRUGS, "type 2 diabetes") == UNREAD


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("A man has tremor. Which is the best treatment?", DRUGS),  # Phenytoin causes it.
        ("A man has epilepsy. Which drug is contraindicated in his treatment?", DRUGS),
        ("A man has epilepsy. Which is the best treatment?", DRUGS | {"D": "Florbex"}),
        ("A man has epilepsy. Which is the best treatment?", DRUGS | {"D": "Valproate"}),
        ("I have epilepsy. What dose should I take?", None),
    ],
)
def test_what_does_not_bear_on_the_question_decides_nothing(work, text, options):
    assert work(text, options) == UNREAD


def test_a_side_effect_counts_where_a_cause_is_asked_for(work):
    assert work("A man has tremor. Which drug is the likely cause?", DRUGS).value == "B"


def test_a_patient_is_told_what_is_recorded_and_that_it_is_no_advice(work):
    answer = work("Doctor, I have nausea and a focal seizure. What drugs could I take?")
    assert (answer.status, set(answer.value)) == (
        "suggested",
        {"epilepsy", "valproate", "phenytoin", "lamotrigine"},
    )
    assert "no diagnosis" in answer.caveats[0]


def test_with_real_models_a_vignette_is_suggested_and_a_guess_is_opt_in(clinic):
    vignette = f"{CASE} Her pulse is 80/min. Which of the following is the most likely diagnosis?"
    answer = clinic().answer(vignette, ["Parkinsonism", "Epilepsy"])
    assert (answer.status, answer.value) == ("suggested", "B")
    question, options = "Which organ pumps blood?", ["the heart", "the liver", "the skin"]
    assert clinic().answer(question, options).value is None
    guesses = [clinic(unverified=True).answer(question, order) for order in (options, options[::-1])]
    assert [(guess.status, guess.options[guess.value]) for guess in guesses] == [
        ("unverified", "the heart")
    ] * 2


def test_a_patients_findings_settle_nothing(clinic):
    answers = [
        clinic().answer(f"{who} nausea and a focal seizure. What could it be?")
        for who in ("A child has", "I have")
    ]
    assert [(answer.status, answer.value) for answer in answers] == [
        ("suggested", ("epilepsy",)),
        ("suggested", ("epilepsy",)),
    ]


def test_the_nearest_disease_is_offered_only_on_request_and_as_unverified(clinic):
    story = "Doctor, I think I have epileptic fits. What medication do I need?"
    assert clinic().answer(story).value is None
    answer = clinic(unverified=True).answer(story)
    assert (answer.status, "valproate" in answer.value, "another disease" in answer.caveats[0]) == (
        "unverified",
        True,
        True,
    )
