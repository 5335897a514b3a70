"""How often the project's own questions are read exactly right.

    python scripts/bench_readings.py [readings|hard|left_out]... [--show]

The graph named hetionet must be loaded.
left_out also needs the PrimeKG sample as primekg, and EMCKG as emckg.
"""

import sys
from collections import Counter, defaultdict

from own_questions import essence, own_questions

from kgarev import Answer, Kgarev


def outcome(expected: str, answer: Answer) -> str:
    if expected == "abstain":
        return "right" if answer.value is None else f"misread, {answer.status}"
    if answer.reading is None and answer.status == "suggested":
        return "ranked as a patient's story, which has no reading"
    undecided = answer.status == "abstained" and not (answer.options and answer.claims)
    if essence(answer.reading) == essence(expected) and not undecided:
        return "right"
    return "abstained" if answer.status == "abstained" else f"misread, {answer.status}"


def measure(name: str) -> None:
    outcomes: dict[str, Counter] = defaultdict(Counter)
    for graph in dict.fromkeys(row["graph"] for row in own_questions(name=name)):
        rows = own_questions(graph, name)
        with Kgarev(graph=graph, strict=True, knowledge="never") as kgarev:
            kgarev.read_ahead((row["question"], None) for row in rows)
            for row in rows:
                answer = kgarev.answer(row["question"])
                result = outcome(row["reading"], answer)
                for group in (row["group"], f"on {graph}", "all"):
                    outcomes[group][result] += 1
                if "--show" in sys.argv and result != "right":
                    lines = (row["reading"], answer.reading, f"{answer.confidence} {answer.text[:110]}")
                    print(f"{result}: {row['question']}", *lines, sep="\n  ", flush=True)
    for group, counts in sorted(outcomes.items()):
        print(f"{name}, {group}: {counts['right'] / counts.total():.1%} of {counts.total()}, {dict(counts)}")


if __name__ == "__main__":
    for name in [word for word in sys.argv[1:] if word != "--show"] or ["readings", "hard"]:
        measure(name)
