"""Patients' stories, and guesses."""

from contextlib import closing

import pytest
from clinic import loop_factory, weigh_case

from kgarev.claims import Answer, Question
from kgarev.graph.catalog import Catalog

UNREAD = Answer(status="abstained", kind="text", text="Not understood.")
CASE = "A 30-year-old woman has had nausea and a focal seizure. She denies tremor."


@pytest.fixture
def work(clinic_home):
    graph, linker = Catalog(clinic_home).open("tiny")
    with closing(graph):
        yield lambda text: weigh_case(loop_factory(graph, linker), Question(text), UNREAD)


def test_a_dose_is_not_answered_with_drugs(work):
    assert work("I have epilepsy. What dose should I take?") == UNREAD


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
    assert {guess.status for guess in guesses} == {"unverified"}
    assert len({guess.options[guess.value] for guess in guesses}) == 1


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
