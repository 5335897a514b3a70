import random
import re
from dataclasses import replace

import pytest

from kgarev.graph.loaders.hetionet import RELATIONS
from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.phrasebook.schema_wording import wording_of
from kgarev.proposers.reader.audit import checks, quantities
from kgarev.proposers.reader.audit.answerability import obstacle
from kgarev.proposers.reader.notation import Notation
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.examples import Subject, lesson
from kgarev.train.proposer.families import FAMILIES
from kgarev.train.proposer.phrases import NoWordingError
from kgarev.train.proposer.recipe import ProposerRecipe
from kgarev.train.proposer.synthetic_schemas import invented_schema

HETIONET = Schema(tuple(map(NodeType, sorted({t for r in RELATIONS for t in (r.head, r.tail)}))), RELATIONS)


def drawn(schema, family, count):
    world, rng = wording_of(schema), random.Random(0)
    for _ in range(count):
        draft = Draft(world, {}, rng)
        try:
            text, reading = FAMILIES[family][1](draft)
        except NoWordingError:
            continue
        masked = draft.masked(f"{draft.lead} {text}")
        yield masked, draft.written(reading, masked), reading


@pytest.mark.parametrize("family", FAMILIES)
def test_every_reading_survives_the_notation_and_the_audit(family):
    seen = 0
    for schema in (HETIONET, *(invented_schema(random.Random(seed)) for seed in range(3))):
        for masked, line, reading in drawn(schema, family, 25):
            parsed = Notation(schema, masked).parse(line)
            assert replace(parsed, clauses=()) == replace(reading, clauses=())
            assert {*parsed.names} == {name for names in reading.names for name in re.split(", | / ", names)}
            assert parsed.ask in ("none", "several") or obstacle(parsed) is None, line
            assert (
                not parsed.counted
                or parsed.unread
                or not [*quantities.uncounted(parsed, masked, masked.rest)]
            ), masked.text
            assert not re.search(r"[{}()|<]", masked.text)
            assert checks.may_deny(masked) or not reading.negative
            seen += 1
    assert seen >= 10


def test_every_relation_of_hetionet_has_wording_of_its_own():
    senses = [
        sense
        for sense in wording_of(HETIONET).senses
        if sense.held and sense.verbs[0] in (*sense.meaning.verbs, *sense.meaning.reverse_verbs)
    ]
    assert len({(s.meaning.head, s.verbs, s.meaning.tail) for s in senses}) == len(RELATIONS) and all(
        sense.meaning.backward for sense in senses
    )


def test_a_schema_that_the_catalog_lacks_is_worded_from_itself():
    orbits = Relation("o", "orbits", "Moon", "Planet", "{head} orbits {tail}", "")
    schema = Schema((NodeType("Moon"), NodeType("Planet")), (orbits,))
    one = lesson(
        [Subject("sky", wording_of(schema))],
        {},
        ProposerRecipe(examples_per_step=80, invented_schemas=0),
        random.Random(0),
    )
    assert one.context.startswith("moon orbits planet\n")
    assert any("orbit" in e.text and e.reply == "list moon: moon orbits X" for e in one.examples)


def test_a_seed_gives_the_same_lessons_with_repairs_and_unanswerable_questions():
    recipe = ProposerRecipe(examples_per_step=60, invented_schemas=0.3)
    first, second = (
        [lesson([Subject("het", wording_of(HETIONET))], {}, recipe, random.Random(n)) for n in range(10)]
        for _ in range(2)
    )
    assert first == second
    replies = {example.reply for one in first for example in one.examples}
    assert {"keep", "none"} <= replies
