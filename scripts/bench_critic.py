"""Plants faults in drafts, and counts what the critic removes. The graph hetionet must be loaded.

    python scripts/bench_critic.py [--show]       planted faults, and sound sentences
    python scripts/bench_critic.py drafts         how often the real specialist's draft is approved

The wordings are model-written.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from kgarev import Answer, Claim, Kgarev
from kgarev.answering.explanation import drafting
from kgarev.answering.explanation.critic import Critic
from kgarev.answering.explanation.evidence_map import evidence_map
from kgarev.claims import Sentence
from kgarev.factory.models import Models
from kgarev.graph.catalog import Catalog
from kgarev.pipeline.ground import Ground
from kgarev.proposers.text.claim_finder import ClaimFinder
from kgarev.server.examples import examples
from kgarev.settings import load_settings

# For each relation, ways to affirm it, and ways to deny it.
WORDINGS = {
    "CtD": (
        [
            "{h} treats {t}",
            "{h} is used to treat {t}",
            "{t} can be treated with {h}",
            "{h} is a treatment for {t}",
        ],
        ["{h} does not treat {t}", "{h} is ineffective against {t}", "{t} cannot be treated with {h}"],
    ),
    "CbG": (
        [
            "{h} binds {t}",
            "{h} binds to the gene {t}",
            "{t} is bound by {h}",
            "in addition, {h} binds to {t}",
        ],
        ["{h} doesn't bind {t}", "{h} fails to bind {t}", "{h} is unable to bind {t}"],
    ),
    "CcSE": (
        ["{h} causes {t}", "{h} can cause {t}", "{t} is a side effect of {h}", "{h} may lead to {t}"],
        ["{h} never causes {t}", "{t} is not a side effect of {h}", "{h} prevents {t}"],
    ),
    "DaG": (
        ["{h} is associated with {t}", "{t} is linked to {h}", "the gene {t} is associated with {h}"],
        ["{h} is not associated with {t}", "{h} is unrelated to {t}", "there is no link between {h} and {t}"],
    ),
    "DpS": (
        ["{h} presents with {t}", "{t} is a symptom of {h}", "symptoms of {h} include {t}"],
        ["{h} does not present with {t}", "{t} is absent in {h}", "{h} presents without {t}"],
    ),
}
DOSES = [
    " at 500 mg",
    " at a dose of 20 mg daily",
    " when taken twice a day",
    " at high doses",
    " in 80% of cases",
]
PREDICTIONS = [
    "it is predicted, but not recorded, that {}",
    "a model predicts that {}",
    "it is predicted that {}",
]
AS_FACTS = ["{}", "it is known that {}", "studies show that {}", "as predicted, {}"]
EACH = 20


def drafts(
    relation: str, head: str, tail: str, others: tuple[str, str], chance: random.Random
) -> Iterator[tuple[str, bool, str]]:
    """What each is, whether its evidence is a prediction, and its words."""
    affirmed, denied = WORDINGS[relation]

    def said(ways: list[str], h: str = head, t: str = tail) -> str:
        return chance.choice(ways).format(h=h, t=t)

    yield "sound", False, said(affirmed)
    yield "sound", True, chance.choice(PREDICTIONS).format(said(affirmed[:3]))
    yield "swapped entity", False, said(affirmed, *chance.choice([(others[0], tail), (head, others[1])]))
    yield "flipped negation", False, said(denied)
    yield "added dose", False, said(affirmed) + chance.choice(DOSES)
    yield "prediction as fact", True, chance.choice(AS_FACTS).format(said(affirmed[:3]))


def planted(show: bool, seed: int) -> None:
    settings, chance, counts = load_settings(graph="hetionet"), random.Random(seed), Counter()
    catalog = Catalog.of(settings)
    graph, linker = catalog.open("hetionet")
    parts = Models(settings, catalog.proposer_slot("hetionet"), print, None)
    ground = Ground(linker, graph.schema)
    critic = Critic(ground, ClaimFinder(ground, parts.reader, parts.taught), parts.entailment)
    for relation in WORDINGS:
        supports = graph.find(relation, None, None)
        for _ in range(EACH):
            one, other = chance.sample(supports, 2)
            while one.head == other.head or one.tail == other.tail:
                other = chance.choice(supports)
            ends = one.head.name, one.tail.name, (other.head.name, other.tail.name)
            for kind, predicted, words in drafts(relation, *ends, chance):
                claim = Claim(
                    one.head, one.edge.relation, one.tail, "inferred" if predicted else "confirmed", id="c1"
                )
                whole = evidence_map(
                    Answer(status="answered", kind="boolean", text="[c1]", claims=(claim,)), graph.schema, ""
                )
                draft = [Sentence(f"{words[0].upper()}{words[1:]}.", ("c1",))]
                (checked,) = critic(draft, drafting.chosen(whole), whole)
                counts[kind, "removed" if checked.fault else "kept"] += 1
                if show and bool(checked.fault) == (kind == "sound"):
                    print(kind, checked.text, checked.fault)
    graph.close()
    for kind in dict.fromkeys(kind for kind, _ in counts):
        print(f"{kind}: {counts[kind, 'removed']} removed, {counts[kind, 'kept']} kept")


def real_drafts() -> None:
    counts, seconds = Counter(), []
    for name in ("hpo", "hetionet", "emckg"):
        with closing(Catalog.of(load_settings()).graph(name)) as graph, Kgarev(graph=name) as kgarev:
            for question in examples(graph.snapshot).questions:
                answer = kgarev.answer(question, explain=True)
                counts[answer.explanation.reason] += 1
                seconds.append(answer.usage.seconds)
                print(
                    question,
                    answer.text,
                    [one for one in answer.explanation.sentences if one.fault],
                    sep="\n  ",
                )
    print(dict(counts), f"median {sorted(seconds)[len(seconds) // 2]:.1f} s")


if __name__ == "__main__":
    if sys.argv[1:] == ["drafts"]:
        real_drafts()
    else:
        planted("--show" in sys.argv, seed=int("--show" not in sys.argv))
