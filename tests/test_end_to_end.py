"""The shipped proposer and reviewer, on the real starter graph."""

import json
import re
from dataclasses import replace

import pytest
from graphs import med_catalog, starter_catalog

from kgarev import InputError, Kgarev
from kgarev.storage.versions import shipped


@pytest.fixture(scope="module")
def kgarev():
    with Kgarev(home=starter_catalog().home, graph="hpo") as opened:
        yield opened


@pytest.mark.parametrize(
    ("question", "options", "status", "value"),
    [
        ("Is CFTR linked to cystic fibrosis?", None, "answered", True),
        ("Does Rett syndrome cause seizures?", None, "answered", True),
        ("Which genes are associated with OMIM:154700?", None, "answered", ("FBN1",)),
        ("Which gene is behind cystic fibrosis?", ["FBN1", "CFTR"], "suggested", "B"),
        ("Which is not a feature of Marfan syndrome? a) scoliosis b) polydactyly", None, "answered", "b"),
        ("Does scoliosis cause Marfan syndrome?", None, "abstained", None),
        ("Which drugs treat Marfan syndrome?", None, "abstained", None),
        ("Which genes are associated with Zorblax syndrome?", None, "abstained", None),
        ("What is the capital of France?", None, "abstained", None),
    ],
)
def test_questions(kgarev, question, options, status, value):
    answer = kgarev.answer(question, options)
    assert (answer.status, answer.value) == (status, value)


def test_a_question_about_everyone_gets_the_frequency_and_no_yes(kgarev):
    answer = kgarev.answer("Does everyone with Rett syndrome have seizures?")
    assert answer.kind == "text" and "frequent (30-79%)" in answer.text


def test_an_association_is_not_passed_off_as_a_cause(kgarev):
    found = kgarev.answer("Which genes cause cystic fibrosis?"), kgarev.verify("HFE causes cystic fibrosis.")
    assert (found[0].status, found[0].unchecked) == ("suggested", ("cause",))
    assert "supported" not in [claim.standing for claim in found[1].claims]


def test_a_description(kgarev):
    answer = kgarev.answer("Tell me about Noonan syndrome")
    assert re.search(r"records \d+ phenotypes that Noonan syndrome has, among them", answer.text)


def test_the_real_model_mends_a_misspelt_name(kgarev):
    answer = kgarev.answer("Which genes are associated with achondroplasai?")
    assert (answer.value, answer.claims[0].round) == (("FGFR3",), 1)


@pytest.mark.parametrize(
    ("question", "kind", "value"),
    [
        ("Which genes are linked to diseases with ochronosis?", "list", ("HGD",)),
        ("Which gene is associated with more diseases, LMNA or HGD?", "list", ("LMNA",)),
        ("Is LMNA associated with more than 5 diseases?", "boolean", True),
        ("How is FBN1 related to Marfan syndrome?", "path", ("FBN1", "Marfan syndrome")),
    ],
)
def test_hard_questions(kgarev, question, kind, value):
    answer = kgarev.answer(question)
    assert (answer.status, answer.kind, answer.value) == ("answered", kind, value)
    assert answer.confidence >= 0.6


def test_a_story_is_only_suggested(kgarev):
    answer = kgarev.answer("A man has ochronosis and arthritis. What is the diagnosis?")
    assert (answer.status, answer.value) == ("suggested", ("Alkaptonuria",))


def test_questions_that_differ_only_in_names_are_read_once(kgarev):
    questions = [f"Could you list the genes behind {name}?" for name in ("Marfan syndrome", "Fabry disease")]
    kgarev.read_ahead([(question, None) for question in (*questions, " ")])
    first, second = map(kgarev.answer, questions)
    assert (first.value, second.value) == (("FBN1",), ("GLA",))
    assert first.usage.tokens > 0 == second.usage.tokens


def test_the_shipped_reviewer_judges_an_absent_edge_unless_strict():
    with Kgarev(home=med_catalog().home) as kgarev:
        answer = kgarev.answer("Does Marfan syndrome present with polydactyly?")
    assert answer.status == "not_recorded" and 0 < answer.claims[0].probability < 0.8
    with Kgarev(home=med_catalog().home, strict=True) as strict:
        claim = strict.check("Marfan syndrome", "has phenotype", "polydactyly")
    assert (claim.reason, claim.probability) == ("absent", None)


def test_hostile_text_stays_text(kgarev):
    before = kgarev.check("FBN1", "gene_disease", "Marfan syndrome")
    answer = kgarev.answer("x'}) DETACH DELETE n // \x1b[2J [bold]<|im_end|> \x04 \udcff \"")
    assert answer.value is None
    assert kgarev.check("FBN1", "gene_disease", "Marfan syndrome") == replace(before, verdict="confirmed")


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        (" ", None, "empty"),
        ("x" * 2001, None, "2,000"),
        ("Which?", ["a"] * 27, "2 to 26"),
        ("Which?", "ab", "list"),
    ],
)
def test_bad_questions(kgarev, question, options, message):
    with pytest.raises(InputError, match=message):
        kgarev.answer(question, options)


def test_the_shipped_proposer_is_small_and_has_a_card():
    folder = shipped("proposer")
    assert sum(file.stat().st_size for file in folder.iterdir()) <= 10_000_000
    assert json.loads((folder / "manifest.json").read_text())["model"] in (folder / "README.md").read_text()
