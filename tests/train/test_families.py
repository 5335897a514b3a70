"""The reviewer's use of a language model, and the packed loss, on each common family and in each format."""

from functools import cache
from types import SimpleNamespace

import pytest
import torch
from model_families import FAMILIES, save_family
from safetensors.torch import load_file

from kgarev.errors import ModelError
from kgarev.models.adapter import WEIGHTS, save_adapter
from kgarev.models.four_bit import four_bit_bytes
from kgarev.models.pretrained import outline
from kgarev.models.prompt import encode
from kgarev.progress import silent
from kgarev.reviewer.backbone import Backbone, frozen_dtype, load_language_model
from kgarev.reviewer.network import collate_text
from kgarev.train.lora import adapted
from kgarev.train.packing import PackedLoss, pack
from kgarev.train.recipes import TrainerRecipe
from kgarev.train.trainer import fit

TEXTS = [" drug 1 binds gene 2 or gene 3?", " drug 4 upsets organ 5?"]
each_family = pytest.mark.parametrize("family", FAMILIES)


@pytest.fixture(scope="module")
def folder_of(tmp_path_factory):
    return cache(lambda family: str(save_family(family, tmp_path_factory.mktemp(family))))


class FirstIsTrue(torch.nn.Module):
    def __init__(self, backbone):
        super().__init__()
        self.backbone = backbone

    def forward(self, tokens, length):
        logits = self.backbone(self.backbone.embed(tokens), length)
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, torch.tensor([1.0, 0.0]))


def batch_of(backbone, texts=TEXTS):
    return collate_text([{"tokens": tokens} for tokens in backbone.tokens(texts, 32)])


@torch.no_grad()
def logits(backbone, texts=TEXTS):
    batch = batch_of(backbone, texts)
    return backbone(backbone.embed(batch["tokens"]), batch["length"])


def tuned(name, adapter, weights="auto", modules="auto"):
    """The logits before and after a few steps, whose adapter is saved."""
    model, tokenizer = load_language_model(name, None, "cpu", silent, weights)
    torch.manual_seed(0)
    lora = adapted(model, modules, rank=4)
    backbone = Backbone(model, tokenizer)
    before, loss = logits(backbone), FirstIsTrue(backbone)
    groups = [{"params": [weight for weight in lora.parameters() if weight.requires_grad], "lr": 0.01}]
    recipe = TrainerRecipe(steps=4, precision="fp32", gradient_checkpointing=True)
    usual = {"seconds": 600, "max_steps": 4, "seed": 0, "label": "", "progress": silent}
    fit(loss, lambda _: batch_of(backbone), groups, recipe, **usual)
    save_adapter(lora, adapter)
    return before, logits(backbone)


def gain(before, after):
    return float((after[0] - after[1]) - (before[0] - before[1]))


@each_family
def test_a_padded_batch_gives_the_models_own_logit_of_true_against_false(folder_of, family):
    model, tokenizer = load_language_model(folder_of(family), None, "cpu", silent)
    backbone = Backbone(model, tokenizer)
    space = "Ġ" if FAMILIES[family][1] == "bytes" else "▁"
    true, false = (tokenizer.get_vocab()[space + word] for word in ("True", "False"))
    alone = [model(torch.tensor([tokens])).logits[0, -1] for tokens in backbone.tokens(TEXTS, 32)]
    assert logits(backbone).tolist() == pytest.approx(
        [float(one[true] - one[false]) for one in alone], abs=1e-4
    )
    assert tokenizer.convert_ids_to_tokens(backbone.tokens([" drug gene"], 1)[0]) == [f"{space}drug"]
    vectors = backbone.embed(batch_of(backbone, TEXTS[:1])["tokens"])
    assert backbone.spread == pytest.approx(float(vectors.std()), rel=0.2)


def test_the_tokenizers_that_prepend_a_space_start_both_answers_alike(folder_of):
    _, tokenizer = load_language_model(folder_of("phi-3"), 1, "cpu", silent)
    assert [tokenizer.tokenize(word) for word in (" True", " False")] == [["▁", "▁True"], ["▁", "▁False"]]


@each_family
def test_an_adapter_learns_in_every_layer_and_loads_to_the_same_logits(folder_of, family, tmp_path):
    before, after = tuned(folder_of(family), tmp_path)
    assert gain(before, after) > 0.1
    assert all(weight.any() for weight in load_file(tmp_path / WEIGHTS).values())
    loaded = Backbone.load(folder_of(family), None, "cpu", tmp_path)
    assert logits(loaded).tolist() == pytest.approx(after.tolist(), abs=0.01)


@each_family
def test_packed_examples_cost_what_each_does_alone(folder_of, family):
    model, tokenizer = load_language_model(folder_of(family), None, "cpu", silent)
    context = "Count one two one two one two one two"
    examples = [SimpleNamespace(text=text, reply=" one two") for text in TEXTS]
    alone = []
    for example in examples:
        reply = [*encode(tokenizer, example.reply), tokenizer.eos_token_id]
        ids = [*encode(tokenizer, context), *encode(tokenizer, example.text), *reply[:-1]]
        found = model(torch.tensor([ids])).logits[0, -len(reply) :]
        alone.append(float(torch.nn.functional.cross_entropy(found, torch.tensor(reply), reduction="sum")))
    packed = PackedLoss(model)(**pack(context, examples, tokenizer))
    assert float(packed) == pytest.approx(sum(alone) / 2, abs=1e-3)


def test_a_checkpoint_that_names_no_format_keeps_the_prefix_that_it_was_tuned_to(folder_of, tmp_path):
    tuned(folder_of("gemma-3"), tmp_path)
    now, then = (Backbone.load(folder_of("gemma-3"), None, "cpu", tmp_path, kind) for kind in ("auto", None))
    assert now.spread == pytest.approx(then.spread * now.width**0.5)


@pytest.mark.parametrize("family", ["phi-3", "gemma-3", "qwen-3"])
def test_a_model_in_4_bits_is_tuned_and_loads_alike(folder_of, family, tmp_path):
    before, after = tuned(folder_of(family), tmp_path, "4bit", "all")
    assert gain(before, after) > 0.1
    quantised, whole = (Backbone.load(folder_of(family), None, "cpu", tmp_path, w) for w in ("4bit", "auto"))
    assert logits(quantised).tolist() == pytest.approx(after.tolist(), abs=0.01)
    assert logits(whole).tolist() != pytest.approx(after.tolist(), abs=0.01)


def test_a_model_in_4_bits_takes_the_memory_that_its_outline_promises(folder_of):
    model, _ = load_language_model(folder_of("qwen-3"), None, "cpu", silent, "4bit")
    promised = four_bit_bytes(outline(folder_of("qwen-3")), torch.float32)
    assert model.get_memory_footprint() == pytest.approx(promised, rel=0.02)


def test_4_bits_without_bitsandbytes_say_what_to_install(folder_of, monkeypatch):
    monkeypatch.setattr("kgarev.models.four_bit.find_spec", lambda _: None)
    with pytest.raises(ModelError, match="pip install bitsandbytes"):
        load_language_model(folder_of("qwen-3"), None, "cpu", silent, "4bit")


def test_an_adapter_tuned_in_float16_as_on_a_gpu_also_loads_in_float32(folder_of, tmp_path, monkeypatch):
    name = folder_of("llama-3")
    with monkeypatch.context() as patch:
        patch.setattr("kgarev.reviewer.backbone.frozen_dtype", lambda *_: torch.float16)
        before, after = tuned(name, tmp_path, "fp16")
        halved = Backbone.load(name, None, "cpu", tmp_path, "fp16")
    assert gain(before, after) > 0.1
    for loaded in (halved, Backbone.load(name, None, "cpu", tmp_path, "fp16")):
        assert logits(loaded).tolist() == pytest.approx(after.tolist(), abs=0.03)


@pytest.mark.parametrize(
    ("capability", "weights", "dtype"),
    [
        ((8, 6), "auto", torch.bfloat16),
        ((8, 6), "4bit", torch.bfloat16),
        ((8, 6), "fp16", torch.float16),
        ((8, 6), "fp32", torch.float32),
        ((7, 5), "auto", torch.float32),
        ((7, 5), "4bit", torch.float16),
    ],
)
def test_the_dtype_of_each_format_on_a_gpu(monkeypatch, capability, weights, dtype):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: capability)
    assert frozen_dtype(torch.device("cuda"), weights) == dtype
    assert frozen_dtype(torch.device("cpu"), weights) == torch.float32
