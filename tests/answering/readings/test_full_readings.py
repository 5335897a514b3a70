"""Chains, rankings, comparisons, findings and paths, on the made-up clinic."""

import pytest
from clinic import EDGES, NODES, RELATIONS, asker
from graphs import make_catalog

from kgarev import to_json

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
    assert (
        "that a drug binds, that drug being one that treats" in answer.text
        and "SCN1A (through phenytoin) [c1, c2]" in answer.text
    )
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


@pytest.mark.parametrize(("setting", "limit"), [("max_claims", 1), ("query_seconds", 1e-9)])
def test_past_a_limit_no_part_of_the_list_is_given(ask, setting, limit):
    answer = ask(*CHAIN, **{setting: limit})
    assert (answer.status, answer.value, answer.items, answer.claims) == ("abstained", None, (), ())
    assert setting in answer.text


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
    assert apart.status == "not_recorded" and "no path found within 6 hops" in apart.text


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


def test_a_term_that_is_offered_or_compared_matches_its_descendants(ask):
    among = "top symptom by disease: disease presents symptom; among X, Y"
    assert ask("Which do more diseases present, seizure or tremor?", among).value == ("seizure", "tremor")
    denied = "list symptom: not disease presents symptom and X treats disease"
    question = "Which symptom is not presented by a disease that valproate treats?"
    assert ask(question, denied, options=["seizure", "nausea", "tremor"]).value == "C"
    assert ask("Is there a link between epilepsy and seizure?", "link: X, Y").value is True


def test_kinds_of_a_term_are_followed_to_any_depth_and_compared_through_it(tmp_path):
    nodes = [*NODES, ("fit", "motor fit", "Symptom")]
    more = [("fit", "is_a", "focal seizure"), ("type 1 diabetes", "presents", "fit")]
    catalog = make_catalog(tmp_path, nodes, [*EDGES, *more], RELATIONS)
    ask = asker(catalog, graph := catalog.graph("tiny"))
    line = "list symptom: X presents symptom and symptom is a Y"
    assert ask("Which symptoms of type 1 diabetes are a kind of seizure?", line).value == ("motor fit",)
    assert ask("What are the kinds of seizure?", "list symptom: symptom is a X").value == ("focal seizure",)
    compared = ask(
        "Compare the symptoms of epilepsy and type 1 diabetes", "compare symptom: X / Y presents symptom"
    )
    assert "In common (1): focal seizure" in compared.text and len(compared.items) == 3
    graph.close()


@pytest.mark.parametrize("order", [1, -1])
def test_the_order_of_the_triplets_does_not_change_a_yes_or_no(ask, order):
    def check(question, *triplets, bound=""):
        return ask(question, f"check: {' and '.join(triplets[::order])}{bound}", closed_world=True).value

    shares = "Does metformin share a gene with a drug that treats type 2 diabetes?"
    assert check(shares, "X binds gene", "drug binds gene", "drug treats Y") is False
    covering = "Does valproate cause all the symptoms that phenytoin causes?"
    assert check(covering, "X causes symptom", "Y causes symptom", bound="; symptom at least Y") is False


def test_nothing_shares_with_itself(ask):
    line = "list drug: drug binds gene and other drug binds gene; other drug at least 1"
    answer = ask("Which drugs share a gene with at least 1 other drug?", line)
    assert [(item.name, item.count) for item in answer.items] == [("phenytoin", 1), ("valproate", 1)]
    line = "list drug: drug treats X and not drug binds gene and Y binds gene"
    assert ask("Which drugs for epilepsy share no gene with valproate?", line).value == ("lamotrigine",)


def test_a_count_of_nothing_settles_nothing_in_an_open_world(ask):
    most = "Which drug causes the most symptoms?", "top drug by symptom: drug causes symptom"
    assert ask(*most, options=["warfarin", "insulin", "none of the above"]).status == "not_recorded"
    picked = ask(*most, options=["warfarin", "valproate"])
    assert picked.by_absence and 'The graph has no "causes" edge at all for warfarin.' in picked.caveats
    more = (
        "Which drugs cause more symptoms than warfarin?",
        "list drug: drug causes symptom; symptom more than X",
    )
    assert (ask(*more).status, len(ask(*more, closed_world=True).value)) == ("not_recorded", 2)
    fewest = "Which drug causes the fewest symptoms?", "bottom drug by symptom: drug causes symptom"
    assert ask(*fewest, options=["valproate", "zorblaxin"]).status == "abstained"


@pytest.mark.parametrize(
    ("words", "bound", "value"),
    [
        ("more than 1 but fewer than 3", "more than 1", None),
        ("1 or more", "more than 1", None),
        ("1 or more", "at least 1", ("SCN1A", "PRKAB1", "VKORC1")),
        ("no more than 1", "at most 1", ("PRKAB1", "VKORC1")),
        ("over one", "more than one", ("SCN1A",)),
    ],
)
def test_a_bound_must_be_the_one_that_the_question_states(ask, words, bound, value):
    assert (
        ask(f"Which genes are bound by {words} drugs?", f"list gene: drug binds gene; drug {bound}").value
        == value
    )


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Which gene is bound by the second most drugs?", "top gene by drug: drug binds gene"),
        ("Does metformin bind all the genes that warfarin binds?", "check: X binds gene; gene at least Y"),
        (
            "Which drugs bind the same genes as valproate?",
            "list drug: drug binds gene and X binds gene; gene at least X",
        ),
    ],
)
def test_what_a_count_cannot_say_is_refused(ask, question, line):
    assert ask(question, line).status == "abstained"
