"""A schema, joined to the wording of what it can and cannot answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import yaml

from kgarev.graph.schema import Relation, Schema
from kgarev.phrasebook.inflection import base_form, participle, with_s
from kgarev.questions.reading import End, Triplet

_WORDING = Path(__file__).parent
_KINDS, _REQUESTS = _WORDING / "kinds.yaml", _WORDING / "requests.yaml"
_LACKING_WEIGHT = 0.3
_OWN_HIERARCHY_WEIGHT = 0.5


@dataclass(frozen=True)
class EntityKind:
    types: list[str]
    nouns: list[str]
    overlaps: list[str] = field(default_factory=list)
    short_names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RelationWording:
    """A relation as people word it. In phrases, {h} is the head and {t} the tail."""

    head: str
    tail: str
    verbs: list[str]
    forward: list[str]
    backward: list[str] = field(default_factory=list)
    heads: list[str] = field(default_factory=list)
    tails: list[str] = field(default_factory=list)
    head_tags: list[str] = field(default_factory=list)
    """What may follow the head's noun with no verb: a disease "with {t}"."""
    tail_tags: list[str] = field(default_factory=list)
    ask_heads: list[str] = field(default_factory=list)
    ask_tails: list[str] = field(default_factory=list)
    ask_whether: list[str] = field(default_factory=list)
    reverse_verbs: list[str] = field(default_factory=list)
    read_as: list[str] = field(default_factory=list)
    tail_nouns: list[str] = field(default_factory=list)
    """What the tail is called in this relation, where the nouns of its kind do not suit."""
    besides: list[str] = field(default_factory=list)
    """Meanings that answer the same question, unless it names the kind of thing that it wants."""
    action_of: str = ""
    """A wider meaning, whose edges have this one where their `action` holds one of the `actions`."""
    actions: list[str] = field(default_factory=list)
    symmetric: bool = False
    weight: float = 3


@dataclass(frozen=True)
class Sense:
    """A meaning as one schema holds it, or lacks it."""

    meaning: RelationWording
    verbs: tuple[str, ...]
    turned: bool = False
    held: bool = True

    @property
    def weight(self) -> float:
        return self.meaning.weight * (1 if self.held else _LACKING_WEIGHT)

    def triplet(self, head: End, tail: End) -> Triplet:
        triplet = Triplet(head, self.verbs, tail)
        return triplet.turned() if self.turned else triplet


@dataclass(frozen=True)
class SchemaWording:
    schema: Schema
    kinds: Mapping[str, EntityKind]
    types: Mapping[str, str]
    """The schema's type for each kind that it has."""
    senses: Sequence[Sense]
    """Meanings between kinds that the schema has, whether or not it has the relation."""
    foreign: Sequence[Sense]
    """Meanings with a kind that the schema lacks."""

    @cached_property
    def obvious(self) -> list[Sense]:
        """For each pair of unlike kinds, the commonest meaning."""
        held = [sense for sense in self.senses if sense.held and sense.meaning.head != sense.meaning.tail]
        held.sort(key=lambda sense: sense.weight)
        return list({frozenset((s.meaning.head, s.meaning.tail)): s for s in held}.values())


def _read(file: Path) -> dict[str, Any]:
    entries: dict[str, Any] = yaml.load(
        file.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    )
    return entries


@cache
def phrasebook() -> tuple[dict[str, EntityKind], dict[str, RelationWording]]:
    """The kinds of thing and the meanings, each by its name."""
    kinds = {name: EntityKind(**fields) for name, fields in _read(_KINDS).items()}
    files = sorted({*_WORDING.glob("*.yaml")} - {_KINDS, _REQUESTS})
    return kinds, {name: RelationWording(**fields) for file in files for name, fields in _read(file).items()}


@cache
def request_frames() -> dict[str, list[str]]:
    """The ways to ask for what is not a relation, such as an ID or a frequency."""
    return _read(_REQUESTS)


def all_phrases() -> Iterator[str]:
    kinds, meanings = phrasebook()
    for entry in (*kinds.values(), *meanings.values()):
        yield from (phrase for value in vars(entry).values() if isinstance(value, list) for phrase in value)
    yield from (frame for frames in request_frames().values() for frame in frames)


def askable(relations: Iterable[Relation]) -> list[Relation]:
    """The relations that a question may be about. An equivalence only serves to link names."""
    return [relation for relation in relations if not relation.equivalence]


@lru_cache(maxsize=16)
def wording_of(schema: Schema) -> SchemaWording:
    """Match a schema to the wording library. What the library lacks is worded from the schema itself."""
    known, meanings = phrasebook()
    kinds = dict(known)
    types: dict[str, str] = {}
    for node_type in schema.types:
        word = node_type.name.lower()
        kind = next((k for k in kinds if word in kinds[k].types and k not in types), f"own {word}")
        kinds.setdefault(kind, EntityKind([word], [word, *node_type.aliases]))
        types[kind] = node_type.name
    kind_of = {type: kind for kind, type in types.items()}
    held: dict[str, Sense] = {}
    for relation in askable(schema.relations):
        ends = kind_of[relation.head], kind_of[relation.tail]
        name, sense = _sense_of(relation, ends, {n: m for n, m in meanings.items() if n not in held})
        held[name] = sense
    others = [_borrowed(meaning, held) for name, meaning in meanings.items() if name not in held]
    senses, foreign = list(held.values()), []
    for sense in filter(None, others):
        inside = [kind in types for kind in (sense.meaning.head, sense.meaning.tail)]
        if all(inside):
            senses.append(sense)
        elif any(inside):
            foreign.append(sense)
    return SchemaWording(schema, kinds, types, senses, foreign)


def _sense_of(
    relation: Relation, ends: tuple[str, str], meanings: Mapping[str, RelationWording]
) -> tuple[str, Sense]:
    verb = relation.name
    fitting = [(name, m) for name, m in meanings.items() if (m.head, m.tail) == ends and verb in m.verbs]
    if fitting:
        name, meaning = min(fitting, key=lambda item: item[1].verbs.index(verb))
        return name, Sense(meaning, (verb,))
    for name, meaning in meanings.items():
        if (meaning.tail, meaning.head) == ends and verb in meaning.reverse_verbs:
            return name, Sense(meaning, (verb,), turned=True)
    return f"own {relation.id} {ends}", Sense(_in_its_own_words(relation, ends), (verb,))


def _in_its_own_words(relation: Relation, ends: tuple[str, str]) -> RelationWording:
    said = relation.wording.removeprefix("{head} ").replace("{tail}", "{t}")
    phrase = base_form(said) if "{head}" not in said else f"have the relation {relation.name} to {{t}}"
    own = RelationWording(*ends, verbs=[relation.name], forward=[phrase], symmetric=relation.symmetric)
    if relation.hierarchy:
        return replace(own, weight=_OWN_HIERARCHY_WEIGHT)
    verb, _, noun = base_form(relation.name).partition(" ")
    if verb == "have" and noun:
        return replace(
            own,
            forward=[phrase, f"have {{t}} as (a|their|its) {noun}"],
            backward=[f"be (a|the) {noun} (of|for) {{h}}"],
            tails=[f"{with_s(noun)} (of|for) {{h}}", f"{{h}} {with_s(noun)}"],
        )
    if noun == relation.tail.lower():
        own = replace(own, forward=[phrase, f"{verb} {{t}}"])
    if verb != "be" and relation.name.split()[0] != verb and noun in ("", relation.tail.lower()):
        own = replace(own, backward=[f"be {participle(verb)} (by|by|for|in) {{h}}"])
    return own


def _borrowed(meaning: RelationWording, held: Mapping[str, Sense]) -> Sense | None:
    """A meaning with no relation of its own is the union of those it may be read as, or else is lacking."""
    if parts := [held[name] for name in meaning.read_as if name in held]:
        if len({part.turned for part in parts}) > 1:
            return None
        return replace(parts[0], meaning=meaning, verbs=tuple(part.verbs[0] for part in parts))
    _, meanings = phrasebook()
    verbs = meaning.verbs or meanings[meaning.read_as[0]].verbs
    return Sense(meaning, (verbs[0],), held=False)
