"""The sources of `med` that are downloaded from their publishers, one module for each.

    known = KnownNodes(core)
    graphs = [source.read(paths[source.name], known) for source in SOURCES]

The order matters: the first source that has a drug gives it its ID and name, DrugMechDB's pairs of IDs
join DrugBank's drugs to MeDI's, and Gene2Phenotype's disputes apply to Monarch's causes.
Any source may be left out.
"""

from kgarev.graph.loaders.med.sources import (
    drugcentral,
    drugmechdb,
    gene2phenotype,
    maxo,
    medi_drugs,
    medi_labels,
    monarch,
    reactome,
    repodb,
)
from kgarev.graph.loaders.med.sources.known import KnownNodes
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile

__all__ = ["SOURCES", "KnownNodes", "MedSource", "SourceFile"]

SOURCES = (
    gene2phenotype.SOURCE,
    monarch.SOURCE,
    medi_drugs.SOURCE,
    drugmechdb.SOURCE,
    drugcentral.SOURCE,
    repodb.SOURCE,
    maxo.SOURCE,
    medi_labels.SOURCE,
    reactome.SOURCE,
)
