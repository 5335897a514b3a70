"""Each format from made-up files, whole and broken."""

import gzip
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from releases import BIOKG, HETIONET, HPO, write_release

from kgarev.errors import InputError
from kgarev.graph.catalog import Catalog
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.report import LoadReport
from kgarev.graph.stores.numbering import number
from kgarev.progress import silent

SHARED = Path(__file__).parents[4] / "shared" / "data"
NODES, EDGES = HETIONET
LINKS = "biokg.links.tsv"


def read(*paths, format="auto", synonyms=None):
    return read_graph(paths, format, synonyms, TableOptions(), LoadReport(), silent)


def nodes_of(data):
    return {node["id"]: node for node in data.nodes.to_pylist()}


def test_hpo(tmp_path):
    associations = "ncbi_gene_id\tassociation_type\tdisease_id\nNCBIGene:1\tMENDELIAN\tOMIM:1\n"
    folder = write_release(tmp_path / "in", HPO | {"genes_to_disease.txt": associations})
    assert {key: (node["name"], node["synonyms"]) for key, node in nodes_of(read(folder)).items()} == {
        "HP:1": ("Odd limb", []),
        "HP:2": ("Odd finger", ["Strange finger", "HP:8"]),
        "HP:3": ("Odd toe", ["HP:9"]),
        "OMIM:1": ("Alpha syndrome", ["Alpha disease"]),
        "ORPHA:2": ("Beta syndrome", []),
        "NCBIGene:1": ("AAA1", []),
        "NCBIGene:2": ("NCBIGene:2", []),
    }
    catalog = Catalog(tmp_path)
    catalog.load([folder], "small")
    with closing(catalog.graph("small")) as graph:
        edges = [support.edge for support in graph.find("has_phenotype", graph.entities("Disease"), None)]
        assert [(edge.head.id, edge.tail.id, edge.negative) for edge in edges] == [
            ("OMIM:1", "HP:2", False),
            ("OMIM:1", "HP:3", True),
            ("ORPHA:2", "HP:2", True),
            ("ORPHA:2", "HP:3", False),
        ]
        assert edges[0].properties == {
            "frequency": ("3/4",),
            "sex": ("male",),
            "evidence": ("PCS",),
            "reference": ("PMID:1", "PMID:2"),
            "origin": ("OMIM",),
        }
        assert edges[1].properties["reason"] == ("annotated as excluded",)
        assert edges[2].properties["reason"] == ("annotated as NOT present",)
        assert graph.properties(edges[0].tail) == {"definition": ('A finger that is "odd".',)}
        genes = graph.entities("Gene")
        assert [(s.head.name, s.tail.id) for s in graph.find("gene_phenotype", genes, None)] == [
            ("AAA1", "HP:2")
        ]
        assert [s.edge.properties for s in graph.find("gene_disease", genes, None)] == [
            {"origin": ("OMIM",), "association_type": ("mendelian",)},
            {"origin": ("Orphanet",)},
        ]


def test_biokg(tmp_path):
    folder = write_release(tmp_path / "in", BIOKG)
    archive = Path(shutil.make_archive(tmp_path / "biokg", "zip", tmp_path, "in"))
    catalog = Catalog(tmp_path)
    info = catalog.load([archive], "bio")
    assert info.fingerprint == number(read(folder)).snapshot.fingerprint()
    assert info.schema.relation("DPI").overlaps == ("DRUG_CARRIER",)
    assert "Genetic Disorder" not in {kind.name for kind in info.schema.types}
    linker = catalog.linker("bio")
    for text, kind, identifier, name in [
        ("alphic acid", "Drug", "DB90001", "Alphic acid"),
        ("Brandex", "Drug", "DB90001", "Alphic acid"),
        ("albumin", "Protein", "P90001", "Albumin"),
        ("serum albumin", "Protein", "P90001", "Albumin"),
        ("ALBU", "Protein", "P90001", "Albumin"),
        ("Albumin (mouse)", "Protein", "P90002", "Albumin (mouse)"),
        ("C90003", "Protein", "C90003", "C90003"),
        ("made-up fever", "Disease", "D900001", "Fever, Made-Up"),
        ("signalling", "Pathway", "R-HSA-1", "Signalling"),
        ("R-HSA-1", "Complex", "R-HSA-1", "R-HSA-1"),
    ]:
        assert [[(e.id, e.name) for e in same] for same in linker.resolve(text, kind)] == [
            [(identifier, name)]
        ]
    with closing(catalog.graph("bio")) as graph:
        assert [drug.id for drug in graph.entities("Drug")] == ["DB90001", "DB90002"]
        assert graph.properties(graph.entities("Drug")[0])["DRUG_ATC_CODE"] == ("ATC:Z", "ATC:Z01")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\t\n\n").replace('2,4-"beta" acid', '"2,4-""beta"" acid"'),
    ],
)
def test_hetionet_however_it_was_saved(tmp_path, save):
    write_release(tmp_path, {"a": save(HETIONET[NODES]), "b": save(HETIONET[EDGES])})
    graph = number(read(tmp_path / "b", tmp_path / "a"))
    assert graph.nodes["name"].to_list() == [
        "Alphamab",
        '2,4-"beta" acid',
        "Sjögren-like fever",
        "NA",
        "NULL",
    ]
    assert [(r.id, r.name, r.count, r.symmetric) for r in graph.snapshot.schema.relations] == [
        ("CtD", "treats", 1, False),
        ("CrC", "resembles", 1, True),
        ("Gr>G", "regulates", 1, False),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Compound::DB1\tBrand, forte\nDB1\tOther\nDB7\tElsewhere",
        'id,synonym\r\nDB1,"Brand, forte"\r\nDB1,Other\r\n',
        "\ufeffMy list\n\nid;name;source\nDB1;Brand, forte;x\n db1 ; Other ;x\n",
    ],
)
def test_synonym_tables(tmp_path, table):
    write_release(tmp_path, HETIONET | {"more.txt": table})
    data = read(tmp_path, synonyms=tmp_path / "more.txt")
    assert nodes_of(data)["Compound::DB1"]["synonyms"] == ["Brand, forte", "Other"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Brand\tDB1\n", "no row has an ID or a name of this graph"),
        ("", "is empty"),
        ("DB1,One\nDB1,Two\nDB1,Brand, forte\n", "line 3: expected an ID and one synonym"),
        ('DB1,One\nDB1,"Two\n', "line 2: a quote is not closed"),
    ],
)
def test_bad_synonym_tables(tmp_path, table, message):
    write_release(tmp_path, HETIONET | {"more.txt": table})
    with pytest.raises(InputError, match=message):
        read(tmp_path, synonyms=tmp_path / "more.txt")


@pytest.mark.parametrize(
    ("release", "name", "damage", "message"),
    [
        (HETIONET, EDGES, lambda text: text[:-2], "line 4: the file ends in the middle"),
        (HETIONET, EDGES, lambda text: gzip.compress(text.encode())[:-12], "is cut short or damaged"),
        (HETIONET, EDGES, lambda text: text + "Gene::1\tGiG\n", "line 5: expected 3 .* found 2"),
        (HETIONET, EDGES, lambda text: text.replace("CrC", "{x}"), "line 3: '{x}' is not a Hetionet"),
        (HETIONET, EDGES, lambda text: text.replace("DB2", "DB3"), "line 3: the nodes file lacks"),
        (HETIONET, EDGES, lambda text: text.replace("CrC", "CbG"), "line 3: .* cannot be the target"),
        (HETIONET, EDGES, lambda text: "<html>\n", "line 1: expected a tab-separated header"),
        (HETIONET, EDGES, lambda text: "", "is empty"),
        (HETIONET, NODES, lambda text: text + "Gene::1\tX\tGene\n", "line 7: the ID 'Gene::1' is repeated"),
        (HETIONET, NODES, lambda text: text.replace("Alphamab", ""), "line 2: the name is empty"),
        (BIOKG, LINKS, lambda text: text + "P90001\tDPI\tDB90001\n", "line 9: 'P90001' cannot be the head"),
        (BIOKG, LINKS, lambda text: text.replace("DDI", "TREATS"), "line 1: 'TREATS' is not a BioKG"),
        (BIOKG, "biokg.metadata.drug.tsv", lambda text: text + "DB1 NAME x\n", "line 5: expected 3"),
        (BIOKG, "biokg.metadata.drug.tsv", lambda text: "Alpha\tNAME\tDB90001\n", "line 1: the columns are"),
        (BIOKG, "biokg.metadata.drug.tsv", lambda text: "NAME\tDB90001\tAlpha\n", "line 1: the columns are"),
        (HPO, "genes_to_phenotype.txt", lambda text: text.partition("\n")[0] + "\n", "is empty"),
        (HPO, "genes_to_phenotype.txt", lambda text: text.replace("\n2", "\n2.0"), "line 4: '2.0' is no"),
        (HPO, "hp.obo", lambda text: text.replace("name: Odd toe\n", ""), "line 18: the term lacks"),
        (HPO, "phenotype.hpoa", lambda text: text.replace("HP:3", "HP:7"), "line 8: hp.obo has no"),
        (HPO, "phenotype.hpoa", lambda text: text.replace("NOT", "NO"), "line 6: the qualifier is 'NO'"),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, release, name, damage, message):
    write_release(tmp_path, release | {name: damage(release[name])})
    with pytest.raises(InputError, match=message) as caught:
        read(tmp_path)
    assert str(caught.value).startswith(str(tmp_path / name))
    assert "\n" not in str(caught.value)


def test_wrong_paths_and_formats(tmp_path):
    write_release(tmp_path, HETIONET | BIOKG | {"notes.txt": "hello\n", "cut.zip": b"PK\x03\x04rest"})
    (tmp_path / "empty").mkdir()
    for names, format, message in [
        (["absent.tsv"], "auto", "absent.tsv does not exist"),
        (["cut.zip"], "auto", "cut.zip is cut short or damaged"),
        (["notes.txt"], "auto", "notes.txt, line 1: a row has 1 column"),
        (["empty"], "auto", "holds no graph"),
        (["."], "auto", "files of biokg and hetionet; choose one with --format"),
        ([EDGES], "auto", "The nodes file .* is missing"),
        ([EDGES], "hpo", "line 1: this is no file of the hpo format"),
        ([EDGES], "rdf", "no format 'rdf'"),
    ]:
        with pytest.raises(InputError, match=message):
            read(*(tmp_path / name for name in names), format=format)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared/data")
def test_the_biokg_excerpt(tmp_path):
    catalog = Catalog(tmp_path)
    info = catalog.load([SHARED / "biokg/excerpt"], "bio", synonyms=SHARED / "biokg/protein-gene-symbols.tsv")
    assert (info.nodes, info.edges) == (5369, 75033)
    linker = catalog.linker("bio")
    wanted = {
        "albumin": "P02768",
        "acetylsalicylic acid": "DB00945",
        "Tylenol": "DB00316",
        "CYP3A4": "P08684",
    }
    assert {text: linker.link(text)[0].entity.id for text in wanted} == wanted


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared/data")
def test_the_hetionet_folder():
    data = read(SHARED / "hetionet")
    assert (data.nodes.num_rows, data.edges.num_rows) == (47031, 1431043 + 2 * 243)
    nodes = nodes_of(data)
    assert "Zoladex" in nodes["Compound::DB00014"]["synonyms"]
    assert "definition" in nodes["Disease::DOID:0050425"]["properties"]


INDICATIONS = "doid_id\tdrugbank_id\tdrug\tcategory\nDOID:1\tDB1\tAlphamab\tDM\nDOID:1\tDB2\tBeta\tNOT\n"


@pytest.mark.parametrize(
    "text", [INDICATIONS, INDICATIONS.lower(), INDICATIONS.replace("DB2", "Compound::DB2")]
)
def test_hetionets_non_indications_deny_treats_and_palliates(tmp_path, text):
    catalog = Catalog(tmp_path)
    catalog.load([write_release(tmp_path / "in", HETIONET | {"indications.tsv": text})], "het")
    with closing(catalog.graph("het")) as graph:
        drugs = graph.entities("Compound")
        treats, palliates = ([found.edge for found in graph.find(key, drugs, None)] for key in ("CtD", "CpD"))
    assert [(edge.head.id, edge.negative) for edge in treats + palliates] == [
        ("Compound::DB1", False),
        ("Compound::DB2", True),
        ("Compound::DB2", True),
    ]
    assert treats[1].properties == {
        "reason": ("judged not an indication by curators",),
        "origin": ("indications.tsv",),
    }


def test_indications_without_a_not_row_change_nothing(tmp_path):
    plain = number(read(write_release(tmp_path, HETIONET))).snapshot.fingerprint()
    write_release(tmp_path, {"indications.tsv": INDICATIONS.replace("NOT", "SYM")})
    assert number(read(tmp_path)).snapshot.fingerprint() == plain


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("NOT", "MAYBE", "line 3: the category is 'MAYBE'; write DM, SYM or NOT"),
        ("DB2", "DB7", "line 3: the nodes file has no Compound 'DB7'"),
        ("DOID:1\tDB2", "DOID:7\tDB2", "line 3: the nodes file has no Disease 'DOID:7'"),
        ("\t", ",", "line 1: expected a tab-separated header with drugbank_id, doid_id, category"),
    ],
)
def test_bad_indications_stop_the_load(tmp_path, old, new, message):
    write_release(tmp_path, HETIONET | {"indications.tsv": INDICATIONS.replace(old, new)})
    with pytest.raises(InputError, match=message):
        read(tmp_path)
