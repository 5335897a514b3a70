"""A reading's conditions in words: "that bind a gene that is associated with asthma"."""

from kgarev.answering.citations import clause_about
from kgarev.answering.readings.evidence import Evidence
from kgarev.phrasebook.inflection import with_article, with_s
from kgarev.questions.reading import Clause, Reading, Triplet, Variable
from kgarev.questions.variable_tree import branches, far_end, root_of


def conditions(case: Evidence, reading: Reading, plural: bool) -> str:
    """What a reading asks of its target, as a relative clause."""
    root = root_of(reading)
    text = ", or ".join(_about(case, reading, clause, root, plural) for clause in reading.clauses)
    starts = sorted(case.join.starts(reading))
    left_out = dict.fromkeys([*reading.excluded, *(case.entity(identity).name for identity in starts)])
    if reading.actions:
        text += f" as {with_article(reading.actions[0])} or the like"
    if reading.detail:
        text += f", with a recorded {reading.detail}"
    if reading.among:
        text += f", among {', '.join(reading.among)}"
    if left_out:
        text += f", other than {' and '.join(left_out)}"
    return text


def _about(case: Evidence, reading: Reading, clause: Clause, variable: Variable, plural: bool) -> str:
    def condition(triplet: Triplet, beyond: Clause) -> str:
        fits, far = case.findings[triplet].grounded.fits, far_end(triplet, variable)
        after = ""
        if isinstance(far, Variable):
            many, noun = far == reading.counted, far.type.lower()
            thing = f"{_amount(reading)} {with_s(noun)}" if many else with_article(noun)
            said = _about(case, reading, beyond, far, many)
            # A subject with a clause of its own, inside another such, cannot be read: the clause goes after.
            if triplet.head == far and said and not many:
                other, after = thing, f", that {noun} being one {said}"
            else:
                other = f"{thing} {said}".strip()
        else:
            other = (fits[0].heads or fits[0].tails or ())[0].name
        if triplet.negated:
            those = clause_about(fits, other, triplet.head == variable, True)
            return f"that {'are' if plural else 'is'} not among those {those}{after}"
        return clause_about(fits, other, triplet.head == variable, plural) + after

    # A chain goes last, so that no condition after it seems to be part of it.
    parts = sorted(branches(clause, variable), key=lambda branch: len(branch[0].variables))
    return " and ".join(condition(triplet, beyond) for triplet, beyond in parts)


def _amount(reading: Reading) -> str:
    if reading.bound:
        return f"{reading.bound.comparison} {reading.bound.than}"
    return "the fewest" if reading.ask == "bottom" else "the most"
