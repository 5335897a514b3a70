"""A small made-up graph with every hard case in it, and a scripted model, for testing the loop."""

import re
from types import SimpleNamespace

from graphs import make_catalog

from kgarev.claims import Entity
from kgarev.factory.loop import LoopFactory
from kgarev.graph.schema import Relation
from kgarev.models.base import Reply
from kgarev.pipeline.review import Review
from kgarev.questions.limits import make_question
from kgarev.reviewer.base import Judgement
from kgarev.settings import Settings

NAMES = {
    "Drug": ["metformin", "insulin", "warfarin", "levodopa", "valproate", "phenytoin", "lamotrigine"],
    "Disease": [
        *("type 1 diabetes", "type 2 diabetes", "epilepsy", "parkinsonism"),
        *("Noonan syndrome", "Noonan syndrome 7"),
    ],
    "Gene": ["SCN1A", "VKORC1", "BRAF", "PRKAB1", "PDCD1", "SNCA"],
    "Symptom": ["nausea", "seizure", "focal seizure", "tremor"],
}
NODES = [(name, name, type) for type, names in NAMES.items() for name in names]
NODES.append(("epilepsy twin", "Epilepsy", "Disease"))
RELATIONS = [
    Relation(name.replace(" ", "_"), name, head, tail, f"{{head}} {name} {{tail}}", "", **flags)
    for head, name, tail, flags in [
        ("Drug", "treats", "Disease", {}),
        ("Drug", "palliates", "Disease", {}),
        ("Drug", "binds", "Gene", {}),
        ("Drug", "causes", "Symptom", {"causal": True}),
        ("Disease", "presents", "Symptom", {"causal": True}),
        ("Disease", "involves", "Gene", {}),
        ("Gene", "regulates", "Gene", {"causal": True}),
        ("Symptom", "is a", "Symptom", {"hierarchy": True}),
    ]
]
EDGES = [
    ("metformin", "treats", "type 2 diabetes"),
    ("insulin", "treats", "type 1 diabetes"),
    ("valproate", "treats", "epilepsy"),
    ("phenytoin", "treats", "epilepsy"),
    ("lamotrigine", "treats", "epilepsy twin"),
    ("levodopa", "palliates", "parkinsonism"),
    ("valproate", "binds", "SCN1A"),
    ("phenytoin", "binds", "SCN1A"),
    ("warfarin", "binds", "VKORC1"),
    ("metformin", "binds", "PRKAB1"),
    ("valproate", "causes", "nausea"),
    ("phenytoin", "causes", "tremor"),
    ("epilepsy", "presents", "focal seizure"),
    ("epilepsy", "presents", "nausea"),
    ("parkinsonism", "presents", "tremor"),
    ("epilepsy", "involves", "SCN1A"),
    ("type 1 diabetes", "involves", "PRKAB1"),
    ("Noonan syndrome 7", "involves", "BRAF"),
    ("BRAF", "regulates", "SNCA"),
    ("focal seizure", "is_a", "seizure"),
]
NEGATIVES = [("parkinsonism", "presents", "focal seizure"), ("epilepsy twin", "presents", "nausea")]


def clinic_catalog(home):
    synonyms = {"PDCD1": ["PD1"], "SNCA": ["PD1"]}
    return make_catalog(home, NODES, EDGES, RELATIONS, synonyms=synonyms, negatives=NEGATIVES)


class Scripted:
    """Gives its lines in turn, each of which must be well formed."""

    def __init__(self, *lines, confidence=None):
        self.lines, self.confidence, self.requests = list(lines), confidence, []

    def complete(self, requests):
        return [*map(self._reply, requests)]

    def _reply(self, request):
        self.requests.append(request)
        line = self.lines.pop(0)
        assert re.fullmatch(request.pattern, line), f"{line!r} is not allowed after {request.text!r}"
        return Reply(line, 1, self.confidence)


class Knower:
    """Gives the lines of the first key that stands in a request, in turn. Without any, its reply is empty."""

    def __init__(self, lines):
        self.lines, self.requests = {key: list(own) for key, own in lines.items()}, []

    def complete(self, requests):
        self.requests += requests
        return [Reply(self._line(request), 1) for request in requests]

    def _line(self, request):
        line = next((own.pop(0) for key, own in self.lines.items() if own and key in request.text), "")
        assert not line or re.fullmatch(request.pattern, line), f"{line!r} is not allowed: {request.text!r}"
        return line


class Believer:
    """A reviewer that accepts the given (head, tail) pairs."""

    def __init__(self, *pairs):
        self.pairs, self.batches, self.suggested = pairs, [], []

    def judge(self, triplets, suggested=False):
        self.batches.append(triplets)
        self.suggested.append(suggested)
        accepted = [(head.name, tail.name) in self.pairs for head, _, tail in triplets]
        return [Judgement(0.9 if yes else 0.1, yes) for yes in accepted]

    def shortlist(self, heads, relation_id, tails, limit, among=None):
        """Every entity of the open type, recorded or not, so that the loop has to do the sifting."""
        relation = next(relation for relation in RELATIONS if relation.id == relation_id)
        type = relation.head if heads is None else relation.tail
        every = [Entity(*node) for node in NODES if node[2] == type]
        return (every if among is None else list(among))[:limit]


def loop_factory(graph, linker, reader=None, knower=None, judge=None, taught=None, **settings):
    """Unless the settings say otherwise, the reader is asked for one reading."""
    models = SimpleNamespace(
        reader=reader, knower=knower, general=knower, taught=taught, sources={}, encoder=None
    )
    settings = Settings.model_construct(**{"depth": 0, "samples": 0, "lexical": True} | settings)
    return LoopFactory(settings, Review(graph, lambda: judge), linker, models)


def weigh_case(factory, question, so_far):
    """What the strategies for stories and exams make of a reading's answer."""
    return factory.loop.run(question, [factory.stories(), factory.candidates()], so_far)


def asker(catalog, graph):
    def ask(question, *lines, options=None, model=None, **settings):
        model = model or Scripted(*lines)
        factory = loop_factory(graph, catalog.linker(graph.name).given(question), model, **settings)
        asked = make_question(question, options)
        answer = factory.loop.run(asked, [factory.readings()], factory.unanswered(asked))
        assert not getattr(model, "lines", None), "the model was asked less often than expected"
        return answer

    return ask
