"""Catches one relation that was taken for another, or passed over.

A small model goes by types. Where nausea is only a side effect, it reads "treat nausea" as "cause nausea".
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from kgarev.graph.schema import Relation
from kgarev.linking.english import FUNCTION_WORDS
from kgarev.phrasebook.direction import asks_for, goes_against
from kgarev.phrasebook.function_words import root_of, tokens
from kgarev.phrasebook.inflection import with_s
from kgarev.phrasebook.lexicon import NAME, Mark, joins_alike, lexicon_of, marks_in, meanings_of, roots_in
from kgarev.phrasebook.schema_wording import RelationWording, SchemaWording, wording_of
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Reading


def relations_in(reading: Reading, ground: Ground) -> list[Relation]:
    ways = (ground.fits(triplet) or ground.fits(triplet.turned()) for triplet in reading.triplets)
    return list(dict.fromkeys(fit.relation for fits in ways for fit in fits))


def other_meanings(reading: Reading, masked: Masked, ground: Ground) -> Iterator[str]:
    """The question's words for a relation that the reading has put another in the place of."""
    world, said = wording_of(ground.schema), marks_in(masked.rest)
    used = {relation: meanings_of(relation, world) for relation in relations_in(reading, ground)}
    every = [meaning for meanings in used.values() for meaning in meanings]
    if any(roots_in(masked.rest) in lexicon_of(meaning).idioms for meaning in every):
        return
    explained = {mark for one in map(lexicon_of, every) for mark in one.marks | one.tags}
    own_pairs = in_own_phrases(said, every)
    # A name that the reading passes over is reported anyway, and the other verb may belong to it.
    whole = {*masked.names.values()} <= {*reading.names}
    for relation, own in used.items():
        # Of a relation that is known only by its own verb, no other word can be said to be a rival's.
        for rival in _rivals(own, every, world) if any(meaning.ask_whether for meaning in own) else ():
            against = _for_the_rival(said, own, rival, nouns_of_ends(relation, world)) - explained
            against -= own_pairs - lexicon_of(rival).tags
            if whole and (verbs := against & _verbs([rival])):
                yield from _words(verbs, masked.rest)
            elif not speaks_for(said, own, rival, nouns_of_ends(relation, world, {rival.head, rival.tail})):
                yield from _words(against, masked.rest)


def in_own_phrases(said: set[Mark], own: list[RelationWording]) -> set[Mark]:
    """The question's pairs of words that the relation's phrases have too, but for a name's preposition."""
    pairs = (pair for meaning in own for pair in said & lexicon_of(meaning).pairs)
    return {pair for pair in pairs if NAME not in pair or FUNCTION_WORDS.isdisjoint(pair)}


def _for_the_rival(
    said: set[Mark], own: list[RelationWording], rival: RelationWording, nouns: set[str]
) -> set[Mark]:
    """A lone preposition counts only if the question has none of the relation's own.

    A name before a noun always counts: in "of migraine drugs" the preposition is not the name's.
    """
    theirs = lexicon_of(rival)
    marks = {mark for mark in said & theirs.marks if nouns.isdisjoint(mark)}
    own_tags = {tag for meaning in own for tag in said & lexicon_of(meaning).tags}
    compounds = {tag for tag in theirs.tags if tag[0] == NAME and all(one[0] != NAME for one in own_tags)}
    return marks | said & (compounds if own_tags else theirs.tags)


def speaks_for(
    said: set[Mark], own: list[RelationWording], rival: RelationWording, shared_nouns: set[str]
) -> bool:
    """Whether the question has the relation's verb, or another word of it that the rival lacks."""
    ours = {mark for meaning in own for mark in said & lexicon_of(meaning).marks}
    return any(map(shared_nouns.isdisjoint, (ours - lexicon_of(rival).marks) | (ours & _verbs(own))))


def skipped_steps(reading: Reading, rest: str, ground: Ground) -> Iterator[str]:
    """ "Regulators of the targets of X" has a step from gene to gene, which no type's noun gives away."""
    world, relations = wording_of(ground.schema), relations_in(reading, ground)
    used = [meaning for relation in relations for meaning in meanings_of(relation, world)]
    explained = {root for meaning in used for root in lexicon_of(meaning).roots}
    explained.update(*(nouns_of_ends(relation, world) for relation in relations))
    types = {variable.type for variable in reading.variables}
    steps = {
        mark
        for relation in ground.schema.relations
        if relation.head == relation.tail and relation.head in types and not relation.hierarchy
        for meaning in meanings_of(relation, world)
        if meaning not in used
        for mark in lexicon_of(meaning).leads
    }
    for word, link in re.findall(r"(\w+) (of|to|with)(?= \w)", rest.casefold()) if used else ():
        if (root_of(word), link) in steps and root_of(word) not in explained:
            yield f"{word} {link}"


def turned_round(reading: Reading, masked: Masked, ground: Ground) -> Iterator[str]:
    """The words between two names, if they lead the other way: a symptom does not cause its disease."""
    parts, triplets = masked.rest.split(NAME), list(reading.triplets)
    if len(parts) != 3 or len(triplets) != 1 or {*triplets[0].names} != {*masked.names.values()}:
        return
    world, first = wording_of(ground.schema), next(iter(masked.names.values()))
    against = [
        goes_against(
            meaning, (triplet.head == first) == (world.types[meaning.head] == fit.relation.head), parts[1]
        )
        for triplet in (triplets[0], triplets[0].turned())
        for fit in ground.fits(triplet)
        for meaning in _as_one(meanings_of(fit.relation, world))
        if fit.relation.head != fit.relation.tail and meaning.head in world.types
    ]
    if against and all(against):
        yield parts[1].strip()


def wrong_way_in_a_hierarchy(reading: Reading, masked: Masked, ground: Ground) -> Iterator[str]:
    """The verb, if parents are read for subtypes or the reverse. Both are of one type, so both would fit."""
    world, triplets = wording_of(ground.schema), list(reading.triplets)
    if len(triplets) != 1 or len(triplets[0].names) != 1 or not reading.target:
        return
    heads = triplets[0].head == reading.target
    for relation in (fit.relation for fit in ground.fits(triplets[0]) if fit.relation.hierarchy):
        meanings = meanings_of(relation, world)
        own, other = (
            any(asks_for(m, masked.rest, heads=way) for m in meanings) for way in (heads, not heads)
        )
        if other and not own:
            yield relation.name


def _as_one(meanings: list[RelationWording]) -> Iterator[RelationWording]:
    """The first meaning, with the phrases of all that have its ends."""
    for first in meanings[:1]:
        alike = [meaning for meaning in meanings if (meaning.head, meaning.tail) == (first.head, first.tail)]
        yield replace(
            first,
            forward=[phrase for one in alike for phrase in (*one.forward, *one.tails)],
            backward=[phrase for one in alike for phrase in (*one.backward, *one.heads)],
        )


def assumed_kind(reading: Reading, masked: Masked, ground: Ground) -> Iterator[str]:
    """ "What does warfarin interact with?" names no kind of thing, and its verb is said of several."""
    world, target, triplets = wording_of(ground.schema), reading.target, list(reading.triplets)
    if not target or reading.among or triplets[1:] or not (relations := relations_in(reading, ground)):
        return
    kind_of, said = {type: kind for kind, type in world.types.items()}, marks_in(masked.rest)
    asked = kind_of[target.type]
    if any((root_of(word),) in said for noun in world.kinds[asked].nouns for word in tokens(noun)):
        return
    ends = {kind_of[relations[0].head], kind_of[relations[0].tail]}
    (named,) = ends - {asked} or ends
    is_subject = bool(re.search(r"(?i)(?:^|\b(?:do|does|can) )\|", masked.rest))
    for meaning in (sense.meaning for sense in (*world.senses, *world.foreign)):
        verb = "".join(meaning.verbs[:1]).partition(" ")[0]
        if verb in FUNCTION_WORDS or (root_of(verb),) not in said:
            continue
        heads, tails = ({kind, *world.kinds[kind].overlaps} for kind in (meaning.head, meaning.tail))
        near, far = (heads, tails) if is_subject else (tails, heads)
        if named in near and asked not in far:
            yield f"whether only {with_s(target.noun)} were asked for"


def _rivals(
    own: list[RelationWording], used: list[RelationWording], world: SchemaWording
) -> Iterator[RelationWording]:
    ends = {own[0].head, own[0].tail}
    meanings = (sense.meaning for sense in (*world.senses, *world.foreign))
    alike = (meaning for meaning in meanings if len({meaning.head, meaning.tail}) == len(ends))
    return (meaning for meaning in alike if meaning not in used and joins_alike(meaning, ends, world))


def nouns_of_ends(relation: Relation, world: SchemaWording, among: set[str] | None = None) -> set[str]:
    """The roots of what its ends are called. With `among`, of the ends of those kinds."""
    kinds = {kind for kind, type in world.types.items() if type in (relation.head, relation.tail)}
    nouns = (noun for kind in kinds & (among or kinds) for noun in world.kinds[kind].nouns)
    return {root_of(word) for noun in nouns for word in tokens(noun)}


def _verbs(meanings: list[RelationWording]) -> set[Mark]:
    return {(root_of(verb),) for meaning in meanings for verb in meaning.verbs}


def _words(marks: set[Mark], text: str) -> list[str]:
    roots = {one for mark in marks for one in mark}
    return [word for word in re.findall(r"[^\W_]+", text) if root_of(word.casefold()) in roots]
