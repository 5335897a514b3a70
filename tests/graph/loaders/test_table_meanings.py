"""What the columns and cells of a user's table are taken to mean."""

import gzip
import io
import tarfile

import pytest

from kgarev.errors import InputError
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.report import LoadReport
from kgarev.progress import silent


class Loaded:
    def __init__(self, paths, options):
        self.report = LoadReport()
        data = read_graph(paths, "auto", None, options, self.report, silent)
        self.relations = {relation.name: relation for relation in data.relations}
        self.nodes = data.nodes.to_pylist()
        self.types = {node["name"]: node["type"] for node in self.nodes}
        self.skipped = sorted(line for one in self.report.skipped for line in one.lines)
        names = {node["id"]: node["name"] for node in self.nodes}
        verbs = {relation.id: relation.name for relation in data.relations}
        self.facts, self.denied = set(), set()
        for edge in data.edges.to_pylist():
            said = f"{names[edge['head']]} {verbs[edge['relation']]} {names[edge['tail']]}"
            (self.denied if edge["negative"] else self.facts).add(said)


@pytest.fixture
def load(write):
    def load(*tables, **options):
        return Loaded([write(table, f"{n}.csv") for n, table in enumerate(tables)], TableOptions(**options))

    return load


@pytest.mark.parametrize("roles", [("head", "tail"), ("head_name", "tail_name")])
def test_a_source_column_without_a_target_is_provenance(load, roles):
    graph = load(
        "geneSymbol,disease_title,source\nHEXA,Tay-Sachs,lab\nPAH,PKU,lab\n",
        columns=dict(zip(roles, ("geneSymbol", "disease_title"), strict=True)),
        verb="causes",
    )
    assert graph.facts == {"HEXA causes Tay-Sachs", "PAH causes PKU"}
    assert graph.report.read[0].columns["source"] == "source"
    assert (graph.types["PAH"], graph.types["PKU"]) == ("Gene", "Disease")


@pytest.mark.parametrize("header", ["drug,target,source,score", "gene,disease,start,end"])
def test_loose_headings_beside_a_column_of_things_are_not_the_ends(load, header):
    table = f"{header}\na,b,c,d\ne,f,c,d\n"
    with pytest.raises(InputError, match="--column head="):
        load(table, verb="binds")
    columns = dict(zip(("head_name", "tail_name"), header.split(","), strict=False))
    assert load(table, verb="binds", columns=columns).facts == {"a binds b", "e binds f"}


@pytest.mark.parametrize(
    ("heading", "cell", "outcome"),
    [
        ("qualifier", "NOT", "denied"),
        ("remark", "Refuted Evidence", "denied"),
        ("Association", "not_associated", "denied"),
        ("negated", "TRUE", "denied"),
        ("refuted", "1.0", "denied"),
        ("classification", "Disputed", "skipped"),
        ("classification_title", "No Known Disease Relationship", "skipped"),
        ("result", "negative", "skipped"),
        ("label", "0", "skipped"),
        ("retracted", "yes", "skipped"),
        ("classification", "Definitive", "fact"),
        ("evidence", "not reported", "fact"),
        ("strand", "negative", "fact"),
        ("gene_alias", "NOT", "fact"),
        ("score", "0", "fact"),
    ],
)
def test_a_cell_that_denies_or_doubts_its_edge(load, heading, cell, outcome):
    graph = load(f"head,relation,tail,{heading}\na,causes,x,\nb,causes,x,{cell}\n")
    found = {"fact": "b causes x" in graph.facts, "denied": graph.denied, "skipped": graph.skipped}
    assert [name for name, holds in found.items() if holds] == [outcome]
    assert "a causes x" in graph.facts


def test_a_column_of_grades_may_be_chosen_as_the_negation(load):
    table = "head,relation,tail,grade\na,causes,x,Strong\nb,causes,x,Refuted\nc,causes,x,Disputed\n"
    graph = load(table, columns={"negation": "grade"})
    assert (graph.facts, graph.denied, graph.skipped) == ({"a causes x"}, {"b causes x"}, [4])


def test_an_edge_is_removed_whatever_reason_its_row_gives(kgarev, write):
    kgarev.json("graph", "load", write("a1,treats,x1\nb1,treats,x1\nc1,treats,x1\n"), "--name", "mine")
    gone = write("head,relation,tail,status\na1,treats,x1,retracted\nb1,treats,x1,refuted\n", "gone.csv")
    kgarev.json("graph", "remove", gone, "--graph", "mine")
    assert kgarev.json("graph", "info", "mine")["edges"] == 1


@pytest.mark.parametrize("label", ["NOT|treats", "not_treats", "does not treat"])
def test_a_relation_with_a_not_is_a_recorded_negative(load, label):
    graph = load(f"head,relation,tail\na,treats,x\nb,{label},x\nc,notifies,x\n")
    assert (graph.facts, graph.denied) == ({"a treats x", "c notifies x"}, {"b treats x"})


def test_a_bare_associated_gets_its_preposition(load):
    graph = load("head,relation,tail\na,associated,x\nb,not associated,x\n")
    assert (graph.facts, graph.denied) == ({"a associated with x"}, {"b associated with x"})


def test_the_order_of_several_categories_does_not_matter(load):
    graph = load(
        "id\tname\ttype\tcategory\n"
        "1\ta\tSO:1\tbiolink:NamedThing|biolink:GeneOrGeneProduct|biolink:Gene\n"
        "2\tb\tSO:1\tbiolink:Protein|biolink:Gene\n"
        "3\tc\tSO:2\t['biolink:Entity', 'biolink:Gene']\n"
        "4\tx\t\tbiolink:BiologicalEntity;biolink:Disease\n",
        "subject,predicate,object\n1,causes,4\n",
    )
    assert graph.types == {"a": "Gene", "b": "Gene", "c": "Gene", "x": "Disease"}


def test_gephis_type_is_the_direction_and_its_label_the_relation(load):
    graph = load("Source,Target,Type,Label\na,b,Directed,inhibits\nb,c,Undirected,binds\n")
    assert {name: r.symmetric for name, r in graph.relations.items()} == {"inhibits": False, "binds": True}
    unlabelled = "Source,Target,Type,Label,Weight\na,b,Directed,,1\n"
    with pytest.raises(InputError, match="--verb"):
        load(unlabelled)
    assert load(unlabelled, verb="binds").facts == {"a binds b"}


@pytest.mark.parametrize(
    ("verb", "kind"),
    [
        ("up regulates.", "Drug."),
        ("\uff55\uff50regulates", "\uff24rug"),
        ("Up-regulates\u200b", "drugs"),
    ],
)
def test_stray_marks_make_no_second_relation_or_type(load, verb, kind):
    graph = load(f"head,relation,tail,head_type,tail_type\na,upregulates,x,Drug,Gene\nb,{verb},x,{kind},Gene")
    assert (graph.facts, graph.types["b"]) == ({"a upregulates x", "b upregulates x"}, "Drug")


def test_the_typed_headings_of_neo4j_admin(load):
    graph = load(
        "key:ID(Thing);name:string;id;:LABEL\n1;'aspirin';'1';Drug|Entity\n2;'Bell''s palsy';'2';Disease\n",
        ":START_ID(Thing),type:string,:END_ID(Thing),:TYPE\n1,oral,2,TREATS\n",
    )
    assert (graph.facts, graph.types["aspirin"]) == ({"aspirin treats Bell's palsy"}, "Drug")


@pytest.mark.parametrize("header", ["0,1,2", "V1,V2,V3", "Column1,Column2,Column3"])
def test_a_header_that_only_numbers_the_columns_is_no_edge(load, header):
    assert load(f"{header}\na,treats,x\nb,treats,x\n").facts == {"a treats x", "b treats x"}


def test_a_first_edge_between_numbers_is_no_header(load):
    assert load("0,1\n1,2\n", verb="binds").facts == {"0 binds 1", "1 binds 2"}


def test_empty_cells_at_the_end_may_be_left_off(load):
    graph = load(
        "id,name,category,taxon\n1,a,Gene,9606\n2,x,Disease\n3,y,Disease,\n",
        "subject,predicate,object,negated\n1,causes,2\n1,marks,2\n1,causes,3,true\n",
    )
    assert (graph.facts, graph.denied, graph.skipped) == ({"a causes x", "a marks x"}, {"a causes y"}, [])


def test_an_edge_that_lost_a_cell_is_skipped(load):
    graph = load("head,relation,tail,source\na,treats,x,lab\nb,treats,lab\nc,treats,x,lab\n")
    assert (graph.facts, graph.skipped) == ({"a treats x", "c treats x"}, [3])


def test_a_rarely_filled_last_column_does_not_make_its_row_too_long(load):
    rows = "".join(f"db\t{head}\tbinds\tx\t{note}\n" for head, note in zip("abcd", "   n", strict=True))
    assert len(load(rows, columns={"head": "2", "relation": "3", "tail": "4"}).facts) == 4


def test_rows_that_leave_a_chosen_relation_empty_are_skipped_however_many(load):
    table = "# ChemicalName,DiseaseID,Evidence\na,x,therapeutic\nb,x,\nc,x,\n"
    graph = load(table, columns={"head": "ChemicalName", "tail": "DiseaseID", "relation": "Evidence"})
    assert (graph.types, graph.skipped) == ({"a": "Chemical", "x": "Disease"}, [3, 4])


def test_types_are_taken_from_the_prefixes_of_ids(load):
    assert load("Compound::1\tbinds\tGene::1\n").types == {"Compound::1": "Compound", "Gene::1": "Gene"}


def test_the_verb_or_the_schema_file_makes_a_relation_causal(load, write):
    table = "head,relation,tail\na,causes,x\na,associated_with,x\na,underlies,x\na,induces,x\n"
    schema = write("relations:\n  underlies: {causal: true}\n  induces: {causal: false}\n", "schema.yaml")
    for options, causal in (({}, {"causes", "induces"}), ({"schema": schema}, {"causes", "underlies"})):
        assert {name for name, r in load(table, **options).relations.items() if r.causal} == causal


def test_is_a_within_one_type_is_a_hierarchy_unless_the_schema_file_says_no(load, write):
    table = "head,relation,tail,head_type,tail_type\ngout,is_a,arthritis,Disease,Disease\n"
    schema = write("relations:\n  is_a: {hierarchy: false}\n", "schema.yaml")
    assert load(table).relations["is a"].hierarchy
    assert not load(table, schema=schema).relations["is a"].hierarchy
    assert not load("Ann,is_a,nurse\n").relations["is a"].hierarchy


def test_primekg_has_one_node_for_an_id_and_knows_which_relations_are_causal(load):
    graph = load(
        "relation,display_relation,x_index,x_id,x_type,x_name,x_source,y_index,y_id,y_type,y_name,y_source\n"
        "disease_protein,associated with,1,7,gene/protein,OLD1,NCBI,3,8,disease,x,MONDO\n"
        "disease_protein,associated with,2,7,gene/protein,NEW1,NCBI,4,9,disease,y,MONDO\n"
        "drug_effect,side effect,5,DB1,drug,a,DrugBank,6,17,effect/phenotype,z,HPO\n"
    )
    assert graph.facts == {"x associated with OLD1", "y associated with OLD1", "a has side effect z"}
    assert [node["synonyms"] for node in graph.nodes if node["type"] == "Gene"] == [["NEW1"]]
    assert [name for name, relation in graph.relations.items() if relation.causal] == ["has side effect"]


def tar_archive():
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("edges.tsv"))
    return gzip.compress(out.getvalue())


UNREAD = {
    "tar archive": tar_archive(),
    "OBO ontology": "format-version: 1.4\n\n[Term]\nid: A:1\n",
    "Turtle": "# A note\nPREFIX a: <urn:a:>\na:b a:c a:d .\n",
    "N-Triples": '<urn:a> <urn:b> "c" .\n',
    "GraphML": '<?xml version="1.0"?>\n<graphml>\n</graphml>\n',
    "OBO Graphs JSON": '{\n  "graphs": []\n}\n',
    "JSON lines": '{"subject": "a"}\n{"subject": "b"}\n',
    "GML": "graph [\n  node [ id 1 ]\n]\n",
}


@pytest.mark.parametrize("name", UNREAD)
@pytest.mark.parametrize("delimiter", [None, " "])
def test_a_format_that_is_not_read_is_refused_by_its_name(load, name, delimiter):
    with pytest.raises(InputError, match=name):
        load(UNREAD[name], delimiter=delimiter)
