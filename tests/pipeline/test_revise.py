import re

import pytest
from clinic import Scripted


def allows(model, line):
    return bool(re.fullmatch(model.requests[-1].pattern, line))


@pytest.mark.parametrize(
    ("question", "lines"),
    [
        ("Is type 2 diabetes treated with metformin?", ["check: X treats Y", "Y treats X"]),
        ("Does metfromin treat type 2 diabetes?", ['check: "metfromin" treats X', "Y treats X"]),
        ("Can type 2 diabetes be treated with metformin?", ['check: Y "therapy" X', "Y treats X"]),
    ],
)
def test_a_question_is_answered_only_thanks_to_revise(ask, question, lines):
    assert ask(question, lines[0], max_revisions=0).status == "abstained"
    answer = ask(question, *lines)
    assert (answer.status, answer.value) == ("answered", True)
    mended, failed = answer.claims
    assert (mended.head.name, mended.verdict, mended.round) == ("metformin", "confirmed", 1)
    assert failed.verdict in ("rejected", "ungrounded") and failed.round == 0


def test_two_faults_take_two_rounds(ask):
    question, lines = (
        "Is type 2 diabetes treated by metfromin?",
        ['check: X treats "metfromin"', "X treats Y"],
    )
    assert ask(question, *lines, max_revisions=1).status == "abstained"
    answer = ask(question, *lines, "Y treats X")
    assert (answer.value, answer.claims[0].round) == (True, 2)
    assert any("misspelling of metformin" in caveat for caveat in answer.caveats)


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Does metformin treat type 1 diabetes?", "check: X treats Y"),
        ("Does levodopa treat parkinsonism?", "check: X treats Y"),
        ("Does SNCA regulate BRAF?", "check: X regulates Y"),
    ],
)
def test_a_near_miss_stays_not_recorded(ask, question, line):
    model = Scripted(line)
    answer = ask(question, model=model)
    assert (answer.status, answer.value, len(model.requests)) == ("not_recorded", None, 1)


def test_a_repair_that_finds_no_edge_stays_not_recorded(ask):
    answer = ask("Is parkinsonism treated by levodopa?", "check: X treats Y", "Y treats X")
    assert (answer.status, answer.claims[0].round) == ("not_recorded", 1)
    assert answer.related[0].relation.name == "palliates"


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Does metformin cause type 2 diabetes?", "check: X causes Y"),
        ("Does metformin cause type 2 diabetes?", 'check: X "induces" Y'),
        ("Is valproate contraindicated in treated epilepsy?", 'check: X "contraindicated in" Y'),
        ("I take valproate. Does zorblaxin (oral) treat epilepsy?", 'check: "zorblaxin oral" treats Y'),
        ("Does warfarin treat or cause epilepsy?", "check: X treats or causes Y"),
        ("Is warfarin metabolised by VKORC1?", 'check: X "metabolised by" Y'),
        ("I take valproate. Does zorblaxin treat epilepsy?", 'check: "zorblaxin" treats Y'),
        ("Does metformin treat type 3 diabetes?", 'check: X treats "type 3 diabetes"'),
    ],
)
def test_no_repair_is_offered_that_would_change_what_was_asked(ask, question, line):
    model = Scripted(line)
    answer = ask(question, model=model)
    assert (answer.status, len(model.requests)) == ("abstained", 1)
    assert answer.unchecked


def test_the_model_is_told_the_reason_and_may_keep_the_triplet(ask):
    model = Scripted('check: X "has enzyme" Y', "keep")
    answer = ask("Is warfarin cleared by VKORC1?", model=model)
    assert 'X "has enzyme" Y; unknown relation' in model.requests[1].text
    assert (
        allows(model, "X binds Y") and not allows(model, "X treats Y") and not allows(model, "not X binds Y")
    )
    assert answer.status == "abstained"
    assert [claim.relation.name for claim in answer.related] == ["binds"]


def test_a_hesitant_change_of_verb_is_refused(ask):
    def hesitantly(requests):
        model.confidence = 0.4 if model.requests else 0.9
        return Scripted.complete(model, requests)

    model = Scripted('check: X "has enzyme" Y', "X binds Y")
    model.complete = hesitantly
    assert ask("Is warfarin cleared by VKORC1?", model=model).status == "abstained"


def test_a_repair_of_the_stem_reaches_every_option(ask):
    answer = ask(
        "SCN1A is bound by which?",
        "list drug: X binds drug",
        "drug binds X",
        options=["insulin", "valproate"],
    )
    assert (answer.value, answer.claims[0].round) == ("B", 1)


def test_a_verb_that_only_the_model_vouches_for_settles_nothing(ask):
    answer = ask("Does metformin worsen type 2 diabetes?", 'check: X "aggravates" Y', "X treats Y")
    assert (answer.status, answer.unchecked) == ("suggested", ("whether aggravates means treats",))


def test_a_tuned_model_is_shown_a_misspelt_name_as_a_letter_and_then_asked_to_mend_it(ask):
    model = Scripted("check: X treats Y", "X treats Y")
    answer = ask("Does metfromin treat type 2 diabetes?", model=model, taught={"treat"})
    assert model.requests[0].text.startswith(" Does drug X treat disease Y?")
    assert model.requests[1].text.startswith(" Does metfromin treat disease Y?")
    assert answer.value is True and "misspelling of metformin" in answer.caveats[0]
