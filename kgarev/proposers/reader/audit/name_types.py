"""Keeps a name from being forced to a type, and the verb from being changed to fit it.

A small model goes by types. Where "MS" is only an alias of a gene, it reads "used for MS" as "binds MS".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kgarev.claims import Entity
from kgarev.linking.forms import is_symbol
from kgarev.phrasebook.function_words import root_of, tokens
from kgarev.phrasebook.lexicon import Mark, lexicon_of, marks_in, meanings_of
from kgarev.phrasebook.name_lists import listed
from kgarev.phrasebook.schema_wording import Sense, wording_of
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.audit.relations import in_own_phrases, nouns_of_ends, speaks_for
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import End, Reading, Triplet

_ABBREVIATION = re.compile("[A-Z]{2,5}")


@dataclass(frozen=True)
class _OtherName:
    """A relation that would give a name another type, and that the question's words do not rule out."""

    sense: Sense
    type: str
    triplet: Triplet
    said: frozenset[Mark]
    """The question's words for it that are not those of the relation which was read."""

    @property
    def is_worded(self) -> bool:
        """Whether the question has its verb, or two of its words in a row. One other word may be chance."""
        verbs = {(root_of(verb),) for verb in self.sense.meaning.verbs}
        return any(len(mark) > 1 or mark in verbs for mark in self.said)


def with_asked_verb(reading: Reading, masked: Masked, ground: Ground) -> Reading:
    """A lone triplet with the relation that the question words, though its name does not fit that."""
    triplets = list(reading.triplets)
    if len(triplets) != 1 or reading.detail or not {*masked.names.values()} <= {*reading.names}:
        return reading
    found = [
        other
        for name in triplets[0].names
        for other in _alternatives(triplets[0], name, masked, ground)
        if other.is_worded and other.type not in ground.linker.types(name)
    ]
    best = max(found, key=lambda other: (len(other.said), other.sense.weight), default=None)
    return reading.replaced({triplets[0]: best.triplet}) if best else reading


def unclear_abbreviation(reading: Reading, masked: Masked, ground: Ground) -> tuple[str, str] | None:
    """An abbreviation that may stand for something else than its entry, with a sentence that says so."""
    for name in filter(_ABBREVIATION.fullmatch, reading.names):
        matches = ground.linker.best(name)
        if not matches or not all(m.how in ("name", "synonym") and is_symbol(m.entity.name) for m in matches):
            continue
        if _is_typed(name, str(matches[0].entity.type), masked, ground):
            continue
        disease = wording_of(ground.schema).types.get("disease")
        spelt_out = [match.entity for match in ground.linker.abbreviated(name, [disease] if disease else [])]
        others = {
            other.type
            for triplet in reading.triplets
            if name in triplet.names
            for other in _alternatives(triplet, name, masked, ground)
        }
        if matches[0].how == "synonym":
            unclear = bool(others) or (bool(spelt_out) and _is_read(name, reading, ground))
        else:
            unclear = bool(spelt_out) and (disease in others or name in reading.subjects)
        if unclear:
            return name, _ambiguity(name, [match.entity for match in matches], spelt_out)
    return None


def _ambiguity(name: str, symbols: list[Entity], spelt_out: list[Entity]) -> str:
    meanings = listed([f"{entity.name} ({entity.id})" for entity in (*spelt_out, *symbols)])
    unknown = "" if spelt_out else ", or something that the graph does not know by these letters"
    return f"{name!r} is ambiguous: it may mean {meanings}{unknown}; write the name in full, or pin an ID."


def _is_read(name: str, reading: Reading, ground: Ground) -> bool:
    """Whether it has a place that it fits. A misfit is reported as such, with its own candidates."""
    ways = (way for t in reading.triplets if name in t.names for way in (t, t.turned()))
    return name in reading.subjects or any(map(ground.fits, ways))


def _is_typed(name: str, type: str, masked: Masked, ground: Ground) -> bool:
    """Whether the question says what the name is: "the gene CAD", "CAD mutations"."""
    world = wording_of(ground.schema)
    kinds = [kind for kind, one in world.types.items() if one == type]
    kinds += ["variant"] if "gene" in kinds else []
    nouns = "|".join(re.escape(noun) for kind in kinds for noun in world.kinds[kind].nouns)
    letter = next((letter for letter, written in masked.names.items() if written == name), None)
    place = rf"(?:[a-z ]+/)*{re.escape(type.lower())}(?:/[a-z ]+)* {letter}\b"
    # A plural after the name is what is asked for: "MS genes".
    after = rf"{place} (?i:(?:{nouns})\b|(?:mutation|variant)s)"
    return bool(re.search(rf"\b(?i:{nouns}|(?:mutation|variant)s? in) {place}|{after}", masked.text))


def _alternatives(triplet: Triplet, name: str, masked: Masked, ground: Ground) -> Iterator[_OtherName]:
    world, said = wording_of(ground.schema), marks_in(masked.rest)
    way = triplet if ground.fits(triplet) else triplet.turned()
    relations = [fit.relation for fit in ground.fits(way)]
    own = [meaning for relation in relations for meaning in meanings_of(relation, world)]
    # Of a relation that is known only by its own verb, no other word can be said to be another's.
    if not any(meaning.ask_whether for meaning in own):
        return
    relation = relations[0]
    far: End = way.tail if way.head == name else way.head
    type, far_type = (relation.head, relation.tail) if way.head == name else (relation.tail, relation.head)
    explained = {mark for meaning in own for mark in lexicon_of(meaning).marks} | in_own_phrases(said, own)
    for sense in (one for one in world.senses if one.held and one.meaning not in own):
        meaning = sense.meaning
        head, tail = world.types[meaning.head], world.types[meaning.tail]
        other = tail if head == far_type else head
        if far_type not in (head, tail) or other == type:
            continue
        nouns = nouns_of_ends(relation, world, {meaning.head, meaning.tail})
        if speaks_for(said, own, meaning, nouns):
            continue
        nouns |= {
            root_of(w) for k in (meaning.head, meaning.tail) for n in world.kinds[k].nouns for w in tokens(n)
        }
        marks = frozenset(m for m in (said & lexicon_of(meaning).marks) - explained if nouns.isdisjoint(m))
        new = sense.triplet(far, name) if head == far_type else sense.triplet(name, far)
        yield _OtherName(sense, other, Triplet(new.head, new.verbs, new.tail, triplet.negated), marks)
