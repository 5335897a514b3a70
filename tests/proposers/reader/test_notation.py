import re

import pytest

from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.proposers.reader import prompts
from kgarev.proposers.reader.audit.answerability import obstacle
from kgarev.proposers.reader.masking import Masked
from kgarev.proposers.reader.notation import Notation

HAS = Relation("h", "has phenotype", "Disease", "Phenotype", "{head} has the phenotype {tail}", "")
SCHEMA = Schema((NodeType("Disease"), NodeType("Phenotype")), (HAS,))
NOTATION = Notation(SCHEMA, Masked("", {"X": "gout", "Y": "pain"}, "Does | give Abc1 |?"))


@pytest.mark.parametrize(
    ("line", "tidied"),
    [
        ("check: disease X has phenotype disease/phenotype Y.", "check: X has phenotype Y"),
        ("check: X has phenotype Y", "check: X has phenotype Y"),
        ("check: X causes phenotype Y", 'check: X "causes" Y'),
        ("check: X does not cause Y", "check: X does not cause Y"),
    ],
)
def test_slips_of_an_unconstrained_model_are_tidied_without_changing_the_meaning(line, tidied):
    assert NOTATION.tidy(line) == tidied


@pytest.mark.parametrize(
    "line",
    [
        "check: X has phenotype Z",
        'check: "made up" has phenotype Y',
        "list gene: X has phenotype gene",
        "Yes",
    ],
)
def test_the_pattern_admits_only_the_schema_and_the_questions_own_words(line):
    assert not re.fullmatch(NOTATION.pattern(), line)


def test_the_examples_for_an_untuned_model_are_well_formed():
    replies = [reply for _, reply in prompts.read_examples(SCHEMA.relations)]
    assert len(replies) == 7 and all(re.fullmatch(NOTATION.pattern(), reply) for reply in replies)


@pytest.mark.parametrize(
    ("formula", "clauses"),
    [
        ("disease has phenotype X, Y", [["gout", "pain"]]),
        ("disease has phenotype X / Y", [["gout"], ["pain"]]),
        ("not disease has phenotype X / Y", [["not gout", "not pain"]]),
        ("not disease has phenotype X, Y", [["not gout"], ["not pain"]]),
        (
            'disease has phenotype X / Y and not disease has phenotype "Abc1"',
            [["gout", "not Abc1"], ["pain", "not Abc1"]],
        ),
    ],
)
def test_several_names_at_one_end(formula, clauses):
    reading = NOTATION.parse(f"list disease: {formula}")
    assert [["not " * t.negated + t.tail for t in clause] for clause in reading.clauses] == clauses


def test_a_formula_that_would_multiply_out_of_bounds_is_cut_short_and_refused():
    names = " / ".join(f'"n{n}"' for n in range(12))
    reading = NOTATION.parse("check: " + " and ".join([f"{names} has phenotype {names}"] * 6))
    assert "more than 24 alternatives" in obstacle(reading)
