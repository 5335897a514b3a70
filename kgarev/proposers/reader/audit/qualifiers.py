"""Words that narrow a question, and that its reading passes over: "which antibiotics", "always"."""

import re
from collections.abc import Collection, Iterator

from kgarev.linking.english import ASKING_WORDS, FUNCTION_WORDS, words
from kgarev.linking.typos import is_slip
from kgarev.phrasebook.causes import CAUSE, unsupported_causes
from kgarev.phrasebook.function_words import root_of, tokens
from kgarev.phrasebook.inflection import with_s
from kgarev.phrasebook.lexicon import NAME, lexicon_of, meanings_of, overstating
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.audit.quantities import cue, ranks
from kgarev.proposers.reader.audit.relations import relations_in
from kgarev.proposers.reader.hypothetical_words import without_speculation
from kgarev.proposers.reader.masking import Masked
from kgarev.proposers.reader.notation import NUMBERS
from kgarev.questions.reading import Reading

NEUTRAL = words("""
    known recorded reported listed documented described said considered thought found shown seen able really
    actually indeed truly directly possible potential different distinct various individual particular unique
    human patient people person someone anyone something thing one kind type sort name entity item node graph
    database knowledge following given exact single isn aren doesn don didn hasn haven true false correct
    number total count linked associated related connected involved subject liable
""")
_OF_A_NOUN = words("specific current shared")
_EVERY = cue(
    r"always|invariably|necessarily|everyone|everybody"
    r"|(?:all|every|most) (?:patient|people|case|child)\w*"
)
_OF_ONE_EDGE = cue("the same|identical|common")
"""Beside several triplets, these say only that something is shared."""
_ONE_CASE = cue(
    r"(?:can|could|may|should|will|would) (?:I|we|he|she|my [a-z]+) (?!ask|check|know|confirm)[a-z]+"
)
_NO_PATIENT = cue(r"dogs?|cats?|pets?|horses?|mice|rats|carriers?|parents of")
_AT_RISK = cue(r"pregnan\w+|breast.?feeding|bab(?:y|ies)|toddlers?|infants?|newborns?|elderly|allergic")
_MEASURE = re.compile(r"\bby (?:their |its )?(\w+)\W*$")
"""What a ranking is to go by. It can only count."""
_TOPIC = re.compile(r"\w+(?= (?:of|for) \|)|(?<=^\| )\w+(?=\W*$)")
"""What is asked for, where no kind of thing is named: "inheritance of X", "X meaning"."""
_BEFORE_A_NOUN = re.compile(r"^(?: (?:the|an?|any|some|of|for|in|(?:mutation|variant|defect)s?)\b)* ?")
_TERSE = re.compile(r"(\w+) (\w+) (?:in|of|for|with) \|\W*$")
"""A whole question with no word that opens its noun: "skin findings in X"."""
_OPENS_A_NOUN = r"(?:which|what|many|the|all|any)"


def overstated(reading: Reading, masked: Masked, ground: Ground) -> Iterator[str]:
    """An edge says neither that it always holds, nor that it cures, nor what is right for one patient."""
    relations, rest = relations_in(reading, ground), masked.rest
    verbs = " ".join(relation.name for relation in relations)
    types = {type for relation in relations for type in (relation.head, relation.tail)}
    world = wording_of(ground.schema)
    if not types.isdisjoint(map(world.types.get, ("drug", "disease"))):
        yield from (word for word in _NO_PATIENT.findall(rest) if word.rstrip("s") not in verbs)
    if world.types.get("drug") in types:
        yield from _AT_RISK.findall(rest)
    if reading.ask == "check":
        yield from (*_EVERY.findall(rest), *overstating(tokens(rest)))
    if reading.ask == "check" and not reading.variables:
        yield from _ONE_CASE.findall(rest)
        yield from _OF_ONE_EDGE.findall(rest) if len([*reading.triplets]) == 1 else ()


def unsettled_causes(reading: Reading, masked: Masked, ground: Ground) -> list[str]:
    """The question's words for a cause that no causal relation of the reading accounts for."""
    if reading.ask in ("explain", "path"):
        return []
    relations = relations_in(reading, ground)
    causal = [relation for relation in relations if relation.causal]
    if not causal or causal == relations:
        return unsupported_causes(masked.rest, relations)
    # In a chain of both sorts, the kind of thing that follows a word tells which step the word is about.
    unsettled = []
    for found in CAUSE.finditer(masked.text):
        following = _types_opening(masked.text[found.end() :], ground)
        ends = {relation.head if found["before_cause"] else relation.tail for relation in causal}
        if following and ends.isdisjoint(following):
            unsettled.append(found[0])
    return unsettled


def _types_opening(text: str, ground: Ground) -> set[str]:
    """The types that the noun at the start of a masked text may stand for."""
    world = wording_of(ground.schema)
    opening = _BEFORE_A_NOUN.sub("", text.casefold())
    return {
        type
        for kind, type in world.types.items()
        for noun in (type.lower(), *world.kinds[kind].nouns)
        if re.match(rf"(?:[\w ]+/)*{re.escape(noun)}(?:e?s)?\b", opening)
    }


def passed_over(reading: Reading, masked: Masked, ground: Ground) -> tuple[str, ...]:
    """Words that are not the reading's own, where they stand in the claim itself or on what is asked for."""
    world, relations = wording_of(ground.schema), relations_in(reading, ground)
    if not relations or reading.ask == "explain":
        return ()
    types = {type for relation in relations for type in (relation.head, relation.tail)} | masked.types
    kinds = [kind for kind, type in world.types.items() if type in types]
    nouns = [noun for k in kinds for one in (k, *world.kinds[k].overlaps) for noun in world.kinds[one].nouns]
    nouns += (noun for type in ground.schema.types for noun in (type.name, *type.aliases))
    heads = {root_of(word) for noun in nouns for word in tokens(noun)[-1:]}
    texts = (*nouns, *map(with_s, nouns), *(relation.wording for relation in relations))
    plain = NEUTRAL.union(*map(tokens, texts))
    roots = {*map(root_of, plain)}.union(
        *(lexicon_of(m).roots for r in relations for m in meanings_of(r, world))
    )

    def is_stray(word: str) -> bool:
        counts = word.isdigit() or word in NUMBERS or (reading.counted and ranks(word))
        known = word in FUNCTION_WORDS or root_of(word) in roots
        known = known or _is_misspelt(word, plain) or _is_misspelt(root_of(word), roots)
        return len(word) > 2 and not (counts or known)

    rest = without_speculation(masked.rest) if reading.variables else masked.rest
    for marked in (*reading.unread, *reading.names):
        rest = re.sub(rf"(?<!\w){re.escape(marked)}(?!\w)", NAME, rest)
    rest = rest.casefold()
    found = [*(_on_nouns(rest, heads) if reading.variables else ()), *_within(rest, reading, heads)]
    if reading.target and heads.isdisjoint(map(root_of, tokens(rest))):
        found += _TOPIC.findall(rest)
    found += _MEASURE.findall(rest) if reading.counted else ()
    return tuple(filter(is_stray, dict.fromkeys(found)))


def _is_misspelt(word: str, known: Collection[str]) -> bool:
    return len(word) > 5 and any(is_slip(word, other) for other in known)


def _on_nouns(text: str, nouns: set[str]) -> Iterator[str]:
    """What stands before a kind's noun, as in "the eye symptoms", or in its place: "which statins"."""
    terse = _TERSE.match(text)
    if terse and root_of(terse[2]) in nouns and terse[1] not in ASKING_WORDS:
        yield terse[1]
    for phrase in re.finditer(rf"\b({_OPENS_A_NOUN})(?=((?: [\w-]+){{1,4}}))", text):
        run: list[str] = []
        for word in tokens(phrase[2]):
            if word in FUNCTION_WORDS:
                break
            if root_of(word) in nouns or (phrase[1] in ("which", "what", "many") and word.endswith("s")):
                yield from (one for one in (*run, word) if one not in _OF_A_NOUN)
                break
            run.append(word)


def _within(text: str, reading: Reading, nouns: set[str]) -> Iterator[str]:
    """The words that join the two ends of a lone triplet, inside one clause."""
    if len([*reading.triplets]) != 1 or reading.counted:
        return
    for clause in re.split(r"[.?!:;,]\s", text):
        said = re.findall(r"[^\W_]+|\|", clause)
        ends = [
            n for n, word in enumerate(said) if word == NAME or (reading.variables and root_of(word) in nouns)
        ]
        if NAME in said:
            # In "which diseases does X cause" the verb comes last.
            verb_is_last = reading.variables and {"do", "does"} & {*said[ends[0] : ends[-1]]}
            last = ends[-1] + 2 if verb_is_last else ends[-1]
            yield from (word for word in said[ends[0] : last] if word != NAME)
