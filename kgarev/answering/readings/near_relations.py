"""What the schema lets other edges suggest, where the edge that was asked for is absent."""

from dataclasses import replace

from kgarev.answering.citations import Citations
from kgarev.answering.readings.evidence import Evidence, unsettled
from kgarev.answering.readings.lists import enumerate_members, members_of
from kgarev.claims import Answer
from kgarev.pipeline.ground import Grounded
from kgarev.pipeline.review import Finding
from kgarev.questions.reading import Reading, Variable

_MOST_CITED = 5


def by_association(case: Evidence, reading: Reading) -> Answer | None:
    """For an empty list of causes, what has the broader relation and none of its narrower ones."""
    if reading.ask != "list" or not (finding := _other_links(case, reading)):
        return None
    triplet, broader = finding.grounded.triplet, finding.grounded.fits[0].relation
    items = {
        identity: claims
        for identity, claims in finding.items.items()
        if all(row.relation == broader.predicate for claim in claims for row in claim.sources)
    }
    associated = replace(case, findings={**case.findings, triplet: replace(finding, items=items)})
    if not (found := members_of(associated, reading)):
        return None
    reason = f'the graph has only "{broader.name}" here, which does not establish a cause'
    return unsettled(enumerate_members(associated, reading, found), [reason])


def with_other_links(answer: Answer, case: Evidence, reading: Reading) -> Answer:
    """Beside recorded causes, count what is only a risk, a modifier or an association."""
    if answer.status != "answered" or not answer.items or not (finding := _other_links(case, reading)):
        return answer
    others = [
        own[0] for own in finding.items.values() if own[0].verdict == "confirmed" and not own[0].extracted
    ]
    if not others:
        return answer
    citations = Citations(case.graph.schema, "r", answer.related)
    marker = citations.cite(others, _MOST_CITED)
    text = f"{answer.text}\nLinked, but not recorded as a cause: {len(others):,} more {marker}."
    return replace(answer, text=text, related=citations.claims)


def by_exclusion(case: Evidence, reading: Reading) -> Answer | None:
    """A probable no, where the head has only rivals of the tail: recessive, when X-linked was asked."""
    if reading.ask != "check" or reading.variables or not (asked := _lone(case, reading)):
        return None
    (fit,), triplet = asked.fits, asked.triplet
    if not fit.relation.exclusive or case.findings[triplet].strongest.reason == "recorded_negative":
        return None
    blank = replace(triplet, tail=Variable(fit.relation.tail))
    own = case.review.look_up(Grounded(blank, (replace(fit, tails=None),)))
    recorded = [claim for claim in own.claims if claim.verdict == "confirmed" and not claim.extracted]
    above = set(case.review.families.ancestors(fit.tails))
    rivals = [c for c in recorded if not above.isdisjoint(case.review.families.ancestors([c.tail]))]
    if not rivals or any(claim.tail in above for claim in recorded):
        return None
    text = f"Probably not. {case.citations.sentences(rivals[:3])} {case.sentences([triplet])}"
    return Answer(status="suggested", kind="boolean", value=False, text=text, by_absence=True)


def _other_links(case: Evidence, reading: Reading) -> Finding | None:
    """For a list of causes, what else has the broader relation."""
    if not reading.variables or not (asked := _lone(case, reading)):
        return None
    (fit,), triplet = asked.fits, asked.triplet
    broader = case.graph.schema.broader(fit.relation)
    if not (broader and fit.relation.causal) or reading.among or reading.excluded:
        return None
    finding = case.review.look_up(Grounded(triplet, (replace(fit, relation=broader),)))
    causes = case.findings[triplet].items
    return replace(finding, items={i: claims for i, claims in finding.items.items() if i not in causes})


def _lone(case: Evidence, reading: Reading) -> Grounded | None:
    """The reading's one triplet, if it is affirmed and fits one relation."""
    triplets = list(reading.triplets)
    if len(triplets) != 1 or reading.negative or not triplets[0].names:
        return None
    grounded = case.findings[triplets[0]].grounded
    return grounded if len(grounded.fits) == 1 else None
