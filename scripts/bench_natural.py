"""Useful answers to questions as clinicians and scientists type them, on the graph `med`.

    python scripts/bench_natural.py DATA/qa/natural.dev.jsonl [--set NAME]... [--answers FILE]

A question has one of three golds. `boolean` is the value. `unanswerable` needs a refusal. `must` is a list of
groups of spellings: the answer's opening holds one of each group, and none of `never`.
"""

import argparse
import json
import os
from collections import Counter, defaultdict
from pathlib import Path

from kgarev import Answer, Kgarev, to_json

CENTRAL = ("gene", "inheritance", "frequency", "treatment", "target")
OPENING = 700


def outcome(row: dict, answer: Answer) -> str:
    if answer.status not in ("answered", "suggested"):
        return "right" if row.get("unanswerable") else "no answer"
    if "boolean" in row:
        right = answer.value is row["boolean"]
    elif "must" in row:
        opening = answer.text[:OPENING].casefold()
        holds = [any(name.casefold() in opening for name in names) for names in row["must"]]
        right = all(holds) and not any(name.casefold() in opening for name in row.get("never", ()))
    else:
        right = False
    return "right" if right else f"wrong, {answer.status}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--set", action="append", help="only these groups")
    parser.add_argument(
        "--answers", type=Path, default=Path(os.devnull), help="write each answer and its outcome here"
    )
    arguments = parser.parse_args()
    rows = map(json.loads, arguments.questions.read_text("utf-8").splitlines())
    rows = [row for row in rows if not arguments.set or row["set"] in arguments.set]
    outcomes = defaultdict(Counter)
    with Kgarev(graph="med") as kgarev, arguments.answers.open("w", buffering=1) as log:
        kgarev.read_ahead((row["question"], None) for row in rows)
        for row in rows:
            answer = kgarev.answer(row["question"], id=row["id"])
            result = outcome(row, answer)
            outcomes[row["set"]][result] += 1
            print(json.dumps({"set": row["set"], "outcome": result, **to_json(answer)}), file=log)
    totals = {
        ", ".join(CENTRAL): [outcomes.get(name, Counter()) for name in CENTRAL],
        "all": outcomes.values(),
    }
    for name, counts in (outcomes | {name: sum(parts, Counter()) for name, parts in totals.items()}).items():
        print(f"{name}: {counts['right']} of {counts.total()}, {dict(counts)}")


if __name__ == "__main__":
    main()
