"""Graph.find and Graph.paths against plain Python sets."""

import tempfile
from contextlib import closing, contextmanager
from itertools import pairwise, permutations

import pytest
from bolt import on_store
from graphs import make_catalog, make_data
from hypothesis import given, settings
from hypothesis import strategies as st

from kgarev.claims import SPECIFIC, Entity
from kgarev.errors import InputError
from kgarev.graph import cypher
from kgarev.graph.schema import Relation
from kgarev.graph.stores.numbering import number

HAS, LIKE, IS_A = "has`]->() DETACH DELETE h //", "entity", "Entity"
RELATIONS = {
    HAS: Relation(HAS, "has", "A", "T", "{head} has {tail}", ""),
    LIKE: Relation(LIKE, "resembles", "A", "A", "{head} resembles {tail}", "", symmetric=True),
    IS_A: Relation(IS_A, "is a", "T", "T", "{head} is a {tail}", "", hierarchy=True),
}
HOSTILE = ["'", '"', "\\", "$h", "a,b", "[1]", "'}) DETACH DELETE n //", "\x1b[2J", "null", "1", "01", "a\nb"]
texts = st.sampled_from(HOSTILE) | st.text(max_size=6).map(str.strip).filter(
    bool
)  # as the loaders leave them


@st.composite
def worlds(draw):
    """Nodes, and rows (head, relation, tail, negative). The two types share IDs; the hierarchy may loop."""
    ids = draw(st.lists(texts, min_size=3, max_size=6, unique=True))
    nodes = {kind: [Entity(key, draw(texts), kind) for key in ids] for kind in "AT"}
    rows = set()
    for relation in RELATIONS.values():
        heads, tails = st.sampled_from(nodes[relation.head]), st.sampled_from(nodes[relation.tail])
        negative = st.sampled_from([False, False, False, True])
        rows |= draw(st.sets(st.tuples(heads, st.just(relation.id), tails, negative), min_size=1, max_size=9))
    return nodes["A"] + nodes["T"], rows


@contextmanager
def stored(store, nodes, rows):
    edges = {sign: [(h.id, r, t.id) for h, r, t, no in rows if no == sign] for sign in (False, True)}
    plain = [(node.id, node.name, node.type) for node in nodes]
    with tempfile.TemporaryDirectory() as home:
        catalog = make_catalog(home, plain, edges[False], RELATIONS.values(), negatives=edges[True])
        catalog, name = on_store(store, catalog)
        with closing(catalog.graph(name)) as graph:
            yield graph


def row(edge):
    return edge.head, edge.relation.id, edge.tail, edge.negative


def steps_up(term, rows):
    steps, level, depth = {}, {term}, 0
    while level:
        steps |= dict.fromkeys(level, depth)
        level = {t for h, r, t, no in rows if r == IS_A and h in level and not no} - steps.keys()
        depth += 1
    return steps


def expected_supports(rows, relation, heads, tails):
    found = set()
    for each in rows:
        head, relation_id, tail, negative = each
        if relation_id != relation:
            continue
        if relation == LIKE:
            found |= {(head, tail, each, 0), (tail, head, each, 0)}
        elif negative or tails is None or (relation == IS_A and heads is None):
            found.add((head, tail, each, 0))
        else:
            found |= {(head, term, each, depth) for term, depth in steps_up(tail, rows).items()}
    return {s for s in found if (heads is None or s[0] in heads) and (tails is None or s[1] in tails)}


@settings(max_examples=8, deadline=None)
@given(worlds(), st.data())
def test_find_agrees_with_sets(store, world, data):
    nodes, rows = world
    ends = st.none() | st.lists(st.sampled_from([*nodes, Entity(None, "stranger", None)]), max_size=8)
    with stored(store, nodes, rows) as graph:
        for relation in [*RELATIONS] * 5:
            heads, tails = data.draw(ends), data.draw(ends)
            found = graph.find(relation, heads, tails)
            seen = [(s.head, s.tail, row(s.edge), len(s.via)) for s in found]
            assert len(seen) == len(set(seen))
            assert set(seen) == expected_supports(rows, relation, heads, tails)
            assert found == graph.find(relation, heads and heads[::-1], tails and tails[::-1])
            for support in (each for each in found if each.via):
                assert {row(edge) for edge in support.via} <= {each for each in rows if not each[3]}
                assert [support.edge.tail, *(edge.tail for edge in support.via)] == [
                    *(edge.head for edge in support.via),
                    support.tail,
                ]
        table = [Entity(**node) for node in graph.node_table().to_pylist()]
        assert table == sorted(nodes, key=lambda node: (node.type, node.id))
        edges = graph.edge_table().to_pylist()
        assert {(table[e["head"]], e["relation"], table[e["tail"]], e["negative"]) for e in edges} == rows


@settings(max_examples=8, deadline=None)
@given(worlds(), st.data())
def test_paths_agree_with_enumeration(store, world, data):
    nodes, rows = world
    positive = [each for each in rows if not each[3]]
    linked = {frozenset((head, tail)) for head, _, tail, _ in positive}
    ends = st.lists(st.sampled_from(nodes), min_size=1, max_size=2, unique=True)
    with stored(store, nodes, rows) as graph:
        for hops in (1, 2, 3, 3):
            sources, targets = data.draw(ends), data.draw(ends)
            others = set(nodes) - {*sources, *targets}
            every = {
                (source, *middles, target)
                for source in sources
                for target in set(targets) - {source}
                for count in range(hops)
                for middles in permutations(others, count)
                if all(frozenset(hop) in linked for hop in pairwise((source, *middles, target)))
            }
            found = graph.paths(sources, targets, hops, limit=1000)
            assert len(found) == len(every)
            assert {path.nodes for path in found} == every
            costs = [(len(path.edges) > 1, -path.specificity) for path in found]
            assert costs == sorted(costs)
            best = {path.nodes for path in graph.paths(sources, targets, hops, limit=2)}
            assert len(best) == min(2, len(every)) and best <= every
            for path in found:
                assert all(row(edge) in positive for edge in path.edges)
                assert [{e.head, e.tail} for e in path.edges] == [set(hop) for hop in pairwise(path.nodes)]


def test_thousands_of_named_ends(store):
    things = [Entity(f"{n:04}", f"thing {n}", "A") for n in range(2000)]
    terms = [Entity(f"{n:04}", f"term {n}", "T") for n in range(2000)]
    rows = {(thing, HAS, term, False) for thing, term in zip(things, terms, strict=True)}
    rows |= {(term, IS_A, terms[0], False) for term in terms[1:1500]}
    with stored(store, things + terms, rows) as graph:
        assert [s.head for s in graph.find(HAS, things[:1700], terms[1400:])] == things[1400:1700]
        assert [s.head for s in graph.find(HAS, None, terms[:1])] == things[:1500]
        with pytest.raises(InputError, match="1 to 3"):
            graph.paths(things[:1], terms[:1], max_hops=4)


def test_a_path_through_a_hub_is_no_support(store):
    things = [Entity(f"{n:04}", f"thing {n}", "A") for n in range(200)]
    hub, *terms = (Entity(f"{n:04}", f"term {n}", "T") for n in range(101))
    rows = {(thing, HAS, term, False) for n, thing in enumerate(things) for term in (hub, terms[n // 2])}
    with stored(store, [*things, hub, *terms], rows) as graph:
        narrow, broad = graph.paths(things[:1], things[1:2])
        assert (narrow.nodes[1], broad.nodes[1]) == (terms[0], hub)
        assert (narrow.specificity, broad.specificity) == pytest.approx((50, 0.5))
        assert graph.paths(things[:1], things[1:2], least=SPECIFIC) == [narrow]
        assert graph.paths(things[:1], things[2:3], least=SPECIFIC) == []


@given(st.text(), st.text())
def test_table_names_are_plain_and_distinct(one, other):
    name = cypher.table_name(one)
    assert name.isascii() and name.isidentifier()
    assert (name.lower() == cypher.table_name(other).lower()) == (one == other)


def test_the_fingerprint_covers_facts_and_nothing_else():
    nodes = [("a", "Ä", "A"), ("b", "B", "A"), ("t", "T", "T")]
    edges = [("a", HAS, "t"), ("a", LIKE, "b")]

    def fingerprint(nodes=nodes, edges=edges, **more):
        return number(make_data(nodes, edges, RELATIONS.values(), **more)).snapshot.fingerprint()

    assert fingerprint() == fingerprint(nodes[::-1], edges[::-1] * 2, synonyms={"a": ["x"]})
    changed = [
        fingerprint([("a", "A", "A"), *nodes[1:]]),
        fingerprint(edges=edges[:1]),
        fingerprint(edges=edges[1:], negatives=edges[:1]),
    ]
    assert len({fingerprint(), *changed}) == 4
