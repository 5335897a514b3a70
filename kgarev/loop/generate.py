"""Generate: read a question into triplets."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from kgarev.claims import Question
from kgarev.loop import audit, prompts
from kgarev.loop.ground import Ground
from kgarev.loop.masking import Masked, mask
from kgarev.loop.notation import Notation
from kgarev.loop.options import split_options
from kgarev.loop.proposal import Interpretation, Proposal
from kgarev.loop.reading import Reading
from kgarev.loop.recall import Recall, open_triplets
from kgarev.loop.replies import named_options
from kgarev.loop.speculation import plainly, speculates
from kgarev.models.base import LanguageModel, Request
from kgarev.names.spotter import Mention, spot

_WHOLE_SCHEMA = 40
"""Up to this many relations the model sees them all, so that one cached prefix serves every question."""
_ABOUT_STATEMENTS = re.compile(
    r"(?:\W|\b(?:which|what|one|of|the|these|following|below|is|are|a|statements?|claims?|options?|pick|select"
    r"|choose|true|correct|right|accurate|holds|all|not|false|incorrect|untrue|wrong|except)\b)+",
    re.I,
)
_ASKS_FOR_FALSE = re.compile(r"\b(?:not|false|incorrect|untrue|wrong|except)\b", re.I)


@dataclass(frozen=True)
class Generate:
    model: LanguageModel
    ground: Ground
    recall: Recall
    taught: Collection[str] | None = None
    """The stems of the words that a tuned model was trained on."""

    def __call__(self, question: Question) -> Proposal:
        question = split_options(question, self._spot)
        choices = named_options(question.options)
        if choices and _ABOUT_STATEMENTS.fullmatch(question.text):
            asked = Reading("check", denied=len(_ASKS_FOR_FALSE.findall(question.text)) % 2 == 1)
            statements = {label: self._statement(text) for label, text in choices.items()}
            return Proposal(question, Interpretation(mask(question.text, []), asked), statements=statements)
        stem = self._read(question.text, self._commonest_types(choices.values()))
        if (stem.obstacle or stem.unchecked) and not choices and speculates(stem.masked.rest):
            stem = self._read_plainly(question.text, stem)
        proposal = Proposal(question, stem, choices)
        if stem.obstacle:
            return proposal
        if stem.reading.ask == "describe":
            background = (t for name in stem.reading.subjects for t in open_triplets(name, self.ground))
            proposal = replace(proposal, background=tuple(background))
        return replace(proposal, recalled=self.recall(question.text, stem.reading))

    def _read(self, text: str, option_types: Sequence[str] = ()) -> Interpretation:
        masked = mask(text, self._spot(text))
        notation, context = Notation(self.ground.schema, masked), self._context(masked, option_types)
        reply = self.model.complete(
            Request(
                context,
                prompts.read_text(masked.text, option_types),
                notation.pattern(negation=audit.may_deny(masked)),
                prompts.READ_INSTRUCTIONS,
                prompts.read_examples(self.ground.schema.relations),
                tidy=notation.tidy,
            )
        )
        reading = notation.parse(reply.text or "none")
        obstacle = audit.obstacle(reading, masked, reply.confidence)
        missed = () if obstacle else audit.missed(reading, masked, self.ground)
        if missed:
            obstacle = "Part of what is asked could not be read; try saying it more plainly."
        left_out = audit.left_out(reading, masked) if reading.ask != "none" else (text,)
        if self.taught and not obstacle:
            left_out += audit.untaught(reading, masked, self.ground, self.taught)
        return Interpretation(masked, reading, context, (*missed, *left_out), obstacle)

    def _read_plainly(self, text: str, first: Interpretation) -> Interpretation:
        """A second reading without the speculation, if that is a whole list of the same names."""
        edges = [
            0,
            *(edge for mention in self._spot(text) for edge in (mention.start, mention.end)),
            len(text),
        ]
        parts = (text[start:end] for start, end in pairwise(edges))
        plain = "".join(part if index % 2 else plainly(part) for index, part in enumerate(parts))
        second = first if plain == text else self._read(plain)
        whole = second.reading.ask == "list" and not (second.obstacle or second.unchecked)
        if not whole or second.masked.names != first.masked.names:
            return first
        return replace(second, masked=first.masked)

    def _statement(self, text: str) -> Interpretation:
        read = self._read(text)
        if read.obstacle or read.unchecked or read.reading.ask != "check" or read.reading.variables:
            return replace(read, unchecked=(text,), obstacle="An option could not be read as a statement.")
        return read

    def _context(self, masked: Masked, option_types: Sequence[str]) -> str:
        relations = self.ground.schema.relations
        if len(relations) > _WHOLE_SCHEMA:
            fitting = [r for r in relations if {r.head, r.tail} & {*masked.types, *option_types}]
            relations = tuple(sorted(fitting or relations, key=lambda r: -r.count)[: 3 * _WHOLE_SCHEMA])
        return prompts.schema_context(relations)

    def _commonest_types(self, names: Iterable[str]) -> list[str]:
        """All that the model learns of the options, so that their order and labels cannot sway it."""
        counts = Counter(type for name in names for type in self.ground.linker.types(name))
        return [type for type, count in counts.items() if count == max(counts.values())]

    def _spot(self, text: str) -> list[Mention]:
        return spot(text, self.ground.linker, self.ground.schema)
