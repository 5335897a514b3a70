"""Chains, rankings, comparisons, findings and paths, on the made-up clinic."""

import pytest

from kgarev import to_json
from kgarev.loop.outcome import Limits

CHAIN = "Which genes do drugs for epilepsy bind?", "list gene: drug binds gene and drug treats X"
MOST = "Which disease is treated by the most drugs?", "top disease by drug: drug treats disease"


def triplets(answer, item):
    claims = {claim.id: claim for claim in (*answer.claims, *answer.related)}
    return [(claims[id].head.name, claims[id].relation.name, claims[id].tail.name) for id in item.claims]


def test_each_item_of_a_chain_has_its_own_evidence(ask):
    answer = ask(*CHAIN)
    assert (answer.status, answer.value) == ("answered", ("SCN1A",))
    assert triplets(answer, answer.items[0]) == [
        ("phenytoin", "binds", "SCN1A"),
        ("phenytoin", "treats", "epilepsy"),
    ]
    assert "that a drug that treats" in answer.text and "SCN1A (through phenytoin) [c1, c2]" in answer.text
    assert to_json(answer)["items"][0]["claims"] == ["c1", "c2"]


def test_a_chain_does_not_return_to_its_name(ask):
    answer = ask(
        "Which drugs bind a gene that valproate binds?", "list drug: drug binds gene and X binds gene"
    )
    assert answer.value == ("phenytoin",) and "other than valproate" in answer.text


def test_a_denied_chain_rests_on_absence(ask):
    line = "list drug: drug treats X and not drug binds gene and X involves gene"
    answer = ask("Which drugs for epilepsy bind no gene of epilepsy?", line)
    assert (answer.value, answer.by_absence) == (("lamotrigine",), True)
    assert 'The graph has no "binds" edge at all for lamotrigine.' in answer.caveats


def test_terms_reached_through_the_hierarchy_match_their_descendants(ask):
    line = "list disease: disease presents symptom and X is a symptom"
    assert ask("Which diseases present a parent of focal seizure?", line).value == ("epilepsy",)


def test_every_is_not_read_as_some(ask):
    answer = ask("Which genes are bound by every drug for epilepsy?", CHAIN[1])
    assert (answer.status, answer.unchecked) == ("suggested", ("every drug",))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("list gene: drug binds gene and disease presents X", "not understood"),
        (
            "list gene: drug binds gene and drug treats disease and disease involves gene and drug causes X",
            "not understood",
        ),
        (
            "list gene: gene regulates other gene and drug binds other gene and drug treats disease "
            "and disease presents X",
            "more than 3 hops",
        ),
    ],
    ids=["apart", "a ring", "too long"],
)
def test_shapes_that_are_refused(ask, line, reason):
    answer = ask("Which genes lead to nausea?", line)
    assert answer.status == "abstained" and reason in answer.text


@pytest.mark.parametrize(
    ("limits", "words"), [(Limits(claims=1), "max_claims"), (Limits(seconds=1e-9), "query_seconds")]
)
def test_past_a_limit_no_part_of_the_list_is_given(ask, limits, words):
    answer = ask(*CHAIN, limits=limits)
    assert (answer.status, answer.value, answer.items, answer.claims) == ("abstained", None, (), ())
    assert words in answer.text


def test_a_ranking_counts_twins_as_one_and_cites_all_that_it_counts(ask):
    answer = ask(*MOST)
    (item,) = answer.items
    assert (item.name.lower(), item.count, len(item.claims)) == ("epilepsy", 3, 3)
    assert "Next: type 1 diabetes (1), type 2 diabetes (1)" in answer.text


def test_a_tie_for_the_last_place_is_kept_and_said(ask):
    answer = ask("Top 2 diseases by drugs that treat them", "top 2 disease by drug: drug treats disease")
    assert [item.count for item in answer.items] == [3, 1, 1] and "tie" in answer.text


def test_the_fewest_warns_of_a_name_with_no_such_edge(ask):
    line = "bottom drug by symptom: drug causes symptom; among X, Y"
    answer = ask("Which of warfarin and valproate causes fewer symptoms?", line)
    assert (answer.value, answer.by_absence) == (("warfarin",), True)
    assert 'The graph has no "causes" edge at all for warfarin.' in answer.caveats


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Which disease is treated by the fewest drugs?", MOST[1]),
        ("Which diseases are treated by drugs?", MOST[1]),
        ("Which 2 diseases are treated by the most drugs?", MOST[1]),
        (MOST[0], "bottom disease by drug: drug treats disease"),
        ("Which diseases have fewer than 2 drugs?", "list disease: drug treats disease; drug more than 2"),
        ("Which drugs for epilepsy bind more than 2 genes?", "list drug: drug treats X"),
    ],
)
def test_a_count_that_the_question_does_not_ask_for_is_refused(ask, question, line):
    assert ask(question, line).status == "abstained"


def test_one_count_against_another(ask):
    line = "check: drug treats X; drug more than Y"
    answer = ask("Do more drugs treat epilepsy than type 2 diabetes?", line)
    assert answer.value is True and "3 drugs" in answer.text and "1 drug " in answer.text
    assert ask("Do more drugs treat type 2 diabetes than epilepsy?", line).value is False
    silent = "Do more drugs treat epilepsy than parkinsonism?"
    assert (ask(silent, line).status, ask(silent, line, closed_world=True).value) == ("not_recorded", True)


def test_two_lists_compared(ask):
    answer = ask("Compare the symptoms of valproate and phenytoin", "compare symptom: X / Y causes symptom")
    assert (
        "In common (0): none. Only for valproate (1): nausea [c1]. Only for phenytoin (1): tremor"
        in answer.text
    )
    assert answer.by_absence


@pytest.mark.parametrize(
    ("question", "line", "options", "value"),
    [
        (*CHAIN, ["BRAF", "SCN1A", "Zorb1"], "B"),
        (*MOST, ["type 1 diabetes", "epilepsy", "parkinsonism"], "B"),
        (*MOST, ["type 1 diabetes", "type 2 diabetes"], None),
        (*CHAIN, ["SCN1A", "scn1a"], None),
        (
            "Which drug does not bind a gene of epilepsy?",
            "list drug: not drug binds gene and X involves gene",
            ["valproate", "phenytoin", "warfarin"],
            "C",
        ),
    ],
)
def test_options_for_a_chain_or_a_ranking(ask, question, line, options, value):
    answer = ask(question, line, options=options)
    assert answer.value == value and any(claim.verdict == "confirmed" for claim in answer.claims)


def test_the_last_of_26_options(ask):
    assert ask(*CHAIN, options=[*(f"Zorb{n}" for n in range(25)), "SCN1A"]).value == "Z"


def test_findings_give_full_matches_and_rank_partial_ones_apart(ask):
    question = "Which disease has nausea and focal seizure but no tremor?"
    answer = ask(question, "list disease: disease presents X, Y and not disease presents Z")
    (item,) = answer.items
    assert (item.matched, item.unrecorded) == (("nausea", "focal seizure"), ("no tremor",))

    answer = ask("Which disease has tremor and focal seizure?", "list disease: disease presents X, Y")
    assert (answer.status, answer.value) == ("not_recorded", None)
    ranked = [(one.name.lower(), one.matched, one.unrecorded, one.contradicted) for one in answer.suggestions]
    assert ranked == [
        ("epilepsy", ("focal seizure",), ("tremor",), ()),
        ("parkinsonism", ("tremor",), (), ("focal seizure",)),
    ]
    assert ("parkinsonism", "presents", "tremor") in triplets(answer, answer.suggestions[1])


def test_a_path_is_a_shortest_one(ask):
    answer = ask("How is metformin related to type 1 diabetes?", "path: X, Y")
    assert (answer.kind, answer.value) == ("path", ("metformin", "PRKAB1", "type 1 diabetes"))
    assert [claim.verdict for claim in answer.claims] == ["confirmed"] * 2 and len(answer.paths) == 1
    apart = ask("How is warfarin related to epilepsy?", "path: X, Y")
    assert apart.status == "not_recorded" and "up to 3 hops" in apart.text


def test_an_indirect_link_only_suggests_unless_the_world_is_closed(ask):
    linked = "Is SCN1A connected to nausea?", "link: X, Y"
    assert (ask(*linked).status, ask(*linked, closed_world=True).status) == ("suggested", "answered")
    far = "Is metformin connected to type 1 diabetes?", "link: X, Y"
    assert (ask(*far).status, ask(*far, closed_world=True).value) == ("not_recorded", False)


@pytest.mark.parametrize(
    "question",
    ["Welche Medikamente wirken bei epilepsy?", "¿Qué genes se asocian con epilepsy?", "什么药治疗 epilepsy"],
)
def test_another_language_is_refused_before_the_model_is_asked(ask, question):
    answer = ask(question)
    assert answer.status == "abstained" and "in English" in answer.text


@pytest.mark.parametrize("line", ["several", "list drug: drug treats X"])
def test_two_questions_in_one(ask, line):
    answer = ask("What treats epilepsy? What does warfarin bind?", line)
    assert answer.status == "abstained" and "one at a time" in answer.text
