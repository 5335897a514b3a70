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
    assert any("overstates" in caveat for caveat in answer.caveats)


def test_the_setting_limits_them(ask):
    judge = Believer(*((drug, name) for drug in NAMES["Drug"] for name in ("epilepsy", "Epilepsy")))
    assert [len(ask(QUESTION, LINE, judge=judge, suggestions=most).suggestions) for most in (1, 3)] == [1, 3]


@pytest.mark.parametrize("settings", [{"suggestions": 0}, {"closed_world": True}, {"judge": None}])
def test_when_they_are_off_a_question_that_asks_for_them_is_told_so(ask, settings):
    answer = ask(QUESTION, LINE, **{"judge": Believer(*EPILEPSY), **settings})
    assert not answer.suggestions
    assert any("Only recorded facts" in caveat for caveat in answer.caveats)


def test_what_the_reviewer_rejects_is_not_suggested(ask):
    answer = ask(QUESTION, LINE, judge=Believer())
    assert not answer.suggestions
    assert "predicts nothing" in answer.text


def test_the_other_conditions_must_be_recorded(ask):
    line = "list drug: drug treats X and drug binds Y"
    answer = ask("Which drugs treat epilepsy and bind VKORC1?", line, judge=Believer(*EPILEPSY))
    assert [claim.head.name for claim in answer.suggestions] == ["warfarin"]
    assert answer.value is None
    assert ("warfarin", "VKORC1") in {(claim.head.name, claim.tail.name) for claim in answer.related}


def test_what_the_sources_deny_is_not_suggested(ask):
    judge = Believer(("parkinsonism", "focal seizure"), ("parkinsonism", "nausea"))
    answer = ask("What does parkinsonism present?", "list symptom: X presents symptom", judge=judge)
    assert [claim.tail.name for claim in answer.suggestions] == ["nausea"]


def test_a_count_gets_none(ask):
    judge = Believer(*EPILEPSY)
    answer = ask("How many drugs treat epilepsy?", "count drug: drug treats X", judge=judge)
    assert (answer.value, answer.suggestions, judge.batches) == (3, (), [])
