"""Measure linking on names from abstracts, beside Gilda on the same names and synonyms.

    python scripts/bench_linking.py DATA [--gilda PYTHON] [--show HALF]

DATA is the shared data folder, and the graph hetionet must be loaded. PYTHON is an interpreter with gilda.
Rows fall into two halves by a digest of the mention. Only the errors of half 0 were read.
"""

import argparse
import csv
import hashlib
import json
import random
import subprocess
import time
from pathlib import Path

from kgarev.graph.catalog import Catalog
from kgarev.settings import load_settings

GILDA = """
import json, sys, time
import gilda
from gilda.process import normalize
names, mentions = json.load(sys.stdin)
terms = [gilda.Term(normalize(text), text, kind, id, name, "name" if text == name else "synonym", "graph")
         for id, name, kind, text in names]
grounder = gilda.Grounder(terms)
grounder.ground("aspirin")
started = time.perf_counter()
found = [grounder.ground(text, namespaces=[kind]) for text, kind in mentions]
json.dump([[one[0].term.id if one else "" for one in found], time.perf_counter() - started], sys.stdout)
"""
STEMS = ("mab", "nib", "statin", "pril", "olol", "sartan", "azole", "mycin", "oxetine", "dipine")
DISEASES = ("{} syndrome", "{}'s disease", "{}itis", "{} cancer", "familial {}osis", "{} hypertension")


def made_up(count: int) -> list[tuple[str, str]]:
    chance = random.Random(0)

    def word() -> str:
        return "".join(chance.choice("bcdfglmnprstvz") + chance.choice("aeiou") for _ in range(3))

    drugs = [(word() + chance.choice(STEMS), "Compound") for _ in range(count)]
    diseases = [(chance.choice(DISEASES).format(word() + "r"), "Disease") for _ in range(count)]
    return drugs + diseases


def half(row: dict[str, str]) -> int:
    return hashlib.sha256(row["mention"].casefold().encode()).digest()[0] % 2


def report(name: str, rows: list[dict[str, str]], found: list[str], seconds: float = 0) -> None:
    print(name + (f": {len(rows) / seconds:,.0f} names a second" if seconds else ""))
    for kind in ("Compound", "Disease"):
        for halves in ((0, 1), (0,), (1,)):
            own = [
                (r["hetionet_id"], got)
                for r, got in zip(rows, found, strict=True)
                if r["kind"] == kind and half(r) in halves
            ]
            right, false = (
                [got == gold for gold, got in own if gold],
                [bool(got) for gold, got in own if not gold],
            )
            shares = (f"{sum(part)}/{len(part)} ({sum(part) / len(part):.1%})" for part in (right, false))
            print(
                "  {}, half {}: right {}, linked with no node {}".format(
                    kind, " and ".join(map(str, halves)), *shares
                )
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--gilda")
    parser.add_argument("--show", type=int, help="print the wrong links of this half")
    arguments = parser.parse_args()
    with (arguments.data / "linking" / "mentions.dev.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    mentions, invented = [(row["mention"], row["kind"]) for row in rows], made_up(500)
    settings = load_settings()
    catalog = Catalog.of(settings)
    linker = catalog.linker("hetionet")
    entries = linker.index.entries()
    for name, lexical in (("lexical", True), ("with the encoder", False)):
        search = catalog.search(linker, settings.replace(lexical=lexical))
        # Gilda too is loaded before it is timed. These are other names than the timed ones.
        for entry in random.Random(0).sample(entries, 10_000 if lexical else 0):
            search(entry.entity.name + "x", ["Compound"])
        linker.near("acute leukemia")
        search("ZZZ", ["Compound", "Disease"])
        strays = [text for text, kind in invented if search(text, [kind])]
        started = time.perf_counter()
        matches = [search(text, [kind]) for text, kind in mentions]
        seconds = time.perf_counter() - started
        report(name, rows, [one[0].entity.id if one else "" for one in matches], seconds)
        print(f"  made-up names linked: {len(strays)}/{len(invented)} {strays[:5]}")
    report(
        "certain matches only", rows, [m[0].entity.id if m and not m[0].approximate else "" for m in matches]
    )
    for row, found in zip(rows, matches, strict=True):
        if half(row) == arguments.show and found and found[0].entity.id != row["hetionet_id"]:
            print(f"  {row['mention']} -> {found[0].entity.name}, by {found[0].why}, {found[0].score}")
    if arguments.gilda:
        names = [
            (e.entity.id, e.entity.name, e.entity.type, text)
            for e in entries
            for text in (e.entity.name, *e.synonyms)
        ]
        done = subprocess.run(
            [arguments.gilda, "-c", GILDA],
            input=json.dumps([names, mentions]),
            capture_output=True,
            text=True,
            check=True,
        )
        report("Gilda", rows, *json.loads(done.stdout))


if __name__ == "__main__":
    main()
