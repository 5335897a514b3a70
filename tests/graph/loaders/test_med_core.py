"""The real core of med: one node for one thing, and the names that people use."""

from contextlib import closing

import pytest
from graphs import med_catalog

from kgarev.graph.loaders.hpo import installed_folder
from kgarev.linking.spotter import spot


@pytest.fixture(scope="module")
def linker():
    return med_catalog().linker("med")


def meant(linker, text, type="Disease"):
    return [entity.name for group in linker.resolve(text, type) for entity in group]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Pompe disease", "glycogen storage disease II"),
        ("CF", "cystic fibrosis"),
        ("Marfan", "Marfan syndrome"),
        ("OMIM:154700", "Marfan syndrome"),
        ("Orphanet:558", "Marfan syndrome"),
        ("MESH:D008382", "Marfan syndrome"),
        ("OMIM:300624", "fragile X syndrome"),
        ("spastic paraplegia type 4", "hereditary spastic paraplegia 4"),
        ("vascular EDS", "Ehlers-Danlos syndrome, vascular type"),
        ("SOS1-related Noonan syndrome", "Noonan syndrome 4"),
        ("SOS1-associated Noonan syndrome", "Noonan syndrome 4"),
    ],
)
def test_a_name_or_former_id_finds_one_disease(linker, text, name):
    assert meant(linker, text) == [name]


@pytest.mark.parametrize("text", ["CFTR-related Noonan syndrome", "PTPN11-related RASopathy", "vascular CF"])
def test_a_name_that_is_made_up_or_fits_several_diseases_finds_none(linker, text):
    assert meant(linker, text) == []


def test_a_disease_comes_before_a_genes_old_symbol(linker):
    assert linker.types("CF")[0] == "Disease"


def test_every_disease_id_of_the_hpo_finds_one_node(linker):
    lines = (installed_folder() / "phenotype.hpoa").read_text("utf-8").splitlines()
    identifiers = {line.partition("\t")[0] for line in lines if line.startswith(("OMIM:", "ORPHA:", "DECI"))}
    assert len(identifiers) > 12_000
    assert [one for one in identifiers if len(linker.index.with_id(one)) != 1] == []


@pytest.mark.parametrize(
    ("disease", "findings"),
    [("hearing loss", ["Hearing impairment"]), ("gout", ["Gout"]), ("epilepsy", []), ("Hurler syndrome", [])],
)
def test_a_disease_is_linked_only_to_the_finding_that_it_is(linker, disease, findings):
    (entities,) = linker.resolve(disease, "Disease")
    with closing(med_catalog().graph("med")) as graph:
        assert [row.tail.name for row in graph.find("same_as", entities, None)] == findings
    assert meant(linker, disease, "Phenotype") == findings


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Is Wilson disease X-linked or autosomal recessive?", "Wilson disease|X-linked|autosomal recessive"),
        ("What is the age of onset of Huntington's?", "Huntington's"),
        ("Is hearing loss seen in CF?", "hearing loss|CF"),
    ],
)
def test_the_names_in_a_question(linker, question, names):
    assert [one.text for one in spot(question, linker, med_catalog().schema("med"))] == names.split("|")
