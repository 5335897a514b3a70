"""`kgarev paths`, and requests for paths in a question, on both stores."""

import itertools
import random
from xml.etree import ElementTree

import bolt
import pytest
from clinic import asker
from graphs import make_catalog

from kgarev import InputError, Kgarev
from kgarev.graph.schema import Relation

LINKS = Relation("L", "links", "Protein", "Protein", "{head} links {tail}", "")
HOSTILE = 'x"] --> <b>&`'
CHAIN = ["P41932", "Q11184", "R-CEL-5654219", "P4", "P5", "P6", HOSTILE]
EDGES = [
    *itertools.pairwise(CHAIN),
    *(("HUB1", other) for other in ("S1", "S2", *(f"F{n}" for n in range(30)))),
    *(("RARE1", other) for other in ("S1", "S2")),
]


def catalog_of(home, edges):
    nodes = [(key, key, "Protein") for key in sorted({end for edge in edges for end in edge})]
    return make_catalog(home, nodes, [(head, "L", tail) for head, tail in edges], [LINKS])


@pytest.fixture(scope="module")
def opened(tmp_path_factory, store):
    return bolt.on_store(store, catalog_of(tmp_path_factory.mktemp("paths"), EDGES))


@pytest.fixture
def paths(kgarev, opened, monkeypatch):
    catalog, name = opened
    variables = bolt.variables(catalog.server_of(name)) if catalog.server_of(name) else {}
    for key, value in (variables | {"KGAREV_HOME": str(catalog.home), "KGAREV_GRAPH": name}).items():
        monkeypatch.setenv(key, value)
    return lambda *arguments: kgarev.json("paths", *arguments)


def test_specific_paths_rank_above_hubs(paths):
    assert [path["nodes"][1]["id"] for path in paths("S1", "S2")["paths"]] == ["RARE1", "HUB1"]
    assert len(paths("S1", "S2", "--limit", 1)["paths"]) == 1
    assert paths("S1", "S2", "--via", "HUB1")["value"] == ["S1", "HUB1", "S2"]


def test_the_shortest_may_be_longer_and_none_is_said_clearly(paths):
    assert paths(CHAIN[0], CHAIN[-1], "--shortest")["value"] == CHAIN
    for flags, hops in (((), 3), (("--shortest", "--max-hops", 5), 5)):
        answer = paths(CHAIN[0], CHAIN[-1], *flags)
        assert (answer["status"], answer["value"]) == ("not_recorded", None)
        assert f"no path found within {hops} hops" in answer["text"]
    assert [paths("S1", other)["status"] for other in ("nothing known", "s1")] == ["abstained"] * 2


@pytest.mark.parametrize(
    "flags", [("--max-hops", 4), ("--shortest", "--max-hops", 11), ("--limit", 0), ("--via", "S2") * 9]
)
def test_limits(kgarev, paths, flags):
    assert "cannot" in kgarev.error("paths", "S1", "S2", *flags)


def test_exports_keep_names_as_text(kgarev, paths):
    root = ElementTree.fromstring(kgarev("paths", "P5", HOSTILE, "--format", "graphml")[1])
    assert [data.text for data in root.iterfind(".//{*}data[@key='name']")] == CHAIN[-3:]
    assert len(root.findall(".//{*}edge")) == 2
    lines = kgarev("paths", "P5", HOSTILE, "--format", "mermaid")[1].splitlines()
    assert lines[3:5] == ['  n3["x#34;#93; --#62; #60;b#62;#38;#96;<br/>Protein"]', '  n1 -->|"links"| n2']


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("shortest path between P41932 and Q11184 and R-CEL-5654219", CHAIN[:3]),
        ("What is the shortest path from protein P41932 to P6?", CHAIN[:6]),
        ("Find a route to S2 from S1 via HUB1.", ["S1", "HUB1", "S2"]),
        ("Show the shortest path between P41932 and P5 within two hops", None),
    ],
)
def test_a_plain_request_needs_no_model(opened, question, value):
    catalog, name = opened
    answer = asker(catalog, catalog.graph(name))(question)
    assert (answer.kind, answer.value) == ("path", value and tuple(value))


def test_a_request_with_another_condition_is_not_taken_for_a_plain_one(opened):
    catalog, name = opened
    answer = asker(catalog, catalog.graph(name))(
        "shortest path between S1 and S2 avoiding RARE1", "path: X, Y"
    )
    assert (answer.status, "RARE1" in answer.unchecked) == ("suggested", True)


@pytest.mark.parametrize("seed", range(4))
def test_shortest_paths_against_a_plain_search(tmp_path, seed):
    chance = random.Random(seed)
    edges = {(f"N{n}x", f"N{n + chance.randint(1, 4)}x") for n in range(30) for _ in range(2)}
    catalog_of(tmp_path, edges)
    steps, level = {}, {"N0x"}
    for hops in range(11):
        steps |= dict.fromkeys(level, hops)
        level = {b for edge in edges for a, b in (edge, edge[::-1]) if a in level} - steps.keys()
    with Kgarev(home=tmp_path, graph="tiny") as kgarev:
        for node in steps.keys() - {"N0x"}:
            found = kgarev.paths("N0x", node, shortest=True, max_hops=10).paths
            assert {len(path.edges) for path in found} == {steps[node]}
            assert all({(e.head.id, e.tail.id) for e in path.edges} <= edges for path in found)
            assert all((path.nodes[0].id, path.nodes[-1].id) == ("N0x", node) for path in found)
        with pytest.raises(InputError):
            kgarev.paths("", "N0x")
