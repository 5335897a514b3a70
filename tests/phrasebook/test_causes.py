"""Only a causal relation settles a question of cause."""

import pytest

from kgarev.graph.schema import Relation
from kgarev.phrasebook.causes import unsupported_causes


@pytest.mark.parametrize(
    ("question", "line", "words"),
    [
        ("Which gene causes epilepsy?", "list gene: X involves gene", "causes"),
        ("Is epilepsy caused by SCN1A?", "check: X involves Y", "caused by"),
        ("Mutations in which gene lead to epilepsy?", "list gene: X involves gene", "lead to"),
        ("How many genes are responsible for epilepsy?", "count gene: X involves gene", "responsible"),
        (
            "Which genes cause the diseases that present nausea?",
            "list gene: disease involves gene and disease presents X",
            "cause",
        ),
    ],
)
def test_an_association_is_shown_and_settles_no_cause(ask, question, line, words):
    answer = ask(question, line)
    assert (answer.status, answer.unchecked) == ("suggested", (words,))
    assert [(c.head.name, c.tail.name) for c in answer.claims if c.relation.name == "involves"] == [
        ("epilepsy", "SCN1A")
    ]


def test_a_cause_in_a_chain_is_settled_by_its_own_step(ask):
    line = "list gene: disease involves gene and disease presents X"
    answer = ask("Which genes are involved in diseases that cause nausea?", line)
    assert (answer.status, answer.value) == ("answered", ("SCN1A",))


@pytest.mark.parametrize(
    ("name", "causal", "text", "words"),
    [
        ("linked to", False, "| causes |", ["causes"]),
        ("linked to", True, "| causes |", []),
        ("may cause", False, "| may cause |", []),
        ("may cause", False, "does | cause |", ["cause"]),
        ("linked to", False, "| is linked to | in stem cells, results show", []),
    ],
)
def test_the_field_decides_and_not_the_description(name, causal, text, words):
    relation = Relation("r", name, "Gene", "Disease", "", "The gene is a cause.", causal=causal)
    assert unsupported_causes(text, [relation]) == words


def test_a_checked_cause_is_not_confirmed_by_an_association(clinic):
    assert clinic().check("epilepsy", "involves", "SCN1A").verdict == "confirmed"
    assert clinic().check("SCN1A", "causes", "epilepsy").verdict == "rejected"
