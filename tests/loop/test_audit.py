"""Readings that fit the schema, and not the question."""

import pytest


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Which drugs treat nausea?", "list drug: drug causes X"),
        ("Is valproate used for nausea?", "check: X causes Y"),
        ("tremor medicines", "list drug: drug causes X"),
        ("Which drugs relieve nausea and cause tremor?", "list drug: drug causes X and drug causes Y"),
        ("Does phenytoin inhibit SCN1A?", "check: X binds Y"),
        (
            "Which drugs bind SCN1A and VKORC1 yet not BRAF?",
            "list drug: drug binds X and not drug binds Y and not drug binds Z",
        ),
        ("Does tremor cause parkinsonism?", "check: Y presents X"),
    ],
)
def test_another_relation_or_direction_than_was_asked_is_refused(ask, question, line):
    answer = ask(question, line)
    assert (answer.status, answer.value) == ("abstained", None)


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Which drugs are to blame for nausea?", "list drug: drug causes X"),
        ("Which drugs for epilepsy cause nausea?", "list drug: drug treats X and drug causes Y"),
        ("Is tremor caused by parkinsonism?", "check: Y presents X"),
    ],
)
def test_its_own_words_are_no_rivals(ask, question, line):
    assert ask(question, line).status == "answered"


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("Which steroids treat epilepsy?", "steroids"),
        ("What are the eye symptoms of epilepsy?", "eye"),
        ("Rank the drugs for epilepsy by potency.", "potency"),
        ("Does valproate always cause nausea?", "always"),
        ("Does valproate cure epilepsy?", "cure"),
        ("Is tremor common in parkinsonism?", "common"),
    ],
)
def test_a_word_that_narrows_the_question_is_not_dropped(clinic, question, word):
    answer = clinic().answer(question)
    assert answer.status != "answered"
    assert word in " ".join(answer.unchecked)


@pytest.mark.parametrize(
    ("question", "line", "unchecked"),
    [
        ("I'm pregnant. Can I take valproate for epilepsy?", "check: X treats Y", ("pregnant", "Can I take")),
        ("My dog has epilepsy. Which drugs treat it?", "list drug: drug treats X", ("dog",)),
        (
            "What does warfarin interact with?",
            "list gene: X binds gene",
            ("whether only genes were asked for",),
        ),
        ("What does warfarin bind?", "list gene: X binds gene", ()),
    ],
)
def test_an_edge_settles_no_ones_case_and_no_kind_that_was_not_named(ask, question, line, unchecked):
    answer = ask(question, line)
    assert (answer.status, answer.unchecked) == ("suggested" if unchecked else "answered", unchecked)


def test_either_or_says_which(ask):
    answer = ask("Does insulin or valproate treat epilepsy?", "check: X / Y treats Z")
    assert answer.text.startswith("Yes, for one of them. Valproate treats epilepsy")
