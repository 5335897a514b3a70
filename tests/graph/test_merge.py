import json

import polars as pl
import pytest

from kgarev.graph.data import GraphData, edge_table, node_table
from kgarev.graph.merge.graphs import merge
from kgarev.graph.schema import Relation
from kgarev.graph.stores.numbering import number

ALIASES = {"Drug": ("compound", "medication"), "Compound": ("drug",), "Phenotype": ("symptom",)}


def relation(id, head, verb, tail, **traits):
    return Relation(id, verb, head, tail, f"{{head}} {verb} {{tail}}", "", **traits)


TREATS = relation("treats", "Drug", "treats", "Disease")


def graph(nodes, edges=(), relations=(TREATS,)):
    """Nodes are (type, id, name, *xrefs); edges are (head, relation, tail), and perhaps a dict of more."""
    frames = [
        pl.DataFrame({"type": kind, "id": id, "name": name, "xrefs": [xrefs]})
        for kind, id, name, *xrefs in nodes
    ]
    rows = [
        pl.DataFrame({"head": head, "relation": verb, "tail": tail, **dict(*more)})
        for head, verb, tail, *more in edges
    ]
    return GraphData(node_table(*frames), edge_table(*rows), tuple(relations), ALIASES)


BASE = graph(
    [
        ("Drug", "CHEBI:6801", "metformin", "DrugBank:DB00331"),
        ("Disease", "MONDO:1", "diabetes", "DOID:9352", "OMIM:1", "ORPHA:1", "UMLS:C0000001", "ICD10:E11"),
        ("Disease", "MONDO:2", "gout", "MESH:D000002", "UMLS:C0000001", "NCIT:C2"),
        ("Drug Class", "NDFRT:N0000175565", "Biguanide"),
        ("Gene", "NCBIGene:2200", "FBN1", "UniProtKB:P35555"),
        ("Phenotype", "HP:0000001", "Nausea", "UMLS:C0027497"),
    ],
    [("CHEBI:6801", "treats", "MONDO:1", {"properties": '{"source": ["repoDB"]}'})],
)


def joined(*nodes, **options):
    merged = merge({"base": BASE, "lab": graph(nodes)}, **options)
    places = merged.places["lab"].filter("joined")
    return dict(places.select("id", "merged_id").rows()), [one.kind for one in merged.report.conflicts]


def node(merged, id):
    return next(row for row in merged.data.nodes.to_pylist() if row["id"] == id)


@pytest.mark.parametrize(
    ("given", "into"),
    [
        (("Gene", "Gene::2200", "x"), "NCBIGene:2200"),
        (("Gene", "Entrez: 2200", "x"), "NCBIGene:2200"),
        (("gene", "P35555", "x"), "NCBIGene:2200"),
        (("Compound", "Compound::DB00331", "Metformina HCl"), "CHEBI:6801"),
        (("Medication", "db00331", "db00331"), "CHEBI:6801"),
        (("Drug", "CHEBI:6801", "x"), "CHEBI:6801"),
        (("Drug Class", "Pharmacologic Class::N0000175565", "x"), "NDFRT:N0000175565"),
        (("Disease", "Disease::DOID:9352", "x"), "MONDO:1"),
        (("Disease", "Orphanet:1", "x"), "MONDO:1"),
        (("Disease", "D000002", "x"), "MONDO:2"),
        (("Disease", "row 7", "x", "MSH:D000002"), "MONDO:2"),
        (("Phenotype", "http://purl.obolibrary.org/obo/HP_0000001", "x"), "HP:0000001"),
    ],
)
def test_an_id_joins_in_any_spelling(given, into):
    assert joined(given) == ({given[1]: into}, [])


@pytest.mark.parametrize(
    ("given", "conflicts"),
    [
        (("Disease", "d1", "Gout"), ["same_name"]),
        (("Gene", "2200", "x"), []),
        (("Drug", "DB00331", "dantron"), ["ambiguous"]),
        (("Disease", "d1", "diabetes", "ICD10CM:E11"), ["same_name"]),
        (("Disease", "MONDO:3", "x", "NCIT:C2"), []),
        (("Disease", "C0000001", "x"), ["ambiguous"]),
        (("Disease", "d1", "x", "OMIM:1", "MESH:D000002"), ["ambiguous"]),
        (("Side Effect", "C0027497", "Nausea"), ["different_types"]),
    ],
)
def test_what_is_not_surely_the_same_stays_apart(given, conflicts):
    assert joined(given) == ({}, conflicts)


def test_two_nodes_of_one_graph_are_fused_only_on_request():
    twins = ("Disease", "OMIM:1", "a"), ("Disease", "ORPHA:1", "b")
    assert joined(*twins) == ({}, ["ambiguous", "ambiguous"])
    assert joined(*twins, allow_twins=True) == ({"OMIM:1": "MONDO:1", "ORPHA:1": "MONDO:1"}, [])
    assert joined(twins[0], ("Disease", "MONDO:1", "c")) == ({"MONDO:1": "MONDO:1"}, ["ambiguous"])


def test_a_name_decides_between_cross_references_and_can_refuse_one():
    assert joined(("Disease", "OMIM:1", "Diabetes"), ("Disease", "ORPHA:1", "b")) == (
        {"OMIM:1": "MONDO:1"},
        ["ambiguous"],
    )
    assert joined(("Disease", "UMLS:C0000001", "Gout")) == ({"UMLS:C0000001": "MONDO:2"}, [])
    assert joined(("Disease", "OMIM:1", "Gout")) == ({}, ["ambiguous"])


def test_a_joined_node_gains_no_id_or_name_of_another_node():
    lab = graph([("Disease", "DOID:9352", "T2D", "EFO:5"), ("Disease", "MONDO:2", "Diabetes", "OMIM:1")])
    merged = merge({"base": BASE, "lab": lab})
    assert (node(merged, "MONDO:1")["synonyms"], node(merged, "MONDO:1")["xrefs"][-1]) == (["T2D"], "EFO:5")
    assert node(merged, "MONDO:2") == next(row for row in BASE.nodes.to_pylist() if row["name"] == "gout")
    assert [one.kind for one in merged.report.conflicts] == ["different_names"]


def test_local_ids_that_collide_keep_their_own_edges():
    one = graph([("Drug", "1", "aspirin"), ("Disease", "2", "pain")], [("1", "treats", "2")])
    two = graph([("Drug", "1", "morphine"), ("Disease", "2", "Pain")], [("1", "treats", "2")])
    merged = merge({"one": one, "two": two})
    assert pl.DataFrame(merged.data.edges).select("head", "tail").rows() == [("1", "2"), ("two:1", "2")]
    assert [one.detail for one in merged.report.conflicts] == ["1 is aspirin; morphine became two:1"]
    assert number(merged.data).nodes.height == 3


def test_each_row_keeps_its_source_and_a_denial_is_reported():
    lab = graph(
        [("Compound", "DB00331", "Metformin"), ("Disease", "DOID:9352", "T2D")],
        [
            ("DB00331", "CtD", "DOID:9352", {"negative": True, "properties": '{"note": ["a \\"source\\""]}'}),
            ("DB00331", "CtD", "DOID:9352"),
        ],
        [relation("CtD", "Compound", "treats", "Disease")],
    )
    merged = merge({"base": BASE, "lab": lab})
    rows = pl.DataFrame(merged.data.edges)
    assert set(rows.select("head", "relation", "tail").rows()) == {("CHEBI:6801", "treats", "MONDO:1")}
    assert list(map(json.loads, rows["properties"])) == [
        {"source": ["repoDB"]},
        {"source": ["lab"], "note": ['a "source"']},
        {"source": ["lab"]},
    ]
    assert [one.detail for one in merged.report.conflicts] == [
        "base records that metformin treats diabetes; lab denies it"
    ]


def test_relations_join_only_where_they_mean_the_same():
    nodes = [("Gene", "NCBIGene:1", "A"), ("Disease", "MONDO:1", "b"), ("Disease", "MONDO:2", "c")]
    one = graph(
        nodes,
        [("NCBIGene:1", "link", "MONDO:1"), ("MONDO:1", "is_a", "MONDO:2")],
        [
            relation("link", "Gene", "associated with", "Disease"),
            relation("drives", "Gene", "drives", "Disease", causal=True),
            relation("is_a", "Disease", "is a", "Disease", hierarchy=True),
        ],
    )
    two = graph(
        nodes,
        [("MONDO:2", "DaG", "NCBIGene:1"), ("NCBIGene:1", "drives", "MONDO:2"), ("MONDO:2", "up", "MONDO:1")],
        [
            relation("DaG", "Disease", "associates", "Gene"),
            relation("drives", "Gene", "drives", "Disease"),
            relation("up", "Disease", "is a", "Disease", hierarchy=True),
        ],
    )
    merged = merge({"one": one, "two": two})
    assert pl.DataFrame(merged.data.edges).select("head", "relation", "tail").rows()[2:] == [
        ("NCBIGene:1", "link", "MONDO:2"),
        ("NCBIGene:1", "two_drives", "MONDO:2"),
        ("MONDO:2", "is_a", "MONDO:1"),
    ]
    assert (merged.data.relations[-1].name, merged.data.relations[-1].causal) == ("drives in two", False)
    assert merged.report.conflicts[-1].detail == "one records that b is a c; two has it the other way round"
