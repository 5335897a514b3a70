"""What a question says, in a graph's terms: the things that it names, its rare words, and what it asks."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import log1p

from kgarev.claims import Entity, Identity
from kgarev.graph.graph import Graph
from kgarev.graph.schema import Relation, Schema
from kgarev.linking.english import FUNCTION_WORDS, question_roots, root
from kgarev.linking.forms import stem
from kgarev.literature.entailment import DENIAL
from kgarev.pipeline.ground import Ground
from kgarev.proposers.neighbours.clinical_schema import ClinicalSchema
from kgarev.proposers.neighbours.links import bearing_on
from kgarev.proposers.neighbours.presence import CUE_WORDS
from kgarev.proposers.neighbours.story import Story, StoryFinding, asking_part, is_about_a_person, read_story

Words = Mapping[str, float]
"""Roots of a question's words, each with a weight from 0 to 1."""
_FEWEST_TEXTS = 1000
"""Added to the number of definitions, since a word is not common for standing in one of a few."""
_CLAUSE_BREAK = re.compile(r";|\b(?:and|but|yet|that|which|while)\b")
_EXCEPTION = re.compile(
    r"(?i:\bexcept\b|\bleast (?:likely|probable|often|commonly)|\b(?:unlikely|incorrect|false)\b"
    r"|\b(?:which|what)\b(?:(?!\b(?:that|which|who|but|and)\b)[^,])*?"
    r"\b(?:is|are|does|do|would|should|can) ?n[o']t\b)"
    r"|\bNOT\b"
)


@dataclass(frozen=True)
class Topic:
    """A question as its candidates are held against it. `read_topic` makes one."""

    text: str
    story: Story
    words: Words
    """Weighed by their rarity in the graph. Those of a denied finding are left out."""
    named: Mapping[Identity, StoryFinding]
    """The things that it affirms or denies. A narrower term counts as the term, since it implies it."""
    asked: frozenset[Relation]
    """The relations that its asking words point to."""
    unasked: frozenset[str]
    """The IDs of a drug's harms where its use is asked for, or of its uses where a harm is."""
    wants_exception: bool
    """Whether it asks for the option that does not fit, as with "except" or "least likely"."""

    def shared_with(self, text: str) -> Words:
        """Its words that stand in a longer text, such as a definition."""
        return {word: self.words[word] for word in roots_of(text) & self.words.keys()}

    def spoken_of(self, entity: Entity) -> Words:
        """Its words that speak of an entity. A part of its name counts for that part."""
        if finding := self.named.get(entity.identity):
            return self.shared_with(finding.text)
        shared = self.shared_with(entity.name)
        part = len(shared) / max(1, len(roots_of(entity.name)))
        return {word: weight * part for word, weight in shared.items()}


def read_topic(text: str, graph: Graph, ground: Ground) -> Topic:
    """Find what a question names, says and asks. It needs no model."""
    story, asking = read_story(text, ground), asking_part(text)
    wants_exception = bool(_EXCEPTION.search(asking))
    story = replace(story, findings=tuple(_as_meant(one, text, wants_exception) for one in story.findings))
    named: dict[Identity, StoryFinding] = {}
    for finding in story.findings:
        if finding.presence in ("present", "absent"):
            same = [*finding.entities, *filter(None, map(graph.equivalents.get, finding.entities))]
            narrower = graph.descendants(one for one in same if graph.schema.is_nested(one.type))
            named = (
                {one.identity: finding for one in narrower} | named | {one.identity: finding for one in same}
            )
    present = {word for one in story.present for word in roots_of(one.text)}
    others = (finding for finding in story.findings if finding.presence in ("absent", "relative"))
    left_out = (
        question_roots(graph.schema) | {word for one in others for word in roots_of(one.text)}
    ) - present
    in_definitions = _rarity_in(graph.some_definitions)
    words = {
        root(one): min(ground.linker.index.rarity(one), in_definitions.get(root(one), 1))
        for one in sorted(_stems(text))
        if root(one) not in left_out
    }
    asked = frozenset(bearing_on(asking, graph.schema))
    unasked = _unasked(asking, graph.schema)
    return Topic(text, story, words, named, asked, unasked, wants_exception)


def _unasked(asking: str, schema: Schema) -> frozenset[str]:
    """Where a drug's use is asked for, its harms are no evidence, and the other way round."""
    clinical, asked = ClinicalSchema(schema), set(bearing_on(asking, schema, or_the_only=False))
    uses = set(bearing_on("used to treat or relieve", schema)) & set(clinical.between("drug", "disease"))
    effects = {
        one for kind in ("disease", "symptom", "side_effect") for one in clinical.between("drug", kind)
    }
    if asked & uses:
        return frozenset(one.id for one in effects - uses - asked)
    return frozenset(one.id for one in uses) if asked & effects else frozenset()


def _as_meant(finding: StoryFinding, text: str, wants_exception: bool) -> StoryFinding:
    """The asking words state conditions, and no doubts. Where they want the exception, they deny nothing."""
    asking = asking_part(text)
    if finding.text not in asking or is_about_a_person(text):
        return finding
    clause = _CLAUSE_BREAK.split(asking[: asking.index(finding.text)])[-1]
    is_denied = DENIAL.search(clause.split(",")[-1]) or (
        finding.presence == "absent" and CUE_WORDS.search(clause)
    )
    return replace(finding, presence="absent" if is_denied and not wants_exception else "present")


@lru_cache(maxsize=4)
def _rarity_in(texts: tuple[str, ...]) -> Words:
    """On the scale of `Index.rarity`."""
    counts = Counter(word for text in texts for word in set(map(root, _stems(text))))
    return {word: 1 - log1p(count) / log1p(_FEWEST_TEXTS + len(texts)) for word, count in counts.items()}


@lru_cache(maxsize=1 << 17)
def roots_of(text: str) -> frozenset[str]:
    """Of the words that say something."""
    return frozenset(map(root, _stems(text)))


def _stems(text: str) -> set[str]:
    words = (word for word in re.findall(r"\w\w+", text.casefold()) if word not in FUNCTION_WORDS)
    return {stem(word) for word in words if not word.isdigit()}
