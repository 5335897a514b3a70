"""Each kind of answer that a graph like med makes possible, on a made-up one."""

import pytest
from made_up_med import CURATED, EXTRACTED, OTHER, evaluate, store

from kgarev import Kgarev
from kgarev.answering.explanation.wording_checks import without_hedge, wrong_hedges
from kgarev.questions.reading import Triplet, Variable
from kgarev.serialization import to_json
from kgarev.server.shortening import LIMIT, LongResults

NAMES = {
    "Disease": ["alphosis", "alphosis major", "juvenile form", "bravitis", "glowing"],
    "Phenotype": ["Glowing", "tremor", "hand tremor", "pallor"],
    "Gene": ["KILO1", "LIMA2"],
    "Drug": ["golfimab", "hotelinib", "indiazole"],
    "Inheritance": ["Mendelian", "recessive", "X-linked", "X-linked dominant"],
    "Medical Action": ["diet"],
}
PROPERTIES = {"alphosis": {"definition": ["A made-up disease."], "xrefs": ["OMIM:1", "ORPHA:2"]}}
NODES = [
    (f"{type[:3].upper()}:{number}", name, type, PROPERTIES.get(name, {}))
    for type, names in NAMES.items()
    for number, name in enumerate(names)
]
STEPS = ["golfimab -[blocks]-> kilo protein", "kilo protein -[causes]-> bravitis"]
ROWS = [
    ("alphosis major", "disease_is_a", "alphosis", CURATED),
    ("juvenile form", "disease_is_a", "alphosis major", CURATED),
    ("glowing", "same_as", "Glowing", CURATED),
    ("hand tremor", "is_a", "tremor", CURATED),
    ("recessive", "inheritance_is_a", "Mendelian", CURATED),
    ("X-linked", "inheritance_is_a", "Mendelian", CURATED),
    ("X-linked dominant", "inheritance_is_a", "X-linked", CURATED),
    ("bravitis", "has_inheritance", "X-linked", CURATED),
    ("juvenile form", "has_inheritance", "recessive", CURATED),
    ("KILO1", "causes", "juvenile form", CURATED | {"reference": ["PMID:12"]}),
    ("KILO1", "gene_disease", "glowing", CURATED),
    ("LIMA2", "modifies", "juvenile form", CURATED | {"evidence": ["PCS"]}),
    ("LIMA2", "causes", "bravitis", CURATED),
    ("bravitis", "has_phenotype", "pallor", CURATED),
    ("LIMA2", "gene_phenotype", "Glowing", CURATED),
    ("alphosis", "has_phenotype", "hand tremor", CURATED | {"frequency": ["3/4"], "sex": ["male"]}),
    (
        "alphosis",
        "has_phenotype",
        "hand tremor",
        OTHER | {"frequency": ["Frequent"], "onset": ["Adult onset"]},
    ),
    ("alphosis", "has_phenotype", "Glowing", CURATED),
    ("juvenile form", "has_phenotype", "pallor", CURATED),
    ("bravitis", "has_phenotype", "tremor", CURATED),
    ("bravitis", "managed_by", "diet", CURATED),
    ("golfimab", "treats", "bravitis", CURATED | {"mechanism": STEPS}),
    ("hotelinib", "treats", "bravitis", CURATED),
    ("hotelinib", "treats", "bravitis", OTHER),
    ("indiazole", "treats", "bravitis", EXTRACTED),
    ("indiazole", "treats", "juvenile form", EXTRACTED),
    ("indiazole", "contraindicated", "glowing", EXTRACTED),
    ("golfimab", "treats", "glowing", CURATED),
    ("hotelinib", "treats", "alphosis", CURATED),
    ("golfimab", "targets", "KILO1", CURATED | {"action": ["antagonist"]}),
    ("hotelinib", "targets", "KILO1", CURATED | {"action": ["partial agonist"]}),
    ("indiazole", "targets", "KILO1", CURATED | {"action": ["inverse agonist"]}),
]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return store(tmp_path_factory.mktemp("home"), NODES, [(*row, False) for row in ROWS])


@pytest.fixture(scope="module")
def ask(catalog):
    graph, linker = catalog.open("made-up")
    yield lambda *args, **more: evaluate(graph, linker, *args, home=catalog.home, **more)
    graph.close()


@pytest.fixture(scope="module")
def opened(catalog):
    with Kgarev(home=catalog.home, graph="made-up", strict=True) as kgarev:
        yield kgarev


def test_a_familys_gene_names_its_subtype_and_its_paper(ask):
    answer = ask('list gene: gene causes "alphosis"')
    assert "under its subtypes: KILO1 (for juvenile form) [c1]." in answer.text
    assert to_json(answer)["claims"][0]["citations"] == ["Atlas: PMID:12 https://pubmed.ncbi.nlm.nih.gov/12/"]


def test_a_modifier_stands_apart_from_the_causes(ask):
    answer = ask('list gene: gene causes "juvenile form"')
    assert answer.value == ("KILO1",)
    assert answer.text.endswith("\nLinked, but not recorded as a cause: 1 more [r1].")
    assert [claim.head.name for claim in answer.related] == ["LIMA2"]
    assert answer.related[0].citations[0].endswith("evidence: a published clinical study")


def test_a_linked_genes_other_disease_is_not_given_as_the_correction(opened):
    assert opened.check("KILO1", "causes", "glowing").instead is None
    assert "bravitis" not in opened.check("LIMA2", "causes", "alphosis").instead.text
    assert opened.check("LIMA2", "causes", "juvenile form").instead.text.endswith("KILO1, and not LIMA2.")


def test_a_subtypes_finding_is_not_confirmed_of_the_family(ask, opened):
    assert ask('check: "alphosis" has phenotype "pallor"').status == "suggested"
    assert "pallor" not in ask('list phenotype: "alphosis" has phenotype phenotype').value
    claim = opened.check("alphosis", "has phenotype", "pallor")
    assert (claim.verdict, claim.head.name) == ("rejected", "alphosis")
    assert claim.instead.text == "The graph records it only for a subtype: juvenile form."


def test_a_familys_drug_is_only_shown_beside_a_subtype(ask, opened):
    answer = ask('check: "hotelinib" treats "juvenile form"')
    assert (answer.status, answer.related[0].tail.name) == ("not_recorded", "alphosis")
    assert "need not hold for this subtype" in answer.text
    assert opened.check("hotelinib", "treats", "juvenile form").verdict == "rejected"


def test_a_family_with_too_many_rows_is_refused_whole(ask, monkeypatch):
    monkeypatch.setattr("kgarev.graph.families._ALWAYS_SMALL", 0)
    monkeypatch.setattr("kgarev.pipeline.review.MOST_GATHERED", 0)
    answer = ask('list gene: gene causes "alphosis"')
    assert (answer.status, answer.value) == ("abstained", None)
    assert "narrower family" in answer.text


def test_the_relation_decides_between_a_disease_and_the_same_finding(ask):
    assert ask('list drug: drug treats "PHE:0"').value == ("golfimab",)
    assert ask('list disease: disease has phenotype "DIS:4"').value == ("alphosis",)
    assert ask('list gene: gene associated with "glowing"').value == ("KILO1",)
    assert ask('list gene: gene associated with "PHE:0"').value == ("LIMA2",)


def test_agreement_orders_a_list_and_extracted_rows_stand_apart(ask):
    answer = ask('list drug: drug treats "bravitis"')
    assert (answer.status, answer.value) == ("answered", ("hotelinib", "golfimab"))
    assert answer.text.endswith("extracted from text, which may be wrong: 1 more [r1].")


@pytest.mark.parametrize(
    "line", ['path: "indiazole", "bravitis"', 'check: not "indiazole" treats "bravitis"']
)
@pytest.mark.parametrize("closed_world", [False, True])
def test_an_extracted_row_alone_is_a_suggestion(ask, line, closed_world):
    answer = ask(line, closed_world=closed_world)
    assert answer.status == "suggested"
    assert "Labels, which was extracted from text by a machine, suggests" in answer.text


def test_no_aside_passes_an_extracted_row_off_as_recorded(ask):
    assert "indiazole" not in ask('list drug: drug treats "alphosis"').text.split("\n\n")[0]
    aside = ask('list disease: "golfimab" contraindicated in disease').text
    assert "The graph records 2 diseases that golfimab treats: bravitis [r1], glowing [r2]." in aside
    aside = ask('list drug: drug contraindicated in "juvenile form"').text
    assert "Rows extracted from text by a machine suggest 1 drug that treats" in aside
    others = ask(
        'list drug: drug treats "alphosis"',
        options={
            "A": "golfimab",
        },
    ).text
    assert "records hotelinib, and none of the options" in others


def test_a_gene_that_is_refuted_for_a_family_gets_no_support_from_a_subtype(tmp_path):
    rows = [(*ROWS[0], False), ("KILO1", "causes", "alphosis major", CURATED, False)]
    rows += [
        ("KILO1", "causes", "alphosis", OTHER, True),
        ("LIMA2", "gene_disease", "alphosis", OTHER, False),
    ]
    graph, linker = store(tmp_path, NODES, rows).open("made-up")
    assert evaluate(graph, linker, 'check: "KILO1" causes "alphosis"').value is False
    assert evaluate(graph, linker, 'check: "KILO1" associated with "alphosis"').value is None
    for verb in ("causes", "associated with"):
        assert evaluate(graph, linker, f'list gene: gene {verb} "alphosis"').value == ("LIMA2",)
    assert evaluate(graph, linker, 'check: "KILO1" causes "alphosis major"').value is True
    graph.close()


def test_an_extracted_option_yields_to_a_curated_one(ask):
    line = 'list drug: drug treats "bravitis"'
    both = ask(line, options={"A": "indiazole", "B": "golfimab"})
    alone = ask(line, options={"A": "indiazole", "B": "water"})
    assert [(one.status, one.value) for one in (both, alone)] == [("answered", "B"), ("suggested", "A")]


def test_check_and_prose_mark_an_extracted_claim(ask, opened):
    claim = opened.check("indiazole", "treats", "bravitis")
    assert claim.extracted
    assert claim.citations == ("Labels (extracted from text by a machine)",)
    fact = opened.evidence_map(ask('check: "indiazole" treats "bravitis"')).relations[0]
    assert list(wrong_hedges(without_hedge("Indiazole treats bravitis.")[0], [fact]))
    assert not list(wrong_hedges(without_hedge(fact.statement)[0], [fact]))


def test_another_mode_of_inheritance_is_a_probable_no(ask):
    answer = ask('check: "bravitis" has inheritance "recessive"')
    assert (answer.status, answer.value) == ("suggested", False)
    assert ask('check: "bravitis" has inheritance "X-linked dominant"').status == "not_recorded"


def test_a_frequency_is_given_for_each_source(ask):
    answer = ask('check: "alphosis" has phenotype "tremor"; with frequency')
    assert (answer.status, answer.kind) == ("answered", "text")
    assert "3 of 4 patients (75%), in males only, according to Atlas" in answer.text
    assert "frequent (30-79%), adult onset, according to Register" in answer.text
    assert ask('check: "alphosis" has phenotype "Glowing"; with frequency').status == "not_recorded"
    assert ask('list phenotype: "alphosis" has phenotype phenotype; with onset').value == ("hand tremor",)


def test_only_the_action_that_was_asked_for_counts(ask):
    agonists = {"actions": ("agonist",)}
    answer = ask('list drug: drug targets "KILO1"', fields=agonists)
    assert (answer.value, len(answer.related)) == (("hotelinib",), 2)
    assert ask('check: "golfimab" targets "KILO1"', fields=agonists).status == "not_recorded"


def test_a_mechanism_is_a_path(ask, opened):
    answer = ask('explain: "golfimab", "bravitis"')
    assert "KILO1 (antagonist)" in answer.text
    assert "golfimab → blocks → kilo protein → causes → bravitis" in answer.text
    assert [node.name for node in answer.paths[0].nodes] == ["golfimab", "kilo protein", "bravitis"]
    assert len(opened.evidence_map(answer).paths[0].relations) == 2


def test_procedures_stand_beside_drugs(ask):
    besides = (Triplet("bravitis", ("managed by",), Variable("Medical Action")),)
    answer = ask('list drug: drug treats "bravitis"', fields={"besides": besides})
    assert answer.value == ("hotelinib", "golfimab", "diet")


def test_a_description_opens_with_the_definition_or_the_family(ask):
    assert ask('describe: "alphosis"').text.startswith('Alphosis is defined as: "A made-up disease".')
    assert ask('describe: "juvenile form"').text.startswith("Juvenile form is a kind of alphosis major [c1].")


def test_the_ids_of_the_database_that_is_named(ask):
    assert ask('identify: "alphosis"').value == ("DIS:0", "OMIM:1", "ORPHA:2")
    assert ask('identify: "alphosis"', "Orphanet number of alphosis?").value == ("ORPHA:2",)
    assert ask('identify: "alphosis"', "ICD-10 code of alphosis?").status == "not_recorded"


def test_a_more_specific_finding_is_shared_and_no_difference(ask):
    differences, shared = ask('contrast: "alphosis", "bravitis"').text.split("both have.")
    assert "tremor [" in shared
    assert "Glowing" in differences
    assert "tremor [c" not in differences.replace("hand tremor", "")
    assert ask('common: "bravitis", "golfimab"').status == "abstained"


def test_a_subtypes_finding_is_no_difference_from_its_family(ask):
    differences, shared = ask('contrast: "alphosis", "bravitis"').text.split("both have.")
    assert "pallor" not in differences
    assert "pallor (for juvenile form)" in shared


def test_genes_with_different_causes_still_share_their_other_links(ask):
    differences, shared = ask('contrast: "KILO1", "LIMA2"').text.split("both have.")
    assert "Diseases (causes), only for LIMA2: bravitis" in differences
    assert "Diseases (associated with): juvenile form" in shared


def test_a_description_repeats_nothing_and_only_counts_extracted_rows(ask):
    assert ask('describe: "KILO1"').text.count("juvenile form") == 1
    text = ask('describe: "bravitis"').text
    assert "\nThe graph records 1 mode of inheritance that bravitis shows: X-linked [" in text
    assert text.endswith("may be wrong: 1 drug that treats bravitis [r1].")


def test_a_shortened_tool_result_keeps_its_sources(ask):
    result = to_json(ask('list gene: gene causes "alphosis"'))
    brief = LongResults().shortened(result | {"steps": ["a step"] * LIMIT})
    assert brief["left_out"]
    assert brief["claims"][0]["citations"] == ["Atlas: PMID:12 https://pubmed.ncbi.nlm.nih.gov/12/"]


@pytest.mark.parametrize("question", ["Genetic causes of Zork-Blatt", "Which genes cause golfimab overload?"])
def test_an_unknown_name_is_not_blamed_on_a_missing_kind(ask, question):
    answer = ask("none", question)
    assert answer.status == "abstained" and "does not record whether" not in answer.text


def test_a_refusal_names_the_missing_kind_and_a_graph_that_has_it(ask):
    answer = ask("none", "What are the side effects of golfimab?")
    assert answer.status == "abstained"
    assert "whether a drug causes a side effect" in answer.text
    assert "`kgarev graph fetch hetionet`" in answer.text
    assert answer.related
    assert "graph fetch" not in ask("none", "What does golfimab cost?").text
