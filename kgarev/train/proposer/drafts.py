"""A training question in the making: its names, its conditions, and frames filled with them."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from kgarev.linking.spotter import Mention
from kgarev.phrasebook.schema_wording import SchemaWording, Sense, request_frames
from kgarev.proposers.reader.masking import Masked, mask
from kgarev.proposers.reader.notation import ALL, ANY, Notation
from kgarev.questions.reading import ORDINALS, Reading, Variable
from kgarev.train.proposer.english import enumerated, misspelt, noun_forms, pick
from kgarev.train.proposer.phrases import Condition, NoWordingError, Phrases

Names = Mapping[str, Sequence[str]]
"""Real names by kind."""

_SYLLABLES = re.findall(r"\w+", "zor ba fen ta lu mex qui dro val ni cor pra gli to ren")
_INVENTED = {"drug": "{}(mab|tinib|zole|xin|pril|statin)", "disease": "{} (syndrome|disease|fever)"}
_UNSPOTTED = 0.03
_SHORTENED = 0.3
_DESCRIBED_TWICE = 0.12
_TOLD_FIRST = 0.25
_STRAY_TYPE = 0.06


@cache
def frames() -> dict[str, list[str]]:
    loaded: dict[str, list[str]] = yaml.safe_load((Path(__file__).parent / "frames.yaml").read_text("utf-8"))
    return loaded | request_frames()


class Draft:
    def __init__(self, world: SchemaWording, names: Names, rng: random.Random) -> None:
        self.world, self.rng = world, rng
        self.option_types: tuple[str, ...] = ()
        self.spotted: dict[str, tuple[str, ...]] = {}
        self.lead = ""
        """The far end of a chain, where it is told before the question: "Take the drugs that treat X."."""
        self.misfits = False
        """Whether a meaning that the schema lacks was drawn, whose verb it has between other types."""
        self._names = names
        self._kinds: dict[str, str] = {}
        self._groups: dict[str, tuple[list[str], str]] = {}
        self._variables: Counter[str] = Counter()

    def name(self, kind: str, spotted: bool | None = None) -> str:
        """A name of that kind. A spotted one is a stand-in, since the model never sees it."""
        rng, types = self.rng, self.types(kind)
        if not spotted and (short := self.world.kinds[kind].short_names) and rng.random() < _SHORTENED:
            return rng.choice(short)
        if not types or not (rng.random() > _UNSPOTTED if spotted is None else spotted):
            return self._unspotted(kind)
        name = f"<{len(self.spotted)}>"
        self.spotted[name], self._kinds[name] = types, kind
        return name

    def types(self, kind: str) -> tuple[str, ...]:
        """The types that a name of that kind might be found under."""
        overlaps = [other for other in self.world.kinds[kind].overlaps if self.rng.random() < 0.35]
        if kind in self.world.types and self.rng.random() < _STRAY_TYPE:
            overlaps.append(self.rng.choice(list(self.world.types)))
        return tuple(dict.fromkeys(self.world.types[k] for k in (kind, *overlaps) if k in self.world.types))

    def said(self, name: str, kind: str) -> str:
        """The name as a question has it, now and then with a noun beside it."""
        noun = self.nouns(kind)[0]
        return self.rng.choices([name, f"the {noun} {name}", f"the {name} {noun}"], [22, 2, 1])[0]

    def nouns(self, kind: str) -> tuple[str, str]:
        nouns = self.world.kinds[kind].nouns
        return noun_forms(nouns[0] if self.rng.random() < 0.4 else self.rng.choice(nouns))

    def subject_nouns(self, condition: Condition) -> tuple[str, str]:
        """What the thing that is asked about is called, in the singular and the plural."""
        own = condition.sense.meaning.tail_nouns
        if own and not condition.subject_is_head:
            return noun_forms(self.rng.choice(own))
        return self.nouns(condition.subject_kind)

    def variable(self, kind: str) -> Variable:
        """A new one each time."""
        self._variables[kind] += 1
        if self._variables[kind] > len(ORDINALS):
            raise NoWordingError
        return Variable(self.world.types[kind], self._variables[kind] - 1)

    def group(self, kind: str, size: int, joiner: str) -> tuple[str, str]:
        """Several names as one end of a triplet, and their words."""
        names = [self.name(kind) for _ in range(size)]
        separator = ALL if joiner == "and" else ANY
        self._groups[separator.join(names)] = names, separator
        return separator.join(names), enumerated(names, joiner, self.rng)

    def members(self, group: str) -> list[str]:
        return self._groups[group][0]

    def either(self, text: str) -> str:
        return pick([text], self.rng)

    def condition(
        self, subject_kind: str | None = None, senses: Sequence[Sense] | None = None, power: float = 1
    ) -> Condition:
        """A condition with a named anchor; on that kind of subject, if one is given."""
        sides = [
            (sense, is_head)
            for sense in (self.world.senses if senses is None else senses)
            for is_head, kind in ((True, sense.meaning.head), (False, sense.meaning.tail))
            if subject_kind in (None, kind)
        ]
        if not sides:
            raise NoWordingError
        weights = [
            sense.weight * (0.6 if sense.meaning.head == sense.meaning.tail else 1) for sense, _ in sides
        ]
        sense, is_head = self.rng.choices(sides, [weight**power for weight in weights])[0]
        return self.anchored(Condition(sense, is_head, "", ""))

    def anchored(self, condition: Condition) -> Condition:
        verbs = {relation.name for relation in self.world.schema.relations}
        self.misfits |= not condition.sense.held and verbs.issuperset(condition.sense.verbs)
        name = self.name(condition.anchor_kind)
        return replace(condition, anchor=name, anchor_text=self.said(name, condition.anchor_kind))

    def grouped(self, condition: Condition, size: int, joiner: str) -> Condition:
        """The condition with several names for its anchor."""
        group, words = self.group(condition.anchor_kind, size, joiner)
        nouns = self.nouns(condition.anchor_kind)[1]
        text = self.fill(f"{'two' if size == 2 else 'several'}_{joiner}", names=words, kinds=nouns)
        return replace(condition, anchor=group, anchor_text=text, plural=joiner == "and")

    def described(self, condition: Condition, hops: int = 1) -> Condition:
        """The condition with an anchor that is not named but described: "the drugs that treat X"."""
        if not hops:
            return condition
        middle = self.variable(condition.anchor_kind)
        inner = [self.described(self.held(condition.anchor_kind), hops - 1)]
        if hops == 1 and self.rng.random() < _DESCRIBED_TWICE:
            inner.append(self.held(condition.anchor_kind))
        plural = self.rng.random() < 0.6
        if hops == len(inner) == 1 and not self.lead and self.rng.random() < _TOLD_FIRST:
            noun, nouns = self.nouns(condition.anchor_kind)
            self.lead = self.fill("first_step", *inner, noun=noun, nouns=nouns)
            text = self.fill("those", noun=noun, nouns=nouns)
        else:
            text = self.fill("nested_and" if inner[1:] else "nested" if plural else "nested_one", *inner)
        triplets = tuple(triplet for one in inner for triplet in one.triplets(middle))
        return replace(condition, anchor=middle, anchor_text=text, inner=triplets, plural=plural)

    def held(self, subject_kind: str | None = None) -> Condition:
        """A condition that the schema can answer, as most parts of a long question must be."""
        senses = [sense for sense in self.world.senses if sense.held]
        return self.condition(subject_kind, senses if self.rng.random() < 0.96 else None, power=1.7)

    def obvious(self, subject_kind: str | None = None) -> Condition:
        """A condition whose relation is the obvious one between its kinds, so that it needs no verb."""
        return self.condition(subject_kind, self.world.obvious)

    def is_obvious(self, condition: Condition) -> bool:
        return condition.sense in self.world.obvious

    def fill(self, family: str, *conditions: Condition, subject: str = "", **given: str) -> str:
        """One of a family's frames, filled in."""
        phrases = [Phrases(c, self.subject_nouns(c), subject, self.rng) for c in conditions]

        def slot(match: re.Match[str]) -> str:
            name = match[0][1:-1]
            return given[name] if name in given else phrases[1 if match[2] else 0][match[1]]

        text = re.sub(r"\{([a-z_]+)(2?)\}", slot, pick(frames()[family], self.rng))
        return re.sub(
            r"\bthe (?=(the|a|any|some|whichever|those|these|both|either|each|at|more)\b)", "", text
        )

    def masked(self, text: str) -> Masked:
        found = re.finditer(r"<\d+>", text)
        return mask(text, [Mention(m.start(), m.end(), m[0], self.spotted[m[0]]) for m in found])

    def written(self, reading: Reading, masked: Masked) -> str:
        """The reading in the notation, with the letters of `masked`."""
        notation = Notation(self.world.schema, masked)
        spelt = {
            separator.join(map(notation.end, names)): group
            for group, (names, separator) in self._groups.items()
        }
        return Notation(self.world.schema, replace(masked, names={**masked.names, **spelt})).write(reading)

    def real_names(self, rng: random.Random) -> dict[str, str]:
        """Another name of the graph for each stand-in, for people to read."""
        real: dict[str, str] = {}
        for name, kind in self._kinds.items():
            known = self._names.get(kind, ())
            drawn = (one for one in rng.sample(known, min(len(known), 9)) if one not in real.values())
            real[name] = next(drawn, f"Name{len(real)}")
        return real

    def roughened(self, text: str, keep: Sequence[str]) -> str:
        """The question as someone might type it. The words in `keep` stay as they are."""
        rng = self.rng
        if not any(text.startswith(words.partition(" ")[0].rstrip(",")) for words in keep):
            text = (text[0].upper() if rng.random() < 0.8 else text[0].lower()) + text[1:]
        if rng.random() < 0.12:
            text = text.rstrip("?.")
        words = [word for word in re.findall(r"\b[a-z]{6,}\b", text) if word not in " ".join(keep)]
        if words and rng.random() < 0.05:
            word = rng.choice(words)
            text = text.replace(word, misspelt(word, rng), 1)
        if rng.random() < 0.1:
            text = f"{self.fill('preamble')} {text}"
        return f"{text} {self.fill('postscript')}" if rng.random() < 0.05 else text

    def _unspotted(self, kind: str) -> str:
        rng = self.rng
        if self._names.get(kind) and rng.random() < 0.6:
            name = rng.choice(self._names[kind])
            name = name if name.isupper() else name.lower()
            return misspelt(name, rng) if len(name) > 5 and " " not in name and rng.random() < 0.5 else name
        stem = "".join(rng.sample(_SYLLABLES, 2))
        if kind == "gene":
            return f"{stem[:4].upper()}{rng.randint(1, 19)}"
        return pick([_INVENTED.get(kind, "{}")], rng).format(rng.choice([stem, stem.title()]))
