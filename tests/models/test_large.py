"""What lets a large model run on a CPU: the check of room, 8-bit weights, and one reading of a topic."""

import copy
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
from transformers import LlamaConfig

from kgarev.errors import ModelError
from kgarev.models.base import Request
from kgarev.models.decoder import Decoder
from kgarev.models.int8 import has_int8, to_int8
from kgarev.models.local import LocalModel

TOPIC = "Anna lives in Paris, and has a red bicycle. Ben lives in Rome, and has a green car.\n"
REQUESTS = [
    Request("Answer briefly.", text, pattern, topic=TOPIC)
    for text, pattern in [
        ("Where does Anna live?", "Anna lives in (Berlin|Paris|Rome)"),
        ("What colour is Ben's car?", "Ben's car is (blue|green|red)"),
        ("What does Anna have?", "Anna has a( [a-z]{1,12}){2}"),
    ]
]
ODDS = Request("Answer briefly.", "A. Paris\nB. Rome\nWhere is Ben?", "A|B", topic=TOPIC, wants_odds=True)


@pytest.fixture
def configured(tmp_path, monkeypatch):
    """Puts only a model's configuration in an empty cache. Going on to its weights is an error of its own."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))

    def configured(width):
        folder, commit = tmp_path / "models--nobody--large", "0" * 40
        sizes = {"hidden_size": width, "intermediate_size": width, "num_attention_heads": 2}
        LlamaConfig(num_hidden_layers=1, **sizes).save_pretrained(folder / "snapshots" / commit)
        (folder / "refs").mkdir()
        (folder / "refs" / "main").write_text(commit)
        return LocalModel("nobody/large", device="cpu")

    return configured


def test_too_little_memory_is_said_before_the_download(configured):
    with pytest.raises(ModelError, match=r"needs about \d{5,}\.\d GB of memory on cpu"):
        configured(2**21).complete(REQUESTS)


def test_too_little_disk_is_said_before_the_download(configured, monkeypatch):
    model = configured(64)
    with pytest.raises(ModelError, match="forbids a download"):
        model.complete(REQUESTS)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1_000_000))
    with pytest.raises(ModelError, match=r"is a download of about .* set HF_HOME"):
        model.complete(REQUESTS)


def test_a_shared_topic_changes_no_reply_and_is_read_once(pretrained):
    asked = [*REQUESTS, ODDS]
    whole = [replace(request, topic="", text=TOPIC + request.text) for request in asked]
    shared, apart = (Decoder(*pretrained, tuned=False).complete(requests) for requests in (asked, whole))
    assert [reply.text for reply in shared] == [reply.text for reply in apart]
    assert shared[-1].odds == pytest.approx(apart[-1].odds, abs=1e-3) and len(shared[-1].odds) == 2
    saved = [alone.tokens - reply.tokens for reply, alone in zip(shared, apart, strict=True)]
    assert saved[0] == 0 and min(saved[1:]) > len(TOPIC.split())


@pytest.mark.skipif(not has_int8(torch.device("cpu")), reason="torch has no 8-bit kernels here")
def test_eight_bits_give_the_same_replies_alone_or_in_a_batch(pretrained):
    model, tokenizer = pretrained
    rounded = copy.deepcopy(model)
    to_int8(rounded)
    assert not any(isinstance(module, torch.nn.Linear) for module in rounded.modules())
    exact, quick = (Decoder(own, tokenizer, tuned=False) for own in (model, rounded))
    *wanted, wanted_odds = exact.complete([*REQUESTS, ODDS])
    *found, found_odds = quick.complete([*REQUESTS, ODDS])
    assert [reply.text for reply in found] == [reply.text for reply in wanted]
    assert found_odds.odds == pytest.approx(wanted_odds.odds, abs=0.1)
    assert quick.complete(REQUESTS[-1:])[0].text == found[-1].text
