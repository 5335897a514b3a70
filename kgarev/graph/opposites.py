"""Which relations of a graph say the opposite of one another, as "treats" and "contraindicated in" do."""

from kgarev.graph.schema import Relation, Schema

# By the first word of the verb. A schema file can name any other pair.
_OPPOSED = (
    (
        {"treats", "indicated", "palliates", "prevents", "ameliorates"},
        {"contraindicated", "contraindication", "causes", "induces", "exacerbates", "worsens"},
    ),
    (
        {"upregulates", "increases", "activates", "stimulates", "agonist", "positively"},
        {"downregulates", "decreases", "inhibits", "suppresses", "antagonist", "negatively"},
    ),
)
_AUXILIARIES = ("is", "has", "may", "a", "an")


def opposites(schema: Schema, relation: Relation) -> list[Relation]:
    """The relations between the same two types that the schema, or else their verbs, oppose to this one."""
    return [
        other
        for other in schema.relations
        if (other.head, other.tail) == (relation.head, relation.tail)
        and other.id != relation.id
        and (_opposes(relation, other) or _opposes(other, relation))
    ]


def _opposes(one: Relation, other: Relation) -> bool:
    (verb, rest), (other_verb, other_rest) = _parts(one), _parts(other)
    # "Increases expression of" is not the opposite of "decreases activity of".
    same_object = rest == other_rest or not (rest and other_rest)
    by_verb = any(verb in first and other_verb in second for first, second in _OPPOSED)
    return other.id in one.opposites or (by_verb and same_object)


def _parts(relation: Relation) -> tuple[str, list[str]]:
    """The verb, and the words after it less a closing preposition."""
    verb, *rest = [word for word in relation.name.split() if word not in _AUXILIARIES] or [""]
    return verb, [word for word in rest if word not in ("of", "for", "in", "to")]
