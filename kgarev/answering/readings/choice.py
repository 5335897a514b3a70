"""Answers to multiple-choice questions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kgarev.answering.readings.counts import COUNT_CAVEAT
from kgarev.answering.readings.evidence import Evidence, abstention
from kgarev.answering.readings.option_evidence import OptionEvidence, eliminates, is_unclear, standings
from kgarev.claims import Answer, Status
from kgarev.proposers.reader.proposal import ReadingProposal
from kgarev.questions.stock_options import stock_reply

NO_OPTION = "The graph supports none of the options."


@dataclass(frozen=True)
class _Options:
    options: Mapping[str, str]
    standings: Mapping[str, OptionEvidence]
    closed_world: bool

    def recorded(self, labels: Sequence[str]) -> bool:
        return all(self.standings[label].recorded for label in labels)

    def certain(self, labels: Sequence[str]) -> bool:
        return self.closed_world or self.recorded(labels)

    def facts(self, labels: Sequence[str]) -> str:
        return " ".join(dict.fromkeys(self.standings[label].facts() for label in labels))

    def named(self, labels: Sequence[str]) -> str:
        return ", ".join(f"{label} ({self.options[label]})" for label in labels)

    def pick(self, status: Status, label: str, deciding: Sequence[str]) -> Answer:
        lead = f"{'' if status == 'answered' else 'Perhaps '}{label}: {self.options[label].rstrip('.')}."
        by_absence = status == "answered" and not self.recorded(deciding)
        text = f"{lead} {self.facts(deciding)}"
        return Answer(status=status, kind="choice", value=label, text=text, by_absence=by_absence)


def choose(case: Evidence, proposal: ReadingProposal) -> Answer:
    """The one option that the graph supports, or the reason why none is singled out."""
    options, stem = proposal.question.options, proposal.stem.reading
    ballot = _Options(options, standings(case, proposal), case.closed_world)
    answer = _single_out(ballot, eliminates(stem), bool(proposal.statements))
    if stem.counted and answer.value in ballot.standings:
        others = [label for label in ballot.standings if label != answer.value]
        answer = replace(
            answer, text=f"{answer.text} Against: {ballot.facts(others)}", caveats=(COUNT_CAVEAT,)
        )
    # Being unsupported does an option no harm, unless the choice rests on that.
    strict = answer.by_absence or bool(proposal.statements or stem.counted)
    unclear = [
        options[label]
        for label, standing in ballot.standings.items()
        if is_unclear(case, options[label], standing, options, strict)
    ]
    if unclear and answer.value is not None:
        return abstention(
            "An option could not be checked; give each as one name that the graph knows.", unclear
        )
    return answer


def as_option(answer: Answer, options: Mapping[str, str]) -> Answer:
    """A yes, a no or a count, as the option that says the same."""
    if answer.value is None:
        return answer
    if answer.kind == "boolean":
        replies = {"yes" if answer.value else "no"}
    else:
        replies = {str(answer.value), "none"} if answer.value == 0 else {str(answer.value)}
    said = [label for label, text in options.items() if (stock_reply(text) or text.rstrip(".")) in replies]
    if len(said) != 1:
        return abstention(f"No one option says what was found. {answer.text}")
    return replace(answer, value=said[0], text=f"{said[0]}: {answer.text}")


def _single_out(ballot: _Options, eliminating: bool, statements: bool) -> Answer:
    labels = list(ballot.standings)
    stock = {stock_reply(text): label for label, text in ballot.options.items()}
    fitting = [label for label in labels if ballot.standings[label].fits]
    if statements and not eliminating:
        fitting = [label for label in fitting if ballot.certain([label])]
    others = [label for label in labels if label not in fitting]
    if "all" in stock and not others and ballot.certain(labels):
        return ballot.pick("answered", stock["all"], labels)
    if len(fitting) == 1 and not eliminating and "all" not in stock:
        return ballot.pick("answered", fitting[0], fitting)
    if len(fitting) == 1 and ballot.certain(others):
        return ballot.pick("answered", fitting[0], [*fitting, *others])
    if fitting[1:] and len({ballot.options[label].casefold() for label in fitting}) == 1:
        return abstention(
            f"The option that fits is given twice: {ballot.named(fitting)}. {ballot.facts(fitting)}"
        )
    if fitting:
        reason = "Several options fit" if fitting[1:] else "Other options cannot be ruled out beside"
        return abstention(f"{reason}: {ballot.named(fitting)}. {ballot.facts(fitting)}")
    if "none" in stock and ballot.certain(labels):
        return ballot.pick("answered", stock["none"], labels)
    predicted = [] if eliminating else [label for label in labels if ballot.standings[label].predicted]
    if len(predicted) == 1:
        return ballot.pick("inferred", predicted[0], predicted)
    if predicted:
        return abstention(f"No option is recorded, and several are predicted: {ballot.named(predicted)}.")
    text = f"The graph rules out every option. {ballot.facts(labels)}" if eliminating else None
    return Answer(status="not_recorded", kind="choice", text=text or NO_OPTION)
