"""Measures the rule that tells exact cross-references, against Mondo's own.

    python scripts/audit_twins.py mondo.jsonl.gz

The file has one JSON object a line, with a term's `id` and its `exact_xrefs`.
"""

import gzip
import json
import sys

from kgarev.graph.loaders import hpo
from kgarev.graph.loaders.med.core import disease_twins
from kgarev.graph.loaders.med.identifiers import read_identifiers
from kgarev.graph.loaders.med.mondo import read_mondo
from kgarev.progress import silent


def main(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        exact = {
            xref.replace("Orphanet:", "ORPHA:").replace("mesh:", "MESH:"): term["id"]
            for term in map(json.loads, lines)
            for xref in term["exact_xrefs"]
        }
    titles = {id: [name] for id, name in hpo.read_installed(silent).diseases.select("id", "name").iter_rows()}
    twins = disease_twins(read_mondo(), read_identifiers(), titles)
    groups = {"annotated by the HPO": {one for one in titles if not one.startswith("DECIPHER:")}}
    for prefix in ("OMIM", "ORPHA", "DOID", "MESH", "UMLS", "NCIT", "EFO", "ICD10CM"):
        groups[prefix] = {one for one in (*exact, *twins) if one.startswith(f"{prefix}:")}
    print("| IDs | Taken | Exact in Mondo | Exact for another term | Exact for none | Of Mondo's, found |")
    print("|---|---|---|---|---|---|")
    for title, group in groups.items():
        taken, known = group & twins.keys(), group & exact.keys()
        right = sum(twins[one] == exact[one] for one in taken & known)
        counts = f"{right / len(taken):.1%} | {len(taken & known) - right} | {len(taken - known)}"
        print(f"| {title} | {len(taken):,} | {counts} | {right / len(known):.1%} |")


if __name__ == "__main__":
    main(sys.argv[1])
