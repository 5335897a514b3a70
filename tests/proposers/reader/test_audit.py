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
        ("What are the targets of nausea drugs?", "list gene: drug binds gene and drug causes X"),
        (
            "Which drugs bind regulators of the genes of epilepsy?",
            "list drug: drug binds gene and X involves gene",
        ),
        ("Is it false that valproate and warfarin both bind SCN1A?", "check: not X / Y binds Z"),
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
        ("Which genes are subject to binding by warfarin?", "list gene: X binds gene"),
        (
            "Which genes are regulators of the genes of epilepsy, or of SNCA?",
            "list gene: gene regulates other gene and X involves other gene or gene regulates Y",
        ),
    ],
)
def test_its_own_words_are_no_rivals(ask, question, line):
    assert ask(question, line).status == "answered"


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("Which steroids treat epilepsy?", "steroids"),
        ("What are the eye symptoms of epilepsy?", "eye"),
        ("Does valproate cure epilepsy?", "cure"),
    ],
)
def test_a_word_that_narrows_the_question_is_not_dropped(clinic, question, word):
    answer = clinic().answer(question)
    assert answer.status != "answered"
    assert word in " ".join(answer.unchecked)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Rank the drugs for epilepsy by potency.", "not understood"),
        ("tremor meaning", "holds no definition"),
        ("Does valproate always cause nausea?", "records no frequency"),
        ("Is tremor common in parkinsonism?", "records no frequency"),
    ],
)
def test_a_detail_that_the_graph_lacks_gets_no_value(clinic, question, said):
    answer = clinic().answer(question)
    assert answer.value is None
    assert said in answer.text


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


@pytest.mark.parametrize(
    ("ending", "value", "settled"),
    [
        ("without nausea and seizure", ["phenytoin"], True),
        ("without both nausea and seizure", ["phenytoin", "valproate"], True),
        ("and do not cause nausea and seizure", ["phenytoin", "valproate"], False),
    ],
)
def test_how_far_a_denial_of_two_names_reaches(ask, ending, value, settled):
    line = "list drug: drug binds X and not drug causes Y, Z"
    answer = ask(f"Which drugs bind SCN1A {ending}?", line, closed_world=True)
    assert sorted(answer.value) == value
    assert (answer.status == "answered") == settled


def test_either_or_says_which(ask):
    answer = ask("Does insulin or valproate treat epilepsy?", "check: X / Y treats Z")
    assert answer.text.startswith("Yes, for one of them. Valproate treats epilepsy")
