"""The reader as proposer: it reads a question into triplets, in each of the ways that are likely."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from kgarev.claims import Question
from kgarev.linking.spotter import Mention, spot
from kgarev.models.base import Request
from kgarev.phrasebook.name_lists import listed
from kgarev.pipeline.ground import Ground
from kgarev.proposers.neighbours.open_triplets import open_triplets
from kgarev.proposers.reader.audit.quantities import ranks
from kgarev.proposers.reader.audit.unlinked_names import unknown_ids
from kgarev.proposers.reader.beam_search import BeamSearch
from kgarev.proposers.reader.foreign_language import is_foreign
from kgarev.proposers.reader.hypothetical_words import plainly, speculates
from kgarev.proposers.reader.inline_options import split_options
from kgarev.proposers.reader.interpreter import Interpreter
from kgarev.proposers.reader.masking import mask
from kgarev.proposers.reader.proposal import MAJORITY, Interpretation, ReadingProposal
from kgarev.questions.reading import Reading
from kgarev.questions.stock_options import named_options

_ABOUT_STATEMENTS = re.compile(
    r"(?:\W|\b(?:which|what|one|of|the|these|following|below|is|are|a|statements?|claims?|options?|pick|select"
    r"|choose|true|correct|right|accurate|holds|all|not|false|incorrect|untrue|wrong|except)\b)+",
    re.I,
)
_ASKS_FOR_FALSE = re.compile(r"\b(?:not|false|incorrect|untrue|wrong|except)\b", re.I)
_LONGEST_WITH_OPTIONS = 30
"""Words. A longer stem is a vignette and no query, and its options are weighed without seconds of search."""
_TOO_LONG = "The question is too long to be read as a query, so its options can only be weighed."
_NOT_ENGLISH = (
    "The question does not seem to be in English, the one language that is read; ask it in English."
)


@dataclass(frozen=True)
class Reader:
    """Proposes the question's own claims."""

    search: BeamSearch
    ground: Ground
    taught: Collection[str] | None = None
    """The stems of the words that a tuned model was trained on."""

    def propose(self, question: Question, so_far: object = None) -> list[ReadingProposal]:
        """One proposal for each reading, best first."""
        question, choices = self._apart(question)
        if choices and _ABOUT_STATEMENTS.fullmatch(question.text):
            asked = Reading("check", denied=len(_ASKS_FOR_FALSE.findall(question.text)) % 2 == 1)
            statements = {label: self._statement(text) for label, text in choices.items()}
            return [
                ReadingProposal(
                    question, Interpretation(mask(question.text, []), asked), statements=statements
                )
            ]
        stems = self._read(question.text, self._commonest_types(choices.values()))
        if not (_is_whole(stems[0]) or choices) and speculates(stems[0].masked.rest):
            stems = self._read_plainly(question.text, stems)
        return [self._with_background(ReadingProposal(question, stem, choices)) for stem in stems]

    def first_requests(self, question: Question) -> list[Request]:
        """What the model will be asked first, so that many questions can go in one batch."""
        question, choices = self._apart(question)
        if choices and _ABOUT_STATEMENTS.fullmatch(question.text):
            interpreters = [self._interpreter(text) for text in choices.values()]
        else:
            interpreters = [self._interpreter(question.text, self._commonest_types(choices.values()))]
        return [one.request for one in interpreters if not (one.itinerary or _unreadable(one))]

    def apart(self, question: Question) -> Question:
        """With the options that stand in its text taken out of it."""
        return split_options(question, self._spot, unmarked=not ranks(question.text))

    def _apart(self, question: Question) -> tuple[Question, dict[str, str]]:
        question = self.apart(question)
        return question, named_options(question.options)

    def _interpreter(self, text: str, option_types: Sequence[str] = ()) -> Interpreter:
        return Interpreter(text, option_types, self.ground, self.taught)

    def _read(self, text: str, option_types: Sequence[str] = ()) -> list[Interpretation]:
        interpreter = self._interpreter(text, option_types)
        if interpreter.itinerary:
            return [Interpretation(interpreter.masked, interpreter.itinerary)]
        refusal = _unreadable(interpreter)
        return [refusal] if refusal else self.search(interpreter)

    def _read_plainly(self, text: str, first: list[Interpretation]) -> list[Interpretation]:
        """The readings without the speculation, if the best is a whole list of the same names."""
        edges = [0, *(edge for found in self._spot(text) for edge in (found.start, found.end)), len(text)]
        parts = (text[start:end] for start, end in pairwise(edges))
        plain = "".join(part if index % 2 else plainly(part) for index, part in enumerate(parts))
        second, masked = first if plain == text else self._read(plain), first[0].masked
        if (
            second[0].reading.ask != "list"
            or not _is_whole(second[0])
            or second[0].masked.names != masked.names
        ):
            return first
        return [replace(read, masked=masked) for read in second]

    def _statement(self, text: str) -> Interpretation:
        read = self._read(text)[0]
        if not _is_whole(read) or read.reading.ask != "check" or read.reading.variables:
            return replace(read, unchecked=(text,), obstacle="An option could not be read as a statement.")
        return read

    def _with_background(self, proposal: ReadingProposal) -> ReadingProposal:
        reading = proposal.stem.reading
        described = reading.subjects if reading.ask == "describe" else ()
        return replace(
            proposal, background=tuple(t for one in described for t in open_triplets(one, self.ground))
        )

    def _commonest_types(self, names: Iterable[str]) -> list[str]:
        """All that the model learns of the options, so that their order and labels cannot sway it."""
        counts = Counter(type for name in names for type in self.ground.linker.types(name))
        return [type for type, count in counts.items() if count == max(counts.values())]

    def _spot(self, text: str) -> list[Mention]:
        return spot(text, self.ground.linker, self.ground.schema)


def _unreadable(interpreter: Interpreter) -> Interpretation | None:
    """A refusal that needs no model."""
    masked = interpreter.masked
    unchecked: tuple[str, ...]
    if is_foreign(masked.rest):
        unchecked, why = (interpreter.text,), _NOT_ENGLISH
    elif interpreter.unmasked:
        unchecked, why = (
            interpreter.unmasked,
            f"The question has more than {len(masked.names)} names; ask it in parts.",
        )
    elif ids := unknown_ids(masked):
        unchecked = ids
        why = f"The graph has no entry with the ID {listed(ids)}; check it, or write the name instead."
    elif interpreter.has_options and len(masked.rest.split()) > _LONGEST_WITH_OPTIONS:
        unchecked, why = (interpreter.text,), _TOO_LONG
    else:
        return None
    return Interpretation(masked, Reading("none"), unchecked=unchecked, obstacle=why)


def _is_whole(read: Interpretation) -> bool:
    return not (read.obstacle or read.unchecked) and (read.share is None or read.share >= MAJORITY)
