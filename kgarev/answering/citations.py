"""The claims of one answer: numbered as they are cited, and put into the source's own words."""

import re
from collections.abc import Iterable, Sequence
from typing import get_args

from kgarev.answering.sources import EXTRACTED, cited, source_name, values_of
from kgarev.claims import Claim, Edge, Entity
from kgarev.graph.mechanisms import ACTION
from kgarev.graph.schema import Schema
from kgarev.phrasebook.inflection import base_form, counted
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.ground import Fit
from kgarev.pipeline.review import Finding
from kgarev.questions.reading import Comparison

WITH_SUBTYPES, UNDER_SUBTYPES = ", its subtypes included", ", under its subtypes"
_MOST_SUBTYPES = 3
_MOST_LIMITS = 2
_LIMITS = {
    "recorded_as": "recorded as {}",
    "finding": "for the finding {}",
    "when": "{}",
    "grade": "evidence: {}",
}
"""Row properties that narrow a fact. One is said only if no row records the fact without it."""
_FIRM_GRADES = {"definitive", "strong"}
_MANY = ("the most ", "the fewest ", *get_args(Comparison))


class Citations:
    """Numbers claims in the order in which they are cited, such as c1 and c2, and words them."""

    def __init__(self, schema: Schema, prefix: str, earlier: Iterable[Claim] = ()) -> None:
        """The numbering goes on from the `earlier` claims."""
        self.schema, self._prefix = schema, prefix
        self._claims: dict[object, Claim] = {}
        self.cite(earlier)

    @property
    def claims(self) -> tuple[Claim, ...]:
        """The claims that were cited so far, each with its ID."""
        return tuple(self._claims.values())

    def cite(self, claims: Iterable[Claim], most: int | None = None) -> str:
        """Add all the claims, and give the marker of the first `most`, such as "[c1, c2]"."""
        ids = self.ids(claims)[:most]
        return f"[{', '.join(ids)}]" if ids else ""

    def ids(self, claims: Iterable[Claim]) -> tuple[str, ...]:
        """Add the claims, and give their IDs."""
        ids = []
        for claim in claims:
            key = (claim.head, claim.relation, claim.tail, claim.negated, claim.verdict)
            if key not in self._claims:
                self._claims[key] = cited(claim, f"{self._prefix}{len(self._claims) + 1}")
            ids.append(self._claims[key].id)
        return tuple(dict.fromkeys(ids))

    def sentences(self, claims: Iterable[Claim]) -> str:
        """Add the claims, and give one sentence with a citation for each."""
        return " ".join(dict.fromkeys(f"{self._said(claim)} {self.cite([claim])}." for claim in claims))

    def item(self, entity: Entity, claims: Sequence[Claim], notes: Sequence[str] = ()) -> str:
        """Add the claims, and word one thing of a list, such as "EGFR (inhibitor) [c1]"."""
        return f"{with_notes(entity.name, [*_qualifiers(claims), *notes])} {self.cite(claims)}"

    def _said(self, claim: Claim) -> str:
        head, tail = claim.head, claim.tail
        if claim.verdict == "ungrounded":
            return _why_ungrounded(claim)
        relation = self.schema.relation_of(claim)
        fact = relation.wording.format(head=head.name, tail=tail.name)
        if claim.verdict == "confirmed":
            notes = [f"recorded as {claim.sources[0].tail.name}"] if claim.paths else _other_subtypes(claim)
            fact = with_notes(fact, [*notes, *_qualifiers([claim])])
            if claim.extracted:
                source = source_name(claim.sources[0]) or "A source"
                return f"{source}, which was {EXTRACTED}, suggests that {fact}"
            return capitalised(fact)
        if claim.verdict == "inferred":
            unsupported = "" if claim.paths else " but no specific path"
            return (
                f"Not recorded; predicted, with probability {shown_probability(claim)}{unsupported}: {fact}"
            )
        if claim.reason == "type_mismatch":
            ends = f"{head.name} ({head.type}) to {tail.name} ({tail.type})"
            return f'In this graph "{relation.name}" cannot lead from {ends}{_did_you_mean(claim)}'
        says = "does not record" if claim.reason == "absent" else "records it as false"
        return f"The graph {says} that {fact}"


def relative_clause(fits: Sequence[Fit], plural: bool) -> str:
    """What fills an open triplet's variable: "that treat or palliate asthma", "that Metformin binds"."""
    return clause_about(fits, (fits[0].heads or fits[0].tails or ())[0].name, not fits[0].heads, plural)


def clause_about(fits: Sequence[Fit], other: str, is_head: bool, plural: bool) -> str:
    """A relative clause about one end of a triplet, with words for the other."""
    phrases = [fit.relation.wording.replace("{head}", "").replace("{tail}", "").strip() for fit in fits]
    if not (is_head and fits[0].tails):
        noun = fits[0].relation.tail.lower()
        phrases = [
            phrase.removesuffix(f" the {noun}").removesuffix(f" the {noun.split()[-1]}") for phrase in phrases
        ]
    if not is_head:
        if other.startswith(_MANY):
            phrases = _plural(phrases)
        return f"that {other} {' or '.join(dict.fromkeys(phrases))}"
    return f"that {' or '.join(dict.fromkeys(_plural(phrases) if plural else phrases))} {other}"


def _plural(phrases: Iterable[str]) -> list[str]:
    return [re.sub(r"^be\b", "are", base_form(phrase)) for phrase in phrases]


def capitalised(words: str) -> str:
    """For the start of a sentence. A name such as "p53" or "mTOR" stays as it is."""
    return re.sub(r"^[a-z]+(?=[ ,]|$)", lambda word: word[0].capitalize(), words)


def with_notes(words: str, notes: Sequence[str]) -> str:
    """The words, followed by any notes in brackets."""
    return f"{words} ({', '.join(notes)})" if notes else words


def subtype_notes(finding: Finding, claims: Sequence[Claim]) -> list[str]:
    """A note such as "for Noonan syndrome 7", where the claims' rows are for subtypes of a named disease."""
    names = list(dict.fromkeys(subtype.name for claim in claims for subtype in finding.subtypes_in(claim)))
    if not names:
        return []
    also = "also " if any(_is_direct(finding, claim) for claim in claims) else ""
    if len(names) > _MOST_SUBTYPES:
        return [f"{also}for {names[0]} and {len(names) - 1:,} more subtypes"]
    return [f"{also}for {'; '.join(names)}"]


def subtype_scope(finding: Finding, claims: Sequence[Claim]) -> str:
    """What follows a list's conditions if some of its claims, or all, are for subtypes."""
    if not any(map(finding.subtypes_in, claims)):
        return ""
    return WITH_SUBTYPES if any(_is_direct(finding, claim) for claim in claims) else UNDER_SUBTYPES


def _is_direct(finding: Finding, claim: Claim) -> bool:
    return any(finding.subtypes.isdisjoint((row.head, row.tail)) for row in claim.sources)


def _qualifiers(claims: Sequence[Claim]) -> list[str]:
    """What the rows say more exactly than their claims do, such as a narrower relation or an action."""
    pairs = [(claim, row) for claim in claims for row in claim.sources if not row.negative]
    verbs = (f'"{row.relation.name}"' for claim, row in pairs if row.relation != claim.relation)
    notes = [*dict.fromkeys(verbs), *values_of(claims, ACTION)[:1]]
    deciding = [row for _, row in pairs if not row.extracted] or [row for _, row in pairs]
    for key, words in _LIMITS.items():
        stated = [_narrowing(row, key) for row in deciding]
        if stated and all(stated):
            values = list(dict.fromkeys(value for own in stated for value in own))
            notes.append(words.format(listed(values, _MOST_LIMITS)))
    return [*notes, *filter(None, [one_sex_only(claims)])]


def _narrowing(row: Edge, key: str) -> Sequence[str]:
    """A source's own name that is no longer than the graph's is taken for a synonym, and not said."""
    values = row.properties.get(key, ())
    if key == "grade" and _FIRM_GRADES.intersection(values):
        return ()
    if key == "recorded_as" and any(len(value.split()) <= len(row.tail.name.split()) for value in values):
        return ()
    return values


def _other_subtypes(claim: Claim) -> list[str]:
    pairs = {frozenset((row.head.identity, row.tail.identity)) for row in claim.sources if not row.negative}
    return [f"likewise {counted(len(pairs) - 1, 'more subtype')}"] if len(pairs) > 1 else []


def one_sex_only(claims: Iterable[Claim]) -> str | None:
    """A note such as "in males only", where every row that confirms the claims is for that one sex."""
    sexes = {row.properties.get("sex", ()) for claim in claims for row in claim.sources if not row.negative}
    return next((f"in {sex}s only" for sex in ("male", "female") if sexes == {(sex,)}), None)


def no_edge_at_all(verb: str, names: Sequence[str]) -> str:
    """A sentence that says that the names have no edge of a relation."""
    return f'The graph has no "{verb}" edge at all for {listed(names)}.'


def shown_probability(claim: Claim) -> str:
    """Rounding must not make a prediction look certain."""
    return f"{min(claim.probability or 0, 0.99):.2f}"


def _did_you_mean(claim: Claim) -> str:
    names = listed(list(dict.fromkeys(entity.name for entity in claim.near)), 5)
    return f" (names that would fit, and may be other things: {names})" if names else ""


def _why_ungrounded(claim: Claim) -> str:
    if claim.relation.id is None:
        return f'The graph has no relation that means "{claim.relation.name}"'
    unknown = [end for end in (claim.head, claim.tail) if end.id is None and end.type is None]
    near = listed(list(dict.fromkeys(entity.name for entity in claim.near)), 5)
    if not unknown:
        meanings = listed([f"{entity.name} ({entity.id})" for entity in claim.near], 5)
        return f"A name is ambiguous: it may mean {meanings}; pin one by its ID"
    return f"The graph does not know {' or '.join(f'{end.name!r}' for end in unknown)}" + (
        f" (similar names, which may be other things: {near})" if near else ""
    )
