import copy
import json

import peft
import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import LlamaConfig, LlamaForCausalLM

from kgarev.errors import KgarevError, StoredDataError
from kgarev.models.adapter import CONFIG, WEIGHTS, attach_adapter, load_adapter, save_adapter


def small_model(seed=0, width=16):
    torch.manual_seed(seed)
    sizes = {"hidden_size": width, "intermediate_size": 24, "num_hidden_layers": 2, "num_attention_heads": 2}
    return LlamaForCausalLM(LlamaConfig(vocab_size=32, **sizes)).eval()


def with_lora(model, **options):
    options = {"r": 4, "lora_alpha": 6, "target_modules": "all-linear", "init_lora_weights": False} | options
    return peft.get_peft_model(model, peft.LoraConfig(**options))


@pytest.fixture
def folder(tmp_path):
    save_adapter(with_lora(small_model()), tmp_path)
    return tmp_path


def test_the_merge_equals_pefts_on_the_real_model(pretrained, adapter):
    base = pretrained[0]
    ours = load_adapter(copy.deepcopy(base), adapter).state_dict()
    theirs = peft.PeftModel.from_pretrained(copy.deepcopy(base), adapter).merge_and_unload().state_dict()
    changed = [name for name, weight in base.state_dict().items() if not weight.equal(theirs[name])]
    assert len(changed) == 3
    assert all(ours[name].allclose(theirs[name], atol=1e-6) for name in changed)


@pytest.mark.parametrize(
    ("options", "needs_peft"),
    [
        ({}, False),
        ({"use_rslora": True}, False),
        ({"use_dora": True}, True),
        ({"alpha_pattern": {"v_proj": 1}}, True),
    ],
)
def test_each_kind_of_lora_merges_as_in_peft(tmp_path, monkeypatch, options, needs_peft):
    save_adapter(with_lora(small_model(), **options), tmp_path)
    theirs = peft.PeftModel.from_pretrained(small_model(), tmp_path).merge_and_unload()
    if not needs_peft:
        monkeypatch.delattr(peft, "PeftModel")
    torch.testing.assert_close(load_adapter(small_model(), tmp_path).state_dict(), theirs.state_dict())


@pytest.mark.parametrize("options", [{}, {"use_dora": True}])
def test_a_small_update_is_not_rounded_away_in_a_bfloat16_model(tmp_path, options):
    """Every weight is 1, and the inputs cancel, so that the layer's output is the update's alone."""

    def model():
        found = small_model().bfloat16()
        found.model.layers[0].mlp.up_proj.weight.data.fill_(1)
        return found

    tuned = with_lora(model(), target_modules=["up_proj"], **options)
    for name, weight in tuned.named_parameters():
        if "lora_B" in name:
            weight.data /= 1000
    save_adapter(tuned, tmp_path)
    values = torch.tensor([[1, -1] * 8], dtype=torch.bfloat16)
    trained = tuned.get_base_model().model.layers[0].mlp.up_proj(values)
    loaded = load_adapter(model(), tmp_path).model.layers[0].mlp.up_proj(values)
    assert trained.any()
    assert (loaded - trained).norm() < 0.02 * trained.norm()


def test_the_folder_holds_half_precision_weights_and_no_path(tmp_path):
    small_model().save_pretrained(tmp_path / "base")
    save_adapter(with_lora(LlamaForCausalLM.from_pretrained(tmp_path / "base")), tmp_path / "out")
    assert {file.name for file in (tmp_path / "out").iterdir()} == {CONFIG, WEIGHTS}
    assert json.loads((tmp_path / "out" / CONFIG).read_text())["base_model_name_or_path"] == "base"
    assert str(tmp_path) not in (tmp_path / "out" / CONFIG).read_text()
    assert {tensor.dtype for tensor in load_file(tmp_path / "out" / WEIGHTS).values()} == {torch.float16}


def test_an_untrained_adapter_is_not_saved(tmp_path):
    with pytest.raises(KgarevError, match="learnt nothing"):
        save_adapter(with_lora(small_model(), init_lora_weights=True), tmp_path)
    assert not list(tmp_path.iterdir())


def test_weights_past_half_precision_are_not_saved(tmp_path):
    model = with_lora(small_model())
    next(weight for weight in model.parameters() if weight.requires_grad).data.fill_(1e6)
    with pytest.raises(KgarevError, match="overflowed"):
        save_adapter(model, tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / WEIGHTS).unlink(),
        lambda folder: (folder / WEIGHTS).write_bytes((folder / WEIGHTS).read_bytes()[:-9]),
        lambda folder: save_file({}, folder / WEIGHTS),
        lambda folder: save_file(dict(list(load_file(folder / WEIGHTS).items())[1:]), folder / WEIGHTS),
        lambda folder: (folder / CONFIG).write_text("{"),
        lambda folder: (folder / CONFIG).write_text("[]"),
        lambda folder: (folder / CONFIG).write_text(
            (folder / CONFIG).read_text().replace('"r": 4', '"r": 8')
        ),
    ],
    ids=["missing", "truncated", "empty", "half a pair", "bad JSON", "not an object", "wrong rank"],
)
def test_a_damaged_adapter_leaves_the_model_as_it_was(folder, damage):
    damage(folder)
    model = small_model()
    with pytest.raises(StoredDataError, match="missing or damaged"):
        load_adapter(model, folder)
    torch.testing.assert_close(model.state_dict(), small_model().state_dict())


@pytest.mark.parametrize("load", [load_adapter, attach_adapter])
def test_an_adapter_for_another_model_of_the_same_shape(folder, load):
    with pytest.raises(StoredDataError, match="made for another model"):
        load(small_model(seed=1), folder)


def test_an_adapter_fits_its_model_in_any_dtype(tmp_path):
    save_adapter(with_lora(small_model().half()), tmp_path)
    for dtype in (torch.float32, torch.bfloat16):
        model, tokens = small_model().to(dtype), torch.tensor([[1, 2]])
        before = model(tokens).logits
        assert not load_adapter(model, tmp_path)(tokens).logits.equal(before)


def test_an_attached_adapter_can_be_trained_further(folder):
    model = attach_adapter(small_model(), folder, trainable=True)
    tuned = [weight.half() for weight in model.parameters() if weight.requires_grad]
    saved = load_file(folder / WEIGHTS).values()
    assert sorted(weight.sum().item() for weight in tuned) == sorted(weight.sum().item() for weight in saved)


@pytest.mark.parametrize("options", [{}, {"use_dora": True}])
def test_an_adapter_that_peft_saved_is_checked_by_shape(tmp_path, options):
    with_lora(small_model(), **options).save_pretrained(tmp_path, save_embedding_layers=False)
    load_adapter(small_model(), tmp_path)
    with pytest.raises(StoredDataError, match="made for another model"):
        load_adapter(small_model(width=32), tmp_path)
