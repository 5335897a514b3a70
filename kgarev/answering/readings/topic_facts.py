"""The closest evidence on a topic that is no relation: "inheritance" is a word in the name of a phenotype."""

from dataclasses import replace

from kgarev.answering.citations import Citations
from kgarev.answering.readings.evidence import Evidence
from kgarev.claims import Answer, Claim
from kgarev.phrasebook.function_words import tokens
from kgarev.proposers.neighbours.open_triplets import open_triplets
from kgarev.proposers.reader.audit.topics import topic_words
from kgarev.proposers.reader.proposal import Interpretation

_MOST_FACTS = 5
_SHARED_LETTERS = 7
"""Enough to tell words apart, and few enough for "inherited" to find "inheritance"."""


def with_topic_facts(answer: Answer, case: Evidence, read: Interpretation) -> Answer:
    """Beside a refusal about one name, its recorded facts that have a word of the topic in their name."""
    names = list(read.masked.names.values())
    if not read.obstacle or read.reading.ask not in ("none", "describe") or len(names) != 1:
        return answer
    wanted = {word[:_SHARED_LETTERS] for word in topic_words(read.masked) if len(word) > 3}
    facts: list[Claim] = []
    for triplet in open_triplets(names[0], case.ground) if wanted else ():
        for claim in case.review.look_up(case.ground(triplet)).claims:
            other = claim.tail if isinstance(triplet.head, str) else claim.head
            on_topic = wanted.intersection(word[:_SHARED_LETTERS] for word in tokens(other.name))
            if claim.verdict == "confirmed" and on_topic:
                facts.append(claim)
    if not 0 < len(facts) <= _MOST_FACTS:  # A word that many facts have picks none of them out.
        return answer
    citations = Citations(case.graph.schema, "r")
    text = f"{answer.text} The closest recorded facts: {citations.sentences(facts)}"
    return replace(answer, text=text, related=citations.claims)
