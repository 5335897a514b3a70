"""Builds `med`: reads its core and each source that is at hand, and merges them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from kgarev.errors import KgarevError
from kgarev.graph.data import GraphData, edge_table
from kgarev.graph.loaders.med import core
from kgarev.graph.loaders.med.gather import SourceFiles
from kgarev.graph.loaders.med.schema import DISEASE, GENE, NAME, RELATIONS
from kgarev.graph.loaders.med.sources import KnownNodes
from kgarev.graph.manifest import SourceInfo
from kgarev.graph.merge.graphs import merge
from kgarev.progress import Progress


@dataclass(frozen=True)
class Parts:
    """The core and the sources, read and not yet merged."""

    core: GraphData
    graphs: Mapping[str, GraphData]
    """By the name of each source that could be read."""
    sources: Sequence[SourceInfo]
    """All but those of the core, the missing ones too."""
    known: KnownNodes

    def merged(self, stored: GraphData | None = None) -> GraphData:
        """The whole graph; or a `stored` one, as its user left it, with the sources that it lacks."""
        first = self.core if stored is None else _with_all_relations(stored)
        held = {source.name: source for source in first.sources if not source.missing}
        added = {
            source.name: replace(self.graphs[source.name], credit=source.citation)
            for source in self.sources
            if source.name in self.graphs and source.name not in held
        }
        sources = held | {source.name: source for source in self.sources if source.name not in held}
        if not added:
            return replace(first, sources=tuple(sources.values()))
        data = merge({NAME: first} | added).data
        return replace(self._without_disputed(data), format=first.format, sources=tuple(sources.values()))

    def _without_disputed(self, data: GraphData) -> GraphData:
        """Less the rows that rest on a link which a source disputes. The user's own rows stay."""
        if not self.known.disputed:
            return data
        edges = pl.DataFrame(data.edges).with_row_index()
        links = [r.id for r in RELATIONS if (r.head, r.tail) == (GENE, DISEASE)]
        candidates = edges.filter(
            pl.col("head").is_in({gene for gene, _ in self.known.disputed}),
            pl.col("relation").is_in([*links, "gene_phenotype"]),
            ~pl.col("negative"),
        ).select(
            "index",
            "head",
            source=pl.col("properties").str.json_path_match("$.source[0]"),
            disease=pl.when(pl.col("relation").is_in(links))
            .then("tail")
            .otherwise(pl.col("properties").str.json_path_match("$.reference[0]")),
        )
        published = {*core.ROW_SOURCES, *(source.name for source in self.sources)}
        disputed = [
            index
            for index, gene, source, disease in candidates.iter_rows()
            if source in published
            and (node := self.known.by_id.get((DISEASE, disease)))
            and (gene, node.id) in self.known.disputed
        ]
        return replace(data, edges=edge_table(edges.filter(~pl.col("index").is_in(disputed))))


def read_parts(gathered: Sequence[SourceFiles], progress: Progress) -> Parts:
    """A source that cannot be read is left out, with the reason."""
    data = core.read(progress)
    known, graphs, sources = KnownNodes(data), {}, []
    for files in gathered:
        info = files.info
        if not info.missing:
            progress(f"Reading {info.name}")
            try:
                graphs[info.name] = files.source.read(files.paths, known)
            except KgarevError as error:
                info = replace(info, missing=str(error).partition("; ")[0].rstrip("."))
                for path in files.unchecked_downloads:
                    path.unlink(missing_ok=True)
        sources.append(info)
    return Parts(data, graphs, sources, known)


def _with_all_relations(stored: GraphData) -> GraphData:
    """A stored graph keeps only the relations that have edges, and may have the user's own."""
    own = {(r.id, r.head, r.tail): r for r in RELATIONS}
    relations = {r.id: own.get((r.id, r.head, r.tail), r) for r in (*RELATIONS, *stored.relations)}
    return replace(stored, relations=tuple(relations.values()))
