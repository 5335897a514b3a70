"""The order of lists, subtypes, and the answer that is recorded instead, on the real starter graph."""

import pytest
from clinic import Believer, asker
from graphs import starter_catalog

from kgarev.graph.evidence_strength import frequency_of, tie_at_the_cut

GENES, PHENOTYPES = "list gene: gene associated with X", "list phenotype: X has phenotype phenotype"
GENE_CHECK = "check: X associated with Y"


@pytest.fixture(scope="module")
def hpo():
    graph = starter_catalog().graph("hpo")
    yield asker(starter_catalog(), graph)
    graph.close()


@pytest.mark.parametrize(
    ("text", "share"),
    [("3/4", 4 / 6), ("75%", 0.75), ("0.25", 0.25), ("Occasional", 0.17), ("sometimes", None), ("7", None)],
)
def test_frequencies_are_read(text, share):
    assert frequency_of(text) == share


def test_a_cut_is_mentioned_only_inside_a_tie():
    assert tie_at_the_cut([3, 2, 1], 2) == tie_at_the_cut([1, 1], 2) == ""
    assert "2 of 3 with equal evidence are not shown" in tie_at_the_cut([3, 2, 2, 2, 1], 2)


def test_the_gene_with_most_sources_comes_first(hpo):
    answer = hpo("Which genes are associated with cystic fibrosis?", GENES)
    assert answer.value[0] == "CFTR"
    assert "cut inside a tie" in answer.text


def test_frequent_findings_come_before_rare_ones(hpo):
    findings = hpo("Which phenotypes does Marfan syndrome have?", PHENOTYPES).value
    assert findings.index("Slender build") < findings.index("Attention deficit hyperactivity disorder")


def test_a_disease_with_no_genes_of_its_own_gets_those_of_its_subtypes(hpo):
    answer = hpo("Which genes are associated with Alagille syndrome?", GENES)
    assert (answer.status, answer.value) == ("answered", ("JAG1", "NOTCH2"))
    assert "NOTCH2 (for Alagille syndrome 2)" in answer.text


def test_what_only_subtypes_have_stands_apart_from_a_diseases_own_list(hpo):
    answer = hpo("Which genes are associated with Noonan syndrome?", GENES)
    assert "PTPN11" in answer.value and "BRAF" not in answer.value
    assert "BRAF" in {claim.head.name for claim in answer.related}


def test_a_longer_number_is_no_subtype(hpo):
    answer = hpo("Is MAPK1 associated with Noonan syndrome 1?", GENE_CHECK)
    assert answer.status == "not_recorded"


@pytest.mark.parametrize("judge", [None, Believer(("HEXB", "Tay-Sachs disease"))])
def test_the_recorded_gene_leads(hpo, judge):
    answer = hpo("Is HEXB associated with Tay-Sachs disease?", GENE_CHECK, judge=judge)
    assert answer.text.startswith("The graph records HEXA, and not HEXB. HEXA is associated with")
    assert answer.related[0].head.name == "HEXA"


def test_the_recorded_gene_leads_where_no_option_is_it(hpo):
    answer = hpo("Which gene is associated with Tay-Sachs disease?", GENES, options=["HEXB", "GBA1"])
    assert (answer.status, answer.value) == ("not_recorded", None)
    assert answer.text.startswith("The graph records HEXA, and none of the options.")
