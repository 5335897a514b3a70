"""DrugMechDB: curated paths from a drug to the disease that it treats, and the targets on those paths."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from kgarev.graph.loaders.med.schema import GENE
from kgarev.graph.loaders.med.sources.builder import SourceGraph
from kgarev.graph.loaders.med.sources.conditions import condition, recorded_as
from kgarev.graph.loaders.med.sources.drugs import drug
from kgarev.graph.loaders.med.sources.files import TEXT, read_table
from kgarev.graph.loaders.med.sources.source import MedSource, SourceFile, on_github

_COMMIT = "b83cc5ddb6803ed4fb32a5355150d0469647f904"
_ACTIONS = {
    "decreases activity of": "decreases activity",
    "increases activity of": "increases activity",
    "negatively regulates": "negatively regulates",
    "positively regulates": "positively regulates",
}
_COLUMNS = {
    "drug": TEXT,
    "drugbank": r"(DB:\w+)?",
    "drug_mesh": r"(MESH:\w+)?",
    "disease": TEXT,
    "disease_mesh": r"MESH:\w+",
    "record": TEXT,
}


def _read(paths: Sequence[Path], graph: SourceGraph) -> None:
    # A condition that the graph lacks is named by its first row, so its commonest name goes first.
    table = read_table(paths[0], _parse, _COLUMNS)
    table = table.sort(pl.len().over("disease_mesh", "disease"), descending=True, maintain_order=True)
    for name, drugbank, mesh, disease_name, disease_id, text in table.iter_rows():
        record = json.loads(text)
        identifiers = [*re.findall(r"DRUGBANK:DB\d{5}$", drugbank.replace("DB:", "DRUGBANK:")), mesh]
        node = drug(graph, [one for one in identifiers if one], name) if any(identifiers) else None
        if not node:
            continue
        for head, verb, tail in record["links"]:
            if head in (mesh, drugbank) and verb in _ACTIONS:
                gene = graph.find(GENE, tail.replace("UniProt:", "UniProtKB:"))
                graph.edge(node, "targets", gene, action=_ACTIONS[verb])
        if any(verb == "contraindicated for" for _, verb, _ in record["links"]):
            continue
        disease = condition(graph, disease_id, disease_name)
        graph.edge(
            node,
            "treats",
            disease,
            mechanism=record["steps"],
            reference=record["references"],
            recorded_as=recorded_as(disease, disease_name),
        )


def _parse(content: bytes) -> pl.DataFrame:
    """The download is one array. A copy may have one path on each line."""
    is_array = content.lstrip().startswith(b"[")
    paths = json.loads(content) if is_array else [json.loads(line) for line in content.splitlines() if line]
    rows = [{**path["graph"], "record": json.dumps(_record(path))} for path in paths]
    return pl.DataFrame({name: [str(row.get(name) or "") for row in rows] for name in _COLUMNS})


def _record(path: dict[str, Any]) -> dict[str, Any]:
    names = {node["id"]: node["name"] for node in path["nodes"]}
    links = [(link["source"], link["key"], link["target"]) for link in path["links"]]
    steps = [f"{names.get(head, head)} -[{verb}]-> {names.get(tail, tail)}" for head, verb, tail in links]
    addresses = re.findall(r"https?://[^\s\"]+", json.dumps(path.get("references") or path.get("reference")))
    references = [
        re.sub(r"^https?://pubmed\.ncbi\.nlm\.nih\.gov/(\d+).*", r"PMID:\1", url) for url in addresses
    ]
    return {"links": links, "steps": list(dict.fromkeys(steps)), "references": references}


SOURCE = MedSource(
    name="DrugMechDB",
    credit="DrugMechDB, the Su Lab at Scripps Research (CC0)",
    release=f"commit {_COMMIT[:7]}",
    holds="mechanisms of drugs, with their uses and targets",
    files=(
        SourceFile(
            on_github("SuLab/DrugMechDB-agentic", _COMMIT, "indication_paths.json"),
            other_names=("drugmechdb.jsonl.gz",),
        ),
    ),
    reader=_read,
)
