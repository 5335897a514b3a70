"""A helpful refusal: which kind of fact the graph lacks, which graph has it, and what comes closest."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from kgarev.answering.citations import Citations
from kgarev.answering.readings.descriptions import summary
from kgarev.claims import Answer
from kgarev.graph.known_graphs import KnownGraph
from kgarev.graph.schema import Relation
from kgarev.phrasebook.function_words import root_of, tokens
from kgarev.phrasebook.inflection import with_article
from kgarev.phrasebook.lexicon import Mark, joins_alike, lexicon_of, marks_in
from kgarev.phrasebook.schema_wording import RelationWording, SchemaWording, phrasebook, wording_of
from kgarev.pipeline.ground import Ground
from kgarev.pipeline.review import Review
from kgarev.proposers.neighbours.open_triplets import open_triplets
from kgarev.proposers.reader.masking import Masked

_NAMING = 3
"""What a relation's verb, or the noun of a type that the graph lacks, weighs against its other words."""
_MOST_GRAPHS = 2
_MOST_RELATIONS = 2
_EXAMPLES = 3


def with_missing_kind(
    answer: Answer,
    masked: Masked,
    ground: Ground,
    review: Review,
    others: Callable[[], Iterable[KnownGraph]],
) -> Answer:
    """Reword an abstention, if the question asks for a relation that only another graph has."""
    world = wording_of(ground.schema)
    wanted = _lacking(masked, ground, world)
    graphs = list(others()) if wanted else []
    for meaning in wanted:
        holders = [(graph, relation) for graph in graphs if (relation := _relation_for(meaning, graph))]
        if not holders:
            continue
        head, tail = (with_article(world.kinds[kind].nouns[0]) for kind in (meaning.head, meaning.tail))
        fact = holders[0][1].wording.format(head=head, tail=tail)
        parts = [f"The graph {answer.graph} does not record whether {fact}."]
        parts += _advice([graph for graph, _ in holders], answer.graph)
        citations = Citations(ground.schema, "r")
        on_the_topic = [citations.sentences(answer.related[:_EXAMPLES])] if answer.related else []
        if closest := on_the_topic or _closest(meaning, masked, ground, review, citations):
            parts += ["Related, but not what was asked:", *closest]
        return replace(answer, text=" ".join(parts), related=citations.claims)
    return answer


def _lacking(masked: Masked, ground: Ground, world: SchemaWording) -> list[RelationWording]:
    """The meanings that fit the question better than any that the graph holds, the best first."""
    said, kind_of = marks_in(masked.rest), {type: kind for kind, type in world.types.items()}
    named = [{kind_of[type] for type in ground.linker.types(name)} for name in masked.names.values()]
    asked_kinds = {kind for kind in world.types if _says(said, world.kinds[kind].nouns[0])}
    has_its_verb = any(_says(said, relation.name) for relation in ground.schema.relations)
    held = [sense.meaning for sense in world.senses if sense.held]

    def score(meaning: RelationWording) -> int:
        ends = (meaning.head, meaning.tail)
        near = {one for kind in ends for one in (kind, *world.kinds[kind].overlaps)}
        if any(kinds and kinds.isdisjoint(near) for kinds in named):
            return 0
        nouns = (noun for kind in ends if kind not in world.types for noun in world.kinds[kind].nouns)
        verbs = meaning.verbs[:1]
        # A verb that the graph has too means its own relation, unless the question is about the other's ends.
        is_about_its_ends = bool(named) and asked_kinds <= near
        if meaning not in held and any(map(ground.relations, verbs)) and not is_about_its_ends:
            verbs = []
        naming = sum(1 for phrases in (verbs, nouns) if any(_says(said, one) for one in phrases))
        if not naming and meaning not in held and has_its_verb:
            return 0
        return len(said & lexicon_of(meaning).marks) + _NAMING * naming

    least = max([_NAMING - 1, *map(score, held)])
    known = phrasebook()[1].values()
    # A relation that the phrasebook does not know may be the wanted one, under another verb.
    unsure = [{meaning.head, meaning.tail} for meaning in held if meaning not in known]
    scored = [(score(m), m) for m in known if m not in held and {m.head, m.tail} not in unsure]

    def unknown_ends(meaning: RelationWording) -> int:
        """Where no name was spotted, the question is probably about a type that the graph lacks."""
        return 0 if named else sum(1 for kind in (meaning.head, meaning.tail) if kind not in world.types)

    best = sorted(scored, key=lambda pair: (-pair[0], -unknown_ends(pair[1]), -pair[1].weight))
    # One that no graph has may be followed only by those that fit nearly as well.
    return [meaning for points, meaning in best if points > least and points >= best[0][0] - 1]


def _says(said: set[Mark], phrase: str) -> bool:
    return tuple(map(root_of, tokens(phrase)))[:2] in said


def _relation_for(meaning: RelationWording, graph: KnownGraph) -> Relation | None:
    world = wording_of(graph.schema)
    ends = world.types.get(meaning.head), world.types.get(meaning.tail)
    for sense in (sense for sense in world.senses if sense.held and sense.meaning == meaning):
        for relation in graph.schema.relations:
            if relation.name in sense.verbs and {relation.head, relation.tail} == {*ends}:
                turned = relation.wording.format(head="{tail}", tail="{head}")
                return replace(relation, wording=turned) if sense.turned else relation
    return None


def _advice(graphs: Sequence[KnownGraph], current: str) -> list[str]:
    if any(graph.name == current for graph in graphs):
        return [f"Its downloaded sources do: run `kgarev graph fetch {current}`."]
    advice: dict[str, str] = {}
    for graph in graphs:
        fetch, use = f"run `kgarev graph fetch {graph.name}`", f"ask with `--graph {graph.name}`"
        steps = use if graph.stored else f"{fetch}, then {use}"
        advice.setdefault(graph.name, f"The graph {graph.name} does: {steps}.")
    return list(advice.values())[:_MOST_GRAPHS]


def _closest(
    meaning: RelationWording, masked: Masked, ground: Ground, review: Review, citations: Citations
) -> list[str]:
    """What is recorded of the first name. Relations between like kinds of thing come first."""
    world = wording_of(ground.schema)
    kind_of = {type: kind for kind, type in world.types.items()}
    blanks = dict.fromkeys(t for name in [*masked.names.values()][:1] for t in open_triplets(name, ground))
    grounded = [one for one in map(ground, blanks) if one.fits and not one.fits[0].relation.implies]
    alike = [
        one
        for one in grounded
        if joins_alike(
            meaning, {kind_of[one.fits[0].relation.head], kind_of[one.fits[0].relation.tail]}, world
        )
    ]
    sentences: list[str] = []
    with review.graph.curated_only():
        for one in (*alike, *(one for one in grounded if one not in alike)):
            if len(sentences) < _MOST_RELATIONS and (
                said := summary(review.look_up(one), citations, _EXAMPLES)
            ):
                sentences.append(said)
    return sentences
