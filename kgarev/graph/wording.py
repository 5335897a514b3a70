"""Turns a source's labels, such as biolink:SmallMolecule or HAS_SYMPTOM, into words."""

import re
from collections import Counter
from collections.abc import Sequence

from kgarev.graph.schema import Relation

UNTYPED = "Entity"
PREPOSITIONS = frozenset(
    {"of", "in", "on", "at", "by", "to", "for", "from", "with", "into", "as", "against", "through", "than"}
)
_NAMESPACE = re.compile(r"^(?:[A-Za-z]+://\S*[/#]|[A-Za-z]+:)(?=[A-Za-z])")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
# A reading is one line of words, in which these marks have a meaning.
_RESERVED = re.compile(r'[\s_";]+|: ')
_GLOSSED = re.compile(r"([^()]+) \(([A-Z][A-Za-z]{2}[A-Za-z -]*)\)")
_HABIT = 20
_AUXILIARIES = ("is", "are", "was", "were", "has", "have", "had", "may", "can", "does", "did")
_ACTIVE_PASTS = ("acted", "appeared", "starred", "worked", "lived", "studied", "died", "played", "graduated")
# The whole verb must match, so that "caused by", "may cause" and "causes or contributes to" do not.
_CAUSAL = re.compile(
    r"(directly )?(causes?|induces?|triggers?|provokes?|produces?|leads? to|results? in|gives? rise to"
    r"|brings? about)( (an? )?(disease|disorder|condition|phenotype|symptom|side effect|adverse event))?"
    r"|(is )?(an? |the )?(cause of|causal for|causative (agent |gene )?(of|for|in)|responsible for)"
    r"|(has )?(an? )?(side effect|adverse (effect|event|reaction)|symptom|sign|phenotype|complication"
    r"|manifestation|clinical feature)s?"
    r"|presents( with)?|manifests as"
)


def is_causal(verb: str) -> bool:
    """Whether the verb itself says that the head brings the tail about. False where it is unclear."""
    return bool(_CAUSAL.fullmatch(verb_of(verb).replace("-", " ")))


def verb_of(label: str) -> str:
    return _words(label).lower() or "relates to"


def type_of(label: str) -> str:
    """Of several categories with bars between them, the first counts."""
    words = _words(label.partition("|")[0].replace(",", " "))
    plain = words.islower() or (words.isupper() and len(words) > 3)
    return (words.title() if plain else words) or UNTYPED


def short_nouns(types: set[str]) -> dict[str, tuple[str, ...]]:
    """ "Test" for Medical Test, unless another type has that word."""
    every = [word for kind in types for word in kind.lower().split()]
    nouns = {kind: kind.lower().split()[-1] for kind in types if " " in kind}
    return {kind: (noun,) for kind, noun in nouns.items() if every.count(noun) == 1 and noun.isalpha()}


def glosses(names: Sequence[str]) -> dict[int, list[str]]:
    """By place, the two names in one such as "Acamprosate (Campral)", if the graph makes a habit of those.

    A bracket that qualifies a name, as "(Human)" does, recurs. One that holds another name does not.
    """
    found = {place: parts.groups() for place, name in enumerate(names) if (parts := _GLOSSED.fullmatch(name))}
    if len(found) < _HABIT or len({gloss for _, gloss in found.values()}) < 0.9 * len(found):
        return {}
    uses = Counter(name.partition(" (")[0].casefold() for name in names)
    uses.update(gloss.casefold() for _, gloss in found.values())
    return {
        place: [part for part in parts if uses[part.casefold()] == 1]
        for place, parts in found.items()
        if uses[parts[1].casefold()] == 1
    }


def relation_for(label: str, head: str, tail: str, shared: bool) -> Relation:
    """`shared` says that the label also joins other types, so that the ID must name these."""
    verb = verb_of(label)
    said = _as_said(verb)
    return Relation(
        id=f"{label} ({head}, {tail})" if shared else label,
        name=verb,
        head=head,
        tail=tail,
        wording=f"{{head}} {said.replace('{', '{{').replace('}', '}}')} {{tail}}",
        description=f"The source records that the one {said} the other.",
        source_id=label if shared else "",
        causal=is_causal(verb),
    )


def _words(label: str) -> str:
    return _RESERVED.sub(" ", _HUMP.sub(" ", _NAMESPACE.sub("", label.strip()))).strip()


def _as_said(verb: str) -> str:
    """ "Part of" and "located in" need an "is" to stand in a sentence."""
    first, *rest = verb.split()
    finite = first in _AUXILIARIES + _ACTIVE_PASTS or re.search(r"[^s]s$", first)
    return f"is {verb}" if rest and rest[-1] in PREPOSITIONS and not finite else verb
