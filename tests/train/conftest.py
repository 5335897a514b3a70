import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, GPT2Config, LlamaConfig

from kgarev.models.pretrained import DEFAULT_MODEL, load_pretrained


@pytest.fixture(autouse=True)
def trial(monkeypatch):
    """Left out, since it is a large part of a tiny run. Shared runs and child processes still have it."""
    monkeypatch.setattr("kgarev.train.reviewer.trial.Trial.run", lambda *_: None)


@pytest.fixture(scope="session")
def make_model(tmp_path_factory):
    """Saves a model with random weights and a real tokenizer."""
    source = tmp_path_factory.mktemp("tokenizer")
    load_pretrained(DEFAULT_MODEL, layers=1)[1].save_pretrained(source)

    def make(kind, **sizes):
        folder, tokenizer = tmp_path_factory.mktemp("model"), AutoTokenizer.from_pretrained(source)
        torch.manual_seed(0)
        AutoModelForCausalLM.from_config(kind(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def tiny_model(make_model):
    return make_model(
        LlamaConfig, hidden_size=16, intermediate_size=32, num_hidden_layers=2, num_attention_heads=2
    )


@pytest.fixture(scope="session")
def tiny_gpt2(make_model):
    return make_model(GPT2Config, n_embd=16, n_layer=2, n_head=2, bos_token_id=0, eos_token_id=0)
