import pytest
from clinic import NAMES, Believer

QUESTION, LINE = "What else might treat epilepsy?", "list drug: drug treats X"
EPILEPSY = [
    (drug, name) for drug in ("valproate", "levodopa", "warfarin") for name in ("epilepsy", "Epilepsy")
]


def test_predictions_stand_apart_from_the_recorded_list(ask):
    answer = ask(QUESTION, LINE, judge=Believer(*EPILEPSY))
    assert (answer.status, answer.value) == ("answered", ("lamotrigine", "phenytoin", "valproate"))
    assert [
        (claim.id, claim.head.name, claim.verdict, claim.probability) for claim in answer.suggestions
    ] == [
        ("s1", "warfarin", "inferred", 0.9),
        ("s2", "levodopa", "inferred", 0.9),
    ]
    assert "Not recorded; predicted" in answer.text
    assert any("not a fact" in caveat for caveat in answer.caveats)


def test_the_reviewer_is_told_which_triplets_it_picked_itself(ask):
    judge = Believer()
    ask("Does warfarin treat epilepsy?", "check: X treats Y", judge=judge)
    ask(QUESTION, LINE, judge=judge)
    assert judge.suggested == [False, True]


def test_the_setting_limits_them(ask):
    judge = Believer(*((drug, name) for drug in NAMES["Drug"] for name in ("epilepsy", "Epilepsy")))
    assert [len(ask(QUESTION, LINE, judge=judge, suggestions=most).suggestions) for most in (1, 3)] == [1, 3]


@pytest.mark.parametrize("settings", [{"suggestions": 0}, {"closed_world": True}, {"judge": None}])
def test_when_they_are_off_a_question_that_asks_for_them_is_told_so(ask, settings):
    answer = ask(QUESTION, LINE, **{"judge": Believer(*EPILEPSY), **settings})
    assert not answer.suggestions
    assert any("Only recorded facts" in caveat for caveat in answer.caveats)


def test_candidates_that_the_reviewer_rejects_are_not_called_predictions(ask):
    answer = ask(QUESTION, LINE, judge=Believer())
    assert {(claim.verdict, claim.probability) for claim in answer.suggestions} == {("rejected", 0.1)}
    assert "too doubtful to predict" in answer.text and "predicted" not in answer.text


@pytest.mark.parametrize(
    ("question", "given"),
    [
        ("Which drugs treat epilepsy?", False),
        ("Which drugs can possibly treat epilepsy?", False),
        ("Which other drugs treat epilepsy?", False),
        ("Which other drugs could treat epilepsy?", True),
        ("Which candidate drugs treat epilepsy?", True),
    ],
)
def test_only_a_question_that_asks_for_candidates_gets_them(ask, question, given):
    judge = Believer(*EPILEPSY)
    answer = ask(question, LINE, judge=judge)
    assert (bool(answer.suggestions), bool(judge.batches)) == (given, given)


def test_the_other_conditions_must_be_recorded(ask):
    line = "list drug: drug treats X and drug binds Y"
    answer = ask(
        "Which drugs treat epilepsy and bind VKORC1?", line, judge=Believer(*EPILEPSY), suggestions=5
    )
    assert [claim.head.name for claim in answer.suggestions] == ["warfarin"]
    assert answer.value is None
    assert ("warfarin", "VKORC1") in {(claim.head.name, claim.tail.name) for claim in answer.related}


def test_what_the_sources_deny_is_not_suggested(ask):
    judge = Believer(("parkinsonism", "focal seizure"), ("parkinsonism", "nausea"))
    answer = ask("What else might parkinsonism present?", "list symptom: X presents symptom", judge=judge)
    assert [claim.tail.name for claim in answer.suggestions] == ["nausea"]


def test_a_count_gets_none(ask):
    judge = Believer(*EPILEPSY)
    answer = ask("How many drugs treat epilepsy?", "count drug: drug treats X", judge=judge)
    assert (answer.value, answer.suggestions, judge.batches) == (3, (), [])
