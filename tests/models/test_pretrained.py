import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import LlamaConfig, LlamaForCausalLM

from kgarev.errors import ModelError
from kgarev.models.pretrained import choose_device, choose_dtype, load_pretrained

FRESH_PROCESS = """
import sys
from kgarev.errors import ModelError
from kgarev.models import endpoint
from kgarev.models import local
from kgarev.models.pretrained import DEFAULT_MODEL, load_pretrained

local.LocalModel(DEFAULT_MODEL)
assert not {"torch", "transformers", "openai"} & set(sys.modules)
model, _ = load_pretrained(DEFAULT_MODEL)
assert model.name_or_path == DEFAULT_MODEL and not model.training and "peft" not in sys.modules
for name in ("nobody/nothing", "nobody/private", "nobody/gated"):
    try:
        load_pretrained(name)
    except ModelError as error:
        print(error)
"""


def test_a_cached_model_loads_in_silence_with_no_network_and_a_missing_one_is_one_line(pretrained):
    asked = []

    class EmptyHub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            code = {"private": "RepoNotFound", "gated": "GatedRepo"}.get(self.path.split("/")[2])
            self.send_response(401 if code else 404)
            self.send_header("X-Error-Code", code or "")
            self.end_headers()

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
        }
        run = subprocess.run([sys.executable, "-c", FRESH_PROCESS], env=env, capture_output=True, text=True)
        hub.shutdown()
    assert (run.returncode, run.stderr) == (0, "")
    missing, private, gated = run.stdout.splitlines()
    assert missing.startswith("The model nobody/nothing cannot be downloaded; check")
    assert "private, set HF_TOKEN" in private and "network" not in private
    assert "it is gated" in gated and "HF_TOKEN" in gated and "network" not in gated
    assert asked and not [path for path in asked if "SmolLM" in path]


def test_offline_no_download_is_announced_and_the_network_is_not_blamed(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    said = []
    with pytest.raises(ModelError, match=r"not on this machine, and HF_HUB_OFFLINE(?!.*network)"):
        load_pretrained("nobody/nothing", progress=said.append)
    assert said == ["Loading the model nobody/nothing"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-9]), "cannot be loaded"),
        (lambda file: file.unlink(), "cannot be loaded"),
        (lambda file: save_file(dict(list(load_file(file).items())[:-1]), file), "lacks weights"),
        (lambda file: None, "tokenizer"),
    ],
    ids=["truncated", "no weights", "some weights", "no tokenizer"],
)
def test_a_damaged_folder(tmp_path, damage, cause):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    LlamaForCausalLM(LlamaConfig(vocab_size=8, **sizes)).save_pretrained(tmp_path)
    damage(tmp_path / "model.safetensors")
    with pytest.raises(ModelError, match=cause) as caught:
        load_pretrained(str(tmp_path))
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("device", ["cuda:99", "meta", "abacus"])
def test_a_missing_device(device):
    with pytest.raises(ModelError, match=f"The device '{device}' is not available"):
        choose_device(device)


@pytest.mark.parametrize(
    ("flags", "dtype"),
    [({"avx512_f": True, "avx512_bf16": False}, torch.float32), ({"avx512_bf16": True}, torch.bfloat16)],
)
def test_bfloat16_only_where_the_processor_has_it(monkeypatch, flags, dtype):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: flags)
    assert choose_dtype(torch.device("cpu")) == dtype
