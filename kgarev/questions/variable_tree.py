"""The shape of a conjunction: its variables form a tree, with names at the leaves."""

from dataclasses import replace

from kgarev.questions.reading import Clause, End, Reading, Triplet, Variable

MAX_HOPS = 3


def far_end(triplet: Triplet, near: End) -> End:
    return triplet.tail if triplet.head == near else triplet.head


def branches(clause: Clause, variable: Variable) -> list[tuple[Triplet, Clause]]:
    """Each triplet about the variable, with the triplets that lie beyond its far end."""
    own = [triplet for triplet in clause if variable in triplet.variables]
    rest = tuple(triplet for triplet in clause if triplet not in own)
    return [(triplet, _reachable(rest, far_end(triplet, variable))) for triplet in own]


def root_of(reading: Reading) -> Variable:
    """What is asked about. In a yes/no question that is the variable which shares with a name, if any."""

    def shares(variable: Variable) -> bool:
        forks = (branch for clause in reading.clauses for branch in branches(clause, variable))
        return any(other.names and other.verbs == one.verbs for one, beyond in forks for other in beyond)

    return reading.target or reading.counted or min(reading.variables, key=lambda v: (not shares(v), v.noun))


def is_tree(clause: Clause, root: Variable) -> bool:
    variables = {variable for triplet in clause for variable in triplet.variables}
    joining = sum(len(triplet.variables) == 2 for triplet in clause)
    return len(_reachable(clause, root)) == len(clause) and joining == len(variables) - 1


def hops(clause: Clause, variable: End) -> int:
    """The longest chain from a variable, in a clause that is a tree."""
    if not isinstance(variable, Variable):
        return 0
    lengths = (1 + hops(beyond, far_end(one, variable)) for one, beyond in branches(clause, variable))
    return max(lengths, default=0)


def mentions(triplet: Triplet, beyond: Clause, variable: Variable | None) -> bool:
    return any(variable in one.variables for one in (triplet, *beyond))


def only_denies(clause: Clause, root: Variable) -> bool:
    return all(triplet.negated for triplet, _ in branches(clause, root))


def rival_of(reading: Reading) -> Reading | None:
    """Where a count is set against that of a name, the reading that counts for that name."""
    if not (reading.bound and reading.counted and isinstance(reading.bound.than, str)):
        return None
    subject: End = reading.target or min(reading.names, key=reading.bound.than.__eq__)
    renamed = (
        tuple(t.with_ends({subject: reading.bound.than}) for t in clause) for clause in reading.clauses
    )
    clauses = (tuple(dict.fromkeys(_reachable(clause, reading.counted))) for clause in renamed)
    return Reading("count", tuple(dict.fromkeys(clauses)), target=reading.counted)


def covers(reading: Reading) -> bool:
    """Whether a bound counts the rival's own things, as in "all the genes that X binds"."""
    return any(reading.bound and reading.bound.than in triplet.names for triplet in reading.triplets)


def wide_triplets(reading: Reading, offered: bool) -> set[Triplet]:
    """Those whose variable is matched through a hierarchy. Only a plain list keeps to the direct terms.

    The target is as good as named if it is `offered` as options, or is compared.
    """
    named = offered or bool(reading.among) or reading.ask == "compare"
    plain = reading.ask in ("list", "count") and not named and all(len(c) == 1 for c in reading.clauses)
    return {
        triplet
        for triplet in reading.triplets
        if (named and triplet.tail == reading.target) or (not plain and isinstance(triplet.tail, str))
    }


def affirmed(reading: Reading) -> Reading:
    """The reading without the denials about its target."""
    denials = (t for t in reading.triplets if t.negated and reading.target in t.variables)
    return reading.replaced({triplet: replace(triplet, negated=False) for triplet in denials})


def _reachable(clause: Clause, start: End) -> Clause:
    reached = {start}
    for _ in clause:
        reached |= {v for triplet in clause if reached & {*triplet.variables} for v in triplet.variables}
    return tuple(triplet for triplet in clause if reached & {*triplet.variables})
