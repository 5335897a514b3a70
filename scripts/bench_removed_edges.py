"""Four-option questions about Hetionet edges that were removed before the reviewer was trained.

    python scripts/bench_removed_edges.py HETIONET_FOLDER --home FOLDER [--train-only]

Lookup alone can answer none of them. What is already in the home folder is used again.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import polars as pl

from kgarev import storage
from kgarev.claims import Entity
from kgarev.cli.common import reporting
from kgarev.errors import KgarevError
from kgarev.graph.data import GraphData
from kgarev.graph.formats.detect import read_graph
from kgarev.library import Library
from kgarev.progress import Progress

GRAPH = "hetionet-removed"
LABELS = "ABCD"
NEAREST = 10
# For each relation: the end that the options stand for, and model-written wordings that name the other.
WORDINGS = {
    "CtD": ("head", ["Which of these drugs treats {}?", "Which one is a treatment for {}?"]),
    "CbG": ("tail", ["Which of these genes does {} bind?", "{} binds to which of the following?"]),
    "DaG": ("tail", ["Which of these genes is associated with {}?", "Which gene has been linked to {}?"]),
    "CcSE": ("tail", ["Which of these side effects can {} cause?", "Which one is a side effect of {}?"]),
    "DpS": ("tail", ["Which of these is a symptom of {}?", "Which symptom does {} present with?"]),
}


@dataclass(frozen=True)
class Item:
    relation: str
    question: str
    options: list[str]
    pairs: list[tuple[str, str]]
    """The head and tail IDs of each option's triplet."""
    right: str


def make_items(data: GraphData, relation: str, count: int, chance: random.Random) -> Iterator[Item]:
    nodes, edges = pl.DataFrame(data.nodes), pl.DataFrame(data.edges)
    # A name that two entries share would leave open which is meant.
    plain = nodes.filter(pl.struct("type", pl.col("name").str.to_lowercase()).is_unique())
    names = dict(plain.select("id", "name").rows())
    varied, wordings = WORDINGS[relation]
    fixed = "tail" if varied == "head" else "head"
    own = edges.filter(pl.col("relation") == relation).select(fixed, varied).sort(fixed, varied).rows()
    removed = chance.sample([pair for pair in own if all(end in names for end in pair)], count)
    degrees = Counter(option for _, option in own)
    degrees.subtract(option for _, option in removed)
    for subject, right in removed:
        linked = set(edges.filter(pl.col(fixed) == subject)[varied])
        rivals = [option for option in degrees if option in names and option not in linked]
        chance.shuffle(rivals)
        rivals.sort(key=lambda option: abs(degrees[option] - degrees[right]))
        options = [right, *chance.sample(rivals[:NEAREST], len(LABELS) - 1)]
        chance.shuffle(options)
        yield Item(
            relation,
            chance.choice(wordings).format(names[subject]),
            [names[option] for option in options],
            [(option, subject) if varied == "head" else (subject, option) for option in options],
            LABELS[options.index(right)],
        )


def without(data: GraphData, items: Sequence[Item]) -> GraphData:
    rows = [(item.relation, *item.pairs[LABELS.index(item.right)]) for item in items]
    removed = pl.DataFrame(rows, schema=["relation", "head", "tail"], orient="row")
    return replace(
        data, edges=pl.DataFrame(data.edges).join(removed, on=removed.columns, how="anti").to_arrow()
    )


def prepare(library: Library, arguments: argparse.Namespace, progress: Progress) -> list[Item]:
    """Store the reduced graph with its questions, unless that was done."""
    file = library.home / "questions.json"
    wanted = {"seed": arguments.seed, "per_relation": arguments.per_relation}
    if not file.exists():
        data, chance = read_graph([arguments.data], "hetionet", None, progress), random.Random(arguments.seed)
        items = [
            item
            for relation in WORDINGS
            for item in make_items(data, relation, arguments.per_relation, chance)
        ]
        library.store(GRAPH, without(data, items))
        file.write_text(
            json.dumps({"made_with": wanted, "items": list(map(asdict, items))}), encoding="utf-8"
        )
    stored = json.loads(file.read_text(encoding="utf-8"))
    if stored["made_with"] != wanted:
        raise SystemExit(f"{library.home} was made with {stored['made_with']}; choose another --home.")
    return [Item(**item) for item in stored["items"]]


def train(library: Library, arguments: argparse.Namespace, progress: Progress) -> Path:
    slot = library.reviewer_slot(GRAPH)
    if storage.current(slot) is None:
        from kgarev.train.reviewer.recipe import Recipe
        from kgarev.train.reviewer.run import train_reviewer

        recipe = Recipe(minutes=arguments.minutes, seed=arguments.seed, relations=tuple(WORDINGS))
        with closing(library.graph(GRAPH)) as graph:
            train_reviewer(graph, slot, recipe, progress=progress)
    return storage.current(slot) or slot


def judge(library: Library, checkpoint: Path, items: Sequence[Item]) -> Iterator[object]:
    """The choices if every question were read correctly: the one option that the reviewer accepts."""
    from kgarev.reviewer.reviewer import Reviewer

    with closing(library.graph(GRAPH)) as graph:
        reviewer = Reviewer(checkpoint, graph.schema, graph.node_table(), graph.edge_table())
    for item in items:
        relation = graph.schema.relation(item.relation)
        judged = reviewer.judge(
            [
                (Entity(head, head, relation.head), relation.id, Entity(tail, tail, relation.tail))
                for head, tail in item.pairs
            ]
        )
        accepted = [label for label, found in zip(LABELS, judged, strict=True) if found and found.accepted]
        yield accepted[0] if len(accepted) == 1 else None


def ask(home: Path, items: Sequence[Item], strict: bool, progress: Progress) -> Iterator[object]:
    from kgarev.api import Kgarev

    with Kgarev(home=home, graph=GRAPH, strict=strict) as kgarev:
        for done, item in enumerate(items):
            progress("Asking with strict" if strict else "Asking", done / len(items))
            yield kgarev.answer(item.question, item.options).value


def tally(title: str, items: Sequence[Item], choices: Sequence[object]) -> str:
    lines = [f"{title:<16}{'right':>16}{'wrong':>16}{'no answer':>16}"]
    for relation in (*WORDINGS, "all"):
        outcomes = Counter(
            "none" if choice is None else "right" if choice == item.right else "wrong"
            for item, choice in zip(items, choices, strict=True)
            if relation in (item.relation, "all")
        )
        total = outcomes.total()
        cells = [
            f"{outcomes[key]}/{total} ({outcomes[key] / total:.0%})" for key in ("right", "wrong", "none")
        ]
        lines.append(f"  {relation:<14}" + "".join(f"{cell:>16}" for cell in cells))
    return "\n".join(lines)


def run(home: Path, arguments: argparse.Namespace) -> None:
    with reporting() as progress:
        library = Library(home, progress)
        items = prepare(library, arguments, progress)
        checkpoint = train(library, arguments, progress)
        choices = {"Reviewer alone": list(judge(library, checkpoint, items))}
        if not arguments.train_only:
            choices["Default mode"] = list(ask(home, items, False, progress))
            choices["Strict"] = list(ask(home, items, True, progress))
    print("\n\n".join(tally(title, items, chosen) for title, chosen in choices.items()))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="a folder with Hetionet's nodes and edges")
    parser.add_argument("--home", type=Path, help="keeps the graph, questions and reviewer for another run")
    parser.add_argument("--minutes", type=float, default=10, help="for training (default: 10)")
    parser.add_argument("--per-relation", type=int, default=30, help="questions (default: 30)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--train-only", action="store_true", help="stop before asking the questions")
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            run(arguments.home or Path(scratch), arguments)
    except KgarevError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
