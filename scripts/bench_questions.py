"""Accuracy, faithfulness and cost on the ESCARGOT and everyday development sets, in a closed world.

    python scripts/bench_questions.py DATA_FOLDER [--set NAME]... [--every N] [--answers FILE]

DATA_FOLDER holds qa/ and hetionet/. The graph named hetionet must be loaded.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from source_rows import hetionet_rows, hpo_rows, is_in

from kgarev import Answer, Kgarev, to_json
from kgarev.claims import Question
from kgarev.evaluate.sets import with_options

ONE_HOP = ("open_1hop", "tf_1hop", "mcq_1hop", "lookup", "yesno", "choice")


def outcome(row: dict, answer: Answer) -> str:
    if answer.status in ("abstained", "not_recorded"):
        return "right" if row["kind"] == "abstain" else "no answer"
    value, gold = answer.value, row["answer"]
    if isinstance(value, tuple) and isinstance(gold, list):
        value, gold = ({name.casefold() for name in names} for names in (value, gold))
    return "right" if value == gold and row["kind"] != "abstain" else f"wrong, {answer.status}"


def choice_changes(kgarev: Kgarev, row: dict, answer: Answer, chance: random.Random) -> bool:
    """Ask again, with the options in another order and under other labels."""
    stem = row["question"] if row["options"] else with_options(Question(row["question"])).text
    texts = chance.sample(list(answer.options.values()), len(answer.options))
    again = kgarev.answer(stem, dict(zip(chance.sample("KLMNPQRSTU", len(texts)), texts, strict=True)))
    return again.options.get(again.value) != answer.options.get(answer.value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", action="append", help="only these sets")
    parser.add_argument("--every", type=int, default=1, help="take every Nth ESCARGOT question")
    parser.add_argument("--no-shuffle", action="store_true", help="do not ask choices a second time")
    parser.add_argument("--answers", type=Path, help="write each answer and its outcome here")
    arguments = parser.parse_args()
    escargot, everyday = (
        [json.loads(line) for line in (arguments.data / "qa" / f"{name}.dev.jsonl").open()]
        for name in ("escargot", "everyday")
    )
    rows = [row for row in escargot[:: arguments.every] + everyday if row.get("complete") is not False]
    sources = {"hetionet": hetionet_rows(arguments.data / "hetionet"), "hpo": hpo_rows()}
    outcomes, audit, costs, chance = defaultdict(Counter), Counter(), [], random.Random(0)
    with ExitStack() as stack:
        graphs = {name: stack.enter_context(Kgarev(graph=name, closed_world=True)) for name in sources}
        log = stack.enter_context(arguments.answers.open("w", buffering=1)) if arguments.answers else None
        for kgarev in graphs.values():
            kgarev.answer("Hello")  # Loads the model.
        for row in (row for row in rows if not arguments.set or row["set"] in arguments.set):
            graph = row.get("graph", "hetionet")
            answer = graphs[graph].answer(row["question"], row["options"], id=row["id"])
            outcomes[row["set"]][outcome(row, answer)] += 1
            if answer.status == "suggested" and outcome(row, answer) == "right":
                audit[f"right in {row['set']}, but only suggested"] += 1
            confirmed = [claim for claim in answer.claims + answer.related if claim.verdict == "confirmed"]
            audit["confirmed claims"] += len(confirmed)
            audit["confirmed claims not in the sources"] += sum(
                not is_in(c, sources[graph]) for c in confirmed
            )
            if answer.options and not arguments.no_shuffle:
                audit["choices asked again"] += 1
                audit["choices that changed"] += choice_changes(graphs[graph], row, answer, chance)
            if row["set"] in ONE_HOP and not any(step.startswith("Revise") for step in answer.steps):
                costs.append(answer.usage)
            if log:
                print(
                    json.dumps({"set": row["set"], "outcome": outcome(row, answer), **to_json(answer)}),
                    file=log,
                )
    for name, counts in sorted(outcomes.items()):
        print(f"{name}: {counts['right'] / counts.total():.1%} of {counts.total()}, {dict(counts)}")
    print(*(f"{name}: {count}" for name, count in audit.items()), sep="\n")
    for name in ("seconds", "model_calls", "tokens") if costs else ():
        values = [getattr(usage, name) for usage in costs]
        print(f"one hop, {name}: median {median(values):g}, most {max(values):g}")


if __name__ == "__main__":
    main()
