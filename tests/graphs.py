"""Graphs for tests: tiny ones made to order, and the real starter."""

import os
from pathlib import Path

import polars as pl

from kgarev.graph.catalog import Catalog
from kgarev.graph.data import GraphData, edge_table, node_table

STARTER_HOME = "TESTS_STARTER_HOME"


def make_data(nodes, edges, relations, synonyms=None, negatives=()):
    """nodes: (id, name, type); edges, negatives: (head id, relation id, tail id); synonyms: {id: [text]}."""
    node_rows = [(*node, list((synonyms or {}).get(node[0], ()))) for node in nodes]
    edge_rows = [(*edge, False) for edge in edges] + [(*edge, True) for edge in negatives]
    node_columns = {"id": pl.String, "name": pl.String, "type": pl.String, "synonyms": pl.List(pl.String)}
    return GraphData(
        node_table(pl.DataFrame(node_rows, schema=node_columns, orient="row")),
        edge_table(pl.DataFrame(edge_rows, schema=["head", "relation", "tail", "negative"], orient="row")),
        tuple(relations),
    )


def make_catalog(home, nodes, edges, relations, name="tiny", synonyms=None, negatives=()):
    catalog = Catalog(Path(home))
    catalog.store(name, make_data(nodes, edges, relations, synonyms, negatives))
    return catalog


def starter_catalog():
    """One real HPO graph, built once for all the processes of a run. Tests must leave it as it is."""
    catalog = Catalog(Path(os.environ[STARTER_HOME]))
    catalog.schema("hpo")
    return catalog


def med_catalog():
    """The same home, with the core of the default graph in it."""
    catalog = starter_catalog()
    catalog.schema("med")
    return catalog
