"""What a graph's types and relations are. What is special to one graph is data here, set by its loader."""

from dataclasses import dataclass

from kgarev.claims import Claim, Edge, Predicate
from kgarev.errors import InputError


@dataclass(frozen=True)
class NodeType:
    name: str
    """As in `Entity.type`, such as "Side Effect". Lower-cased, it reads as an English noun."""
    count: int = 0
    aliases: tuple[str, ...] = ()
    """Other nouns for the type, such as "drug" for Compound."""


@dataclass(frozen=True)
class Relation:
    id: str
    name: str
    """The source's verb in lower-case words. With the two types it identifies the relation."""
    head: str
    tail: str
    wording: str
    """A sentence about one edge, with {head} and {tail} in it and no full stop."""
    description: str
    """One sentence on what an edge means, and what it does not."""
    count: int = 0
    negatives: int = 0
    symmetric: bool = False
    hierarchy: bool = False
    """Leads from a term to its parent. An edge to a term implies the same edge to the term's ancestors."""
    overlaps: tuple[str, ...] = ()
    """Relations whose edges repeat this one's, and so give a held-out edge away."""
    source_id: str = ""
    """The source's own ID, where several relations share it: one for each verb and pair of types."""
    causal: bool = False
    """An edge says that its head brings its tail about. Only such a relation settles a question of cause."""
    subtypes: bool = False
    """With `hierarchy`: an edge at a child is a fact about that subtype alone, and not about its parent."""
    implies: str = ""
    """The ID of a more general relation, which holds wherever this one does."""
    equivalence: bool = False
    """An edge joins two entries of different types that are one thing, so the names of each fit both."""
    exclusive: bool = False
    """A head's recorded tails speak against their siblings, as with modes of inheritance."""
    holds_for_family: bool = False
    """An edge to a subtype also settles a yes or no about its family: a subtype's gene is the family's."""
    opposites: tuple[str, ...] = ()
    """Relations that say the opposite of this one, where their verbs do not show it."""

    @property
    def predicate(self) -> Predicate:
        return Predicate(self.source_id or self.id, self.name)


@dataclass(frozen=True)
class Schema:
    types: tuple[NodeType, ...]
    relations: tuple[Relation, ...]

    def relation(self, relation_id: str) -> Relation:
        return next(relation for relation in self.relations if relation.id == relation_id)

    def relation_of(self, claim: Claim | Edge) -> Relation:
        """The relation of a grounded claim. Where the types are wrong, one with its verb."""
        ends = claim.head.type, claim.tail.type
        said = (relation for relation in self.relations if relation.predicate == claim.relation)
        return max(said, key=lambda relation: (relation.head, relation.tail) == ends)

    def narrower(self, relation: Relation) -> list[Relation]:
        """The relations that imply this one."""
        return [other for other in self.relations if other.implies == relation.id]

    def broader(self, relation: Relation) -> Relation | None:
        """The relation that this one implies, if the graph has it."""
        return next((other for other in self.relations if other.id == relation.implies), None)

    def is_nested(self, type: str | None) -> bool:
        """Whether an edge to a term of this type implies the same edge to the term's ancestors."""
        return any(r.hierarchy and not r.subtypes and r.tail == type for r in self.relations)

    def has_subtypes(self, type: str | None) -> bool:
        """Whether the type's entries form families, whose members each have facts of their own."""
        return any(r.hierarchy and r.subtypes and r.tail == type for r in self.relations)

    def noun(self, type: str) -> str:
        """What one entry of a type is called. An alias such as "mode of inheritance" makes it countable."""
        aliases = (alias for kind in self.types if kind.name == type for alias in kind.aliases)
        return next((alias for alias in aliases if alias.endswith(f" of {type.lower()}")), type.lower())

    def type_named(self, text: str) -> str:
        """A type, by its name or else an alias, in any case."""
        nouns = {alias.casefold(): kind.name for kind in self.types for alias in kind.aliases}
        nouns |= {kind.name.casefold(): kind.name for kind in self.types}
        found = nouns.get(text.strip().casefold())
        if found is None:
            known = ", ".join(kind.name for kind in self.types)
            raise InputError(f"The graph has no type {text[:80]!r}; choose one of {known}.")
        return found
