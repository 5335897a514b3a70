"""The text as proposer: the claims that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgarev.claims import Claim, Question, Unread
from kgarev.graph.schema import Schema
from kgarev.literature.sentences import is_assertion
from kgarev.phrasebook.function_words import tokens
from kgarev.pipeline.generate import Proposal
from kgarev.pipeline.review import Findings
from kgarev.pipeline.review_passages import PassageQuery
from kgarev.proposers.text.claim_finder import ClaimFinder, StatedClaim
from kgarev.questions.reading import Triplet


@dataclass(frozen=True)
class TextProposal(Proposal):
    """A text's claims, and the words in which none was found."""

    text: str
    claims: Sequence[StatedClaim]
    unread: Sequence[Unread]
    schema: Schema
    closed_world: bool

    @property
    def triplets(self) -> list[Triplet]:
        return [claim.triplet for claim in self.claims]

    @property
    def summary(self) -> str:
        return f"Claims found: {len(self.claims)}"

    def passage_query(self, findings: Findings) -> PassageQuery:
        statements = [self.statement(one, findings[one.triplet].strongest) for one in self.claims]
        statements += map(self.sentence, self.unread)
        return PassageQuery([statement for statement in statements if statement])

    def statement(self, stated: StatedClaim, claim: Claim) -> str | None:
        """What the literature would have to say of a claim, if the graph does not settle it."""
        settled_by_absence = self.closed_world and claim.reason == "absent" and not stated.guessed
        if claim.sources or stated.unchecked or settled_by_absence:
            return None
        if claim.relation.id is None or claim.reason == "type_mismatch":
            names_its_subject = claim.head.name.casefold() in stated.span.text.casefold()
            return f"{stated.span.text}." if names_its_subject and not claim.negated else None
        wording = self.schema.relation_of(claim).wording
        return wording.format(head=claim.head.name, tail=claim.tail.name) + "."

    def sentence(self, part: Unread) -> str | None:
        """Unread words can be looked up only if they are a sentence that stands by itself."""
        words, before = tokens(part.span.text), self.text[: part.span.start].rstrip(" ")
        is_whole = before[-1:] in ".!?\n" and (
            part.span.text.endswith((".", "!")) or part.span.end == len(self.text)
        )
        stands_alone = len(words) > 3 and words[0] not in ("it", "they", "this", "these")
        return part.span.text if is_whole and stands_alone and is_assertion(part.span.text) else None


@dataclass(frozen=True)
class TextProposer:
    """The proposer of `verify`. It takes the question's text as prose, and proposes what that claims."""

    finder: ClaimFinder
    schema: Schema
    closed_world: bool

    def propose(self, question: Question, so_far: object) -> list[TextProposal]:
        claims, unread = self.finder(question.text)
        return [TextProposal(question.text, claims, unread, self.schema, self.closed_world)]
