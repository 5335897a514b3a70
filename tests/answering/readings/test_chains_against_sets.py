"""Random trees of hops, through Ground, Cypher and Answer, against brute force over the raw edges."""

import random

import pytest
from bolt import on_store
from graphs import make_catalog

from kgarev.answering.readings.evidence import Limits
from kgarev.answering.readings.execute import ReadingEvaluator
from kgarev.claims import Question
from kgarev.graph.schema import Relation
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Review
from kgarev.proposers.reader.masking import mask
from kgarev.proposers.reader.proposal import Interpretation, ReadingProposal
from kgarev.questions.reading import Bound, Reading, Triplet, Variable

NAMES = {
    "Drug": ["alpha", "alpha", "bravo", "charlie", "delta"],
    "Gene": ["echo", "foxtrot", "golf", "golf", "hotel"],
    "Disease": ["india", "juliet", "kilo", "lima"],
}
NODES = [(f"{type}{n}", name, type) for type, names in NAMES.items() for n, name in enumerate(names)]
RELATIONS = [
    Relation(verb, verb, head, tail, f"{{head}} {verb} {{tail}}", "", symmetric=head == tail)
    for head, verb, tail in [
        ("Drug", "binds", "Gene"),
        ("Drug", "treats", "Disease"),
        ("Disease", "involves", "Gene"),
        ("Gene", "touches", "Gene"),
    ]
]


class World:
    def __init__(self, home, seed, store):
        self.rng = random.Random(seed)
        pairs = [(r, h, t) for r in RELATIONS for h in NODES for t in NODES if h[1] != t[1]]
        rows = [
            (h, r, t) for r, h, t in pairs if (h[2], t[2]) == (r.head, r.tail) and self.rng.random() < 0.3
        ]
        self.rows = {(h[0], r.id, t[0]) for h, r, t in rows}
        self.facts = {(h[1], r.id, t[1]) for h, r, t in rows}
        self.facts |= {(t, verb, h) for h, verb, t in self.facts if verb == "touches"}
        catalog = make_catalog(home, NODES, sorted(self.rows), RELATIONS)
        catalog, name = on_store(store, catalog)
        self.graph = catalog.graph(name)
        self.ground = Ground(catalog.linker(name), self.graph.schema)

    def answer(self, reading):
        review = Review(self.graph, lambda: None)
        proposal = ReadingProposal(Question("?"), Interpretation(mask("?", []), reading))
        conclude = ReadingEvaluator(self.graph, self.ground, review, True, 0, Limits())
        return conclude.evaluate(proposal, review(map(self.ground, proposal.triplets)))

    def chain(self, variable, hops, used, negated=False):
        """Triplets from a variable to a name. No relation is taken twice in a row, so none leads back."""
        triplets, last = [], None
        for hop in range(hops):
            sides = [(r, end) for r in RELATIONS for end in (0, 1) if (r.head, r.tail)[end] == variable.type]
            last, end = self.rng.choice([side for side in sides if side[0] != last])
            type = (last.tail, last.head)[end]
            if hop == hops - 1:
                far = self.rng.choice(NAMES[type])
            else:
                used.append(far := Variable(type, sum(other.type == type for other in used)))
            head, tail = (far, variable) if end else (variable, far)
            triplets.append(Triplet(head, (last.id,), tail, negated and not hop))
            variable = far
        return tuple(triplets)

    def reached(self, name, variable, chain):
        """Every way along a chain from a name, each as the names that it passes."""
        if not chain:
            return [()]
        triplet = chain[0]
        far = triplet.tail if triplet.head == variable else triplet.head
        return [
            (other, *rest)
            for other in (set(NAMES[far.type]) if isinstance(far, Variable) else [far])
            if ((name, *triplet.verbs, other) if triplet.head == variable else (other, *triplet.verbs, name))
            in self.facts
            for rest in self.reached(other, far, chain[1:])
        ]


@pytest.fixture(params=range(4))
def world(request, tmp_path, store):
    made = World(tmp_path, request.param, store)
    yield made
    made.graph.close()


def test_lists_and_their_evidence(world):
    filled = 0
    for _ in range(40):
        target = Variable(world.rng.choice(list(NAMES)))
        used = [target]
        chains = [world.chain(target, world.rng.randint(1, 3), used)]
        if world.rng.random() < 0.6:
            chains.append(world.chain(target, world.rng.randint(1, 2), used, world.rng.random() < 0.5))
        if any(variable.number > 2 for variable in used):
            continue
        expected = {
            name
            for name in NAMES[target.type]
            if all(bool(world.reached(name, target, chain)) != chain[0].negated for chain in chains)
        }
        answer = world.answer(Reading("list", (sum(chains, ()),), target=target))
        assert sorted(answer.value or ()) == sorted(expected)
        claims = {claim.id: claim for claim in answer.claims}
        for item in answer.items:
            own = [claims[id] for id in item.claims if claims[id].verdict == "confirmed"]
            assert {(e.head.id, e.relation.id, e.tail.id) for c in own for e in c.sources} <= world.rows
            joined = {item.name}
            for _ in own:
                joined |= {
                    n for c in own for n in (c.head.name, c.tail.name) if joined & {c.head.name, c.tail.name}
                }
            assert {chain[-1].names[0] for chain in chains if not chain[0].negated} <= joined
            filled += 1
    assert filled > 20


def test_rankings_and_bounds(world):
    for _ in range(25):
        target = Variable(world.rng.choice(list(NAMES)))
        used = [target]
        chain = world.chain(target, world.rng.randint(2, 3), used)
        place = world.rng.randrange(len(used) - 1)
        counts = {
            name: len({way[place] for way in world.reached(name, target, chain)} - {name})
            for name in NAMES[target.type]
        }

        def names(ask, chain=chain, target=target, counted=used[place + 1], **more):
            answer = world.answer(Reading(ask, (chain,), target=target, counted=counted, **more))
            return {item.name: item.count for item in answer.items}

        most, fewest = max(counts.values()), min(counts.values())
        assert names("top") == {name: n for name, n in counts.items() if n == most > 0}
        assert names("bottom") == {name: n for name, n in counts.items() if n == fewest}
        assert names("list", bound=Bound("at least", 2)) == {name: n for name, n in counts.items() if n > 1}
        assert names("list", bound=Bound("fewer than", 2)) == {name: n for name, n in counts.items() if n < 2}
        rival = NAMES[target.type][-1]
        more = {name: n for name, n in counts.items() if n > counts[rival]}
        if rival not in chain[-1].names:
            assert names("list", bound=Bound("more than", rival)) == more
