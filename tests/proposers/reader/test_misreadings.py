"""Questions that a model reads as another question, on a graph with the names that mislead it."""

import json

import pytest
from clinic import asker
from graphs import make_catalog

from kgarev import Kgarev
from kgarev.answering.readings.voting import vote
from kgarev.claims import Answer, Entity
from kgarev.errors import InputError
from kgarev.graph.schema import Relation
from kgarev.questions.limits import make_question

GENES = [f"KIN{number}" for number in range(1, 23)]
NAMES = {
    "Drug": ["alphacin", "betacin"],
    "Disease": ["multiple sclerosis", "coronary artery disease", "type 2 diabetes", "Fabry disease"],
    "Gene": ["MTR", "CAD", "COX2", "PTGS2", *GENES],
    "Side Effect": ["diabetes"],
    "Symptom": ["tremor", "ataxia", "X-linked inheritance"],
}
NODES = [(name, name, type) for type, names in NAMES.items() for name in names]
NODES += [("one", "Episodic ataxia, type 1", "Disease"), ("two", "Episodic ataxia type 1", "Disease")]
RELATIONS = [
    Relation(verb, verb, head, tail, f"{{head}} {verb} {{tail}}", "", causal=verb in ("causes", "presents"))
    for head, verb, tail in [
        ("Drug", "treats", "Disease"),
        ("Drug", "binds", "Gene"),
        ("Drug", "causes", "Side Effect"),
        ("Disease", "presents", "Symptom"),
        ("Disease", "associates", "Gene"),
    ]
]
EDGES = [
    ("alphacin", "treats", "multiple sclerosis"),
    ("alphacin", "binds", "KIN7"),
    ("betacin", "causes", "diabetes"),
    *(("betacin", "binds", gene) for gene in ("MTR", "CAD", "COX2", *GENES)),
    ("Fabry disease", "presents", "X-linked inheritance"),
    ("Fabry disease", "presents", "tremor"),
    ("Fabry disease", "associates", "KIN1"),
    ("one", "presents", "tremor"),
    ("two", "presents", "tremor"),
    ("two", "presents", "ataxia"),
]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    synonyms = {"MTR": ["MS"], "PTGS2": ["COX-2"]}
    return make_catalog(tmp_path_factory.mktemp("misleading"), NODES, EDGES, RELATIONS, synonyms=synonyms)


@pytest.fixture(scope="module")
def ask(catalog):
    graph = catalog.graph("tiny")
    yield asker(catalog, graph)
    graph.close()


@pytest.fixture(scope="module")
def real(catalog, workshop):
    with Kgarev(home=catalog.home, graph="tiny", sharing=workshop) as opened:
        yield opened


@pytest.mark.parametrize(
    ("question", "line", "candidate"),
    [
        ("What drugs are used for MS?", "list drug: drug binds X", "multiple sclerosis"),
        ("Is betacin prescribed for CAD?", "check: X binds Y", "coronary artery disease"),
        ("CAD drugs", "list drug: drug binds X", "coronary artery disease"),
        ("Tell me about MS", "describe: X", "multiple sclerosis"),
        ("Which drugs treat diabetes?", "list drug: drug causes X", "type 2 diabetes"),
        ("Which drugs bind COX-2?", "list drug: drug binds X", "PTGS2"),
    ],
)
def test_a_name_is_not_forced_to_a_type_and_candidates_are_offered(ask, question, line, candidate):
    answer = ask(question, line)
    assert (answer.status, answer.value) == ("abstained", None)
    assert candidate in answer.text


def test_the_reading_keeps_the_verb_of_the_question(ask):
    answer = ask("Which drugs treat diabetes?", "list drug: drug causes X")
    assert answer.reading == "list ?drug: (?drug, treats, diabetes)"
    assert [claim.head.name for claim in answer.related] == ["betacin"]


@pytest.mark.parametrize(
    "question", ["Which drugs bind CAD?", "Which drugs bind the gene MS?", "Which drugs bind COX2?"]
)
def test_a_symbol_is_a_gene_where_the_question_says_so(ask, question):
    answer = ask(question, "list drug: drug binds X")
    assert (answer.status, answer.value) == ("answered", ("betacin",))


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("Which diseases present tremor (left hand)?", ("left hand",)),
        ("Which diseases present tremor and wobbly knees?", ("wobbly knees",)),
        ("Which diseases have a tiny head, tremor and odd thumbs?", ("tiny head", "odd thumbs")),
        ("Which diseases present tremor (a symptom)?", ()),
        ("Quick one, tremor occurs in which diseases?", ()),
    ],
)
def test_a_bracket_or_an_item_that_links_to_nothing_is_listed(ask, question, unread):
    answer = ask(question, "list disease: disease presents X")
    assert (answer.status, answer.unchecked) == ("suggested" if unread else "answered", unread)


@pytest.mark.parametrize(
    ("question", "line", "drugs"),
    [
        ("Which drugs bind {} or KIN12?", "list drug: drug binds X / Y / Z", {"alphacin", "betacin"}),
        ("Which drugs bind {} and KIN12?", "list drug: drug binds X, Y, Z", {"betacin"}),
    ],
)
def test_a_long_list_is_read_whole_with_its_connective(ask, question, line, drugs):
    answer = ask(question.format(", ".join(GENES[:11])), line)
    assert (answer.status, set(answer.value)) == ("answered", drugs)
    assert {meaning.text for meaning in answer.names} == set(GENES[:12])


def test_an_or_that_was_read_as_and_is_refused(ask):
    answer = ask("Which drugs bind KIN1, KIN2 or KIN7?", "list drug: drug binds X, Y, Z")
    assert (answer.status, answer.unchecked) == ("abstained", ("or",))


def test_too_many_names_and_an_unknown_id_are_refused_without_a_model(ask):
    assert "more than 20 names" in ask(f"Which drugs bind {' or '.join(GENES)}?").text
    assert "no entry with the ID HP:9999999" in ask("Which diseases present tremor and HP:9999999?").text


def test_pasted_json_is_named_as_the_fault_at_any_length():
    packet = {"phenotypicFeatures": [{"type": {"id": "HP:0001250", "label": "Seizure"}}] * 60}
    with pytest.raises(InputError, match="holds JSON"):
        make_question(json.dumps(packet, indent=2))


def test_names_that_differ_only_by_punctuation_are_one(ask):
    answer = ask("Which symptoms does Episodic ataxia, type 1 present?", "list symptom: X presents symptom")
    assert set(answer.value) == {"tremor", "ataxia"}
    assert ask("How many diseases present tremor?", "count disease: disease presents X").value == 2


@pytest.mark.parametrize("names", [("KRTAP1-1", "KRTAP11"), ("CD4-", "CD4"), ("(-)-menthol", "menthol")])
def test_punctuation_that_says_something_keeps_names_apart(names):
    assert len({Entity(None, name, "Thing").identity for name in names}) == 2


def test_lists_in_another_order_vote_together():
    values = [("a", "b"), ("b", "a")]
    result = vote([Answer(status="answered", kind="list", value=v, text="", confidence=0.5) for v in values])
    assert (result.status, result.confidence) == ("answered", 1)


@pytest.mark.parametrize(
    "question",
    [
        "Fabry disease inheritance",
        "Fabry disease prognosis",
        "What is the OMIM ID of Fabry disease?",
        "When does Fabry disease present?",
        "How frequent is Fabry disease?",
        "Define Fabry disease",
        "HPO term for ataxia",
    ],
)
def test_another_topic_gets_neither_the_genes_nor_the_symptoms(real, question):
    answer = real.answer(question)
    assert answer.value is None
    assert "KIN1" not in answer.text
    assert "tremor" not in answer.text


def test_a_recorded_fact_on_the_topic_is_shown(real):
    assert [c.tail.name for c in real.answer("Fabry disease inheritance").related] == ["X-linked inheritance"]


def test_the_real_reader_keeps_a_long_or_and_the_verb(real):
    answer = real.answer(f"Which drugs bind {', '.join(GENES[:14])} or KIN15?")
    assert (answer.status, set(answer.value)) == ("answered", {"alphacin", "betacin"})
    assert real.answer("What drugs are used for MS?").value is None


def test_a_question_in_the_schemas_own_words_is_read_however_unlike_the_schema_is(tmp_path, workshop):
    verbs = ("treats", "causes", "prevents", "worsens", "palliates")
    nodes = [("gout", "gout", "Disease"), *((verb, f"drug{len(verb)}{verb[0]}", "Drug") for verb in verbs)]
    relations = [Relation(verb, verb, "Drug", "Disease", f"{{head}} {verb} {{tail}}", "") for verb in verbs]
    home = make_catalog(tmp_path, nodes, [(verb, verb, "gout") for verb in verbs], relations).home
    with Kgarev(home=home, graph="tiny", sharing=workshop) as opened:
        assert opened.answer("Which drugs treat gout?").value == ("drug6t",)
        assert opened.answer("Which drugs prevent gout?").value == ("drug8p",)
