"""Whether a reading can be answered at all, whatever the question was."""

from collections.abc import Iterator
from dataclasses import replace

from kgarev.proposers.reader.notation import MAX_CLAUSES
from kgarev.questions.reading import ABOUT_TWO, RANKINGS, Reading
from kgarev.questions.variable_tree import MAX_HOPS, branches, hops, is_tree, mentions, only_denies, root_of

NOT_UNDERSTOOD = "The question was not understood well enough to answer; try saying it more plainly."
OUT_OF_SCOPE = "This is not a question that the graph's relations can answer."
_DECLINED = {"none": OUT_OF_SCOPE, "several": "This holds more than one question; ask one at a time."}


def obstacle(reading: Reading) -> str | None:
    """Why not, as a sentence."""
    if reading.ask in _DECLINED:
        return _DECLINED[reading.ask]
    if len(reading.clauses) > MAX_CLAUSES:
        return f"The question has more than {MAX_CLAUSES} alternatives; ask it in parts."
    if not all(_is_sound(reading)):
        return NOT_UNDERSTOOD
    if reading.variables and max(hops(clause, root_of(reading)) for clause in reading.clauses) > MAX_HOPS:
        return f"The question needs a chain of more than {MAX_HOPS} hops; ask it in parts."
    return None


def _is_sound(reading: Reading) -> Iterator[bool]:
    yield all(triplet.head != triplet.tail for triplet in reading.triplets)
    yield not any(replace(t, negated=not t.negated) in clause for clause in reading.clauses for t in clause)
    yield reading.ask not in ABOUT_TWO or len(reading.subjects) == 2
    if reading.detail:
        yield reading.ask in ("check", "list") and not (reading.negative or reading.counted)
        yield len([*reading.triplets]) == 1
    yield reading.target is not None or not (reading.excluded or reading.among)
    yield {reading.target, reading.counted} <= {*reading.variables, None}
    yield not (reading.bound and reading.ask in (*RANKINGS, "compare"))
    if reading.ask == "compare":
        yield len(reading.clauses) == len(reading.names) == 2 and not (reading.among or reading.excluded)
        yield all(
            len(clause) == 1 and clause[0].names and not clause[0].negated for clause in reading.clauses
        )
    if reading.bound and not reading.target:
        yield any(name != reading.bound.than for triplet in reading.triplets for name in triplet.names)
    if reading.variables:
        yield reading.target is None or reading.target != reading.counted
        yield from _is_joined_up(reading)


def _is_joined_up(reading: Reading) -> Iterator[bool]:
    root = root_of(reading)
    for clause in reading.clauses:
        yield is_tree(clause, root)
        # "Some drug does not bind X" is hardly ever what was meant; "no drug binds X" is.
        yield reading.target is not None or not only_denies(clause, root)
        if reading.counted and reading.target:
            yield any(
                mentions(t, beyond, reading.counted) and not t.negated for t, beyond in branches(clause, root)
            )
        # A variable that nothing narrows down or counts is the mark of a name that was dropped.
        loose = {variable for t in clause for variable in t.variables} - {reading.target, reading.counted}
        yield all(len(branches(clause, v)) > 1 or any(t.names for t, _ in branches(clause, v)) for v in loose)
        yield bool(reading.counted) or any(triplet.names for triplet in clause)
