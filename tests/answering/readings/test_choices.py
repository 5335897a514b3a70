from itertools import permutations

import pytest
from clinic import Believer, Scripted

BINDS = "Which of these binds SCN1A?", "list drug: drug binds X"
DOES_NOT = "Which of these does not treat epilepsy?", "list drug: not drug treats X"


def test_neither_order_nor_labels_reach_the_model_or_change_the_choice(ask):
    shown = set()
    for names in permutations(["warfarin", "valproate", "zorblaxin"]):
        options, model = dict(zip("q2Z", names, strict=True)), Scripted(BINDS[1])
        answer = ask(BINDS[0], options=options, model=model)
        assert (answer.status, answer.kind, options[answer.value]) == ("answered", "choice", "valproate")
        shown.add(model.requests[0])
    assert len(shown) == 1


def test_options_inside_the_question(ask):
    answer = ask("Which of these binds SCN1A? 1. warfarin 2. insulin 3. phenytoin", BINDS[1])
    assert (answer.value, answer.text) == ("3", "3: phenytoin. Phenytoin binds SCN1A [c1].")
    assert [claim.verdict for claim in answer.claims] == ["confirmed", "rejected", "rejected"]


@pytest.mark.parametrize(
    ("asked", "options", "closed_world", "status", "value"),
    [
        (BINDS, ["warfarin", "insulin"], False, "not_recorded", None),
        (BINDS, ["valproate", "phenytoin", "insulin"], False, "abstained", None),
        (BINDS, ["valproate", "phenytoin", "All of the above"], False, "answered", "C"),
        (BINDS, ["warfarin", "insulin", "None of the above"], False, "not_recorded", None),
        (BINDS, ["warfarin", "insulin", "None of the above"], True, "answered", "C"),
        (DOES_NOT, ["valproate", "warfarin", "phenytoin"], False, "answered", "B"),
        (DOES_NOT, ["valproate", "warfarin", "insulin"], False, "abstained", None),
        (DOES_NOT, ["warfarin", "insulin", "All of the above"], False, "abstained", None),
        (DOES_NOT, ["valproate", "phenytion", "lamotrigine"], False, "abstained", None),
        (DOES_NOT, ["valproate", "warfarin", "12345"], False, "abstained", None),
        (BINDS, ["valproate", "warfarin", "valproate and phenytoin"], False, "abstained", None),
        (
            ("Which does BRAF not regulate?", "list gene: not X regulates gene"),
            ["SNCA", "PD1"],
            False,
            "abstained",
            None,
        ),
        (DOES_NOT, ["valproate", "phenytoin"], False, "not_recorded", None),
        (("Does valproate bind SCN1A?", "check: X binds Y"), ["no", "yes", "maybe"], False, "answered", "B"),
        (
            ("Does warfarin bind SCN1A?", "check: X binds Y"),
            ["no", "yes", "maybe"],
            False,
            "not_recorded",
            None,
        ),
        (("Does warfarin bind SCN1A?", "check: X binds Y"), ["no", "yes", "maybe"], True, "answered", "A"),
        (("How many drugs bind SCN1A?", "count drug: drug binds X"), ["1", "2"], False, "answered", "B"),
        (("Why does valproate help?", "explain: X"), ["warfarin", "insulin"], False, "abstained", None),
    ],
)
def test_hard_cases(ask, asked, options, closed_world, status, value):
    answer = ask(*asked, options=options, closed_world=closed_world, knowledge="never")
    assert (answer.status, answer.value) == (status, value)


def test_absent_options_are_judged_in_one_batch(ask):
    judge = Believer(("insulin", "SCN1A"))
    answer = ask(*BINDS, options=["warfarin", "insulin", "levodopa"], judge=judge)
    assert (answer.status, answer.value, [len(batch) for batch in judge.batches]) == ("inferred", "B", [3])
    assert sorted(claim.probability for claim in answer.claims) == [0.1, 0.1, 0.9]


def test_a_fact_beats_a_prediction_and_two_predictions_choose_nothing(ask):
    judge = Believer(("insulin", "SCN1A"), ("warfarin", "SCN1A"))
    assert ask(*BINDS, options=["insulin", "valproate"], judge=judge).value == "B"
    assert ask(*BINDS, options=["insulin", "warfarin"], judge=judge).status == "abstained"


def test_a_prediction_never_eliminates_an_option(ask):
    judge = Believer(("insulin", "epilepsy"), ("insulin", "Epilepsy"))
    assert ask(*DOES_NOT, options=["valproate", "warfarin", "insulin"], judge=judge).status == "abstained"
    assert ask(*DOES_NOT, options=["valproate", "insulin"], judge=judge).by_absence


@pytest.mark.parametrize(("stem", "value"), [("Which statement is true?", "B"), ("Which is false?", "A")])
def test_options_that_are_statements(ask, stem, value):
    options = ["warfarin binds SCN1A", "metformin treats type 2 diabetes"]
    assert ask(stem, "check: X binds Y", "check: X treats Y", options=options).value == value


@pytest.mark.parametrize(
    ("stem", "status"), [("Which is true?", "not_recorded"), ("Which is false?", "abstained")]
)
def test_statements_about_which_nothing_is_recorded_choose_nothing(ask, stem, status):
    options = ["warfarin does not bind SCN1A", "insulin binds BRAF"]
    assert ask(stem, "check: not X binds Y", "check: X binds Y", options=options).status == status
