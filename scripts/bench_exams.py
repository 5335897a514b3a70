"""Exam questions with --unverified, beside the same model alone. The graph hetionet must be loaded.

    python scripts/bench_exams.py JOURNAL FILE... [--sample N] [--alone N]

Where the evidence chooses nothing, the choice is the model's own, so the two differ only where it does.
To save time, a question is asked only if an edge joins one of its options to something in it, and a vignette
only if the graph also knows all its options. Of the rest, about N of each set are asked all the same.
JOURNAL keeps the rows, so that a run can go on.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from kgarev import InputError, Kgarev
from kgarev.claims import Question
from kgarev.evaluate.items import EvalItem
from kgarev.evaluate.sets import read_sets, sample, with_options
from kgarev.graph.catalog import Catalog
from kgarev.graph.graph import Graph
from kgarev.linking.linker import Linker
from kgarev.linking.spotter import spot
from kgarev.models.local import LocalModel
from kgarev.pipeline.ground import Ground
from kgarev.privacy.hub import KNOWLEDGE_MODEL
from kgarev.proposers.knowledge.guess import model_choice
from kgarev.proposers.neighbours.links import links
from kgarev.proposers.neighbours.story import is_about_a_person, read_story
from kgarev.settings import load_settings


def may_be_decided(question: Question, graph: Graph, linker: Linker) -> bool:
    options = [
        {thing for name in spot(text, linker, graph.schema) for thing in linker.meant(name.text)}
        for text in question.options.values()
    ]
    if sum(not named for named in options) > (not is_about_a_person(question.text)):
        return False
    offered = set().union(*options)
    return any(
        link.candidate in offered
        for finding in read_story(question.text, Ground(linker, graph.schema)).present
        for type in {type for type, _ in offered}
        for link in links(graph, finding.entities, graph.schema.relations, type)
    )


def report(name: str, rows: list[dict]) -> None:
    decided, others = (
        [row for row in rows if row["value"]],
        [row for row in rows if row["alone"] and not row["value"]],
    )
    right = Counter(key for row in decided for key in ("value", "alone") if row[key] == row["gold"])
    print(
        f"{name}: {len(rows)} questions; the evidence decided {len(decided)}, of which it got "
        f"{right['value']} "
        f"right and the model alone {right['alone']}; of {len(others)} others the model alone got "
        f"{sum(row['alone'] == row['gold'] for row in others)}",
        dict(Counter(row["status"] for row in decided if row["value"] != row["gold"])),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journal", type=Path)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--sample", type=int, default=10_000)
    parser.add_argument("--alone", type=int, default=25)
    arguments = parser.parse_args()
    (graph, linker), model = Catalog.of(load_settings()).open("hetionet"), LocalModel(KNOWLEDGE_MODEL)
    with Kgarev(graph="hetionet", strict=True) as kgarev, arguments.journal.open("a+") as journal:
        journal.seek(0)
        known = {row["id"]: row for row in map(json.loads, journal)}

        def asked(item: EvalItem, also_alone: bool) -> dict:
            question, row = (
                with_options(item.question),
                {"id": item.id, "gold": item.gold.value, "value": None},
            )
            try:
                if also_alone or may_be_decided(question, graph, linker):
                    answer = kgarev.answer(item.question.text, item.question.options or None)
                    row |= {"value": answer.value, "status": answer.status, "text": answer.text}
            except InputError:
                also_alone = False
            row["alone"] = model_choice(question, model) if row["value"] or also_alone else None
            print(json.dumps(row), file=journal, flush=True)
            return row

        for file in arguments.files:
            items = sample(read_sets([file]).items, arguments.sample, 0)
            step = max(len(items) // max(arguments.alone, 1), 1)
            rows = [
                known.get(i.id) or asked(i, arguments.alone > 0 and n % step == 0)
                for n, i in enumerate(items)
            ]
            report(Path(file).name, rows)


if __name__ == "__main__":
    main()
