"""Readings and triplets, written out for people."""

from kgarev.questions.reading import End, Reading, Triplet, Variable

_ASKS = {
    "check": "yes/no",
    "describe": "describe",
    "explain": "explain",
    "identify": "IDs of",
    "common": "shared by",
    "contrast": "differences between",
    "path": "path between",
    "link": "yes/no, linked",
}


def reading_text(reading: Reading) -> str | None:
    """Such as "list ?gene: (?gene, associated with, Marfan syndrome)"."""
    if reading.ask in ("none", "several"):
        return None
    places = {0: " all", 1: ""}.get(reading.places, f" {reading.places}")
    ask = f"{reading.ask}{places} {_end(reading.target)}" if reading.target else _ASKS[reading.ask]
    if reading.counted and not reading.bound:
        ask += f" by count of {_end(reading.counted)}"
    formula = " or ".join(" and ".join(map(triplet_text, clause)) for clause in reading.clauses)
    body = f"not [{formula}]" if reading.denied else formula or ", ".join(reading.subjects)
    if reading.counted and (bound := reading.bound):
        body += f", with count of {_end(reading.counted)} {bound.comparison} {bound.than}"
    for label, names in (("among", reading.among), ("except", reading.excluded)):
        if names:
            body += f", {label} {', '.join(names)}"
    if reading.detail:
        body += f", with its {reading.detail}"
    if reading.actions:
        body += f", as {' or '.join(reading.actions)}"
    body += "".join(f", and also {triplet_text(triplet)}" for triplet in reading.besides)
    return f"{ask}: {body}"


def triplet_text(triplet: Triplet) -> str:
    """Such as "(FBN1, associated with, ?disease)"."""
    text = f"({', '.join(triplet_parts(triplet))})"
    return f"not {text}" if triplet.negated else text


def triplet_parts(triplet: Triplet) -> tuple[str, str, str]:
    """Its head, relation and tail, in words."""
    return _end(triplet.head), " or ".join(triplet.verbs), _end(triplet.tail)


def _end(end: End) -> str:
    return f"?{end.noun}" if isinstance(end, Variable) else end
