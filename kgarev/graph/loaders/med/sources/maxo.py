"""The Medical Action Ontology's annotations: treatments of rare diseases, and tests that show findings."""

from collections.abc import Sequence
from pathlib import Path

from kgarev.graph.loaders.med.schema import DISEASE, MEDICAL_ACTION, PHENOTYPE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.drugs import drug
from kgarev.graph.loaders.med.sources.files import ANY, TEXT, read_table, tsv
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile, on_github

_COMMIT = "42edd966faac5229ce7c35fc3848f2e6b3d45bda"
_ACTION_RELATIONS = {"treats": "managed_by", "prevents": "managed_by"}
_DRUG_RELATIONS = {"treats": "treats", "contraindicated": "contraindicated"}
_ANY_ACTION, _ANY_FINDING = "MAXO:0000001", "HP:0000118"
"""The ontologies' roots, which curators enter for "not specified"."""
_WHEN = {"is_observable_through": "", "is_prenatally_observable_through": "before birth"}
_TREATMENTS = {
    "disease_id": r"(MONDO|OMIM):\d+",
    "maxo_id": r"MAXO:\d+",
    "maxo_name": TEXT,
    "relation": "|".join(_ACTION_RELATIONS | _DRUG_RELATIONS),
    "hpo_id": r"(HP|MONDO):\d+",
    "extension_id": ANY,
    "extension_name": ANY,
    "source_id": ANY,
}
_TESTS = {"hpo_id": r"HP:\d+", "predicate_id": "|".join(_WHEN), "maxo_id": r"MAXO:\d+", "maxo_label": TEXT}


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    for row in read_table(paths[0], tsv, _TREATMENTS).iter_rows(named=True):
        _treatment(row, graph)
    for finding, predicate, identifier, name in read_table(paths[1], tsv, _TESTS).iter_rows():
        if identifier != _ANY_ACTION:
            test = graph.node(MEDICAL_ACTION, identifier, name, rank=1)
            graph.edge(graph.find(PHENOTYPE, finding), "phenotype_tested_by", test, when=_WHEN[predicate])


def _treatment(row: dict[str, str], graph: SourceGraph) -> None:
    disease = graph.find(DISEASE, row["disease_id"])
    if not disease:
        return
    finding = graph.find(PHENOTYPE, row["hpo_id"])
    reference, aim = row["source_id"], finding.name if finding and finding.id != _ANY_FINDING else ""
    if relation := _ACTION_RELATIONS.get(row["relation"]):
        action = graph.node(MEDICAL_ACTION, row["maxo_id"], row["maxo_name"], rank=1)
        graph.edge(disease, relation, action, reference=reference, finding=aim)
    if row["extension_id"].startswith("CHEBI:") and (relation := _DRUG_RELATIONS.get(row["relation"])):
        substance = drug(graph, [row["extension_id"]], row["extension_name"])
        graph.edge(substance, relation, disease, reference=reference, finding=aim)


def _file(path: str, sha256: str) -> SourceFile:
    return SourceFile(on_github("monarch-initiative/maxo-annotations", _COMMIT, path), sha256)


SOURCE = MedSource(
    name="MAxO",
    credit="The Medical Action Ontology's annotations, the Monarch Initiative (CC BY 4.0)",
    release=f"commit {_COMMIT[:7]}",
    holds="treatments of rare diseases, and tests for findings",
    files=(
        _file(
            "data/maxo-annotations.tsv", "325ad81efdf29ce03d5fdcb6d9c545d07909835c27928a83586ef065ad503690"
        ),
        _file(
            "data/poet/maxo_diagnostic_annotations.tsv",
            "1ec9912bc00be2e4790658e8e19490f524baf1c1d505b869b07d05503f4b8b8c",
        ),
    ),
    reader=_read,
)
