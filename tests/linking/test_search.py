"""Variants, cross-references, abbreviations, pins and guesses."""

import pytest
from clinic import asker, clinic_catalog

from kgarev.claims import Entity
from kgarev.errors import InputError
from kgarev.linking.abbreviations import definitions
from kgarev.linking.approximate import NameSearch
from kgarev.linking.index import Entry
from kgarev.linking.index_writer import build_index
from kgarev.linking.linker import Linker
from kgarev.models.encoder import SentenceEncoder
from kgarev.settings import Settings

NAMES = {
    "Drug": "Cefalotin|Bupropion|Valproic acid|Acetaminophen|Prednisone|Hydralazine|Creatine|"
    "Calcium|Metformin|L-Tryptophan|Adefovir dipivoxil|Dopamine|Citalopram|Lamivudine",
    "Disease": "breast cancer|colon cancer|type 1 diabetes mellitus|hypothyroidism|Parkinson's disease|"
    "hepatitis B|chronic kidney failure|coronary artery disease|epilepsy|brain aneurysm",
    "Gene": "PD|TP53",
}


@pytest.fixture(scope="module")
def linker(tmp_path_factory):
    entries = [
        Entry(Entity(f"{kind}::{name}", name, kind))
        for kind, names in NAMES.items()
        for name in names.split("|")
    ]
    entries += [
        Entry(
            Entity("DOID:1", "gouty arthritis", "Disease"),
            xrefs=("MSH:D015210", "UMLS_CUI:C0003868", "OMIM:138900"),
        ),
        Entry(Entity("Symptom::D005334", "fever of note", "Disease")),
    ]
    build_index(folder := tmp_path_factory.mktemp("names"), entries, "print")
    return Linker(folder, "print")


@pytest.fixture(scope="module")
def search(linker, tmp_path_factory):
    return NameSearch(linker, SentenceEncoder(Settings().encoder), tmp_path_factory.mktemp("vectors"))


@pytest.mark.parametrize(
    ("text", "name", "how"),
    [
        ("cephalothin", "Cefalotin", "variant"),
        ("paracetamol", "Acetaminophen", "variant"),
        ("bupropion HCl", "Bupropion", "salt"),
        ("valproate", "Valproic acid", "salt"),
        ("MeSH: D015210", "gouty arthritis", "xref"),
        ("C0003868", "gouty arthritis", "xref"),
        ("MIM:138900", "gouty arthritis", "xref"),
        ("MESH:D005334", "fever of note", "xref"),
        ("chronic kidney failure (CKF)", "chronic kidney failure", "abbreviation"),
        ("metfromin", "Metformin", "spelling"),
        ("tryptophan", "L-Tryptophan", "form"),
        ("adefovir", "Adefovir dipivoxil", "form"),
        ("creatine phosphate", "Creatine", "form"),
        ("metastatic breast cancer", "breast cancer", "broader"),
        ("HER2-positive breast cancer", "breast cancer", "broader"),
        ("tumor of the colon", "colon cancer", "meaning"),
        ("chronic renal failure", "chronic kidney failure", "meaning"),
    ],
)
def test_a_match_says_why_and_only_a_certain_one_grounds(search, linker, text, name, how):
    (match,) = search(text)
    assert (match.entity.name, match.how) == (name, how) and match.why
    assert (
        match.approximate
        == (how in ("spelling", "form", "broader", "meaning"))
        == (not linker.given(text).types(text))
    )


@pytest.mark.parametrize(
    "text",
    [
        *(
            "prednisolone",
            "hydroxyzine",
            "dobutamine",
            "escitalopram",
            "lamotrigine",
            "calcium citrate",
            "zorblaxin",
        ),
        *(
            "hyperthyroidism",
            "type 2 diabetes mellitus",
            "hepatitis C",
            "cancer",
            "zorblax cancer",
            "TP54",
            "138900",
        ),
    ],
)
def test_look_alikes_do_not_link(search, text):
    assert search(text) == []


def test_initials_are_a_guess_within_a_given_type(search):
    (match,) = search("CKF", ["Disease"])
    assert (match.entity.name, match.how, match.approximate) == ("chronic kidney failure", "initials", True)
    assert search("CKF") == search("VA", ["Drug"]) == search("CKD", ["Disease"]) == []


def test_an_encoder_that_cannot_load_leaves_the_lexical_matches(linker, tmp_path):
    notes = []
    search = NameSearch(linker, SentenceEncoder(str(tmp_path)), tmp_path, notes.append)
    assert [len(search(text)) for text in ("chronic renal failure", "renal trouble", "metfromin")] == [
        0,
        0,
        1,
    ]
    assert len(notes) == 1 and "by their words alone" in notes[0]


def test_a_long_run_links_as_a_short_one_does(linker, search):
    texts = ["Parkinson's", "cephalothin", "C0003868", "type 1 diabetes", "metfromin", "nothing"]
    before = [search(text) for text in texts]
    for number in range(11_000):
        linker.link(f"x{number}")
    assert [search(text) for text in texts] == before


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("In early Parkinson's disease (PD), tremor", [("PD", "Parkinson's disease")]),
        ("Is CKF (chronic kidney failure) common?", [("CKF", "chronic kidney failure")]),
        ("aspirin (n = 20) and gout (TP53) (see above)", []),
    ],
)
def test_definitions(text, found):
    assert [(one.short, one.long) for one in definitions(text)] == found


def test_a_definition_decides_what_an_abbreviation_means(search):
    assert [m.entity.type for m in search("PD")] == ["Gene"]
    assert [m.entity.type for m in search("PD", context="With Parkinson's disease (PD)")] == ["Disease"]


def test_abbreviations_and_pins_in_a_question(tmp_path):
    catalog = clinic_catalog(tmp_path)
    graph, linker = catalog.graph("tiny"), catalog.linker("tiny")
    answer = asker(catalog, graph)(
        "I have a focal seizure (FS). Does epilepsy present FS?", "check: Y presents Z"
    )
    assert (answer.claims[0].tail.name, answer.status, answer.value) == ("focal seizure", "suggested", True)
    assert len(linker.resolve("PD1", "Gene")) == 2
    assert [
        [e.name for e in group] for group in linker.given("", {"pd1": "SNCA"}).resolve("PD1", "Gene")
    ] == [["SNCA"]]
    with pytest.raises(InputError, match="which the graph lacks"):
        linker.given("", {"PD1": "nothing"})


def test_an_ambiguity_is_shown_and_can_be_pinned(kgarev, tmp_path, monkeypatch):
    clinic_catalog(tmp_path)
    monkeypatch.setenv("KGAREV_HOME", str(tmp_path))
    monkeypatch.setenv("KGAREV_GRAPH", "tiny")
    assert [kgarev.json("link", name)["ambiguous"] for name in ("PD1", "epilepsy")] == [True, False]
    assert "--pin PD1=PDCD1" in kgarev("link", "PD1")[1]
    assert "pin one by its ID" in kgarev.json("paths", "PD1", "epilepsy")["text"]
    assert kgarev.json("check", "aspirin", "binds", "PD1", "--pin", "PD1=SNCA")["tail"]["id"] == "SNCA"
