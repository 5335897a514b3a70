"""Measures `kgarev verify`. The graph hetionet must be loaded.

python scripts/bench_verify.py claims FILE [--show]     the share of a set's claims that are found
python scripts/bench_verify.py near-misses HETIONET_FOLDER
python scripts/bench_verify.py speed FILE
"""

import json
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from rapidfuzz import fuzz, process
from source_rows import hetionet_rows

from kgarev import Kgarev
from kgarev.graph.catalog import Catalog
from kgarev.literature.sentences import sentences
from kgarev.settings import load_settings

# For each relation, ways to say it, and ways to say something else between the same two things.
WORDINGS = {
    "CtD": (
        ["{h} treats {t}.", "{t} is often treated with {h}.", "Doctors prescribe {h} as a therapy for {t}."],
        [
            "{h} causes {t}.",
            "{h} worsens {t}.",
            "{h} is contraindicated in {t}.",
            "{h} prevents {t}.",
            "{t} treats {h}.",
        ],
    ),
    "CbG": (
        ["{h} binds {t}.", "{t} is bound by {h}.", "{h} is known to bind to the {t} protein."],
        ["{h} inhibits {t}.", "{h} activates {t}.", "{h} is metabolised by {t}.", "{h} degrades {t}."],
    ),
    "CcSE": (
        ["{h} can cause {t}.", "{t} is a side effect of {h}.", "Adverse effects of {h} include {t}."],
        [
            "{h} relieves {t}.",
            "{h} prevents {t}.",
            "{h} causes {t} in 90% of patients.",
            "{h} never causes {t}.",
        ],
    ),
    "DaG": (
        ["{h} is associated with {t}.", "The gene {t} has been linked to {h}."],
        ["{t} protects against {h}.", "{t} causes {h}.", "It is a myth that {h} is associated with {t}."],
    ),
    "DpS": (
        ["{h} presents with {t}.", "{t} is a symptom of {h}."],
        ["{t} rules out {h}.", "{t} causes {h}.", "{h} rarely if ever presents with {t}."],
    ),
}
EACH = 40


def rows_of(file: str) -> list[dict]:
    return [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]


def opened(rows: list[dict]) -> dict[str, Kgarev]:
    return {graph: Kgarev(graph=graph) for graph in {row["graph"] for row in rows}}


def claims(file: str, show: bool) -> None:
    rows, counts = rows_of(file), Counter()
    graphs = opened(rows)
    for row in rows:
        kgarev = graphs[row["graph"]]
        found = kgarev.verify(row["text"])
        said = {
            (head.name.casefold(), claim.relation.id, tail.name.casefold(), claim.negated): claim
            for claim in found.claims
            if claim.relation.id
            for head, tail in [(claim.head, claim.tail), (claim.tail, claim.head)][
                : 1 + kgarev.schema.relation_of(claim).symmetric
            ]
        }
        others = set(said.values())
        for gold in row["claims"]:
            claim = said.get(
                (gold["head"].casefold(), gold["relation"], gold["tail"].casefold(), gold["negated"])
            )
            counts["in the set"] += 1
            counts["found"] += claim is not None
            if claim:
                others.discard(claim)
                counts["recorded and affirmed"] += (holds := gold["in_graph"] and not gold["negated"])
                counts["of those, supported"] += holds and claim.standing == "supported"
                counts["absent, but supported"] += claim.verdict == "confirmed" and not gold["in_graph"]
            if show and (not claim or claim.unchecked):
                print(
                    claim.unchecked if claim else "missed",
                    *(gold[key] for key in ("head", "relation", "tail", "negated")),
                )
        counts["supported, and not in the set"] += sum(claim.standing == "supported" for claim in others)
    print(dict(counts))


def near_misses(folder: str) -> None:
    """Each is one change away from a recorded edge, and is in no row of the source files."""
    rows, chance = hetionet_rows(Path(folder)), random.Random(0)
    entries = Catalog.of(load_settings()).linker("hetionet").index.entries()
    names = {entry.entity.id: entry.entity.name for entry in entries}
    said = {(names[h].casefold(), r, names[t].casefold()) for h, r, t in rows if r in WORDINGS}
    counts: dict[str, Counter] = defaultdict(Counter)
    with Kgarev(graph="hetionet") as kgarev:
        for relation, (ways, other_ways) in WORDINGS.items():
            edges = sorted((names[h], names[t]) for h, r, t in rows if r == relation)
            heads, tails = (sorted(set(side)) for side in zip(*edges, strict=True))
            for head, tail in chance.sample(edges, EACH):
                free_heads = [h for h in heads if (h.casefold(), relation, tail.casefold()) not in said]
                free_tails = [t for t in tails if (head.casefold(), relation, t.casefold()) not in said]
                texts = {
                    "recorded": (ways, head, tail),
                    "the likest other head": (
                        ways,
                        process.extractOne(head, free_heads, scorer=fuzz.ratio)[0],
                        tail,
                    ),
                    "the likest other tail": (
                        ways,
                        head,
                        process.extractOne(tail, free_tails, scorer=fuzz.WRatio)[0],
                    ),
                    "another verb": (other_ways, head, tail),
                }
                for kind, (some, h, t) in texts.items():
                    text = chance.choice(some).format(h=h, t=t)
                    standings = [claim.standing for claim in kgarev.verify(text[0].upper() + text[1:]).claims]
                    counts[kind].update(["texts", *{*standings}])
                    if kind != "recorded" and "supported" in standings:
                        print("Shown as supported:", text, flush=True)
    for kind, own in counts.items():
        print(f"{kind}: {dict(own)}")


def speed(file: str) -> None:
    rows, seconds = rows_of(file), []
    graphs = opened(rows)
    for graph, kgarev in graphs.items():
        kgarev.answer("Is this a question?")
        said = [one.text for row in rows if row["graph"] == graph for one in sentences(row["text"])]
        kgarev.verify(" ".join(said[:5]))
        seconds += (
            kgarev.verify(" ".join(said[n : n + 5])).usage.seconds for n in range(5, len(said) - 4, 5)
        )
    print(
        f"{len(seconds)} paragraphs of five sentences: median {median(seconds):.2f} s, most "
        f"{max(seconds):.2f} s"
    )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["claims", file, *flags]:
            claims(file, "--show" in flags)
        case ["near-misses", folder]:
            near_misses(folder)
        case ["speed", file]:
            speed(file)
        case _:
            sys.exit(__doc__)
