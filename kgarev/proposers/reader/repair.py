"""The reader's part in Revise: its model repairs what failed, without changing what was asked.

Code lists the repairs that keep a triplet's meaning, and the model picks one or none. Neither looks at which
edges exist, and a triplet of the question that is merely absent is never touched.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from kgarev.linking.linker import types_of
from kgarev.models.base import LanguageModel, Request
from kgarev.pipeline.ground import Ground, Grounded, verb_roots
from kgarev.pipeline.review import Findings
from kgarev.pipeline.revise import Revision
from kgarev.proposers.reader import prompts
from kgarev.proposers.reader.audit.checks import key_root
from kgarev.proposers.reader.masking import Masked, lettered, placeholder, unmasked
from kgarev.proposers.reader.notation import Notation, any_of
from kgarev.proposers.reader.proposal import Interpretation, ReadingProposal
from kgarev.questions.reading import Triplet
from kgarev.questions.reading_text import triplet_text

_REASONS = {"types": prompts.WRONG_TYPES, "verb": prompts.UNKNOWN_VERB, "name": prompts.UNKNOWN_NAME}
_LEAST_CONFIDENCE_IN_A_GUESS = 0.5


@dataclass(frozen=True)
class Repair:
    model: LanguageModel
    ground: Ground

    def revise(
        self, proposal: ReadingProposal, findings: Findings, round: int
    ) -> Revision[ReadingProposal] | None:
        """The proposal with its repairs, or None if there are none."""
        revised = replace(
            proposal,
            stem=self._repaired(proposal.stem, findings, round),
            statements={
                label: self._repaired(one, findings, round) for label, one in proposal.statements.items()
            },
        )
        return None if revised == proposal else Revision(revised, tuple(_changes(proposal, revised)))

    def _repaired(self, read: Interpretation, findings: Findings, round: int) -> Interpretation:
        # A triplet of an earlier round was offered for repair already, and kept.
        fresh = (
            findings[t].grounded for t in read.reading.triplets if t in findings and t.round == round - 1
        )
        repairs = {
            g.triplet: replace(new, round=round, replaces=(g.triplet,))
            for g in fresh
            if (new := self._repair(read, g))
        }
        guessed = (
            f"whether {old.verbs[0]} means {new.verbs[0]}"
            for old, new in repairs.items()
            if _is_guess(read, old, new)
        )
        return replace(read.replaced(repairs), unchecked=(*read.unchecked, *guessed))

    def _repair(self, read: Interpretation, failed: Grounded) -> Triplet | None:
        if failed.fault not in _REASONS or not (allowed := list(self._allowed(read, failed))):
            return None
        new = list(
            dict.fromkeys(name for t in allowed for name in t.names if name not in failed.triplet.names)
        )
        repaired_before = [name for name in failed.triplet.names if self.ground.linker.types(name)]
        masked = lettered(self._spelt_out(read.masked, failed.triplet), [*repaired_before, *new])
        notation = Notation(self.ground.schema, masked)
        near = [placeholder(self.ground.linker.types(name), notation.end(name)) for name in new]
        lines = {notation.triplet(triplet): triplet for triplet in allowed}
        text = prompts.repair_text(
            masked.text, notation.triplet(failed.triplet), _REASONS[failed.fault], near
        )
        pattern = any_of([*lines, prompts.KEEP])
        (reply,) = self.model.complete(
            [Request(read.context, text, pattern, prompts.REPAIR_INSTRUCTIONS, prompts.REPAIR_EXAMPLES)]
        )
        repair = lines.get(reply.text)
        hesitant = reply.confidence is not None and reply.confidence < _LEAST_CONFIDENCE_IN_A_GUESS
        return None if repair and hesitant and _is_guess(read, failed.triplet, repair) else repair

    def _spelt_out(self, masked: Masked, triplet: Triplet) -> Masked:
        """The question with the triplet's misspelt names as they were written."""
        for name in (name for name in triplet.names if not self.ground.linker.types(name)):
            masked = unmasked(masked, name, types_of(self.ground.linker.misspelt(name)))
        return masked

    def _allowed(self, read: Interpretation, failed: Grounded) -> Iterator[Triplet]:
        triplet = failed.triplet
        if failed.fault == "name":
            unknown = next(name for name in triplet.names if not self.ground.linker.types(name))
            meant = self.ground.linker.misspelt(unknown)[:1]
            renamed = (triplet.with_ends({unknown: match.entity.name}) for match in meant)
            yield from (t for t in renamed if self.ground(t).fault != "types" or self.ground.fits(t.turned()))
        elif failed.fault == "types":
            if self.ground.fits(triplet.turned()):
                yield triplet.turned()
        else:
            for verb in self._other_verbs(read, triplet):
                ways = (replace(way, verbs=(verb,)) for way in (triplet, triplet.turned()))
                yield from (way for way in ways if self.ground.fits(way))

    def _other_verbs(self, read: Interpretation, triplet: Triplet) -> list[str]:
        """A verb that the user wrote is what was asked: it is never replaced, and no other is offered."""
        if any(_wrote(read, verb) for verb in triplet.verbs):
            return []
        verbs = sorted({relation.name for relation in self.ground.schema.relations})
        return [verb for verb in verbs if _wrote(read, verb)] or verbs


def _changes(old: ReadingProposal, new: ReadingProposal) -> Iterator[str]:
    for before, after in zip(old.interpretations, new.interpretations, strict=True):
        for was, now in zip(before.reading.triplets, after.reading.triplets, strict=True):
            if was != now:
                yield f"{triplet_text(was)} became {triplet_text(now)}"


def _is_guess(read: Interpretation, old: Triplet, new: Triplet) -> bool:
    """Only the model vouches that a verb which the user never wrote says what they asked."""
    return old.verbs != new.verbs and not _wrote(read, new.verbs[0])


def _wrote(read: Interpretation, verb: str) -> bool:
    return key_root(verb) in verb_roots(read.masked.rest)
