"""One text as a model is shown it, and what each line that it may write would mean."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import prod

from kgarev.linking.misspellings import spot_misspelt
from kgarev.linking.spotter import spot
from kgarev.models.base import Request
from kgarev.pipeline.ground import Ground
from kgarev.proposers.reader import prompts
from kgarev.proposers.reader.audit import checks, qualifiers, requests, topics
from kgarev.proposers.reader.audit.answerability import obstacle
from kgarev.proposers.reader.audit.name_types import unclear_abbreviation, with_asked_verb
from kgarev.proposers.reader.audit.negation import each_denied, undecided_reach
from kgarev.proposers.reader.audit.quantities import universals
from kgarev.proposers.reader.audit.relations import assumed_kind
from kgarev.proposers.reader.audit.unlinked_names import unlinked
from kgarev.proposers.reader.masking import Masked, mask, without_wording
from kgarev.proposers.reader.name_lists import changed_connectives, name_lists, shortened
from kgarev.proposers.reader.notation import Notation
from kgarev.proposers.reader.path_requests import read_itinerary
from kgarev.proposers.reader.proposal import Interpretation
from kgarev.proposers.reader.refinements import as_a_choice, with_action, with_besides
from kgarev.proposers.reader.verb_substitution import VerbSubstitution, familiar
from kgarev.questions.reading import Reading, Triplet

_WHOLE_SCHEMA = 40
"""Up to this many relations the model sees them all, so that one cached prefix serves every question."""
_LONGEST_LINE = 96
# What a reading's weight is multiplied by for each fault. None is 0, so that a model which is sure of a
# faulty reading ends in an abstention, and not in the next best guess.
_UNSOUND, _MISFIT, _TURNED, _NAME_UNUSED = 0.02, 0.1, 0.8, 0.3


class Interpreter:
    """`taught` holds the stems of the words that a tuned model was trained on."""

    def __init__(
        self,
        text: str,
        option_types: Sequence[str],
        ground: Ground,
        taught: Collection[str] | None,
        *,
        shorten_lists: bool = True,
    ) -> None:
        self.text, self._ground, self._taught = text, ground, taught
        self.has_options = bool(option_types)
        mentions = without_wording(text, spot(text, ground.linker, ground.schema), ground.linker)
        # A small model takes a word that it must spell for a sign that the graph cannot answer.
        typos = spot_misspelt(text, mentions, ground.linker, taught) if taught else []
        mentions = [m for m in mentions if not any(t.start <= m.start < t.end for t in typos)]
        named = sorted([*mentions, *typos], key=lambda mention: mention.start)
        self.masked = mask(text, named)
        self.unmasked = tuple(
            dict.fromkeys(m.text for m in named if m.text not in self.masked.names.values())
        )
        """The names for which no letter was left."""
        self._lists = name_lists(text, named)
        self._shown = shortened(text, named, self._lists if shorten_lists else ())
        self.itinerary = read_itinerary(self.masked, mentions, ground.schema)
        self._familiar = familiar(ground.schema) if taught else VerbSubstitution(ground.schema)
        self._notation = Notation(self._familiar.schema, self._shown.masked)
        self.request = Request(
            self._context(option_types),
            prompts.read_text(self._shown.masked.text, option_types),
            self._notation.pattern(negation=checks.may_deny(self.masked)),
            prompts.READ_INSTRUCTIONS,
            prompts.read_examples(ground.schema.relations),
            _LONGEST_LINE,
            tidy=self._notation.tidy,
        )

    def __call__(self, line: str) -> tuple[Interpretation, float]:
        """The line's meaning, and how well it fits the question and the schema. No edge is looked at."""
        reading = self._parse(line or "none")
        masked = requests.without_request(reading, self.masked, self._ground)
        if reading.ask not in ("none", "several") and checks.asks_twice(reading, masked):
            reading = Reading("several")
        blocked = obstacle(reading)
        if not blocked and (refusal := self._refusal(reading, masked)):
            return refusal, self._schema_fit(reading)
        missed = () if blocked else checks.missed(reading, masked, self._ground)
        missed += () if blocked else tuple(changed_connectives(reading, self._lists))
        if missed:
            blocked = "Part of what is asked could not be read; try saying it more plainly."
        declined = reading.ask in ("none", "several")
        left_out = (self.text,) if declined else checks.left_out(reading, masked)
        if not blocked:
            left_out += self._familiar.guesses(reading, masked)
            left_out += universals(reading, masked, self._ground)
            left_out += tuple(qualifiers.overstated(reading, masked, self._ground))
            left_out += tuple(qualifiers.unsettled_causes(reading, masked, self._ground))
            left_out += tuple(unlinked(reading, masked, self._ground))
            left_out += requests.left_over(reading, masked, self._ground)
        if not blocked and reading.ask == "check":
            left_out += topics.asked_measure(masked, [])
        if not blocked and not self.has_options:
            left_out += (*assumed_kind(reading, masked, self._ground), *undecided_reach(reading, masked))
        if not blocked and self._taught:
            left_out += checks.untaught(reading, masked, self._ground, self._taught)
            left_out += qualifiers.passed_over(reading, masked, self._ground)
        unchecked = tuple(dict.fromkeys((*missed, *left_out)))
        if not (blocked or self.has_options):
            reading = with_besides(reading, self.masked, self._ground)
        interpretation = Interpretation(self.masked, reading, self.request.context, unchecked, blocked)
        if declined or blocked:
            return interpretation, 1 if declined else _UNSOUND
        unused = sum(name not in reading.names for name in masked.names.values())
        return interpretation, self._schema_fit(reading) * _NAME_UNUSED**unused

    def is_literal(self, read: Interpretation) -> bool:
        """Whether the question says just this in the schema's own words, which needs no model to vouch."""
        whole = not (read.obstacle or read.unchecked)
        return whole and checks.is_literal(read.reading, self.masked, self._ground)

    def promise(self, opening: str) -> float:
        """How well the finished triplets of an unfinished line fit the schema."""
        finished = opening.rpartition(" and ")[0]
        return self._schema_fit(self._parse(finished)) if finished.count('"') % 2 == 0 < len(finished) else 1

    def second_try(self, line: str, read: Interpretation) -> Request:
        """For a model that gives no probabilities: the same request, told what was wrong with a line."""
        letters = [self._notation.end(words) for words in read.unchecked]
        return replace(self.request, text=prompts.reread_text(self.request.text, line, letters))

    def _parse(self, line: str) -> Reading:
        reading = self._shown.restored(self._familiar.restored(self._notation.parse(line)))
        reading = with_action(each_denied(reading, self.masked), self.masked, self._ground)
        return as_a_choice(with_asked_verb(reading, self.masked, self._ground), self._ground)

    def _refusal(self, reading: Reading, audited: Masked) -> Interpretation | None:
        """Where the question is at fault and not the line, so that no other line is to be preferred."""
        masked, context = self.masked, self.request.context
        if unclear := unclear_abbreviation(reading, masked, self._ground):
            return Interpretation(masked, Reading("none"), context, unclear[:1], unclear[1])
        if (
            self._taught
            and not self.has_options
            and (topic := topics.other_topic(reading, audited, self._ground))
        ):
            about = Reading("describe", subjects=reading.names)
            return Interpretation(masked, about, context, topic, topics.not_a_relation(topic, reading.names))
        return None

    def _schema_fit(self, reading: Reading) -> float:
        linker, type = self._ground.linker, reading.target and reading.target.type
        strays = (name for name in (*reading.among, *reading.excluded) if type not in linker.types(name))
        misfits = sum(name.isdigit() or bool(linker.types(name)) for name in strays)
        return prod(map(self._triplet_fit, set(reading.triplets))) * _MISFIT**misfits

    def _triplet_fit(self, triplet: Triplet) -> float:
        """A verb or a name that the graph lacks is no fault: the question may well be about it."""
        nests = triplet.variables and any(fit.relation.hierarchy for fit in self._ground.fits(triplet))
        if nests and not checks.speaks_of_kinds(self.masked):
            return _UNSOUND
        if not self._familiar.knows(triplet) or self._ground(triplet).fault != "types":
            return 1
        return _TURNED if self._ground.fits(triplet.turned()) else _MISFIT

    def _context(self, option_types: Sequence[str]) -> str:
        relations = self._familiar.schema.relations
        if len(relations) > _WHOLE_SCHEMA:
            fitting = [r for r in relations if {r.head, r.tail} & {*self.masked.types, *option_types}]
            relations = tuple(sorted(fitting or relations, key=lambda r: -r.count)[: 3 * _WHOLE_SCHEMA])
        return prompts.schema_context(relations)
