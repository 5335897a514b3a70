import re

import pytest
from graphs import starter_catalog
from hypothesis import given, settings
from hypothesis import strategies as st
from name_index import LONG_NAME, SCHEMA, make_linker

from kgarev.linking.spotter import Mention, spot

# What should be spotted stands between braces.
QUESTIONS = [
    "Does {metformin} treat {type 2 diabetes}?",
    "Does the drug {Aspirin} bind the {EGFR} gene, or {brca1}, or {egfr}?",
    "Is {Compound::DB00945} or {DB00945} for {DOID:1826}, given {Side Effect::C0012833}?",
    "Is 2200 like HP:0000001, Gene::BRCA1 or DB99999?",
    f"Which genes take part in {{{LONG_NAME}}}?",
    "Is {Abdomen, Acute} seen in {Hand, foot and mouth disease} after {(+)-catechin}?",
    "Which side effects, drug interactions and gene expression changes follow binding?",
    'Is "{gene expression}" part of {regulation of gene expression}?',
    "Was {WAS} set for all cats that can prevent it?",
    "Which is NOT TRUE of ALL of these, EXCEPT {SET}?",
    "Which drugs treat {ALL}?",
    "WAS {ASTHMA} SET OFF BY {ASPIRIN}?",
    "Does {warfarin} cause {death}?",
    "Is severe {asthma} common in {Down syndrome}?",
    "Is {Noonan syndrome 1} like Noonan syndrome 99, or Noonan syndrome, type IV?",
    "Is hepatitis Z, type 7 diabetes, type 1 or 2 diabetes or {hepatitis B} worse?",
    "Is it IL-99, BRCA1/2, {IL-6} or 5-fluorouracil?",
    "Is {hepatitis} a disease? Is {hepatitis a} treated?",
    "He got {diabetes} 2 years ago, and takes {metformin} 500 mg with the {aspirin} I bought.",
    "What are the top 2 {diabetes} drugs?",
    "Is portal hypertension, non-Hodgkin lymphoma or blood pressure tied to dopamine receptors?",
    "Is {warfarin}-induced {headache} tied to anti-{EGFR} drugs or the {EGFR} receptor?",
    "She has {pain}, {muscle weakness} and {nausea and vomiting}.",
    "Is {Crohn's} or {Marfan} among {metformin}'s uses? Don't say Marfan disease.",
    "Is Beals-Marfan or Marfan-Achard like {Marfan}-related {pain}?",
    "Is '{asthma}' (or {headaches}) a sign of the {anemia}?",
    "",
]


@pytest.fixture(scope="module")
def linker(tmp_path_factory):
    return make_linker(tmp_path_factory.mktemp("names"))


def marked(question, linker, schema):
    text = re.sub("[{}]", "", question)
    for mention in reversed(spot(text, linker, schema)):
        text = f"{text[: mention.start]}{{{mention.text}}}{text[mention.end :]}"
    return text


@pytest.mark.parametrize("question", QUESTIONS)
def test_spots_names_and_nothing_else(linker, question):
    assert marked(question, linker, SCHEMA) == question


def test_lists_every_type_that_fits(linker):
    assert spot("Is asthma a rash?", linker, SCHEMA) == [
        Mention(3, 9, "asthma", ("Disease", "Side Effect")),
        Mention(12, 16, "rash", ("Side Effect",)),
    ]


PIECES = st.sampled_from(sorted({word for question in QUESTIONS for word in re.split("[{} ]", question)}))


@settings(deadline=None, max_examples=150)
@given(st.lists(PIECES | st.text(max_size=3), max_size=12), st.sampled_from([" ", "-", ""]))
def test_mentions_are_in_order_and_resolve(linker, pieces, gap):
    text, position = gap.join(pieces), 0
    for mention in spot(text, linker, SCHEMA):
        assert position <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.text
        assert mention.types and all(linker.resolve(mention.text, kind) for kind in mention.types)
        position = mention.end


@pytest.mark.parametrize(
    "question",
    [
        "Which genes are associated with {Marfan syndrome}?",
        "Which phenotypic abnormalities are frequent in {OMIM:154700}, other than {HP:0001166}?",
        "Was {WAS} found in all patients with {seizures}, {short stature} and mild {anaemia}?",
        "Is {fbn1} behind {Charcot-Marie-Tooth disease type 1A} or Noonan syndrome 99?",
    ],
)
def test_on_the_starter_graph(question):
    catalog = starter_catalog()
    assert marked(question, catalog.linker("hpo"), catalog.schema("hpo")) == question
