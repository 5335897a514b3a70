"""From the steps of a proof to claims, with the rows behind them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kgarev.answering.readings.evidence import Evidence
from kgarev.answering.readings.join import ProofStep
from kgarev.claims import Claim, Entity, Identity
from kgarev.errors import LimitError
from kgarev.graph.graph import Support
from kgarev.pipeline.ground import Fit
from kgarev.pipeline.review import claim_on
from kgarev.questions.reading import End, Triplet, Variable


def prove(case: Evidence, steps: Iterable[ProofStep]) -> dict[ProofStep, list[Claim]]:
    """The claims for each step. Those between two variables take one query a relation."""
    claims: dict[ProofStep, list[Claim]] = {step: [] for step in steps}
    if len(claims) > case.limits.claims:
        raise LimitError(
            f"The answer would hold {len(claims):,} claims, and the limit is {case.limits.claims:,}, so "
            "none of it is given; add a condition, or raise the setting max_claims."
        )
    joins: dict[Triplet, list[ProofStep]] = defaultdict(list)
    for step in claims:
        if step.head and step.tail:
            joins[step.triplet].append(step)
        else:
            claims[step] += _with_one_thing(case, step)
    for triplet, some in joins.items():
        for fit in case.findings[triplet].grounded.fits:
            for step, supports in _rows(case, fit, some).items():
                claims[step].append(claim_on(triplet, fit, supports))
    return claims


def _with_one_thing(case: Evidence, step: ProofStep) -> Iterator[Claim]:
    triplet, finding = step.triplet, case.findings[step.triplet]
    recorded = finding.items.get(step.head or step.tail or (None, ""), ())
    yield from (claim for claim in recorded if triplet.negated or claim.verdict == "confirmed")

    def end(written: End, filler: Identity | None, named: tuple[Entity, ...] | None) -> Entity:
        if isinstance(written, Variable) and not filler:
            return Entity(None, f"any such {written.type.lower()}", written.type)
        return (named or case.graph.named([filler] if filler else []))[0]

    for fit in () if recorded else finding.grounded.fits:
        head, tail = end(triplet.head, step.head, fit.heads), end(triplet.tail, step.tail, fit.tails)
        predicate = fit.relation.predicate
        yield Claim(head, predicate, tail, "rejected", "absent", negated=triplet.negated, round=triplet.round)


def _rows(case: Evidence, fit: Fit, steps: list[ProofStep]) -> dict[ProofStep, list[Support]]:
    heads = case.graph.named({step.head for step in steps if step.head})
    tails = case.graph.named({step.tail for step in steps if step.tail})
    rows: dict[ProofStep, list[Support]] = {step: [] for step in steps}
    for support in case.graph.find(fit.relation.id, heads, tails):
        step = ProofStep(steps[0].triplet, support.head.identity, support.tail.identity)
        if step in rows:
            rows[step].append(support)
    return {step: found for step, found in rows.items() if any(not one.edge.negative for one in found)}
