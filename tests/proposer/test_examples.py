import random
import re
from itertools import islice

import pytest

from kgarev.graph.formats.hetionet import RELATIONS
from kgarev.graph.schema import NodeType, Relation, Schema
from kgarev.loop import audit
from kgarev.loop.notation import Notation
from kgarev.train.proposer.drafts import Draft
from kgarev.train.proposer.examples import lessons
from kgarev.train.proposer.phrases import NoWordingError
from kgarev.train.proposer.questions import FAMILIES
from kgarev.train.proposer.worlds import invented_schema, world_of

HETIONET = Schema(tuple(map(NodeType, sorted({t for r in RELATIONS for t in (r.head, r.tail)}))), RELATIONS)


def drawn(schema, family, count):
    world, rng = world_of(schema), random.Random(0)
    for _ in range(count):
        draft = Draft(world, {}, rng)
        try:
            text, reading = FAMILIES[family][1](draft)
        except NoWordingError:
            continue
        yield draft.masked(text), reading


@pytest.mark.parametrize("family", FAMILIES)
def test_every_reading_survives_the_notation(family):
    seen = 0
    for schema in (HETIONET, *(invented_schema(random.Random(seed)) for seed in range(3))):
        for masked, reading in drawn(schema, family, 12):
            notation = Notation(schema, masked)
            assert notation.parse(notation.write(reading)) == reading
            assert not re.search(r"[{}()|<>]", masked.text)
            assert audit.may_deny(masked) or not reading.negative
            seen += 1
    assert seen >= 10


def test_every_relation_of_hetionet_has_wording_of_its_own():
    senses = [sense for sense in world_of(HETIONET).senses if sense.held and not sense.meaning.read_as]
    assert len(senses) == len(RELATIONS) and all(sense.meaning.backward for sense in senses)


def test_a_schema_that_the_library_lacks_is_worded_from_itself():
    orbits = Relation("o", "orbits", "Moon", "Planet", "{head} orbits {tail}", "")
    schema = Schema((NodeType("Moon"), NodeType("Planet")), (orbits,))
    (lesson,) = islice(lessons([schema], {}, size=60, invented=0, seed=0), 1)
    assert lesson.context.startswith("moon orbits planet\n")
    assert any("orbit" in e.text and e.reply == "list moon: moon orbits X" for e in lesson.examples)


def test_a_seed_gives_the_same_lessons_with_repairs_and_unanswerable_questions():
    first, second = (list(islice(lessons([HETIONET], {}, 50, 0.3, seed=7), 6)) for _ in range(2))
    assert first == second
    replies = {example.reply for lesson in first for example in lesson.examples}
    assert {"keep", "none"} <= replies
