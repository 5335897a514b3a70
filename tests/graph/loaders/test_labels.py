import pytest

from kgarev.graph.loaders.labels import is_causal, relation_for


@pytest.mark.parametrize(
    "label",
    [
        "causes",
        "biolink:causes",
        "LEADS_TO",
        "hasSideEffect",
        "side-effect",
        "has_phenotype",
        "is a cause of",
    ],
)
def test_a_verb_that_says_cause_is_causal(label):
    assert is_causal(label)
    assert relation_for(label, "A", "B", shared=False).causal


@pytest.mark.parametrize(
    "label",
    [
        "associated with",
        "caused by",
        "has cause",
        "side effect of",
        "does not cause",
        "may cause",
        "causes or contributes to",
        "causes resistance to",
        "risk factor for",
        "treats",
    ],
)
def test_an_association_or_an_unclear_or_reversed_verb_is_not_causal(label):
    assert not is_causal(label)
    assert not relation_for(label, "A", "B", shared=False).causal
