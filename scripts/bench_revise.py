"""Plants faults in right proposals, and counts what Revise mends and what it turns into another claim.

    python scripts/bench_revise.py

The graph named hetionet must be loaded.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from own_questions import essence, own_questions

from kgarev.library import Library
from kgarev.loop.asking import make_question
from kgarev.loop.assembly import assemble
from kgarev.loop.ground import Ground
from kgarev.loop.reading import Triplet
from kgarev.loop.review import Review
from kgarev.loop.steps import reading_text
from kgarev.models.local import LocalModel
from kgarev.models.pretrained import DEFAULT_MODEL
from kgarev.settings import load_settings
from kgarev.storage import shipped

# None of these is among the verbs that the proposer is trained to repair.
MISSING_VERBS = ("pertains to", "goes with", "acts upon", "concerns")


def faults(triplet: Triplet, ground: Ground, chance: random.Random) -> Iterator[tuple[str, Triplet]]:
    """A turn that the schema allows is another claim and not a fault, so only those that fail are kept."""
    name = chance.choice(triplet.names)
    at = chance.randrange(1, len(name))
    planted = {
        "reversed": triplet.turned(),
        "misnamed": triplet.with_ends({name: name[:at] + chance.choice("qxz") + name[at + 1 :]}),
        "relation that the schema lacks": replace(triplet, verbs=(chance.choice(MISSING_VERBS),)),
    }
    return ((kind, faulty) for kind, faulty in planted.items() if ground(faulty).fault)


def main() -> None:
    library, chance = Library(load_settings().home), random.Random(0)
    model = LocalModel(DEFAULT_MODEL, shipped("proposer"))
    outcomes: dict[str, Counter] = defaultdict(Counter)
    for graph in ("hetionet", "hpo"):
        # The reviewer is left out: Revise never sees a verdict on an absent edge.
        review = Review(library.graph(graph), lambda: None)
        loop = assemble(review, library.linker(graph), model, model, knowledge="never")
        for row in (row for row in own_questions(graph) if row["group"] in ("list", "yesno")):
            question = make_question(row["question"])
            proposal = loop.generate(question)
            right, *others = [*proposal.stem.reading.triplets] or [None]
            if proposal.stem.obstacle or essence(reading_text(proposal.stem.reading)) != essence(
                row["reading"]
            ):
                continue
            if others or len(right.verbs) > 1 or loop.ground(right).fault:
                continue
            for kind, faulty in faults(right, loop.ground, chance):
                planted = replace(proposal, stem=proposal.stem.replaced({right: faulty}))
                answer = replace(loop, generate=lambda _, planted=planted: planted).answer(question)
                mended = essence(answer.reading) == essence(row["reading"])
                result = "mended" if mended else "left" if answer.status == "abstained" else "another claim"
                for group in (kind, "all"):
                    outcomes[group][result] += 1
                if result == "another claim":
                    print(f"{row['question']} became {answer.reading}")
    for kind, counts in sorted(outcomes.items()):
        print(f"{kind}: {counts['mended'] / counts.total():.1%} of {counts.total()} mended, {dict(counts)}")


if __name__ == "__main__":
    main()
