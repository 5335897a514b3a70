"""A small made-up graph with the schema of med, and a way to evaluate a reading on it with no model."""

from dataclasses import replace

import polars as pl
from clinic import loop_factory

from kgarev.claims import Question
from kgarev.graph.catalog import Catalog
from kgarev.graph.data import GraphData, edge_table, encode, node_table
from kgarev.graph.loaders.med.schema import ALIASES, RELATIONS
from kgarev.linking.spotter import spot
from kgarev.pipeline.answer import Strategy
from kgarev.proposers.caller import Caller
from kgarev.proposers.neighbours.open_triplets import open_triplets
from kgarev.proposers.reader.audit.answerability import obstacle
from kgarev.proposers.reader.masking import mask
from kgarev.proposers.reader.notation import Notation
from kgarev.proposers.reader.proposal import Interpretation, ReadingProposal

CURATED, OTHER = {"source": ["Atlas"]}, {"source": ["Register"]}
EXTRACTED = {"source": ["Labels"], "extracted": ["yes"]}


def store(home, nodes, rows, name="made-up"):
    """nodes: (id, name, type, properties); rows: (head name, relation, tail name, properties, negative)."""
    ids = {(type, name): id for id, name, type, _ in nodes}
    relations = {relation.id: relation for relation in RELATIONS}
    edges = [
        (ids[relations[r].head, head], r, ids[relations[r].tail, tail], negative, encode(properties))
        for head, r, tail, properties, negative in rows
    ]
    node_rows = [(id, name, type, encode(properties)) for id, name, type, properties in nodes]
    columns = ["head", "relation", "tail", "negative", "properties"]
    data = GraphData(
        node_table(pl.DataFrame(node_rows, ["id", "name", "type", "properties"], orient="row")),
        edge_table(pl.DataFrame(edges, columns, orient="row")),
        RELATIONS,
        ALIASES,
    )
    catalog = Catalog(home)
    catalog.store(name, data)
    return catalog


def evaluate(graph, linker, line, question="?", options=None, fields=None, **settings):
    """The answer to a reading in the notation, with names in quotes. `fields` are set on the reading."""
    factory = loop_factory(graph, linker, **settings)
    masked = mask(question, spot(question, linker, graph.schema))
    reading = replace(Notation(graph.schema, masked).parse(line), **fields or {})
    described = reading.subjects if reading.ask == "describe" else ()
    proposal = ReadingProposal(
        Question(question, options or {}),
        Interpretation(masked, reading, obstacle=obstacle(reading)),
        choices=options or {},
        background=tuple(blank for name in described for blank in open_triplets(name, factory.ground)),
    )
    strategy = Strategy(Caller(proposal), factory.readings().conclusion)
    return factory.loop.run(proposal.question, [strategy], factory.unanswered(proposal.question))
