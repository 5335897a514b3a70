"""The nodes that a source's rows may refer to: the core's, and those of the sources read before it."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import polars as pl

from kgarev.graph.data import GraphData
from kgarev.graph.loaders.med.identifiers import read_identifiers
from kgarev.graph.loaders.med.names import is_abbreviation
from kgarev.graph.loaders.med.schema import DISEASE, PHENOTYPE
from kgarev.graph.loaders.med.sources.names import condition_key

Key = tuple[str, str]
"""A type, and an ID or a `name_key`."""


class KnownNode(NamedTuple):
    id: str
    name: str
    type: str


class KnownNodes:
    """Finds the nodes of `med` by ID. `MedSource.read` adds to it, for later sources to reuse."""

    def __init__(self, core: GraphData) -> None:
        self._core = pl.DataFrame(core.nodes)
        self._edges = pl.DataFrame(core.edges.select(["head", "relation", "tail"]))
        self.by_id = _by_id(self._core)
        self.added_by_name: dict[Key, KnownNode] = {}
        """The nodes that sources added."""
        self.disputed: set[tuple[str, str]] = set()
        """Pairs of a gene and a disease whose link a source disputes or refutes."""
        self.disease_of_finding = {
            finding: self.by_id[DISEASE, disease] for disease, finding in self._pairs("same_as")
        }
        self.parents, self._children = defaultdict(list), defaultdict(list)
        for child, parent in self._pairs("disease_is_a"):
            self.parents[child].append(parent)
            self._children[parent].append(child)
        self.families = set(self._children)
        """The diseases that have subtypes."""
        self.omim_entries = {node for (_, id), node in self.by_id.items() if id.startswith("OMIM:")}

    def is_subtype(self, disease: str, family: str) -> bool:
        return any(p == family or self.is_subtype(p, family) for p in self.parents[disease])

    def subtypes(self, family: str) -> set[str]:
        return {one for child in self._children[family] for one in (child, *self.subtypes(child))}

    def by_name(self, kind: str, name: str, *, synonym: bool = False) -> list[KnownNode]:
        """The core's diseases or findings that have this name, or else this synonym."""
        return [self.by_id[kind, id] for id in self._named.get((kind, condition_key(name), synonym), ())]

    def by_inexact_id(self, identifier: str) -> list[KnownNode]:
        """The broadest of the diseases that list a foreign ID, where the others are its subtypes."""
        listing = self._listing.get(identifier, set())
        return [one for one in listing if all(self.is_subtype(other.id, one.id) for other in listing - {one})]

    def names(self, kind: str) -> dict[str, KnownNode]:
        """The core's nodes of one type, by their exact names."""
        rows = self._core.filter(pl.col("type") == kind).select("id", "name").iter_rows()
        return {name: self.by_id[kind, identifier] for identifier, name in rows}

    @cached_property
    def _named(self) -> dict[tuple[str, str, bool], set[str]]:
        named = defaultdict(set)
        rows = self._core.filter(pl.col("type").is_in([DISEASE, PHENOTYPE]))
        for identifier, kind, name, synonyms in rows.select("id", "type", "name", "synonyms").iter_rows():
            named[kind, condition_key(name), False].add(identifier)
            for synonym in synonyms:
                if not is_abbreviation(synonym):
                    named[kind, condition_key(synonym), True].add(identifier)
        return named

    @cached_property
    def _listing(self) -> dict[str, set[KnownNode]]:
        listing = defaultdict(set)
        xrefs = read_identifiers().select("id", "xrefs").explode("xrefs")
        for identifier, xref in xrefs.filter(pl.col("xrefs").str.contains("^(MESH|UMLS):")).iter_rows():
            if disease := self.by_id.get((DISEASE, identifier)):
                listing[xref].add(disease)
        return listing

    def _pairs(self, relation: str) -> list[tuple[str, str]]:
        return self._edges.filter(pl.col("relation") == relation).select("head", "tail").rows()


def _by_id(nodes: pl.DataFrame) -> dict[Key, KnownNode]:
    """A cross-reference that several nodes of a type have finds none of them."""
    own = {(row[2], row[0]): KnownNode(*row) for row in nodes.select("id", "name", "type").iter_rows()}
    xrefs = nodes.select("type", "id", "xrefs").explode("xrefs").drop_nulls().unique()
    alone = xrefs.unique(["type", "xrefs"], keep="none")
    return {(kind, xref): own[kind, identifier] for kind, identifier, xref in alone.iter_rows()} | own
