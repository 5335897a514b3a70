"""Supervised examples for the proposer, in just the words that the loop will show it."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgarev.graph.schema import Schema
from kgarev.loop import prompts
from kgarev.loop.masking import Masked, lettered, placeholder
from kgarev.loop.notation import Notation
from kgarev.loop.reading import Ask
from kgarev.names.english import root
from kgarev.train.proposer.drafts import Draft, Names, frames
from kgarev.train.proposer.phrases import NoWordingError
from kgarev.train.proposer.questions import FAMILIES, simple
from kgarev.train.proposer.worlds import World, invented_schema, library_phrases, world_of

_REPAIRS = 0.05
_VAGUE_VERBS = ("relates to", "has", "linked to", "affects", "involves", "connected to")


@dataclass(frozen=True)
class Example:
    family: str
    text: str
    reply: str


@dataclass(frozen=True)
class Lesson:
    """Examples about one schema, which share their context."""

    context: str
    examples: list[Example]


def lessons(
    schemas: Sequence[Schema], names: Names, size: int, invented: float, seed: int
) -> Iterator[Lesson]:
    """Lessons without end. Some are about invented schemas, so that the model learns to read its context."""
    rng = random.Random(seed)
    worlds = [world_of(schema) for schema in schemas]
    weights = [len(schema.relations) ** 0.6 for schema in schemas]
    while True:
        world = world_of(invented_schema(rng)) if rng.random() < invented else rng.choices(worlds, weights)[0]
        examples = [_example(world, names, rng) for _ in range(size)]
        yield Lesson(prompts.schema_context(world.schema.relations), examples)


def taught_words() -> frozenset[str]:
    """The stems of all words in the frames and the wording, less those that are only taught as unread."""
    phrases = [phrase for name, family in frames().items() if "unread" not in name for phrase in family]
    text = re.sub(r"\{\w+\}", " ", " ".join([*phrases, *library_phrases()]))
    return frozenset(root(word) for word in re.findall(r"[a-z]{3,}", text.casefold()))


def _example(world: World, names: Names, rng: random.Random) -> Example:
    while True:
        repair = rng.random() < _REPAIRS
        family = rng.choices(list(FAMILIES), [weight for weight, _ in FAMILIES.values()])[0]
        for _ in range(8):
            draft = Draft(world, names, rng)
            try:
                return _repair(draft) if repair else _question(draft, family)
            except NoWordingError:
                continue


def _question(draft: Draft, family: str) -> Example:
    text, reading = FAMILIES[family][1](draft)
    masked = draft.masked(draft.roughened(text, keep=[*reading.names, *reading.unread]))
    notation = Notation(draft.world.schema, masked)
    reply = notation.write(reading)
    if not re.fullmatch(notation.pattern(), reply):
        raise NoWordingError
    return Example(family, prompts.read_text(masked.text, draft.option_types), reply)


def _repair(draft: Draft) -> Example:
    rng, lacking = draft.rng, [sense for sense in draft.world.senses if not sense.held]
    condition = draft.condition(senses=lacking if rng.random() < 0.3 else None)
    ask: Ask = rng.choice(["list", "check"])
    text, reading = simple(draft, ask, ask, condition)
    masked: Masked = draft.masked(draft.roughened(text, keep=reading.names))
    sense, right = condition.sense, next(reading.triplets)
    fault = rng.choice(["direction", "verb", "verb", "name"]) if sense.held else "lacking"
    wrong, reason, near = right, prompts.UNKNOWN_VERB, []
    if fault == "direction" and sense.meaning.head != sense.meaning.tail:
        wrong, reason = right.turned(), prompts.WRONG_TYPES
    elif fault == "name":
        kind = condition.anchor_kind
        meant, misnamed = draft.name(kind, spotted=True), draft.name(kind, spotted=False)
        masked = lettered(draft.masked(text.replace(str(condition.anchor), misnamed)), [meant])
        wrong, right = (
            right.with_ends({condition.anchor: misnamed}),
            right.with_ends({condition.anchor: meant}),
        )
        reason, near = prompts.UNKNOWN_NAME, [placeholder([draft.world.types[kind]], list(masked.names)[-1])]
    elif sense.held:
        wrong = replace(right, verbs=(rng.choice([*sense.meaning.verbs[1:] * 3, *_VAGUE_VERBS]),))
    if reason == prompts.UNKNOWN_VERB and any(r.name in wrong.verbs for r in draft.world.schema.relations):
        raise NoWordingError
    notation = Notation(draft.world.schema, masked)
    reply = notation.triplet(right) if sense.held else prompts.KEEP
    return Example(
        f"repair, {fault}", prompts.repair_text(masked.text, notation.triplet(wrong), reason, near), reply
    )
