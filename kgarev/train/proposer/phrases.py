"""One condition of a training question: its triplet, and the ways to put it in words."""

import random
import re
from dataclasses import dataclass, replace

from kgarev.phrasebook.inflection import base_form, participle
from kgarev.phrasebook.schema_wording import Sense
from kgarev.questions.reading import Clause, End, Triplet
from kgarev.train.proposer.english import auxiliary, finite, gerund, is_plain, negated, pick

_PREPOSITION = r" (with|by|for|in|to|on|from|of) \{[ht]\}$"
_IN_THE_SCHEMAS_WORDS = 0.07
# A description is long, so it comes last, and no noun stands before it as it may before a name.
_HOLDS_A_DESCRIPTION = re.compile(r"^(?!.*\bthe (\w+ ){0,2}\{[ht]\}).*\{[ht]\}$")


class NoWordingError(Exception):
    """The wording library has no phrase of the form that a frame needs. The caller draws another frame."""


@dataclass(frozen=True)
class Condition:
    """A relation between a subject, which is asked about, and an anchor, which is given."""

    sense: Sense
    subject_is_head: bool
    anchor: End
    anchor_text: str
    inner: Clause = ()
    """What describes an anchor that is a variable."""
    plural: bool = False
    """Whether the anchor's words are."""

    @property
    def subject_kind(self) -> str:
        return self.sense.meaning.head if self.subject_is_head else self.sense.meaning.tail

    @property
    def anchor_kind(self) -> str:
        return self.sense.meaning.tail if self.subject_is_head else self.sense.meaning.head

    def triplet(self, subject: End, negated: bool = False) -> Triplet:
        in_order = self.subject_is_head or self.sense.meaning.symmetric
        ends = (subject, self.anchor) if in_order else (self.anchor, subject)
        return replace(self.sense.triplet(*ends), negated=negated)

    def triplets(self, subject: End, negated: bool = False) -> Clause:
        return self.triplet(subject, negated), *self.inner


class Phrases:
    """Fills the slots that frames.yaml describes. Without a `subject` the question is an open one."""

    def __init__(
        self, condition: Condition, nouns: tuple[str, str], subject: str, rng: random.Random
    ) -> None:
        self._condition, self._nouns, self._subject, self._rng = condition, nouns, subject, rng

    def __getitem__(self, slot: str) -> str:
        anchor = self._condition.anchor_text
        head, tail = (self._subject, anchor) if self._condition.subject_is_head else (anchor, self._subject)
        return self._slot(slot).replace("{h}", head).replace("{t}", tail)

    def _slot(self, slot: str) -> str:
        meaning, is_head, rng = self._condition.sense.meaning, self._condition.subject_is_head, self._rng
        match slot:
            case "noun" | "nouns":
                return self._nouns[slot == "nouns"]
            case "subject":
                return self._subject
            case "np":
                return self._one(meaning.heads if is_head else meaning.tails)
            case "whole" if self._subject:
                # Of a relation that the schema lacks, a link "between" two things is a question of paths.
                held = self._condition.sense.held
                return self._one([one for one in meaning.ask_whether if held or "between" not in one])
            case "whole":
                return self._one(meaning.ask_heads if is_head else meaning.ask_tails)
            case "gap" | "ngap" | "stem" | "fronted":
                return self._gapped(slot)
            case "rel" | "rel_one" if (tags := meaning.head_tags if is_head else meaning.tail_tags) and (
                rng.random() < 0.25
            ):
                return pick(tags, rng)
            case "rel" | "rel_one" if rng.random() < 0.2:
                return f"{rng.choice(['that ', 'which ', ''])}{self._gapped('stem')}"
        return self._predicate(slot, self._one(self._said_of(is_head)))

    def _said_of(self, head: bool) -> list[str]:
        """People who know the schema use its verb in either voice, and leave the direction to the types."""
        sense = self._condition.sense
        meaning, verb, other = sense.meaning, base_form(sense.verbs[0]), "{t}" if head else "{h}"
        loose = sense.held and not meaning.read_as and meaning.head != meaning.tail
        if (
            loose
            and verb != sense.verbs[0]
            and " " not in verb
            and self._rng.random() < _IN_THE_SCHEMAS_WORDS
        ):
            return [f"(can|) be {participle(verb)} (by|by|in|with) {other}", f"{verb} {other}"]
        return meaning.forward if head else meaning.backward

    def _predicate(self, slot: str, phrase: str) -> str:
        plural = slot in ("vp", "nvp", "rel", "q_pair", "not_both")
        helper, rest = auxiliary(phrase, plural)
        if slot in ("rel", "rel_one"):
            if is_plain(phrase) and self._rng.random() < 0.2:
                return gerund(phrase)
            reduced = re.match(r"be \w+(ed|ar|en) ", phrase) and self._rng.random() < 0.7
            return rest if reduced else f"{self._rng.choice(['that', 'which'])} {finite(phrase, plural)}"
        return {
            "base": rest if phrase.startswith(helper) else phrase,
            "vp": finite(phrase, plural),
            "vps": finite(phrase, plural),
            "nvp": negated(phrase, plural, self._rng),
            "nvps": negated(phrase, plural, self._rng),
            "s": f"{self._subject} {finite(phrase, plural)}",
            "ns": f"{self._subject} {negated(phrase, plural, self._rng)}",
            "q": f"{helper} {self._subject} {rest}",
            "q_pair": f"{helper} {self._subject} {rest}",
            "not_both": f"{helper} not both {rest}",
        }[slot]

    def _gapped(self, slot: str) -> str:
        """The anchor leads, and a gap stands for the subject: "does X treat"."""
        anchor, plural = self._condition.anchor_text, self._condition.plural
        phrases = self._said_of(not self._condition.subject_is_head)
        phrase = self._one([phrase for phrase in phrases if re.search(r" \{[ht]\}$", phrase)])
        if slot == "stem":
            return f"{anchor} {finite(phrase, plural)[:-4]}"
        helper, rest = auxiliary(phrase, plural)
        if is_plain(phrase) and self._rng.random() < 0.15:
            helper = "can"
        if slot != "fronted":
            return f"{helper} {anchor} {'not ' if slot == 'ngap' else ''}{rest[:-4]}"
        if not (ending := re.search(_PREPOSITION, rest)):
            raise NoWordingError
        return f"{ending[1]} which {self._rng.choice(self._nouns)} {helper} {anchor} {rest[: ending.start()]}"

    def _one(self, phrases: list[str]) -> str:
        if not phrases:
            raise NoWordingError
        described = not isinstance(self._condition.anchor, str)
        for _ in range(6):
            # The first phrases are the plainest, which people use most.
            phrase = pick(phrases[:2] if self._rng.random() < 0.25 + 0.15 * described else phrases, self._rng)
            if not described or _HOLDS_A_DESCRIPTION.search(phrase):
                return phrase
        raise NoWordingError
