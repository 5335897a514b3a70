import pytest
from clinic import Believer, Scripted


def outcome(answer):
    return answer.status, answer.value, answer.by_absence


def test_a_recorded_edge_is_a_cited_yes(ask):
    answer = ask("Does metformin treat type 2 diabetes?", "check: X treats Y")
    assert outcome(answer) == ("answered", True, False)
    assert answer.text == "Yes. Metformin treats type 2 diabetes [c1]."
    (claim,) = answer.claims
    assert (claim.id, claim.verdict, claim.round) == ("c1", "confirmed", 0)
    assert claim.sources[0].head.id == "metformin"


@pytest.mark.parametrize(
    ("question", "line", "open_world", "closed_world"),
    [
        ("Does warfarin bind SCN1A?", "check: X binds Y", None, (False, True)),
        ("warfarin does not bind SCN1A", "check: not X binds Y", None, (True, True)),
        ("warfarin does not bind VKORC1", "check: not X binds Y", False, (False, False)),
        ("Does parkinsonism present focal seizure?", "check: X presents Y", False, (False, False)),
        ("Does parkinsonism present seizure?", "check: X presents Y", None, (False, True)),
        (
            "warfarin and valproate do not both bind SCN1A",
            "check not: X binds Z and Y binds Z",
            None,
            (True, True),
        ),
        (
            "phenytoin and valproate do not both bind SCN1A",
            "check not: X binds Z and Y binds Z",
            False,
            (False, False),
        ),
        ("Does warfarin or valproate bind SCN1A?", "check: X binds Z or Y binds Z", True, (True, False)),
        ("Does any drug bind SCN1A?", "check: drug binds X", True, (True, False)),
        ("Does any drug bind BRAF?", "check: drug binds X", None, (False, True)),
    ],
)
def test_absence_is_falsehood_only_in_a_closed_world(ask, question, line, open_world, closed_world):
    status = "not_recorded" if open_world is None else "answered"
    assert outcome(ask(question, line)) == (status, open_world, False)
    assert outcome(ask(question, line, closed_world=True)) == ("answered", *closed_world)


def test_a_prediction_never_looks_like_a_fact(ask, monkeypatch):
    monkeypatch.setattr("kgarev.pipeline.review.SPECIFIC", 1)  # The clinic is too small for a rarer path.
    answer = ask(
        "Does metformin treat type 1 diabetes?",
        "check: X treats Y",
        judge=Believer(("metformin", "type 1 diabetes")),
    )
    assert (answer.status, answer.value) == ("inferred", True)
    assert answer.text.startswith("The graph records insulin, and not metformin.")
    assert "Not recorded; predicted" in answer.text and "yes" not in answer.text.lower()
    (claim,) = answer.claims
    assert (claim.verdict, claim.probability) == ("inferred", 0.9)
    assert [node.name for node in claim.paths[0].nodes] == ["metformin", "PRKAB1", "type 1 diabetes"]


def test_a_prediction_does_not_refute_a_denial(ask):
    answer = ask(
        "warfarin does not bind SCN1A", "check: not X binds Y", judge=Believer(("warfarin", "SCN1A"))
    )
    assert (answer.status, answer.value) == ("not_recorded", None)


def test_the_reviewer_cannot_overrule_a_recorded_negative(ask):
    judge = Believer(("parkinsonism", "focal seizure"))
    answer = ask("Does parkinsonism present focal seizure?", "check: X presents Y", judge=judge)
    assert (answer.value, answer.claims[0].reason, judge.batches) == (False, "recorded_negative", [])


def test_a_term_matches_its_descendants_and_shows_the_path(ask):
    answer = ask("Does epilepsy present seizure?", "check: X presents Y")
    assert answer.value is True and "recorded as focal seizure" in answer.text
    assert [node.name for node in answer.claims[0].paths[0].nodes] == ["epilepsy", "focal seizure", "seizure"]


def test_sources_that_disagree_are_both_shown(ask):
    answer = ask("Does epilepsy present nausea?", "check: X presents Y")
    assert answer.value is True
    assert {edge.negative for edge in answer.claims[0].sources} == {True, False}
    assert any("disagree" in caveat for caveat in answer.caveats)


def test_a_subtypes_fact_is_given_with_its_name(ask):
    answer = ask("Does Noonan syndrome involve BRAF?", "check: X involves Y")
    assert (answer.status, answer.value) == ("answered", True)
    assert answer.text == "Yes, for a subtype. Noonan syndrome 7 involves BRAF [c1]."


def test_an_ambiguous_name_is_not_settled_by_which_edge_exists(ask):
    answer = ask("Does BRAF regulate PD1?", "check: X regulates Y")
    assert answer.status == "abstained"
    assert {entity.name for entity in answer.claims[0].near} == {"PDCD1", "SNCA"}


@pytest.mark.parametrize(
    ("question", "line", "words"),
    [
        (
            "Does valproate treat epilepsy in children?",
            'check: X treats Y; unread "in children"',
            "in children",
        ),
        ("Does valproate treat epilepsy after warfarin?", "check: X treats Y", "warfarin"),
    ],
)
def test_an_unchecked_condition_is_never_answered(ask, question, line, words):
    answer = ask(question, line)
    assert (answer.status, answer.unchecked) == ("suggested", (words,))
    assert "Yes" not in answer.text


@pytest.mark.parametrize(
    ("question", "line", "words"),
    [
        ("valproate does not treat epilepsy", "check: X treats Y", "not"),
        ("Which genes are bound by drugs that treat epilepsy?", "list gene: X involves gene", "drugs"),
        ("valproate fails to bind SCN1A", "check: X binds Y", "fails to"),
        ("Which pathways involve epilepsy?", "list gene: X involves gene", "pathways"),
        ("Do all drugs bind SCN1A?", "check: drug binds X", "all"),
        ("Is valproate the only drug that binds SCN1A?", "check: X binds Y", "only"),
        ("Does levodopa treat parkinsonism?", "check: X palliates Y", "treat"),
        ("How many drugs are like valproate?", "describe: X", "How many"),
        ("Which drug binds SCN1A the most?", "list drug: drug binds X", "most"),
    ],
)
def test_a_simpler_question_is_not_answered_in_place_of_the_one_asked(ask, question, line, words):
    answer = ask(question, line)
    assert (answer.status, answer.value, answer.unchecked) == ("abstained", None, (words,))


def test_a_doubtful_reading_is_not_answered(ask):
    model = Scripted("check: X treats Y", confidence=0.05)
    assert ask("valproate, epilepsy, hmm", model=model).status == "abstained"


def test_no_drug_is_not_taken_as_some_drug(ask):
    assert ask("No drug binds SCN1A", "check: not drug binds X", closed_world=True).status == "abstained"
    assert ask("No drug binds SCN1A", "check not: drug binds X").value is False


@pytest.mark.parametrize(
    ("question", "unchecked"),
    [
        ("Does valproate treat myoclonic epilepsy?", ("myoclonic",)),
        ("Does valproate treat epilepsy in teenagers?", ("teenagers",)),
        ("Greetings, wise machine. Does valproate treat epilepsy?", ()),
    ],
)
def test_words_that_a_tuned_model_was_never_taught_may_be_conditions(ask, question, unchecked):
    answer = ask(question, "check: X treats Y", taught={"treat"})
    assert (answer.status, answer.unchecked) == ("suggested" if unchecked else "answered", unchecked)
