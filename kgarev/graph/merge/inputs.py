"""The graphs that a user names for a merge: stored ones and files, whole or with some of their relations."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.catalog import Catalog
from kgarev.graph.data import GraphData, edge_table, node_table
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.merge.relations import label
from kgarev.graph.report import LoadReport
from kgarev.graph.schema import Relation
from kgarev.progress import Progress
from kgarev.storage import versions

Input = str | Path
"""The name of a stored graph, or a file or folder."""


def resolve(catalog: Catalog, graphs: Sequence[Input]) -> dict[str, Input]:
    """Each input under the name that reports and sources give it. A stored graph hides a file of its name."""
    if len(graphs) < 2:
        raise InputError("A merge needs at least two graphs; name stored graphs, files or folders.")
    named: dict[str, Input] = {}
    for given in graphs:
        path, text = Path(given), str(given)
        is_name = isinstance(given, str) and versions.NAME.fullmatch(text)
        found = text if is_name and (text in catalog.names() or not path.exists()) else path
        if found in named.values():
            raise InputError(f"{given} is named twice; give each graph once.")
        short = path.resolve().name.partition(".")[0]
        usable = short and short not in {*named, *graphs}
        named[short if isinstance(found, Path) and usable else text] = found
    return named


def read_input(
    catalog: Catalog, given: Input, options: TableOptions, report: LoadReport, progress: Progress
) -> GraphData:
    """The whole of one input that `resolve` gave."""
    if isinstance(given, Path):
        return read_graph([given], "auto", None, options, report, progress)
    progress(f"Reading the graph {given}")
    return catalog.data(given)


def with_relations(graphs: Mapping[str, GraphData], wanted: Sequence[str]) -> dict[str, GraphData]:
    """The graphs with only those relations, and only the nodes that their edges touch.

    A relation is named by its ID, by its verb, or by its head type, verb and tail type.
    """
    offered = {name: data.used_relations for name, data in graphs.items()}
    for text in wanted:
        if not any(_is_named(relation, [text]) for relations in offered.values() for relation in relations):
            raise InputError(f"There is no relation {text!r} to add; choose from {_choices(offered)}.")
    chosen = {}
    for name, data in graphs.items():
        relations = [relation for relation in offered[name] if _is_named(relation, wanted)]
        if not relations:
            choices = _choices({name: offered[name]})
            raise InputError(f"No chosen relation is in {name}; leave it out, or choose also from {choices}.")
        chosen[name] = _restricted(data, relations)
    return chosen


def _restricted(data: GraphData, relations: Sequence[Relation]) -> GraphData:
    edges = pl.DataFrame(data.edges).filter(pl.col("relation").is_in([relation.id for relation in relations]))
    touched = pl.concat(
        edges.select(
            id=end, type=pl.col("relation").replace_strict({one.id: getattr(one, end) for one in relations})
        ).unique()
        for end in ("head", "tail")
    )
    nodes = pl.DataFrame(data.nodes).join(touched, on=["type", "id"], how="semi", maintain_order="left")
    return replace(data, nodes=node_table(nodes), edges=edge_table(edges), relations=tuple(relations))


def _is_named(relation: Relation, wanted: Sequence[str]) -> bool:
    names = {text.casefold() for text in (relation.id, relation.source_id, relation.name, label(relation))}
    return any(text.strip().casefold() in names - {""} for text in wanted)


def _choices(offered: Mapping[str, Sequence[Relation]]) -> str:
    return ", ".join(f"{one.id} ({label(one)})" for relations in offered.values() for one in relations)
