"""DrugCentral's targets of drugs, with the action, and its drug classes, as Project Rephetio tabled them."""

import re
from collections.abc import Sequence
from pathlib import Path

from kgarev.graph.loaders.med.schema import DRUG_CLASS, GENE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.drugs import drug
from kgarev.graph.loaders.med.sources.files import ANY, TEXT, read_table, tsv
from kgarev.graph.loaders.med.sources.names import condition_key
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile, on_github

_COMMIT = "0e085ddb6aa42be367c85eba424edea716bebd94"
_DRUG = {"drugbank_id": r"DB\d{5}", "drugbank_name": TEXT}
_CLASS_ID = r"CHEBI:\d+|[DN]\d+"
_TARGETS = _DRUG | {"GeneID": r"\d+", "actions": ANY, "pubmed_ids": ANY, "urls": ANY}
_CLASSES = {"class_id": _CLASS_ID, "class_name": TEXT, "class_type": TEXT}
_MEMBERS = _DRUG | {"class_id": _CLASS_ID}
_PREFIXES = {"C": "", "D": "MESH:", "N": "NDFRT:"}
_NO_CLASS = "Physiologic Effect"
"""Such as "Decreased Cell Wall Integrity"."""
_EVERYDAY_NAMES = {
    "D000319": "beta blocker",
    "D000701": "opioid",
    "D000806": "ACE inhibitor",
    "D000900": "antibiotic",
    "D000928": "antidepressant",
    "D006634": "antihistamine",
    "D008996": "MAOI",
    "D014150": "antipsychotic",
    "D019161": "statin",
    "D047228": "ARB",
    "D054328": "PPI",
    "D054873": "DPP-4 inhibitor",
    "N0000175696": "SSRI",
    "N0000175722": "NSAID",
    "N0000175749": "SNRI",
    "N0000187059": "SGLT2 inhibitor",
}
"""Model-written. The tables have no synonyms, and nobody calls these classes by their formal names."""


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    targets, classes, members = paths
    for identifier, name, gene, actions, papers, urls in read_table(targets, tsv, _TARGETS).iter_rows():
        graph.edge(
            drug(graph, [f"DRUGBANK:{identifier}"], name),
            "targets",
            graph.find(GENE, f"NCBIGene:{gene}"),
            action=re.findall(r"[^|]+", actions),
            reference=[f"PMID:{number}" for number in re.findall(r"\d+", papers)]
            or re.findall(r"https?://[^|\s]+", urls),
        )
    names = {
        identifier: name
        for identifier, name, kind in read_table(classes, tsv, _CLASSES).iter_rows()
        if kind != _NO_CLASS
    }
    # Three vocabularies name one class: "Anticoagulants" in MeSH, "anticoagulant" in ChEBI.
    first = {condition_key(names[one]): one for one in sorted(names, reverse=True)}
    for identifier, name, class_id in read_table(members, tsv, _MEMBERS).iter_rows():
        if class_id in names:
            kept = first[condition_key(names[class_id])]
            drug_class = graph.node(DRUG_CLASS, _PREFIXES[kept[0]] + kept, names[kept], rank=1)
            graph.add_ids(drug_class, [_PREFIXES[class_id[0]] + class_id])
            if everyday := _EVERYDAY_NAMES.get(class_id):
                graph.add_names(drug_class, [everyday])
            graph.edge(drug(graph, [f"DRUGBANK:{identifier}"], name), "in_class", drug_class)


def _file(name: str, sha256: str) -> SourceFile:
    return SourceFile(on_github("dhimmel/drugcentral", _COMMIT, f"rephetio/{name}"), sha256)


SOURCE = MedSource(
    name="DrugCentral",
    credit="DrugCentral, as processed by Daniel Himmelstein for Project Rephetio (CC BY 4.0)",
    release="2016",
    holds="drug targets and drug classes",
    files=(
        _file("targets.tsv", "e431b9a57648b7f5cca0b03d1f4867dd6e9c5dcda48638dec8096debac919eb0"),
        _file("classes.tsv", "683ac25a986e25b46036f1f4b48cb7e0d0f2e7598baec57051f6fb0507aa3590"),
        _file("drug-to-class.tsv", "9b6fb462b7c5db1265063e33403b987fa5196f06d402262cb9f8d96508791774"),
    ),
    reader=_read,
)
