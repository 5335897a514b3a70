"""The graphs that a user names for a merge: stored ones and files, whole or with some of their relations."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import polars as pl

from kgarev.errors import InputError
from kgarev.graph.catalog import Catalog
from kgarev.graph.data import GraphData, edge_table, node_table, text_lists
from kgarev.graph.graph import Graph
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.manifest import cure
from kgarev.graph.merge.relations import label
from kgarev.graph.report import LoadReport
from kgarev.graph.schema import Relation
from kgarev.graph.stores.embedded import LadybugStore
from kgarev.linking.index import FOLDER, Index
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
    if catalog.server_of(given):
        raise InputError(
            f"The graph {given} is the database at NEO4J_URI, which cannot be merged; export its edges as a "
            "table, and merge that."
        )
    with closing(catalog.graph(given)) as graph:
        progress(f"Reading the graph {given}")
        return _stored(graph)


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


def _stored(graph: Graph) -> GraphData:
    index = Index(graph.folder / FOLDER, graph.fingerprint)
    with closing(LadybugStore(graph.folder, cure(graph.name))) as store:
        nodes = pl.DataFrame(store.nodes()).with_columns(
            properties=pl.Series(store.all_properties(), dtype=pl.String)
        )
        ends = pl.lit(nodes["id"])
        edges = [
            pl.DataFrame(store.edges(relation, None, None, properties=True)).with_columns(
                head=ends.gather("head"), relation=pl.lit(relation.id), tail=ends.gather("tail")
            )
            for relation in graph.schema.relations
        ]
    entries, own = index.entries(), pl.col("id").str.to_lowercase()
    xrefs = (
        pl.DataFrame(index.ids(), schema=["type", "id", "xrefs"], orient="row")
        .filter(pl.col("xrefs") != own, pl.col("xrefs") != own.str.split("::").list.last())
        .group_by("type", "id")
        .agg("xrefs")
    )
    nodes = nodes.with_columns(
        synonyms=text_lists([entry.synonyms for entry in entries]),
        rank=pl.Series([entry.rank for entry in entries]),
    ).join(xrefs, on=["type", "id"], how="left", maintain_order="left")
    return GraphData(
        node_table(nodes.with_columns(pl.col("xrefs").fill_null([]))),
        edge_table(*edges),
        graph.schema.relations,
        {kind.name: kind.aliases for kind in graph.schema.types},
        credit=graph.credit,
    )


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
