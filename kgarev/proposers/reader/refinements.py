"""What code adds to a model's line, from the phrasebook and the schema. No edge is looked at."""

from dataclasses import replace

from kgarev.phrasebook.function_words import PREPOSITIONS, root_of, tokens
from kgarev.phrasebook.schema_wording import RelationWording, SchemaWording, Sense, phrasebook, wording_of
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader.masking import Masked
from kgarev.questions.reading import Reading, Variable


def with_action(reading: Reading, masked: Masked, ground: Ground) -> Reading:
    """Reads "inhibits" as "targets, as an inhibitor", where the graph has only the wider relation."""
    triplets, world = list(reading.triplets), wording_of(ground.schema)
    if len(triplets) != 1 or reading.negative or reading.counted or reading.ask == "compare":
        return reading
    said = set(map(root_of, tokens(masked.rest)))
    worded = [one.meaning for one in world.senses if not one.held and said & action_roots(one.meaning)]
    wider = _own_sense(worded[0].action_of, world) if len(worded) == 1 else None
    if not wider or not {*triplets[0].verbs} <= {*wider.verbs, *worded[0].verbs}:
        return reading
    widened = replace(triplets[0], verbs=wider.verbs)
    if wider.turned and not ground.fits(widened):
        widened = widened.turned()
    return replace(reading.replaced({triplets[0]: widened}), actions=tuple(worded[0].actions))


def action_roots(meaning: RelationWording) -> set[str]:
    """The roots of the verbs of a meaning that is an action of a wider one. Other meanings have none."""
    verbs = meaning.verbs if meaning.action_of else []
    return {root_of(word) for verb in verbs for word in tokens(verb) if word not in PREPOSITIONS}


def with_besides(reading: Reading, masked: Masked, ground: Ground) -> Reading:
    """Adds the other answers to a question that names no kind of thing: "How is X treated?"."""
    triplets, world = list(reading.triplets), wording_of(ground.schema)
    if reading.ask != "list" or len(triplets) != 1 or reading.negative or reading.counted or reading.among:
        return reading
    (triplet,), said = triplets, set(map(root_of, tokens(masked.rest)))
    besides = []
    for sense in (one for one in world.senses if one.held and one.verbs == triplet.verbs and triplet.names):
        meaning = sense.meaning
        for other in filter(None, (_own_sense(name, world) for name in meaning.besides)):
            ends = {other.meaning.head, other.meaning.tail}
            (asked,), (added,) = {meaning.head, meaning.tail} - ends, ends - {meaning.head, meaning.tail}
            nouns = (tokens(noun) for noun in meaning.tail_nouns or world.kinds[asked].nouns)
            names_the_kind = any(said.issuperset(map(root_of, noun)) for noun in nouns)
            if reading.target == Variable(world.types[asked]) and not names_the_kind:
                name, variable = triplet.names[0], Variable(world.types[added])
                is_head = other.meaning.head == added
                besides.append(other.triplet(variable, name) if is_head else other.triplet(name, variable))
    return replace(reading, besides=tuple(filter(ground.fits, dict.fromkeys(besides))))


def as_a_choice(reading: Reading, ground: Ground) -> Reading:
    """ "Is X dominant or recessive?" asks which, and not whether, as a head has few of such tails."""
    if reading.ask != "check" or reading.negative or reading.variables or reading.detail:
        return reading
    triplets = list(reading.triplets)
    if not 1 < len(triplets) == len(reading.clauses) or len({(t.head, t.verbs) for t in triplets}) > 1:
        return reading
    relations = [relation for verb in triplets[0].verbs for relation in ground.relations(verb)]
    if len(relations) != 1 or not relations[0].exclusive:
        return reading
    target = Variable(relations[0].tail)
    return replace(
        reading,
        ask="list",
        clauses=((replace(triplets[0], tail=target),),),
        target=target,
        among=tuple(str(triplet.tail) for triplet in triplets),
    )


def _own_sense(name: str, world: SchemaWording) -> Sense | None:
    """The phrasebook's meaning of that name, if the schema has a relation for just that."""
    meaning = phrasebook()[1][name]
    own = (*meaning.verbs, *meaning.reverse_verbs)
    return next((s for s in world.senses if s.meaning is meaning and s.held and s.verbs[0] in own), None)
