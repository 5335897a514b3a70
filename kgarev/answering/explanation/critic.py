"""The critic checks each sentence of a draft against the evidence that it cites."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.explanation import wording_checks
from kgarev.answering.explanation.drafting import CitableFacts
from kgarev.answering.explanation.evidence_map import EvidenceMap, Fact
from kgarev.claims import Identity, Quote, Sentence, folded_name
from kgarev.linking.spotter import spot
from kgarev.models.cross_encoder import Entailment
from kgarev.phrasebook.causes import unsupported_causes
from kgarev.pipeline.ground import Ground
from kgarev.proposers.text.claim_finder import ClaimFinder, StatedClaim

_LEAST_ENTAILMENT = 0.9
Cited = Sequence[Fact | Quote]
Things = Mapping[str, Identity]


@dataclass(frozen=True)
class Critic:
    """A sentence is entailed if each of its words is read as one of its facts, or else if a model says so."""

    ground: Ground
    finder: ClaimFinder
    entailment: Entailment

    def __call__(
        self, draft: Sequence[Sentence], evidence: CitableFacts, whole: EvidenceMap
    ) -> list[Sentence]:
        """The same sentences, each with its first fault."""
        things = {thing.id: (thing.type, folded_name(thing.name)) for thing in whole.entities}
        checked: list[Sentence] = []
        subject = None
        for sentence in draft:
            text = wording_checks.with_subject(wording_checks.plain(sentence.text), subject)
            cited = [evidence[id] for id in sentence.cites if id in evidence]
            if not cited or len(cited) < len(sentence.cites):
                fault: str | None = "it cites no evidence that there is"
            else:
                fault = next(self._faults(text, cited, things), None)
            checked.append(replace(sentence, fault=fault))
            names = [] if fault else spot(text, self.ground.linker, self.ground.schema)
            subject = names[0].text if names else None
        return checked

    def _faults(self, text: str, cited: Cited, things: Things) -> Iterator[str]:
        """The cheap checks come first."""
        facts, premise = [one for one in cited if isinstance(one, Fact)], " ".join(map(_bare, cited))
        strays, text = self._names(text, cited, things)
        yield from strays
        hedge, text = wording_checks.without_hedge(text) if facts else (None, text)
        yield from wording_checks.wrong_hedges(hedge, facts)
        yield from wording_checks.additions(text, premise)
        yield from wording_checks.omissions(
            text, (things[end][1] for fact in facts for end in (fact.head, fact.tail))
        )
        yield from self._causes(text, cited, things)
        if wording_checks.denies(text) != wording_checks.denies(premise):
            yield "it turns a negation round"
        if len(facts) == len(cited):
            found, unread = self.finder(text)
            read = [one for one in found if not one.guessed]
            yield from (
                f"its evidence does not say {one.span.text!r}"
                for one in read
                if not self._is_among(one, facts, things)
            )
            if found and not unread and not any(one.unchecked for one in found):
                return
        if self.entailment.infer([(premise, text)])[0].entails < _LEAST_ENTAILMENT:
            yield "its evidence does not entail it"

    def _causes(self, text: str, cited: Cited, things: Things) -> Iterator[str]:
        """An entailment model takes an association for a cause, so the schema decides.

        One causal fact does not excuse the others that the sentence cites, unless its own verb is the word.
        """
        quoted = " ".join(map(_bare, cited)).casefold()
        names = (things[end][1] for one in cited if isinstance(one, Fact) for end in (one.head, one.tail))
        words = text.casefold()
        for name in sorted(names, key=len, reverse=True):
            words, quoted = words.replace(name, "|"), quoted.replace(name, "|")
        for fact in (one for one in cited if isinstance(one, Fact)):
            ends = {things[fact.head][0], things[fact.tail][0]}
            relations = [
                r
                for r in self.ground.schema.relations
                if r.name == fact.relation and {r.head, r.tail} == ends
            ]
            for word in unsupported_causes(words, relations):
                if words.count(word) > quoted.count(word):
                    yield f'it says {word!r}, and "{fact.relation}" does not settle a cause'

    def _names(self, text: str, cited: Cited, things: Things) -> tuple[list[str], str]:
        """The faults, and the sentence with the evidence's own names in place of their synonyms."""
        linker, schema, strays = self.ground.linker, self.ground.schema, []
        known = {things[end] for one in cited if isinstance(one, Fact) for end in (one.head, one.tail)}
        quoted = " ".join(one.text for one in cited if isinstance(one, Quote))
        known |= {thing for name in spot(quoted, linker, schema) for thing in linker.meant(name.text)}
        for name in reversed(spot(text, linker, schema)):
            if any(name.text.casefold() in whole and whole in text.casefold() for _, whole in known):
                continue
            same = [match.entity for match in linker.link(name.text) if match.entity.identity in known]
            if not same:
                strays.append(f"it names {name.text}, which its evidence does not")
            elif name.text.casefold() not in quoted.casefold():
                text = text[: name.start] + same[0].name + text[name.end :]
        return strays, text

    def _is_among(self, found: StatedClaim, facts: Sequence[Fact], things: Things) -> bool:
        said = {
            (head.identity, fit.relation.name, tail.identity)
            for fit in self.ground.fits(found.triplet)
            for pair in zip(fit.heads or (), fit.tails or (), strict=False)
            for head, tail in (pair, pair[::-1])[: 1 + fit.relation.symmetric]
        }
        return any(
            (things[fact.head], fact.relation, things[fact.tail]) in said
            and found.triplet.negated == (fact.reason == "recorded_negative")
            for fact in facts
        )


def _bare(one: Fact | Quote) -> str:
    """Without its hedge, which is checked apart."""
    if isinstance(one, Quote):
        return one.text
    return (
        one.statement if one.reason == "recorded_negative" else f"{one.triplet[0].upper()}{one.triplet[1:]}."
    )
