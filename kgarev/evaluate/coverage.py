"""How far the graph reaches towards each option of a question, whatever a method makes of it."""

from kgarev.claims import Candidate, Question
from kgarev.evaluate.items import Reach
from kgarev.evaluate.variant import Variant
from kgarev.proposers.neighbours.topic import read_topic
from kgarev.questions.stock_options import named_options


class ReachFinder:
    """Weighs the options by the graph's neighbours alone. The methods of one question share the result."""

    def __init__(self, without_a_model: Variant) -> None:
        self._variant = without_a_model
        self._last: tuple[Question, dict[str, Reach]] | None = None

    def __call__(self, question: Question) -> dict[str, Reach]:
        """By label, for each option that names something. It is not told which is right."""
        if self._last is None or self._last[0] != question:
            self._last = question, self._find(question)
        return self._last[1]

    def _find(self, question: Question) -> dict[str, Reach]:
        question, factory = self._variant.parts(question)
        weighed = factory.loop.run(question, [factory.candidates()], factory.unanswered(question))
        known = {one.label: one for one in weighed.candidates if one.entities}
        recorded = {claim.id for claim in weighed.claims if claim.verdict == "confirmed"}

        def is_tied(candidate: Candidate) -> bool:
            return bool(candidate.definition or recorded.intersection(candidate.claims))

        # An exception is found by the ties of the other options.
        by_others = read_topic(question.text, factory.review.graph, factory.ground).wants_exception

        def reach(label: str) -> Reach:
            if label not in known:
                return "not in graph"
            deciding = [one for one in known.values() if one.label != label] if by_others else [known[label]]
            return "tied" if any(map(is_tied, deciding)) else "no tie"

        return {label: reach(label) for label in named_options(question.options)}
