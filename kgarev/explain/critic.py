"""The critic checks each sentence of a draft against the evidence that it cites."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgarev.claims import Identity, Quote, Sentence
from kgarev.evidence.support import DENIAL
from kgarev.explain.evidence_map import EvidenceMap, Fact
from kgarev.explain.specialist import Evidence, said_by
from kgarev.loop.ground import Ground
from kgarev.loop.quantities import cue
from kgarev.models.cross_encoder import Entailment
from kgarev.names.forms import is_symbol
from kgarev.names.spotter import spot
from kgarev.verify.finding import Finder
from kgarev.verify.words import ADVERBS, tokens

_LEAST_ENTAILMENT = 0.9
_PREDICTED = cue(r"predict\w*")
_UNRECORDED = re.compile(r"\b(?:not|no|never)\b[\w ,]{0,25}?\b(?:record\w*|list\w*)|\bunrecorded\b", re.I)
_AMOUNT = cue(
    r"\d+(?:[.,]\d+)?|m?g|mcg|ml|units?|percent|dos(?:e|es|age|ing)|daily|weekly|nightly|hourly|once|twice|tablets?"
    r"|(?:two|three|four|five|six|ten|twenty|half) (?:times|of|a)"
)
_ADVICE = cue(
    r"should|must|safe(?:ly|st)?|best|always|cures?|recommended|first.line|only|proven|all patients"
)
_ATTRIBUTION = re.compile(
    r"(?i)^(?:according to|in|based on) the (?:knowledge )?(?:graph|evidence|literature|data),? "
    r"|^the (?:graph|evidence|data) (?:records|shows|says|indicates) that "
)


@dataclass(frozen=True)
class Critic:
    ground: Ground
    finder: Finder
    entailment: Entailment

    def __call__(self, draft: Sequence[Sentence], evidence: Evidence, whole: EvidenceMap) -> list[Sentence]:
        """The same sentences, each with its first fault."""
        things = {thing.id: (thing.type, thing.name.casefold()) for thing in whole.entities}
        checked, pairs = [], {}
        for place, sentence in enumerate(draft):
            cited = [evidence[id] for id in sentence.cites if id in evidence]
            premise, text = " ".join(map(said_by, cited)), _plain(sentence.text)
            if not cited or len(cited) < len(sentence.cites):
                fault: str | None = "it cites no evidence that there is"
            else:
                strays, text = self._names(text, premise, cited, things)
                faults = (*strays, *_additions(text, premise), *_turns(text, premise, cited))
                fault = next(iter(faults), None) or next(self._misstated(text, cited, things), None)
            checked.append(replace(sentence, fault=fault))
            if not fault:
                pairs[place] = premise, text
        for place, inference in zip(pairs, self.entailment.infer(list(pairs.values())), strict=True):
            if inference.entails < _LEAST_ENTAILMENT:
                checked[place] = replace(checked[place], fault="its evidence does not entail it")
        return checked

    def _names(
        self, text: str, premise: str, cited: Sequence[Fact | Quote], things: dict[str, Identity]
    ) -> tuple[list[str], str]:
        """The faults, and the sentence with the evidence's own names in place of their synonyms."""
        linker, faults = self.ground.linker, []
        known = {things[end] for one in cited if isinstance(one, Fact) for end in (one.head, one.tail)}
        quoted = " ".join(one.text for one in cited if isinstance(one, Quote))
        known |= {
            m.entity.identity for n in spot(quoted, linker, self.ground.schema) for m in linker.best(n.text)
        }
        written = {name for _, name in known}
        for name in reversed(spot(text, linker, self.ground.schema)):
            same = [match.entity for match in linker.link(name.text) if match.entity.identity in known]
            inside = any(name.text.casefold() in whole and whole in text.casefold() for whole in written)
            if same and name.text.casefold() not in premise.casefold():
                text = text[: name.start] + same[0].name + text[name.end :]
            elif not (same or inside):
                faults.append(f"it names {name.text}, which its evidence does not")
        return faults, text

    def _misstated(
        self, text: str, cited: Sequence[Fact | Quote], things: dict[str, Identity]
    ) -> Iterator[str]:
        """Each claim that can be read in it must be one of the cited facts, and stand as that does."""
        facts = [one for one in cited if isinstance(one, Fact)]
        if len(facts) < len(cited):
            return
        for found in (one for one in self.finder(text)[0] if not one.guessed):
            fits = self.ground.fits(found.triplet)
            said = {
                (ends[0].identity, fit.relation.name, ends[1].identity)
                for fit in fits
                for pair in [((fit.heads or ())[0], (fit.tails or ())[0])]
                for ends in (pair, pair[::-1])[: 1 + fit.relation.symmetric]
            }
            same = [fact for fact in facts if (things[fact.head], fact.relation, things[fact.tail]) in said]
            qualified = " ".join(found.unchecked)
            if not same and (fits or not found.unchecked):
                yield f"its evidence does not say {found.span.text!r}"
            elif (
                same and all(fact.verdict == "inferred" for fact in same) and not _PREDICTED.search(qualified)
            ):
                yield "it states a prediction as a fact"
            elif same and all(fact.verdict == "confirmed" for fact in same) and found.triplet.negated:
                yield "it denies what its evidence says"
            elif same and all(fact.verdict == "rejected" for fact in same) and not found.triplet.negated:
                yield "it affirms what its evidence does not"


def _plain(text: str) -> str:
    """Without words of transition, which an entailment model takes for added content."""
    first, comma, rest = text.partition(", ")
    opening = comma and all(word in ADVERBS | {"in", "addition"} for word in tokens(first))
    text = _ATTRIBUTION.sub("", rest if opening else text).replace(" also ", " ")
    return text[:1].upper() + text[1:]


def _additions(text: str, premise: str) -> Iterator[str]:
    known = set(tokens(premise))
    capitals = [word for word in re.findall(r"[^\W_]+", text)[1:] if word[0].isupper() or is_symbol(word)]
    for what, words in (
        ("names", capitals),
        ("adds", _AMOUNT.findall(text)),
        ("adds", _ADVICE.findall(text)),
    ):
        yield from (
            f"it {what} {word!r}, which its evidence does not" for word in words if set(tokens(word)) - known
        )


def _turns(text: str, premise: str, cited: Sequence[Fact | Quote]) -> Iterator[str]:
    facts = [one for one in cited if isinstance(one, Fact)]
    if any(fact.verdict == "inferred" for fact in facts) and not _PREDICTED.search(text):
        yield "it states a prediction as a fact"
    if any(fact.reason == "absent" for fact in facts) and not _UNRECORDED.search(text):
        yield "it takes what is not recorded for false, or for true"
    if bool(DENIAL.search(_UNRECORDED.sub("", text)) or "false that" in text) != bool(
        DENIAL.search(_UNRECORDED.sub("", premise)) or "false that" in premise
    ):
        yield "it turns a negation round"
