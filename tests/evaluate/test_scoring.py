import pytest
from scipy.stats import binomtest, multinomial

from kgarev.claims import Question, Usage
from kgarev.evaluate.ablations import options_shuffled
from kgarev.evaluate.items import EvalItem, Gold, Prediction
from kgarev.evaluate.scoring import calibration_error, figures, outcome, paired_difference, wilson


def said(value, status="answered", step="generate"):
    return Prediction(value, status, step, Usage(1, 10, 0.5))


@pytest.mark.parametrize(
    ("gold", "found", "expected"),
    [
        (Gold("list", ("A", "b")), said(("B", "a")), "right"),
        (Gold("list", ("a", "b")), said(("a, b",)), "wrong"),
        (Gold("list", ("a", "b"), joined=True), said(("a, b",)), "right"),
        (Gold("number", 1), said(True), "wrong"),
        (Gold("boolean", False), said(None, "not_recorded"), "no answer"),
        (Gold("list", None), said(None, "abstained"), "right"),
        (Gold("list", None), said(None, "error"), "no answer"),
        (Gold("list", None), said(("a",)), "wrong"),
    ],
)
def test_outcomes(gold, found, expected):
    assert outcome(gold, found) == expected


@pytest.mark.parametrize(("right", "total"), [(0, 5), (3, 10), (97, 100), (8, 8)])
def test_the_interval_is_wilsons(right, total):
    assert wilson(right, total) == pytest.approx(
        tuple(binomtest(right, total).proportion_ci(method="wilson"))
    )


def test_the_figures_of_a_set():
    item = EvalItem("1", "s", None, Question("What?"), Gold("list", ("a", "b")))
    answers = [
        said(("a", "b")),
        said(("a", "c")),
        said(("c",), "suggested"),
        said(None, "abstained", "ground"),
    ]
    found = figures([(item, answer) for answer in answers])
    assert (found.accuracy, found.coverage, found.accuracy_answered) == (0.25, 0.75, 1 / 3)
    assert (found.list_f1, found.wrong_as_answered) == (0.375, 1)
    assert found.failures == {"generate": 2, "ground": 1}


def test_shuffling_exposes_a_method_that_goes_by_position():
    def by_text(question, _):
        return said(next(label for label, text in question.options.items() if text == "yy"))

    def by_position(question, _):
        return said(next(iter(question.options)))

    questions = [Question(f"Which of {n}? A) xx B) yy C) zz") for n in range(20)]
    assert {options_shuffled(by_text)(question, "choice").value for question in questions} == {"B"}
    assert {options_shuffled(by_position)(question, "choice").value for question in questions} == set("ABC")


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.1), (0.04, 0.01), (0.3, 0.3)])
def test_the_interval_of_a_paired_difference_holds_the_truth_about_95_times_in_100(gain, loss):
    total, held = 50, 0
    for gained in range(total + 1):
        for lost in range(total + 1 - gained):
            same = total - gained - lost
            ours = [True] * gained + [False] * lost + [True] * same
            low, high = paired_difference(ours, [False] * gained + [True] * (lost + same)).interval
            if low <= gain - loss <= high:
                held += multinomial.pmf([gained, lost, same], total, [gain, loss, 1 - gain - loss])
    assert 0.94 < held < (0.999 if loss < 0.1 else 0.97)


def test_errors_of_confidence_cancel_only_within_a_bin():
    assert calibration_error([(0.5, True), (0.5, False), (1.0, True)]) == 0
    assert calibration_error([(0.9, False), (0.1, True)]) == pytest.approx(0.9)
    assert calibration_error([]) is None
