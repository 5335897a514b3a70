"""Which relations the words between two names may mean, by the phrasebook, and which words are left over.

A claim counts as read only if each of its words is accounted for. So "X masks Y" is never "X treats Y",
however sure of that a model is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kgarev.graph.schema import Schema
from kgarev.linking.english import FUNCTION_WORDS, nouns_of, root
from kgarev.linking.spotter import Mention
from kgarev.phrasebook.causes import unsupported_causes
from kgarev.phrasebook.direction import goes_against
from kgarev.phrasebook.function_words import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    HARMLESS,
    PREPOSITIONS,
    root_of,
    tokens,
)
from kgarev.phrasebook.lexicon import overstating
from kgarev.phrasebook.schema_wording import Sense, wording_of
from kgarev.pipeline.ground import verb_roots
from kgarev.questions.reading import Triplet

_MEMBERSHIP = re.compile(r"be (?:one of the|a member of) {.}")
_VAGUE = frozenset(map(root, ("have", "effect")))
"""To have an effect on something is neither to cause it nor to treat it."""
_AROUND_A_GENE = frozenset(map(root, tokens("mutation variant pathogenic defect change increase")))


@dataclass(frozen=True)
class Wording:
    """The words before, between and after two names."""

    before: str
    between: str
    after: str

    @cached_property
    def words(self) -> list[str]:
        return tokens(f"{self.before} {self.between} {self.after}")


@dataclass(frozen=True)
class RelationMatch:
    """A triplet that some words may mean, and those of them that it does not account for."""

    triplet: Triplet
    left_over: tuple[str, ...]
    own_verb: bool
    """The text has the graph's verb itself."""


@dataclass(frozen=True)
class _Way:
    """A meaning, with one of its two ends said first."""

    sense: Sense
    head_first: bool
    types: tuple[str, str]
    phrases: tuple[str, ...]

    @cached_property
    def roots(self) -> frozenset[str]:
        return frozenset(
            root_of(word) for phrase in self.phrases for word in tokens(re.sub("{.}", "", phrase))
        )

    def has_voice(self, verb: str, passive: bool) -> bool:
        """Whether a phrase has that verb straight before a name, or with "by"."""
        for phrase in self.phrases:
            words = list(map(root_of, tokens(re.sub("{.}", "", phrase))))
            if verb in words and (
                ("by" in words) if passive else words[0] != "be" and _is_transitive(phrase)
            ):
                return True
        return False


class RelationWords:
    """Matches words to relations: `RelationWords(schema)(drug, Wording("", "treats", ""), pain)`."""

    def __init__(self, schema: Schema) -> None:
        world = wording_of(schema)
        self._plain = HARMLESS | nouns_of(schema)
        self._genes = world.types.get("gene")
        self._schema = schema
        self._ways = [
            way
            for sense in world.senses
            for way in _ways(sense, (world.types[sense.meaning.head], world.types[sense.meaning.tail]))
        ]

    def __call__(self, first: Mention, wording: Wording, second: Mention) -> list[RelationMatch]:
        """The meanings that fit best. Several are left for a model to choose among."""
        ways = [way for way in self._ways if _fits(first, way.types[0]) and _fits(second, way.types[1])]
        found = [one for way in ways if (one := self._vouched(way, first, wording, second))]
        best = min(map(_demerit, found), default=None)
        return list({one.triplet: one for one in found if _demerit(one) == best}.values())

    def strange(self, wording: Wording) -> tuple[str, ...]:
        """The words that may carry a meaning, being neither filler nor the nouns of the graph's types."""
        return tuple(word for word in wording.words if root_of(word) not in self._plain)

    def _vouched(self, way: _Way, first: Mention, wording: Wording, second: Mention) -> RelationMatch | None:
        plain = self._plain | (_AROUND_A_GENE if self._genes in way.types else set())
        said = [word for word in wording.words if word not in FUNCTION_WORDS or root_of(word) == "have"]
        known = [word for word in said if root_of(word) in way.roots and word not in ADVERBS]
        telling = [word for word in known if root_of(word) not in plain]
        if "on" in wording.words and _VAGUE.issuperset(map(root_of, known)):
            return None
        # With nothing but plain words, all that the text has must be the meaning's: "is a symptom of".
        plainly = (
            known
            and all(root_of(word) in plain or word in PREPOSITIONS for word in wording.words)
            and all(root_of(word) in way.roots or root_of(word) in HARMLESS for word in said)
        )
        is_copula = not said and any(_MEMBERSHIP.match(phrase) for phrase in way.phrases)
        is_copula |= (
            not said and any(verb_roots(verb) == ("a",) for verb in way.sense.verbs) and way.head_first
        )
        if not (telling or plainly or (is_copula and AUXILIARIES.intersection(wording.words))):
            return None
        if not _voice_fits(way, wording.between) or goes_against(
            way.sense.meaning, way.head_first, wording.between
        ):
            return None
        left = [
            w for w in wording.words if root_of(w) not in plain | way.roots and w not in ("in", "for", "with")
        ]
        sense = way.sense
        if (
            sense.held
            and sense.meaning.verbs
            and sense.verbs[0] not in sense.meaning.verbs + sense.meaning.reverse_verbs
        ):
            left += telling  # Narrower than the graph's relation, as "targets" is than "binds".
        relations = (
            r for r in self._schema.relations if r.name in sense.verbs and {r.head, r.tail} == {*way.types}
        )
        left += overstating(wording.words)
        if sense.held:
            left += unsupported_causes(" ".join(wording.words), [*relations])
        ends = (first.text, second.text) if way.head_first else (second.text, first.text)
        roots = set(map(root_of, wording.words))
        own = len(sense.verbs) == 1 and roots.issuperset(set(verb_roots(sense.verbs[0])) - PREPOSITIONS)
        return RelationMatch(sense.triplet(*ends), tuple(dict.fromkeys(left)), own)


def _ways(sense: Sense, types: tuple[str, str]) -> Iterator[_Way]:
    meaning = sense.meaning
    forward = (
        *meaning.forward,
        *meaning.tails,
        *meaning.head_tags,
        *(f"{verb} {{t}}" for verb in meaning.verbs),
    )
    backward = (*meaning.backward, *meaning.heads, *meaning.tail_tags)
    backward += tuple(f"{verb} {{h}}" for verb in meaning.reverse_verbs)
    if meaning.symmetric:
        forward, backward = forward + backward, backward + forward
    yield _Way(sense, True, types, forward)
    if not meaning.symmetric or types[0] != types[1]:
        yield _Way(sense, False, (types[1], types[0]), backward)


def _voice_fits(way: _Way, between: str) -> bool:
    """ "Asthma treats X" and "X is treated by asthma" have the right words in the wrong order."""
    words = [word for word in tokens(between) if word not in ADVERBS | DETERMINERS]
    main = [word for word in words if word not in AUXILIARIES]
    if (
        len(main) == 1
        and not {"is", "are", "s", "was", "were", "be", "been"} & set(words)
        and root_of(main[0]) not in HARMLESS
    ):
        return way.has_voice(root_of(main[0]), passive=False)
    return len(main) != 2 or main[1] != "by" or way.has_voice(root_of(main[0]), passive=True)


def _is_transitive(phrase: str) -> bool:
    return bool(
        re.fullmatch(r"(?:can |may )?(?:\w+|\([^()]*\)) (?:\([^()]*\|\) )?{.}(?: \([^()]*\|\))?", phrase)
    )


def _demerit(one: RelationMatch) -> tuple[int, bool]:
    return len(one.left_over), not one.own_verb


def _fits(name: Mention, type: str) -> bool:
    return not name.types or type in name.types
