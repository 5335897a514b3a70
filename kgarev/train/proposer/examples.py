"""Supervised examples for the proposer, in just the words that the loop will show it."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from kgarev.linking.english import root
from kgarev.phrasebook.schema_wording import SchemaWording, all_phrases, wording_of
from kgarev.proposers.reader import prompts
from kgarev.proposers.reader.masking import Masked, lettered, placeholder
from kgarev.proposers.reader.notation import Notation
from kgarev.questions.reading import Ask
from kgarev.train.proposer.drafts import Draft, Names, frames
from kgarev.train.proposer.families import FAMILIES, group_of
from kgarev.train.proposer.phrases import NoWordingError
from kgarev.train.proposer.questions import after, simple
from kgarev.train.proposer.recipe import ProposerRecipe
from kgarev.train.proposer.synthetic_schemas import invented_schema

_REPAIRS = 0.02
_VAGUE_VERBS = ("relates to", "has", "linked to", "affects", "involves", "connected to")


@dataclass(frozen=True)
class Example:
    family: str
    text: str
    reply: str
    question: str | None = None
    """With `reading`, the same for people: with names of the graph in place of the letters."""
    reading: str | None = None


@dataclass(frozen=True)
class Lesson:
    """Examples about one schema, which share their context."""

    context: str
    examples: list[Example]
    graph: str | None = None
    """None for an invented schema."""


@dataclass(frozen=True)
class Subject:
    graph: str
    world: SchemaWording
    weight: float = 1
    pairs: Sequence[Example] = ()


def lesson(subjects: Sequence[Subject], names: Names, recipe: ProposerRecipe, rng: random.Random) -> Lesson:
    """One step's examples. Some steps invent a schema, so that the model learns to read its context."""
    size = recipe.examples_per_step
    if rng.random() < recipe.invented_schemas:
        world, graph, examples = wording_of(invented_schema(rng)), None, []
    else:
        (subject,) = rng.choices(subjects, [subject.weight for subject in subjects])
        world, graph = subject.world, subject.graph
        examples = rng.sample(subject.pairs, min(ceil(recipe.added_pairs * size), len(subject.pairs)))
    factors = recipe.families.get(graph or "", {})
    weights = [weight * factors.get(group_of(name), 1) for name, (weight, _) in FAMILIES.items()]
    examples += [_example(world, names, weights, rng) for _ in range(size - len(examples))]
    return Lesson(prompts.schema_context(world.schema.relations), examples, graph)


def taught_words(added: Sequence[Example]) -> frozenset[str]:
    """The stems of all words in the frames, the wording and the pairs, less those only taught as unread."""
    phrases = [phrase for name, family in frames().items() if "unread" not in name for phrase in family]
    text = re.sub(r"\{\w+\}", " ", " ".join([*phrases, *all_phrases()]))
    text = " ".join([text, *(pair.text for pair in added)])
    return frozenset(root(word) for word in re.findall(r"[a-z]{3,}", text.casefold()))


def _example(world: SchemaWording, names: Names, weights: Sequence[float], rng: random.Random) -> Example:
    while True:
        repair = rng.random() < _REPAIRS
        family = rng.choices(list(FAMILIES), weights)[0]
        for _ in range(8):
            draft = Draft(world, names, rng)
            try:
                return _repair(draft) if repair else _question(draft, family)
            except NoWordingError:
                continue


def _question(draft: Draft, family: str) -> Example:
    text, reading = FAMILIES[family][1](draft)
    text = after(draft.lead, text, reading) if draft.lead else text
    text = draft.roughened(text, keep=[*reading.names, *reading.unread])
    masked = draft.masked(text)
    reply = draft.written(reading, masked)
    if not re.fullmatch(Notation(draft.world.schema, masked).pattern(), reply):
        raise NoWordingError
    real = draft.real_names(random.Random(text))
    quoted = {letter: f'"{real[name]}"' for letter, name in masked.names.items()}
    with_names = re.sub(r'"[^"]*"|[A-Z]', lambda part: quoted.get(part[0], part[0]), reply)
    return Example(
        family,
        prompts.read_text(masked.text, draft.option_types),
        reply,
        re.sub(r"<\d+>", lambda name: real[name[0]], text),
        None if draft.misfits else with_names,
    )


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
