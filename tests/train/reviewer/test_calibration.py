import numpy as np
import pytest
from reviewer_graphs import arrays, relation
from scipy.stats import norm

from kgarev.errors import KgarevError
from kgarev.reviewer.base import Judgement
from kgarev.reviewer.calibration import Calibration
from kgarev.reviewer.top_ranked import Firsts
from kgarev.train.reviewer.calibration import calibrate
from kgarev.train.reviewer.figures import measure
from kgarev.train.reviewer.publish import verify
from kgarev.train.reviewer.recipe import AcceptanceRecipe
from kgarev.train.reviewer.scoring import Scores
from kgarev.train.reviewer.split import Examples, Share, Sort


def scores(gap, true=2000, false=6000, seed=0, look_alikes=None, top_ranked=-20):
    """In each share, normal logits whose means are `gap` apart. The graph score knows nothing.

    `look_alikes` gives each kind's mean and size. By default they are far easier than matched negatives.
    """
    random = np.random.default_rng(seed)
    alike = {"easy": (-20, 20_000)} if look_alikes is None else look_alikes
    means, sizes = zip((gap, true), (0, false), *alike.values(), strict=True)
    means, sorts, kinds = (
        np.tile(np.repeat(values, sizes), 2)
        for values in (means, [Sort.TRUE, Sort.MATCHED, *[Sort.MISTAKE] * len(alike)], ["", "", *alike])
    )
    shares = np.repeat([Share.CALIBRATION, Share.REPORT], sum(sizes))
    logits = random.normal(means).astype(np.float32)
    firsts = {"top-ranked tail": Firsts(random.normal(top_ranked, size=3000).astype(np.float32), 0)}
    return Scores(Examples(sorts * 0, sorts * 0 + 1, shares, sorts, kinds), logits * 0, logits, firsts)


def test_the_probability_is_for_an_even_mix_whatever_the_examples_were():
    calibration = calibrate(scores(gap=2), AcceptanceRecipe())
    assert calibration.judgement(1).probability == pytest.approx(0.5, abs=0.02)
    assert calibration.judgement(2).probability == pytest.approx(1 / (1 + np.exp(-2)), abs=0.02)
    assert [calibration.judgement(logit).probability for logit in (-1e6, 1e6)] == [0.001, 0.999]


@pytest.mark.parametrize(("rate", "true_accepts"), [(0.05, 0.64), (0.01, 0.37)])
def test_the_threshold_holds_on_new_negatives(rate, true_accepts):
    found = scores(gap=2)
    figures = measure(found, calibrate(found, AcceptanceRecipe(false_accepts=rate)), {}, {})
    assert figures.matched.false_accepts == pytest.approx(rate, rel=0.35)
    assert figures.true_accepts == pytest.approx(true_accepts, abs=0.05)
    assert figures.matched.auroc.value == pytest.approx(0.92, abs=0.01)
    assert figures.matched.rivals["cheap"].auroc.value == 0.5


def test_most_thresholds_keep_their_rate_even_from_few_negatives():
    rates = [
        norm.sf(calibrate(scores(2, 100, 200, seed), AcceptanceRecipe()).threshold()) for seed in range(200)
    ]
    assert 0.75 < np.mean(np.array(rates) <= 0.05) < 0.95


def test_a_rate_that_the_negatives_cannot_vouch_for_accepts_nothing():
    calibration = calibrate(scores(2, 100, 100), AcceptanceRecipe())
    assert calibration.judgement(100, calibration.lowest_rate).accepted
    assert not calibration.judgement(100, calibration.lowest_rate * 0.9).accepted


def test_every_kind_of_look_alike_keeps_the_rate_and_all_together_set_the_probability():
    found = scores(gap=4, look_alikes={"easy": (0, 3000), "hard": (3, 3000)})
    calibration = calibrate(found, AcceptanceRecipe())
    figures = measure(found, calibration, {}, {})
    assert 0.01 < figures.look_alikes["hard"].false_accepts == figures.worst_accepts < 0.04
    assert figures.true_accepts == pytest.approx(0.15, abs=0.04)
    assert figures.look_alikes["hard"].true_at_strict_rate == pytest.approx(norm.sf(0.645), abs=0.04)
    assert figures.against["look_alikes"].true_at_strict_rate == pytest.approx(norm.sf(0.282), abs=0.04)
    assert calibration.probability(3.5) == pytest.approx(2 / 3, abs=0.04)
    assert figures.reliability.error < 0.05


@pytest.mark.parametrize(("top_ranked", "any_accepted"), [(3, True), (6, False)])
def test_its_own_first_candidates_limit_suggestions_and_nothing_else(top_ranked, any_accepted):
    found = scores(gap=4, top_ranked=top_ranked)
    calibration = calibrate(found, AcceptanceRecipe())
    asked, suggested = (calibration.judgement(3.5, suggested=flag) for flag in (False, True))
    assert asked.accepted and asked.probability > 0.9
    assert not suggested.accepted and suggested.probability < 0.55
    assert calibration.judgement(100, suggested=True).accepted == any_accepted
    assert measure(found, calibration, {}, {}).look_alikes["top-ranked tail"].false_accepts < 0.04


@pytest.mark.parametrize("kinds", [{}, {"few": (-20, 64)}, {"easy": (-20, 900), "higher": (5, 900)}])
def test_with_too_few_look_alikes_or_inseparable_ones_nothing_is_accepted(kinds):
    calibration = calibrate(scores(gap=4, look_alikes=kinds), AcceptanceRecipe())
    judgement = calibration.judgement(100, 0.5)
    assert not judgement.accepted and judgement.probability <= 0.5


def test_all_of_a_small_kind_are_refused():
    found = scores(gap=4, look_alikes={"easy": (0, 900), "recorded": (4, 5)})
    assert calibrate(found, AcceptanceRecipe()).threshold() == pytest.approx(
        found.look_alikes_in(Share.CALIBRATION)["recorded"].max(), abs=0.001
    )


def test_an_overconfident_score_shows_in_the_calibration_error():
    found = scores(gap=1, look_alikes={"hard": (0, 3000)})
    sure = calibrate(scores(gap=1), AcceptanceRecipe()).model_copy(update={"slope": 5, "intercept": -2.5})
    assert measure(found, sure, {}, {}).reliability.error > 0.15


def test_a_baseline_that_saw_a_sample_is_compared_on_that_sample():
    found = scores(gap=2)
    sample = np.where(np.arange(len(found.network)) % 10, np.nan, found.network)
    matched = measure(found, calibrate(found, AcceptanceRecipe()), {"untuned": sample}, {}).matched
    rival = matched.rivals["untuned"]
    assert matched.sampled("untuned")
    assert (rival.true, rival.lead.value, rival.auroc.value) == (200, 0, rival.reviewer_auroc)


def test_nothing_less_likely_than_not_is_accepted():
    calibration = calibrate(scores(gap=8), AcceptanceRecipe())
    assert calibration.judgement(calibration.threshold()).probability == pytest.approx(0.5, abs=0.003)


@pytest.mark.parametrize("gap", [-1, 0, 0.3])
def test_without_skill_nothing_is_accepted(gap):
    assert not calibrate(scores(gap), AcceptanceRecipe()).judgement(100).accepted


@pytest.mark.parametrize(("true", "false"), [(3, 100), (100, 18)])
def test_too_few_examples_give_no_calibration(true, false):
    assert calibrate(scores(2, true, false), AcceptanceRecipe()) is None


def test_a_reviewer_with_one_answer_to_everything_is_refused():
    class Constant:
        def judge(self, triplets, suggested=False):
            return [Judgement(0.5, False)] * len(triplets)

    graph = arrays([("a", "a", "A"), ("b", "b", "B")], [("a", "r", "b")], [relation("r", "A", "B")])
    flat = Calibration(slope=0, intercept=0, false_accepts=0.05, negatives=0, cutoffs=())
    with pytest.raises(KgarevError, match="one answer to everything"):
        verify(Constant(), graph, {"r": scores(0)}, {"r": flat}, on_gpu=False)
