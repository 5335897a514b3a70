"""Turns a source's labels, such as biolink:SmallMolecule or HAS_SYMPTOM, into words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from kgarev.graph.schema import Relation

UNTYPED = "Entity"
PREPOSITIONS = frozenset(
    {"of", "in", "on", "at", "by", "to", "for", "from", "with", "into", "as", "against", "through", "than"}
)
THINGS = frozenset({
    "drug", "compound", "chemical", "medication", "gene", "protein", "variant", "disease", "condition",
    "symptom", "phenotype", "pathway", "tissue", "organism", "entity", "thing", "item", "person",
})  # fmt: skip
"""Common nouns for a type of node."""
_STRAY = " .,:!?#*'[]"
"""Marks that mean nothing at either end of a label. A plus or a minus may."""
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
# A comma separates categories only in a printed list or before a prefix: "Gene, Viral" is one.
_BETWEEN_CATEGORIES = re.compile(r"""[|;]|,(?=\s*(?:['"]|\w+:))""")
# The roots, unions and mixins of Biolink and OWL, which KGX lists beside a node's own class.
_ABSTRACT = re.compile(r"(?i)\b(entity|thing|mixin|or|essence|ontology class|node|resource)\b")
_NAMESPACE = re.compile(r"^(?:[A-Za-z]+://\S*[/#]|[A-Za-z]+:)(?=[A-Za-z])")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
# A reading is one line of words, in which these marks have a meaning.
_RESERVED = re.compile(r'[\s_";]+|: ')
_GLOSSED = re.compile(r"([^()]+) \(([A-Z][A-Za-z]{2}[A-Za-z -]*)\)")
_UNFINISHED = {
    "": "relates to",
    "associated": "associated with",
    "linked": "linked to",
    "related": "related to",
}
"""Labels that cannot stand between two names as they are."""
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


def is_hierarchy(relation: Relation) -> bool:
    """Whether its verb leads from a term to its parent. Without types, "is a" may lead to a class instead."""
    verbs = ("is a", "isa", "subclass of", "sub class of", "subtype of", "is subclass of", "is subtype of")
    return relation.name.replace("-", " ") in verbs and relation.head == relation.tail != UNTYPED


def verb_of(label: str) -> str:
    verb = _words(label).lower()
    return _UNFINISHED.get(verb, verb)


def type_of(label: str) -> str:
    """Of several categories in one label, the first that is not abstract counts."""
    return min(categories_of(label), key=_is_abstract)


def categories_of(label: str) -> list[str]:
    parts = (_words(part.replace(",", " ")) for part in _BETWEEN_CATEGORIES.split(label))
    return [_titled(words) for words in parts if words] or [UNTYPED]


def types_of(labels: Iterable[str]) -> dict[str, str]:
    """One type for each label of a graph, whatever the order of the categories in it.

    A category that some node has alone wins, then a common noun, then the one that fewest labels hold.
    """
    categories = {label: categories_of(label) for label in labels if label}
    concrete = ({kind for kind in kinds if not _is_abstract(kind)} for kinds in categories.values())
    alone = {kind for kinds in concrete if len(kinds) == 1 for kind in kinds}
    uses = Counter(kind for kinds in categories.values() for kind in kinds)
    order = sorted(
        uses, key=lambda kind: (_is_abstract(kind), kind not in alone, kind.lower() not in THINGS, uses[kind])
    )
    places = {kind: place for place, kind in enumerate(order)}
    return {label: min(kinds, key=places.__getitem__) for label, kinds in categories.items()}


def noun_of(heading: str) -> str:
    """What a column holds, by its heading: "gene" for geneSymbol."""
    spaced = re.sub(r"(?<=[a-z])(?=ID$)", " ", heading)
    return re.sub(r"( (id|identifier|curie|name|symbol|title|label))+$", "", type_of(spaced).lower())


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
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", label)).strip(_STRAY + '"')
    return _RESERVED.sub(" ", _HUMP.sub(" ", _NAMESPACE.sub("", plain))).strip()


def _titled(words: str) -> str:
    return words.title() if words.islower() or (words.isupper() and len(words) > 3) else words


def _is_abstract(category: str) -> bool:
    return bool(_ABSTRACT.search(category))


def _as_said(verb: str) -> str:
    """ "Part of" and "located in" need an "is" to stand in a sentence."""
    first, *rest = verb.split()
    finite = first in _AUXILIARIES + _ACTIVE_PASTS or re.search(r"[^s]s$", first)
    return f"is {verb}" if rest and rest[-1] in PREPOSITIONS and not finite else verb
