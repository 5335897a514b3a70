import pytest

from kgarev.graph.opposites import opposites
from kgarev.graph.schema import Relation, Schema


def opposed(one, other, tail="Disease"):
    relations = Relation(one, one, "Drug", "Disease", "", ""), Relation(other, other, "Drug", tail, "", "")
    return [bool(opposites(Schema((), relations), relation)) for relation in relations]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("treats", "contraindicated in"),
        ("is indicated for", "has contraindication"),
        ("upregulates", "downregulates"),
        ("increases expression of", "decreases expression of"),
    ],
)
def test_verbs_show_opposites_both_ways_between_the_same_types(one, other):
    assert opposed(one, other) == [True, True]
    assert opposed(one, other, tail="Gene") == [False, False]


@pytest.mark.parametrize(
    ("one", "other"),
    [("treats", "palliates"), ("increases expression of", "decreases activity of"), ("is a", "has")],
)
def test_other_verbs_are_no_opposites(one, other):
    assert opposed(one, other) == [False, False]


def test_a_schema_file_names_any_other_pair_and_a_merge_keeps_it(kgarev, write):
    table = write("head,relation,tail,head_type,tail_type\nAnn,likes,tea,P,D\nBob,loathes,tea,P,D\n")
    schema = write("relations: {likes: {opposites: [loathes]}}", "schema.yaml")
    kgarev.json("graph", "load", table, "--name", "tastes", "--schema", schema)
    kgarev.json("graph", "load", write("head,relation,tail\nCy,knows,Di\n", "other.csv"), "--name", "other")
    kgarev.json("graph", "merge", "other", "tastes", "--name", "both")
    for name in ("tastes", "both"):
        relations = kgarev.json("graph", "info", "--graph", name)["relations"]
        assert {one["id"]: one["opposites"] for one in relations if one["opposites"]} == {
            "likes": ["loathes"]
        }
