"""How often the project's own questions are read exactly right.

    python scripts/bench_readings.py [--show]

The graph named hetionet must be loaded.
"""

import sys
from collections import Counter, defaultdict

from own_questions import essence, own_questions

from kgarev import Answer, Kgarev


def outcome(expected: str, answer: Answer) -> str:
    if expected == "abstain":
        return "right" if answer.value is None else f"misread, {answer.status}"
    undecided = answer.status == "abstained" and not (answer.options and answer.claims)
    if essence(answer.reading) == essence(expected) and not undecided:
        return "right"
    return "abstained" if answer.status == "abstained" else f"misread, {answer.status}"


def main() -> None:
    outcomes: dict[str, Counter] = defaultdict(Counter)
    for graph in ("hetionet", "hpo"):
        with Kgarev(graph=graph, strict=True, knowledge="never") as kgarev:
            for row in own_questions(graph):
                answer = kgarev.answer(row["question"])
                result = outcome(row["reading"], answer)
                for group in (row["group"], "all"):
                    outcomes[group][result] += 1
                if "--show" in sys.argv and result != "right":
                    print(
                        f"{result}: {row['question']}\n  {answer.reading}\n  {answer.text[:110]}", flush=True
                    )
    for group, counts in sorted(outcomes.items()):
        print(f"{group}: {counts['right'] / counts.total():.1%} of {counts.total()}, {dict(counts)}")


if __name__ == "__main__":
    main()
