"""The Monarch Initiative's links from genes to diseases, which tell causes from weaker links."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from kgarev.graph.loaders.med.schema import DISEASE, GENE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.files import ANY, read_table, tsv
from kgarev.graph.loaders.med.sources.known import KnownNode
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile

_RELEASE = "2026-04-14"
_FOLDER = f"https://data.monarchinitiative.org/monarch-kg/{_RELEASE}/tsv/all_associations"
_CAUSES, _CONTRIBUTES = "biolink:causes", "biolink:contributes_to"
_RELATIONS = {
    _CAUSES: "causes",
    _CONTRIBUTES: "predisposes",
    "biolink:associated_with_increased_likelihood_of": "predisposes",
    "biolink:gene_associated_with_condition": "gene_disease",
}
_COLUMNS = {
    "subject": r"HGNC:\d+",
    "predicate": "|".join(_RELATIONS),
    "object": r"MONDO:\d+",
    "negated": r"(?i:true|false|)",
    "publications": ANY,
}


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    links = [link for path in paths for link in _links(path, graph)]
    causal_genes = defaultdict(set)
    for gene, predicate, disease, _ in links:
        if predicate == _CAUSES:
            causal_genes[disease].add(gene)
    for gene, predicate, disease, papers in links:
        relation = _RELATIONS[predicate]
        # OMIM marks risk factors and modifiers alike. Beside a disease's one cause, a gene may be either.
        if predicate == _CONTRIBUTES and len(causal_genes[disease]) == 1:
            relation = "gene_disease"
        if (gene.id, disease.id) not in graph.known.disputed:
            graph.edge(gene, relation, disease, reference=papers)


def _links(path: Path, graph: SourceGraph) -> Iterator[tuple[KnownNode, str, KnownNode, list[str]]]:
    for subject, predicate, term, negated, publications in read_table(path, tsv, _COLUMNS).iter_rows():
        gene, disease = graph.find(GENE, subject), graph.find(DISEASE, term)
        if gene and disease and negated.lower() != "true":
            yield gene, predicate, disease, re.findall(r"(?:PMID|OMIM):\d+", publications)


SOURCE = MedSource(
    name="Monarch Initiative",
    credit="The Monarch Initiative, from OMIM by way of the HPO, and from Orphanet (CC BY 4.0)",
    release=_RELEASE,
    holds="causal genes and risk genes",
    files=(
        SourceFile(f"{_FOLDER}/causal_gene_to_disease_association.all.tsv.gz"),
        SourceFile(f"{_FOLDER}/correlated_gene_to_disease_association.all.tsv.gz"),
    ),
    reader=_read,
)
