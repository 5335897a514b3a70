"""The shared training loop, on a line to fit and on a tiny language model."""

import signal
from types import SimpleNamespace

import pytest
import torch
from safetensors.torch import load_file

from kgarev.errors import InputError, KgarevError
from kgarev.models.pretrained import load_pretrained
from kgarev.progress import silent
from kgarev.train.batches import Epochs
from kgarev.train.lora import adapted
from kgarev.train.packing import PackedLoss, pack
from kgarev.train.recipes import TrainerRecipe
from kgarev.train.state import load_state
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


def fitted(model, validation=None, seconds=600, **fields):
    groups = [{"params": [model.slope], "lr": 0.1}]
    usual = {"seconds": seconds, "max_steps": 100, "seed": 0, "label": "", "progress": silent}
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


def test_a_spent_budget_ends_the_run_unless_its_steps_are_pinned():
    assert fitted(Line(), seconds=0).steps == 2
    assert fitted(Line(), seconds=0, steps=30).steps == 30


def test_a_loss_that_is_no_number_ends_the_run():
    model = Line()
    model.slope.data.fill_(torch.nan)
    with pytest.raises(KgarevError, match="not a number"):
        fitted(model)


def test_an_adapter_resumes_to_the_same_weights_from_a_state_without_the_base_model(tiny_model, tmp_path):
    read = []

    def tune(folder, progress=silent):
        base, tokenizer = load_pretrained(str(tiny_model), "cpu")
        torch.manual_seed(0)
        model = adapted(base, "all", rank=2)
        tuned = [weight for weight in model.parameters() if weight.requires_grad]

        def batch(number):
            read.append(number)
            return pack("Count.", [SimpleNamespace(text=f" {number}:", reply=f" {number + 1}")], tokenizer)

        groups, recipe = [{"params": tuned, "lr": 0.01}], TrainerRecipe(accumulation=2, steps=6)
        usual = {"seconds": 600, "max_steps": 6, "seed": 0, "label": "", "progress": progress}
        outcome = fit(PackedLoss(model), batch, groups, recipe, folder=folder, **usual)
        return [entry["loss"] for entry in outcome.log], [weight.tolist() for weight in tuned]

    def press_ctrl_c(_, fraction=None):
        if fraction == 0.5:
            signal.raise_signal(signal.SIGINT)

    whole = tune(None)
    # A shell starts background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            tune(tmp_path, press_ctrl_c)
    finally:
        signal.signal(signal.SIGINT, before)
    saved = load_file(load_state(tmp_path).folder / "model.safetensors")
    assert [name for name in saved if "lora_" in name] == list(saved) != []
    read.clear()
    assert tune(tmp_path) == whole
    assert read == list(range(6, 12))


def test_an_epoch_has_each_example_once_and_any_batch_can_come_first():
    epochs = Epochs(range(103), 10, seed=0)
    batches = [epochs(number) for number in range(22)]
    assert sorted(row for batch in batches[11:] for row in batch) == list(range(103))
    assert batches[:11] != batches[11:]
    assert Epochs(range(103), 10, seed=0)(15) == batches[15]
