"""Readings on the schema of `med`: what the audit accepts and refuses, and what code adds to a line."""

import pytest
from graphs import make_catalog

from kgarev.graph.loaders.med.schema import RELATIONS
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.interpreter import Interpreter
from kgarev.questions.reading import Triplet, Variable
from kgarev.train.proposer.examples import taught_words

NAMES = {
    "Disease": [
        "Harlow syndrome",
        "Quenby disease",
        "Tolvik disease",
        "Marren syndrome",
        "hereditary ataxia",
    ],
    "Phenotype": ["tremor", "ataxia", "scoliosis", "ptosis"],
    "Gene": ["KIN1", "KIN2", "KIN3", "KIN4"],
    "Drug": ["alphacin", "betacin", "gammacin", "deltacin"],
    "Drug Class": ["oxacins", "zolacins", "purrolides"],
    "Pathway": ["glycolysis", "autophagy", "ketogenesis"],
    "Inheritance": ["autosomal recessive", "autosomal dominant", "Y-linked"],
    "Medical Action": ["echocardiography", "physiotherapy", "audiometry"],
}
NODES = [(name, name, type) for type, names in NAMES.items() for name in names]
ABBREVIATIONS = {"Tolvik disease": ["BIND", "MOA"], "Marren syndrome": ["AD"], "KIN4": ["AR"]}
EDGES = [(NAMES[relation.head][0], relation.id, NAMES[relation.tail][1]) for relation in RELATIONS]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    catalog = make_catalog(
        tmp_path_factory.mktemp("clinical"), NODES, EDGES, RELATIONS, synonyms=ABBREVIATIONS
    )
    ground, taught = Ground(catalog.linker("tiny"), catalog.schema("tiny")), taught_words([])
    return lambda question, line: Interpreter(question, (), ground, taught)(line)[0]


def is_whole(read):
    return not (read.obstacle or read.unchecked)


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("How is Harlow syndrome inherited?", "list inheritance: X has inheritance inheritance"),
        ("Which gene causes Harlow syndrome?", "list gene: gene causes X"),
        ("Which gene should I test for Harlow syndrome?", "list gene: gene associated with X"),
        ("modifier genes of Harlow syndrome", "list gene: gene modifies X"),
        ("How many people with Harlow syndrome have tremor?", "check: X has phenotype Y; with frequency"),
        ("most common signs of Harlow syndrome", "list phenotype: X has phenotype phenotype; with frequency"),
        ("OMIM number for Harlow syndrome", "identify: X"),
        ("How does Harlow syndrome differ from Quenby disease?", "contrast: X, Y"),
        ("What class of drug is alphacin?", "list drug class: X in class drug class"),
        ("How is Harlow syndrome managed?", "list medical action: X managed by medical action"),
        ("Could my tremor be due to Harlow syndrome?", "check: Y has phenotype X"),
        ("Do all patients with Harlow syndrome get tremor?", "check: X has phenotype Y; with frequency"),
        ("What's the basis of Harlow syndrome", "list gene: gene causes X"),
        ("Which enzymes does alphacin bind?", "list gene: X targets gene"),
        ("Is Harlow syndrome AD or AR?", "list inheritance: X has inheritance inheritance"),
        ("MOA of alphacin", "explain: X"),
        ("Count the forms of Harlow syndrome", "count disease: disease is a X"),
        ("list findings in Harlow syndrome", "list phenotype: X has phenotype phenotype"),
        ("Does alphacin treat AD?", "check: X treats Y"),
    ],
)
def test_a_right_reading_passes_whole(read, question, line):
    assert is_whole(read(question, line))


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Which genes modify Harlow syndrome?", "list gene: gene causes X"),
        ("Which gene causes Harlow syndrome?", "list gene: gene associated with X"),
        ("Which gene causes Harlow syndrome?", "list gene: gene modifies X"),
        ("What are the risk genes for Harlow syndrome?", "list gene: gene causes X"),
        ("Which drugs are contraindicated in Harlow syndrome?", "list drug: drug treats X"),
        ("What are the side effects of alphacin?", "list disease: X treats disease"),
        ("How common is tremor in Harlow syndrome?", "check: Y has phenotype X"),
        ("How common is tremor in smokers with Harlow syndrome?", "check: Y has phenotype X; with frequency"),
        ("Harlow syndrome prognosis", "identify: X"),
        ("I need the prognosis of Harlow syndrome. What is it?", "list gene: gene causes X"),
        ("Which antibiotics treat Harlow syndrome?", "list drug: drug treats X"),
        ("drugs for Harlow syndrome", "list drug: drug contraindicated in X"),
        ("Is the price of alphacin different from betacin?", "contrast: X, Y"),
        ("Which drugs inhibit the expression of KIN1?", "list drug: drug targets X"),
        ("Count the forms of Harlow syndrome", "count disease: X is a disease"),
        ("What is Harlow syndrome a form of?", "list disease: disease is a X"),
        ("skin findings in Harlow syndrome", "list phenotype: X has phenotype phenotype"),
    ],
)
def test_a_neighbouring_reading_does_not_pass_whole(read, question, line):
    assert not is_whole(read(question, line))


def test_a_misspelt_word_of_a_longer_name_is_not_dropped(read):
    found = read("Which drugs treat heriditary ataxia?", "list drug: drug treats X")
    assert found.masked.names == {"X": "heriditary ataxia"}


@pytest.mark.parametrize("line", ['list drug: drug "inhibits" X', "list drug: drug targets X"])
def test_an_action_narrows_the_relation_that_records_it(read, line):
    found = read("Which drugs block KIN1?", line)
    assert is_whole(found) and "inhibitor" in found.reading.actions
    assert [*found.reading.triplets] == [Triplet(Variable("Drug"), ("targets",), "KIN1")]


@pytest.mark.parametrize(
    ("question", "line", "is_refused"),
    [
        ("Is alphacin safe in Harlow syndrome?", "check: not X contraindicated in Y", False),
        ("Is alphacin safe in Harlow syndrome?", "check: X contraindicated in Y", True),
        ("Can I give alphacin to a patient with Harlow syndrome?", "check: X contraindicated in Y", True),
        ("Can I take alphacin for Harlow syndrome?", "check: not X treats Y", True),
        ("Can I take alphacin for Harlow syndrome?", "check: X treats Y", False),
    ],
)
def test_whether_a_drug_may_be_given_denies_a_contraindication_and_nothing_else(
    read, question, line, is_refused
):
    assert bool(read(question, line).obstacle) == is_refused


def test_a_question_with_no_action_is_not_narrowed(read):
    assert not read("Which enzyme does alphacin target?", "list gene: X targets gene").reading.actions


def test_treatments_are_of_any_kind_unless_the_question_names_one(read):
    line = "list drug: drug treats X"
    procedures = Triplet("Harlow syndrome", ("managed by",), Variable("Medical Action"))
    assert read("How is Harlow syndrome treated?", line).reading.besides == (procedures,)
    assert not read("Which drugs treat Harlow syndrome?", line).reading.besides


def test_alternatives_that_exclude_each_other_ask_which(read):
    question = "Is Harlow syndrome autosomal dominant or autosomal recessive?"
    found = read(question, "check: X has inheritance Y / Z")
    assert is_whole(found) and found.reading.ask == "list"
    assert found.reading.among == ("autosomal dominant", "autosomal recessive")
    assert (
        read("Does Harlow syndrome cause tremor or ataxia?", "check: X has phenotype Y / Z").reading.ask
        == "check"
    )
