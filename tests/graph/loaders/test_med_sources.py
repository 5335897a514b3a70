"""The readers of med's downloaded sources, on made-up files."""

import gzip
import json
import shutil
import zipfile
from unittest import mock

import pytest
from med_sources import PATHS, TABLES, core, write_files, write_table

from kgarev.errors import KgarevError
from kgarev.graph.loaders.med import build
from kgarev.graph.loaders.med.gather import SourceFiles
from kgarev.graph.loaders.med.sources import SOURCES, KnownNodes, chebi
from kgarev.graph.manifest import SourceInfo

BY_NAME = {source.name: source for source in SOURCES}
FILES = [*TABLES, "indication_paths.json"]


def built(paths):
    gathered = [
        SourceFiles(one, SourceInfo(one.name, one.release, one.credit, one.holds), paths[one.name])
        for one in SOURCES
    ]
    with (
        mock.patch.object(build.core, "read", return_value=core()),
        mock.patch.object(chebi, "read_terms", return_value={}),
    ):
        return build.read_parts(gathered, lambda message: None).merged()


def rows(data, source=None):
    """From each row, as a sentence, to its properties."""
    names = dict(zip(data.nodes["id"].to_pylist(), data.nodes["name"].to_pylist(), strict=True))
    found = {}
    for edge in data.edges.to_pylist():
        properties, relation = json.loads(edge["properties"]), edge["relation"]
        if source in (*properties.pop("source"), None):
            relation = f"never {relation}" if edge["negative"] else relation
            found[f"{names[edge['head']]} {relation} {names[edge['tail']]}"] = properties
    return found


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("sources"))


@pytest.fixture(scope="module")
def med(paths):
    return built(paths)


@pytest.fixture
def copy_of(paths, tmp_path):
    """Gives a file's source, the paths to read it from, and the copy among them that a test may change."""

    def copy_of(name):
        source, files = next((key, files) for key, files in paths.items() if name in [f.name for f in files])
        copies = [shutil.copyfile(file, tmp_path / file.name) for file in files]
        return BY_NAME[source], copies, tmp_path / name

    return copy_of


def test_gene2phenotype_tells_causes_from_risks_weak_links_and_refuted_ones(med):
    first = {"reference": ["G2P:G2P1", "PMID:11", "PMID:12"], "grade": ["definitive"]}
    assert rows(med, "Gene2Phenotype") == {
        "ALFA causes Lorne syndrome 1": first,
        "Lorne syndrome 1 has_inheritance Recessive": first,
        "CHARLIE never causes marsh fever": {"reference": ["G2P:G2P3", "PMID:13"], "grade": ["refuted"]},
        "DELTA gene_disease marsh fever": {"reference": ["G2P:G2P4"], "grade": ["limited"]},
        "ECHO predisposes reed ulcer": {
            "reference": ["G2P:G2P5"],
            "grade": ["strong"],
            "recorded_as": ["reed ulcer, susceptibility to"],
        },
    }


def test_monarch_gives_no_possible_modifier_as_a_cause_or_a_risk(med):
    assert rows(med, "Monarch Initiative") == {
        "ALFA causes Lorne syndrome 1": {"reference": ["PMID:21"]},
        "CHARLIE gene_disease Lorne syndrome 1": {},
        "DELTA gene_disease Lorne syndrome 1": {},
        "ALFA predisposes reed ulcer": {},
    }


def test_a_dispute_about_a_family_removes_the_rows_of_every_source_for_its_subtypes(med, paths, tmp_path):
    def links(data):
        return {row for row in rows(data) if row.startswith("BRAVO")}

    assert links(built(paths | {"Gene2Phenotype": [tmp_path / "absent.csv"]})) == {
        "BRAVO causes Lorne syndrome 2",
        "BRAVO gene_disease Lorne syndrome 2",
        "BRAVO gene_disease Lorne syndrome",
        "BRAVO gene_phenotype Elbow itch",
    }
    assert links(med) == set()


def test_drugmechdb_gives_uses_with_their_steps_and_targets_with_their_action(med):
    paper = {"reference": ["PMID:77"]}
    steps = ["zorbine -[decreases activity of]-> Alfa kinase", "Alfa kinase -[causes]-> Marsh fevers"]
    assert rows(med, "DrugMechDB") == {
        "Zorbine treats marsh fever": paper | {"mechanism": steps},
        "Zorbine targets ALFA": {"action": ["decreases activity"]},
        "zorbidine treats reed ulcer": paper,  # Its ID is another disease's.
        "Velcaine treats Elbow itch": paper,  # Its ID is a narrower disease's.
        "Elbow itch same_as Elbow itch": {},
    }


def test_a_drug_gets_neither_the_ids_nor_the_name_of_a_relative_in_its_row(med):
    drugs = {node["name"]: node for node in med.nodes.to_pylist() if node["type"] == "Drug"}
    assert drugs.keys() == {"Zorbine", "zorbidine", "Velcaine"}
    assert set(drugs["Zorbine"]["xrefs"]) == {"DRUGBANK:DB90001", "MESH:C900001"}
    assert drugs["Zorbine"]["synonyms"] == ["zorbine sulfate"]
    assert rows(med, "MeDI drug list") == {"Zorbine in_class ATC group Z01AB": {}}


def test_drugcentral_keeps_actions_and_papers_and_has_one_node_for_a_class(med):
    assert rows(med, "DrugCentral") == {
        "Velcaine targets BRAVO": {"action": ["blocker", "inhibitor"], "reference": ["PMID:31", "PMID:32"]},
        "Velcaine in_class soothing agent": {},
        "Zorbine in_class soothing agent": {},
    }


def test_a_stopped_trial_is_neither_a_use_nor_a_denial(med):
    assert rows(med, "repoDB") == {
        "Zorbine treats marsh fever": {"recorded_as": ["Fever of the marshes, acute"]},
        "Velcaine treats Peat cough": {},
    }


def test_maxo_says_which_finding_a_treatment_is_for_and_recommends_nothing_contraindicated(med):
    for_itch = {"reference": ["PMID:41"], "finding": ["Elbow itch"]}
    assert rows(med, "MAxO") == {
        "Lorne syndrome 1 managed_by ointment": for_itch,
        "Velcaine treats Lorne syndrome 1": for_itch,
        "Lorne syndrome 2 managed_by bathing": {"reference": ["PMID:42"]},
        "Zorbine contraindicated Lorne syndrome 2": {"reference": ["PMID:43"]},
        "Elbow itch phenotype_tested_by elbow scan": {"when": ["before birth"]},
    }


def test_medi_is_marked_as_extracted_and_gives_no_use_that_it_also_forbids(med):
    assert rows(med, "MeDI") == {
        "Velcaine treats marsh fever": {"extracted": ["yes"]},
        "Zorbine contraindicated reed ulcer": {"extracted": ["yes"], "recorded_as": ["bleeding reed ulcer"]},
    }


def test_reactome_takes_only_exact_human_symbols(med):
    assert rows(med, "Reactome") == {"ALFA participates Reed growth": {}}


def test_chebi_gives_a_name_and_a_plain_definition():
    [(name, definition)] = chebi.read_terms(["CHEBI:15365", "CHEBI:0"]).values()
    assert name == "acetylsalicylic acid"
    assert "salicylic acid" in definition and "<" not in definition


def test_the_other_containers_of_a_source_give_the_same_graph(med, paths, tmp_path):
    def json_lines(name, records):
        (tmp_path / name).write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))
        return [tmp_path / name]

    header, *records = TABLES["allG2P_2026-03-28.csv.gz"]
    with zipfile.ZipFile(tmp_path / "pathways.zip", "w") as archive:
        archive.write(paths["Reactome"][0], "ReactomePathways.gmt")
    others = {
        "Gene2Phenotype": json_lines("g.jsonl.gz", [dict(zip(header, one, strict=True)) for one in records]),
        "DrugMechDB": json_lines("d.jsonl.gz", PATHS),
        "Reactome": [tmp_path / "pathways.zip"],
    }
    assert rows(built(paths | others)) == rows(med)


@pytest.mark.filterwarnings("ignore:::rdata.parser._parser")
@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "content", [b"", b"<html>Sign in</html>", b"\x1f\x8b\x08cut", b"a\tb\n1\t2\n", b"[{}]"]
)
def test_a_file_of_another_kind_is_refused_by_name(copy_of, name, content):
    source, files, file = copy_of(name)
    file.write_bytes(content)
    with pytest.raises(KgarevError, match=f"{name} is not in the expected format"):
        source.read(files, KnownNodes(core()))


@pytest.mark.parametrize("name", TABLES)
def test_values_under_the_wrong_headings_are_refused(copy_of, name):
    source, files, file = copy_of(name)
    header, *records = TABLES[name]
    write_table(file, [header, *((*record[1:], record[0]) for record in records)])
    with pytest.raises(KgarevError, match=f"{name} .* holds values such as"):
        source.read(files, KnownNodes(core()))


def test_a_row_with_a_new_grade_is_left_out(copy_of):
    source, files, file = copy_of("allG2P_2026-03-28.csv.gz")
    header, definitive, *_, risk, _ = TABLES[file.name]
    write_table(file, [header, *[risk] * 20, (*definitive[:-2], "retracted", "")])
    assert list(rows(source.read(files, KnownNodes(core())))) == ["ECHO predisposes reed ulcer"]


def test_a_changed_source_is_left_out_whole_and_named_and_the_others_stay(med, paths, copy_of):
    source, files, file = copy_of("drug-to-class.tsv")  # It is read after the targets.
    write_table(file, [("drug", "class"), ("DB90003", "D900001")])
    data = built(paths | {source.name: files})
    assert {one.name: one.missing for one in data.sources if one.missing} == {
        "DrugCentral": "drug-to-class.tsv is not in the expected format (it has no column 'drugbank_id')"
    }
    assert rows(data).keys() == rows(med).keys() - rows(med, "DrugCentral").keys()


def test_a_dispute_that_is_filed_under_another_disease_applies_to_the_one_it_names(copy_of):
    source, files, file = copy_of("allG2P_2026-03-28.csv.gz")
    misfiled = ("G2P7", "3", "CHARLIE-related reed ulcer", "", "MONDO:9000004", "biallelic", "disputed", "")
    write_table(file, [*TABLES[file.name], misfiled])
    known = KnownNodes(core())
    source.read(files, known)
    assert ("NCBIGene:3", "MONDO:9000005") in known.disputed
