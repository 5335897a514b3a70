"""The tree of readings and the vote."""

from clinic import Scripted

from kgarev.models.base import Fork, Reply

TREATS, PALLIATES = "list drug: drug treats X", "list drug: drug palliates X"
WIDE = {"depth": 2, "samples": None}


class Hesitant:
    """Gives its lines with their probabilities: the first unasked, and the others as forks."""

    def __init__(self, **named):
        self.odds, self.batches = dict(named.values()), []

    def complete(self, requests):
        self.batches += [len(requests)] * bool(requests)
        first, *others = self.odds
        forks = tuple(Fork(line, self.odds[line], False) for line in others)
        lines = (request.opening or first for request in requests)
        return [Reply(line, 1, self.odds[line], forks * (line == first)) for line in lines]


def test_a_sure_and_sound_reading_takes_one_call(ask):
    model = Hesitant(a=(TREATS, 0.97), b=(PALLIATES, 0.02))
    answer = ask("What treats epilepsy?", model=model, **WIDE)
    assert (model.batches, answer.alternatives) == ([1], ()) and answer.confidence > 0.97


def test_a_reading_that_fits_beats_a_likelier_one_that_drops_a_denial(ask):
    whole = "list drug: drug treats X and not drug causes Y"
    model = Hesitant(a=("list drug: drug treats X and drug causes Y", 0.7), b=(whole, 0.25))
    question = "Which drugs treat epilepsy but do not cause nausea?"
    assert ask(question, model=model, **WIDE).value == ("lamotrigine", "phenytoin")
    assert ask(question, model=model, depth=0, samples=None).status == "abstained"


def test_having_rows_is_no_evidence(ask):
    model = Hesitant(a=(TREATS, 0.8), b=(PALLIATES, 0.2))
    answer = ask("What is given for parkinsonism?", model=model, **WIDE)
    assert (answer.status, answer.confidence) == ("not_recorded", 0.8)


def test_a_verb_that_the_graph_lacks_is_not_traded_for_one_that_it_has(ask):
    model = Hesitant(a=('list gene: X "inhibits" gene', 0.75), b=("list gene: X binds gene", 0.2))
    assert ask("What does warfarin inhibit?", model=model, **WIDE).status == "abstained"


def test_a_split_vote_abstains_and_shows_the_alternatives(ask):
    answer = ask("What is given for epilepsy?", model=Hesitant(a=(TREATS, 0.5), b=(PALLIATES, 0.5)), **WIDE)
    assert (answer.status, answer.value, answer.claims) == ("abstained", None, ())
    assert [(one.share, one.status) for one in answer.alternatives] == [
        (0.5, "answered"),
        (0.5, "not_recorded"),
    ]


def test_readings_that_differ_vote_together_if_their_results_agree(ask):
    model = Hesitant(a=(TREATS, 0.5), b=("list drug: drug treats or palliates X", 0.5))
    answer = ask("What is given for epilepsy?", model=model, **WIDE)
    assert (answer.status, answer.confidence, len(answer.value)) == ("answered", 1, 3)


def test_a_vote_does_not_drop_a_condition(ask):
    model = Hesitant(a=(TREATS, 0.6), b=(f'{TREATS}; unread "in children"', 0.4))
    answer = ask("What treats epilepsy in children?", model=model, **WIDE)
    assert (answer.status, answer.unchecked) == ("suggested", ("in children",))


def test_the_beam_and_the_depth_bound_the_calls(ask):
    verbs = ("treats", "palliates", "treats or palliates", "palliates or treats", "causes", "binds")
    model = Hesitant(**{verb: (f"list drug: drug {verb} X", 0.15) for verb in verbs})
    ask("What is given for epilepsy?", model=model, beam=2, **WIDE)
    assert model.batches == [1, 2, 2]


def test_a_model_without_probabilities_is_sampled_only_when_the_question_is_hard(ask):
    assert ask("What treats epilepsy?", TREATS, **WIDE).confidence is None
    both, other = f"{TREATS} and drug causes Y", f"{TREATS} and not drug causes Y"
    model = Scripted(other, other, other, f"{PALLIATES} and not drug causes Y", both)
    answer = ask("What helps epilepsy without nausea?", model=model, depth=0, samples=None)
    assert [request.sample for request in model.requests] == [None, 0, 1, 2, 3]
    assert (answer.value, round(answer.confidence, 2)) == (("lamotrigine", "phenytoin"), 0.75)


def test_a_model_without_probabilities_is_told_what_it_left_out(ask):
    model = Scripted(TREATS, f"{TREATS} and drug causes Y")
    answer = ask("What treats epilepsy and causes nausea?", model=model, depth=1)
    assert answer.value == ("valproate",) and "does not account for Y" in model.requests[1].text


def test_a_hierarchy_that_no_word_speaks_of_loses_to_a_less_likely_reading(ask):
    model = Hesitant(a=("list symptom: X is a symptom", 0.7), b=("list disease: disease presents X", 0.25))
    assert ask("Help me with focal seizure", model=model, **WIDE).value == ("epilepsy",)
    assert ask("What is the parent term of focal seizure?", model=model, **WIDE).value == ("seizure",)


def test_either_is_not_read_as_both(ask):
    assert (
        ask("What does either valproate or phenytoin bind?", "list gene: X, Y binds gene").status
        == "abstained"
    )
