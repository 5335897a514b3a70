import re

import pytest

from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.loop import prompts
from kgarev.loop.masking import Masked
from kgarev.loop.notation import Notation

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
    assert len(replies) == 6 and all(re.fullmatch(NOTATION.pattern(), reply) for reply in replies)
