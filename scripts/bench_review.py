"""Does Review help? Accuracy on questions whose edges were removed before the reviewer was trained.

    python scripts/bench_review.py DATA_FOLDER --home FOLDER

DATA_FOLDER holds qa/ and hetionet/. Hetionet loses 30% of the edges that the one-hop development questions
need, and one edge for each of some generated questions. What is already in the home folder is used again.
"""

import argparse
import json
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import polars as pl
from removed_edges import WORDINGS, make_rows

from kgarev.claims import Answer
from kgarev.cli.common import reporting
from kgarev.factory.loop import LoopFactory
from kgarev.graph.catalog import Catalog
from kgarev.graph.graph import Graph
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.report import LoadReport
from kgarev.models.local import LocalModel
from kgarev.models.proposer import read_proposer
from kgarev.models.reply_cache import ReplyCache
from kgarev.pipeline.review import Review
from kgarev.progress import Progress
from kgarev.questions.limits import make_question
from kgarev.reviewer.reviewer import Reviewer
from kgarev.settings import Settings
from kgarev.storage import versions
from kgarev.train.reviewer.recipe import ReviewerRecipe
from kgarev.train.reviewer.run import train_reviewer

WHOLE, REDUCED = "hetionet", "hetionet-removed"
DEV_SETS = ("mcq_1hop", "tf_1hop", "choice", "yesno")
REMOVED = 0.3


class Asker:
    """Every way of answering shares the reader, which remembers its replies."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, folder = catalog, versions.shipped("proposer")
        self._proposer = read_proposer(folder)
        self._reader = ReplyCache(LocalModel(self._proposer.model, folder), keeps=True)

    def loop(self, graph: Graph, reviewer: Reviewer | None, revisions: int) -> Callable[[dict], Answer]:
        factory = LoopFactory(
            Settings(max_revisions=revisions),
            Review(graph, lambda: reviewer),
            self._catalog.linker(graph.name),
            SimpleNamespace(reader=self._reader, taught=self._proposer.words, sources={}),
        )

        def answer(row: dict) -> Answer:
            question = make_question(row["question"], row["options"], None)
            return factory.loop.run(question, [factory.readings()], factory.unanswered(question))

        return answer


def value(row: dict, answer: Answer) -> object:
    """To a yes/no question "not recorded" counts as a no, and to a negated one as a yes."""
    if row["kind"] == "boolean" and answer.status == "not_recorded":
        return any(claim.negated for claim in answer.claims)
    return answer.value


def dev_rows(folder: Path, ask: Callable[[dict], Answer], progress: Progress) -> list[dict]:
    """Each `needs` the edges that its answer cites on the whole graph."""
    rows = [
        row
        for name in ("escargot", "everyday")
        for row in map(json.loads, (folder / f"{name}.dev.jsonl").read_text("utf-8").splitlines())
        if row["set"] in DEV_SETS and row.get("graph", WHOLE) == WHOLE and row.get("complete") is not False
    ]
    for done, row in enumerate(rows):
        progress("Finding the edges that the questions need", done / len(rows))
        edges = (edge for claim in ask(row).claims for edge in claim.sources if not edge.negative)
        row["needs"] = [[edge.head.id, edge.relation.id, edge.tail.id] for edge in edges]
        row["set"] = f"development, {'choice' if row['kind'] == 'choice' else 'yes/no'}"
    return rows


def prepare(catalog: Catalog, asker: Asker, arguments: argparse.Namespace, progress: Progress) -> list[dict]:
    """Store the reduced graph with its questions, unless that was done."""
    file = catalog.home / f"questions-{arguments.seed}-{arguments.per_relation}.json"
    if not file.exists():
        chance = random.Random(arguments.seed)
        data = read_graph(
            [arguments.data / "hetionet"], "hetionet", None, TableOptions(), LoadReport(), progress
        )
        catalog.store(WHOLE, data)
        with closing(catalog.graph(WHOLE)) as graph:
            rows = dev_rows(
                arguments.data / "qa", asker.loop(graph, None, Settings().max_revisions), progress
            )
        needed = sorted({tuple(edge) for row in rows for edge in row["needs"]})
        made = [row for name in WORDINGS for row in make_rows(data, name, arguments.per_relation, chance)]
        removed = {
            *chance.sample(needed, round(REMOVED * len(needed))),
            *(tuple(r["needs"][0]) for r in made),
        }
        for row in rows:
            row["set"] += ", edge removed" if removed & set(map(tuple, row["needs"])) else ", others"
        gone = pl.DataFrame(sorted(removed), schema=["head", "relation", "tail"], orient="row")
        edges = pl.DataFrame(data.edges).join(gone, on=gone.columns, how="anti")
        catalog.store(REDUCED, replace(data, edges=edges.to_arrow()))
        versions.withdraw(catalog.reviewer_slot(REDUCED), "the reviewer")
        file.write_text(json.dumps(rows + made), encoding="utf-8")
    return json.loads(file.read_text(encoding="utf-8"))


def tally(title: str, rows: list[dict], values: list[object]) -> str:
    counts = defaultdict(Counter)
    for row, found in zip(rows, values, strict=True):
        outcome = "no answer" if found is None else "right" if found == row["answer"] else "wrong"
        for name in (row["set"], row["set"].rpartition(",")[0]):
            counts[name][outcome] += 1
    lines = [f"{title:<44}{'right':>16}{'wrong':>16}{'no answer':>16}"]
    for name, found in sorted(counts.items()):
        total = found.total()
        cells = (
            f"{found[key]}/{total} ({found[key] / total:.0%})" for key in ("right", "wrong", "no answer")
        )
        lines.append(f"  {name:<42}" + "".join(f"{cell:>16}" for cell in cells))
    return "\n".join(lines)


def run(catalog: Catalog, arguments: argparse.Namespace, progress: Progress) -> None:
    asker, slot = Asker(catalog), catalog.reviewer_slot(REDUCED)
    rows = prepare(catalog, asker, arguments, progress)
    with closing(catalog.graph(REDUCED)) as graph:
        if versions.current(slot) is None:
            relations = sorted({relation for row in rows for _, relation, _ in row["needs"]})
            recipe = ReviewerRecipe(
                minutes=arguments.minutes, seed=arguments.seed, relations=tuple(relations)
            )
            train_reviewer(graph, slot, recipe, progress=progress)
        reviewer = Reviewer(versions.current(slot), graph.schema, graph.node_table(), graph.edge_table())
        loops = {
            "Lookup only": asker.loop(graph, None, 0),
            "Lookup and the reviewer": asker.loop(graph, reviewer, 0),
            "With Revise too": asker.loop(graph, reviewer, Settings().max_revisions),
        }
        for title, ask in loops.items():
            print(tally(title, rows, [value(row, ask(row)) for row in rows]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, help="keeps the graphs, questions and reviewer for another run")
    parser.add_argument("--minutes", type=float, default=45, help="the most for training (default: 45)")
    parser.add_argument("--per-relation", type=int, default=60, help="generated questions (default: 60)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, reporting() as progress:
        run(Catalog(arguments.home or Path(scratch), progress), arguments, progress)


if __name__ == "__main__":
    main()
