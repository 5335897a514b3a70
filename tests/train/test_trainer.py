"""The shared training loop, on a line to fit."""

import pytest
import torch

from kgarev.errors import InputError
from kgarev.progress import silent
from kgarev.train.batches import Epochs
from kgarev.train.recipes import TrainerRecipe
from kgarev.train.trainer import Validation, fit


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1, 1))
        self.dtypes = set()

    def forward(self, x):
        found = x @ self.slope
        self.dtypes.add(found.dtype)
        return (found.float() - 2 * x).square().mean()


def fitted(model, validation=None, **fields):
    groups = [{"params": [model.slope], "lr": 0.1}]
    usual = {"seconds": 600, "max_steps": 100, "seed": 0, "label": "", "progress": silent}
    batch = {"x": torch.ones(4, 1)}
    return fit(model, lambda _: batch, groups, TrainerRecipe(**fields), validation=validation, **usual)


def test_it_stops_early_and_keeps_the_best_weights():
    model, losses, slopes = Line(), iter([0.5, 0.3, 0.4, 0.6, 0.1]), []

    def validate(_):
        slopes.append(model.slope.item())
        return next(losses), 1.0

    outcome = fitted(model, Validation(validate, times=10, patience=2))
    assert (outcome.steps, outcome.best_step, outcome.stopped_early) == (40, 20, True)
    assert model.slope.item() == slopes[1] != slopes[-1]


def test_no_step_is_best_if_none_beats_the_start():
    assert fitted(Line(), Validation(lambda _: (0.5, 0.4), times=2, patience=2)).best_step == 0


def test_mixed_precision_multiplies_in_16_bits_and_keeps_32(monkeypatch):
    monkeypatch.setattr("kgarev.train.hardware.choose_dtype", lambda _: torch.bfloat16)
    model = Line()
    fitted(model)
    assert (model.dtypes, model.slope.dtype) == ({torch.bfloat16}, torch.float32)
    assert model.slope.item() == pytest.approx(2, abs=0.05)


def test_a_precision_that_the_device_lacks_is_refused():
    with pytest.raises(InputError, match="no native fp16"):
        fitted(Line(), precision="fp16")


def test_an_epoch_has_each_example_once_and_any_batch_can_come_first():
    epochs = Epochs(range(103), 10, seed=0)
    batches = [epochs(number) for number in range(22)]
    assert sorted(row for batch in batches[11:] for row in batch) == list(range(103))
    assert batches[:11] != batches[11:]
    assert Epochs(range(103), 10, seed=0)(15) == batches[15]
