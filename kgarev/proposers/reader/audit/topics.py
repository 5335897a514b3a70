"""Catches a question for something that no relation gives, such as an ID, an age of onset or a prognosis.

A small model reads whatever it is asked about a disease as a request for its genes or its phenotypes.
"""

import re
from collections.abc import Sequence

from kgarev.linking.english import FUNCTION_WORDS, nouns_of, words
from kgarev.linking.typos import is_among
from kgarev.phrasebook.function_words import HARMLESS, root_of, tokens
from kgarev.phrasebook.lexicon import NAME, lexicon_of, marks_in, meanings_of, request_roots
from kgarev.phrasebook.schema_wording import RelationWording, wording_of
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.audit.qualifiers import NEUTRAL
from kgarev.proposers.reader.audit.relations import relations_in
from kgarev.proposers.reader.hypothetical_words import without_speculation
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Reading

_REQUESTS = words("""
    tell teach want learn know describe define definition mean meaning summarize summarise summary look
    explain give need provide show overview profile fact information info background detail description say
    hold list find get please thanks hi hello exactly everything brief briefly short quick quickly like
    curious interested wonder understand help
""")
PLAIN = HARMLESS.union(map(root_of, NEUTRAL | _REQUESTS))
_ABOUT_A_NAME = re.compile(r"^[^|]*\babout (?=(?:the )?(?:\w+ )?\|)")
"""Whatever leads up to "about X" only asks to be told."""
_CLAUSE_END = re.compile(r"(?<=[.?!;:]) | - |, (?=(?:what|which|how|why|who)\b)")
_ASKS = re.compile(r"^(?:what|which|how|why|who)\b|\?$")
_DEFINITION = re.compile(r"(?i)\b(?:defin(?:e[sd]?|itions?)|means?|meaning)\b")
_MEASURE = re.compile(
    r"(?:^|[.,;:?!] )(how (?!many\b|about\b|else\b)\w+|when|(?:at |by )?what (?:age|percent\w*|proportion))\b"
)
_NOUN_OF_A_NAME = re.compile(r"^(?:what(?:.s| is| are) the )?((?:\w+ )?(\w+)) (?:of|for) \|\W*$")
_WANTED = re.compile(
    r"^(?:what(?:['\u2019]s| is| are)|give me|tell me) the ((?:[\w-]+ ){1,3}?)(?:of|for|in) "
)


def other_topic(reading: Reading, masked: Masked, ground: Ground) -> tuple[str, ...]:
    """The words that say what is wanted, where a plain list or a description would give something else."""
    triplets, rest = list(reading.triplets), without_speculation(masked.rest).casefold()
    for name in reading.names:
        rest = re.sub(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", NAME, rest)
    world = wording_of(ground.schema)
    if reading.ask == "describe":
        kinds = (
            noun
            for kind, type in world.types.items()
            if type in masked.types
            for noun in world.kinds[kind].nouns
        )
        nouns = {root_of(word) for noun in (*kinds, *masked.types) for word in tokens(noun)}
        return strange_words(_ABOUT_A_NAME.sub("", rest), PLAIN | nouns | request_roots("definition"))
    meanings = [meaning for r in relations_in(reading, ground) for meaning in meanings_of(r, world)]
    if reading.ask != "list" or not reading.target or len(triplets) != 1 or not meanings:
        return ()
    kind = next(world.kinds[kind] for kind, type in world.types.items() if type == reading.target.type)
    nouns = {root_of(word) for noun in (*kind.nouns, reading.target.type) for word in tokens(noun)[-1:]}
    known = PLAIN.union(nouns, *(lexicon_of(meaning).roots for meaning in meanings))
    said = marks_in(rest)
    telling = {mark for meaning in meanings for mark in said & lexicon_of(meaning).marks}
    names_the_kind = any((noun,) in said for noun in nouns)
    if not names_the_kind and all(map(nouns_of(ground.schema).issuperset, telling)):
        topic = strange_words(_asking(rest, known), known | nouns_of(ground.schema)) or tuple(
            _DEFINITION.findall(rest)
        )
        return topic or asked_measure(masked, meanings)
    if not names_the_kind and (phrase := _NOUN_OF_A_NAME.match(rest)):
        # "HPO terms for X" is a way to ask for a disease's phenotypes, and none to ask for diseases.
        own = {
            root_of(word)
            for m in meanings
            for end, phrases in ((m.head, m.heads + m.ask_heads), (m.tail, m.tails + m.ask_tails))
            if world.types.get(end) == reading.target.type
            for word in tokens(" ".join(phrases))
        }
        if strange_words(phrase[2], PLAIN | own):
            return (phrase[1],)
    wanted = _WANTED.match(rest)
    if wanted and strange_words(wanted[1].split()[-1], known | nouns_of(ground.schema)):
        return (wanted[1].strip(),)
    return asked_measure(masked, meanings)


def _asking(text: str, known: frozenset[str]) -> str:
    """The clauses that ask, where they have a word of the relation. What leads up to them is no topic."""
    asking = " ".join(filter(_ASKS.search, _CLAUSE_END.split(text)))
    content = {root_of(word) for word in tokens(asking) if word not in FUNCTION_WORDS}
    return asking if content & (known - PLAIN) else text


def topic_words(masked: Masked) -> tuple[str, ...]:
    """The question's words, but for those that any request may have."""
    return strange_words(masked.rest, PLAIN)


def asks_for_a_definition(masked: Masked) -> bool:
    return bool(_DEFINITION.search(masked.rest))


def not_a_relation(topic: Sequence[str], names: Sequence[str]) -> str:
    return (
        f"The question asks about {' '.join(topic)!r}, which is none of the graph's relations. "
        f'For all that is recorded, ask "Tell me about {names[0]}".'
    )


def asked_measure(masked: Masked, meanings: list[RelationWording]) -> tuple[str, ...]:
    """An opening such as "how often" or "when", unless a relation is asked for by it: "When is X used?"."""
    usual = [phrase.casefold() for m in meanings for phrase in (*m.ask_heads, *m.ask_tails, *m.ask_whether)]
    question = re.split(r"(?<=[.?!]) ", masked.rest.casefold())[-1]
    return tuple(
        opening
        for opening in _MEASURE.findall(question)
        if not any(phrase.startswith(opening) for phrase in usual) and _asks(opening, question)
    )


def _asks(opening: str, question: str) -> bool:
    """Unlike "when does X start" and "how long", "when X is mutated" and "how is X" ask for no measure."""
    if opening == "when":
        return bool(re.search(r"\bwhen (?:do|does|did|is|are|will)\b", question))
    return opening.split()[-1] not in FUNCTION_WORDS - {"much"}


def strange_words(text: str, known: frozenset[str]) -> tuple[str, ...]:
    """The text's words whose roots are not among those known, even with a slip."""
    found = (word for word in tokens(text) if len(word) > 1 and word not in FUNCTION_WORDS)
    return tuple(dict.fromkeys(word for word in found if not is_among(root_of(word), known)))
