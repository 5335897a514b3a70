"""Plants faults in right proposals, and counts what Revise mends and what it turns into another claim.

    python scripts/bench_revise.py

The graph named hetionet must be loaded.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from types import SimpleNamespace

from own_questions import essence, own_questions

from kgarev import Answer
from kgarev.factory.loop import LoopFactory
from kgarev.graph.catalog import Catalog
from kgarev.models.local import LocalModel
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Review
from kgarev.privacy.hub import DEFAULT_MODEL
from kgarev.proposers.caller import Caller
from kgarev.proposers.reader.proposal import Interpretation, ReadingProposal
from kgarev.questions.limits import make_question
from kgarev.questions.reading import Triplet
from kgarev.questions.reading_text import reading_text
from kgarev.settings import load_settings
from kgarev.storage.versions import shipped
from kgarev.train.proposer.english import misspelt

# None of these is among the verbs that the proposer is trained to repair.
MISSING_VERBS = ("pertains to", "goes with", "acts upon", "concerns")


def faults(triplet: Triplet, ground: Ground, chance: random.Random) -> Iterator[tuple[str, Triplet]]:
    """A turn that the schema allows is another claim and not a fault, so only those that fail are kept."""
    name = chance.choice(triplet.names)
    planted = {
        "reversed": triplet.turned(),
        "misnamed": triplet.with_ends({name: misspelt(name, chance)}),
        "relation that the schema lacks": replace(triplet, verbs=(chance.choice(MISSING_VERBS),)),
    }
    return ((kind, faulty) for kind, faulty in planted.items() if ground(faulty).fault)


def meant(answer: Answer) -> tuple:
    """What was checked, whatever the spelling of its names."""
    claims = [
        claim for claim in answer.claims if claim.verdict != "ungrounded" and claim.reason != "type_mismatch"
    ]
    facts = {(claim.relation.id, claim.negated, claim.head.identity, claim.tail.identity) for claim in claims}
    return answer.status == "abstained", facts


def with_fault(read: Interpretation, right: Triplet, faulty: Triplet) -> Interpretation:
    """A model can only quote the question, so a misspelt name is put in the question too."""
    masked = read.masked
    for name, typo in zip(right.names, faulty.names, strict=True):
        if typo not in right.names:
            letter = next(letter for letter, text in masked.names.items() if text == name)
            types = "|".join(re.escape(type.lower()) for type in masked.types)
            text = re.sub(rf"(?:(?:{types})/?)+ {letter}\b", typo, masked.text)
            masked = replace(masked, text=text, names={k: v for k, v in masked.names.items() if k != letter})
    return replace(read.replaced({right: faulty}), masked=masked)


def answer_from(factory: LoopFactory, proposal: ReadingProposal) -> Answer:
    """The loop's answer if the reader had proposed this."""
    strategy = replace(factory.readings(), proposer=Caller(proposal))
    return factory.loop.run(proposal.question, [strategy], factory.unanswered(proposal.question))


def main() -> None:
    settings = load_settings(knowledge="never")
    catalog, chance = Catalog(settings.home), random.Random(0)
    model = LocalModel(DEFAULT_MODEL, shipped("proposer"))
    models = SimpleNamespace(reader=model, taught=None, sources={})
    outcomes: dict[str, Counter] = defaultdict(Counter)
    for graph in ("hetionet", "hpo"):
        # The reviewer is left out: Revise never sees a verdict on an absent edge.
        review = Review(catalog.graph(graph), lambda: None)
        factory = LoopFactory(settings, review, catalog.linker(graph), models)
        for row in (row for row in own_questions(graph) if row["group"] in ("list", "yesno")):
            question = make_question(row["question"])
            proposal = factory.reader.propose(question)[0]
            right, *others = [*proposal.stem.reading.triplets] or [None]
            if proposal.stem.obstacle or essence(reading_text(proposal.stem.reading)) != essence(
                row["reading"]
            ):
                continue
            if others or len(right.verbs) > 1 or factory.ground(right).fault:
                continue
            sound = answer_from(factory, proposal)
            for kind, faulty in faults(right, factory.ground, chance):
                planted = replace(proposal, stem=with_fault(proposal.stem, right, faulty))
                answer = answer_from(factory, planted)
                mended = meant(answer) == meant(sound)
                result = "mended" if mended else "left" if answer.status == "abstained" else "another claim"
                for group in (kind, "all"):
                    outcomes[group][result] += 1
                if result == "another claim":
                    print(f"{row['question']} became {answer.reading}")
    for kind, counts in sorted(outcomes.items()):
        print(f"{kind}: {counts['mended'] / counts.total():.1%} of {counts.total()} mended, {dict(counts)}")


if __name__ == "__main__":
    main()
