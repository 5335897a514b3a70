import csv
import gzip
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from name_index import make_linker

from kgarev.claims import Entity
from kgarev.linking.index import Entry
from kgarev.linking.index_writer import build_index
from kgarev.linking.linker import Linker

SHARED = Path(__file__).parents[3] / "shared" / "data"


@pytest.fixture(scope="module")
def linker(tmp_path_factory):
    return make_linker(tmp_path_factory.mktemp("names"))


def names(matches):
    return [match.entity.name for match in matches]


@pytest.mark.parametrize(
    ("text", "name", "how"),
    [
        ("Compound::DB00945", "Salicin", "id"),
        ("db00945", "Salicin", "id"),
        ("DOID:1826", "epilepsy", "id"),
        ("2200", "FBN1", "id"),
        (" METFORMIN ", "Metformin", "name"),
        ("glucophage", "Metformin", "synonym"),
        ("Crohn disease", "Crohn's disease", "name"),
        ("Crohns disease", "Crohn's disease", "words"),
        ("Sjogren\u2019s syndrome", "Sjögren syndrome", "name"),
        ("co-enzyme Q-10", "Coenzyme Q10", "name"),
        ("IL-6", "IL6", "name"),
        ("PD-L1", "PDL1", "name"),
        ("TNF\u03b1", "TNF", "synonym"),
        ("headaches", "Headache", "words"),
        ("NSAIDs", "NSAID", "words"),
        ("anemia", "Anaemia", "words"),
        ("acute leukaemias", "acute leukemia", "words"),
        ("acute abdomen", "Abdomen, Acute", "words"),
        ("liver abnormalities", "Abnormality of the liver", "words"),
        ("type II diabetes mellitus", "type 2 diabetes mellitus", "name"),
        ("diabetes type 2", "type 2 diabetes mellitus", "words"),
        ("glycogen storage disease 3A", "glycogen storage disease type IIIa", "words"),
        ("Noonan syndrome, type I", "Noonan syndrome 1", "words"),
        ("Crohn's", "Crohn's disease", "words"),
        ("BRCA1 gene", "BRCA1", "words"),
        ("aspirin (acetylsalicylic acid)", "Aspirin", "words"),
    ],
)
def test_forgives_how_a_name_is_written(linker, text, name, how):
    assert [(match.entity.name, match.how) for match in linker.link(text)] == [(name, how)]


@pytest.mark.parametrize(
    "text",
    [
        "", "?!", "the", "lung", "cancer", "syndrome", "personality", "pulmonary hypertension",
        "hepatitis C", "vitamin K antagonist", "type 3 diabetes", "Noonan syndrome 2", "trisomy 10", "IL-2",
        "KRTAP11", "cats", "right-to-left shunt", "25,1-dihydroxyvitamin D", "(-)-catechin",
        "non-Hodgkin lymphoma", "metfromin", "Marfan disease", "aspirin (warfarin)", "aspirin gene",
        "DB99999", "'; DROP TABLE names; --", "\udcff",
    ],
)  # fmt: skip
def test_a_poor_match_is_no_match(linker, text):
    assert linker.link(text) == []


def test_a_name_beats_an_alias(linker):
    assert names(linker.link("HTT")) == ["HTT", "SLC6A4"]
    assert names(linker.link("HTT", limit=1)) == ["HTT"]
    assert linker.resolve("HTT", "Gene") == [(Entity("Gene::X0", "HTT", "Gene"),)]


def test_a_symbol_is_no_plural(linker):
    assert names(linker.link("AIDS")) == ["AIDS"]


def test_types_narrow(linker):
    assert linker.types("ALS") == ("Disease", "Gene")
    assert names(linker.link("ALS", ["Gene"])) == ["IGFALS"]
    assert linker.resolve("ALS", "Compound") == []


@pytest.mark.parametrize("text", ["Marfan syndrome", "Marfan", "MFS"])
def test_same_named_entries_are_one_meaning(linker, text):
    (meaning,) = linker.resolve(text, "Disease")
    assert [entity.id for entity in meaning] == ["Disease::X2", "Disease::X3"]


def test_an_id_means_one_entry(linker):
    assert linker.resolve("Disease::X3", "Disease") == [
        (Entity("Disease::X3", "Marfan syndrome", "Disease"),)
    ]


def test_a_real_ambiguity_stays(linker):
    assert [meaning[0].name for meaning in linker.resolve("PD1", "Gene")] == ["PDCD1", "SNCA"]


def test_a_head_word_is_added_only_when_no_other_fits_as_well(linker):
    assert linker.link("Cushing") == []


def test_rank_breaks_a_tie(linker):
    assert names(linker.link("albumin")) == ["Human albumin", "Bovine albumin"]
    assert [meaning[0].id for meaning in linker.resolve("albumin", "Protein")] == ["P2"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("metfromin", ["Metformin"]),
        ("asprin", ["Aspirin"]),
        ("warfarrin", ["Warfarin"]),
        ("flourouracil", ["Fluorouracil"]),
        ("Marfen syndrome", ["Marfan syndrome"] * 2),
        ("type 2 diabetes melitus", ["type 2 diabetes mellitus"]),
    ],
)
def test_a_clear_typo_is_mended(linker, text, expected):
    assert names(linker.misspelt(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "metformin", "escitalopram", "prednisolone", "quinidine", "loprazolam", "hyperthyroidism", "BRCA3",
        "CDKN2B", "IGFALZ", "sodium nitrite", "hepatitis D", "hepattitis D", "cefaloten", "astma",
        "anomia", "",
    ],
)  # fmt: skip
def test_a_different_name_is_no_typo(linker, text):
    assert linker.misspelt(text) == []


def test_a_typo_keeps_to_its_types(linker):
    assert linker.misspelt("metfromin", ["Gene"]) == []


def test_near_names(linker):
    assert names(linker.near("escitalopram")) == ["Citalopram"]
    assert names(linker.near("pulmonary hypertension", ["Disease"])) == ["hypertension"]
    assert linker.near("zzyzx") == linker.near("") == []


@settings(deadline=None, max_examples=60)
@given(st.text(max_size=30))
@example("asthma")
@example("Metfromin")
def test_any_text_is_just_text(linker, text):
    assert all(linker.resolve(text, kind) for kind in linker.types(text))
    assert len(linker.near(text)) <= 5
    assert not (linker.misspelt(text) and linker.link(text))


@pytest.mark.skipif(not (SHARED / "linking").is_dir(), reason="needs ../shared/data")
def test_mentions_from_abstracts_seldom_link_wrongly(tmp_path):
    def rows(path, opener=gzip.open):
        with opener(SHARED / path, "rt", encoding="utf-8") as file:
            return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]

    synonyms = defaultdict(list)
    for node, text, _ in rows("hetionet/synonyms.tsv.gz"):
        synonyms[node].append(text)
    nodes = [row for row in rows("hetionet/hetionet-v1.0-nodes.tsv.gz") if row[2] in ("Compound", "Disease")]
    build_index(tmp_path, (Entry(Entity(*node), tuple(synonyms[node[0]])) for node in nodes), "print")
    linker = Linker(tmp_path, "print")
    outcomes = [
        (found[0].entity.id, gold)
        for text, kind, gold, *_ in rows("linking/mentions.dev.tsv", open)
        if (found := linker.link(text, [kind]) or linker.misspelt(text, [kind]))
    ]
    assert sum(found == gold for found, gold in outcomes) >= 800
    assert sum(found != gold for found, gold in outcomes) <= 10


def test_a_possessive_stands_for_the_name_that_has_it(tmp_path):
    names = ["Alzheimer's disease", "Alzheimer type dementia", "Alzheimer amyloid plaque"]
    build_index(tmp_path, [Entry(Entity(name, name, "Disease")) for name in names], "f")
    assert [match.entity.name for match in Linker(tmp_path, "f").link("Alzheimer's")] == names[:1]
