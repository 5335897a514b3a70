"""The hub is sent no telemetry, whichever library was imported first."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

DOWNLOADS = """
from contextlib import suppress
import datasets
from kgarev.errors import KgarevError
from kgarev.evaluate.records import read_records
from transformers import AutoConfig

with suppress(OSError):
    AutoConfig.from_pretrained("nobody/model")
with suppress(KgarevError):
    read_records("hf:nobody/questions")
assert not datasets.config.HF_UPDATE_DOWNLOAD_COUNTS
"""


@pytest.mark.parametrize("first", ["import kgarev", "import datasets, transformers, kgarev"])
def test_the_headers_show_that_telemetry_is_off(first, tmp_path):
    agents = {}

    class EmptyHub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            agents[self.path] = self.headers["user-agent"]
            self.send_error(404)

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        env |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        run = subprocess.run(
            [sys.executable, "-c", first + DOWNLOADS], env=env, capture_output=True, text=True
        )
        hub.shutdown()
    assert run.returncode == 0, run.stderr
    assert "telemetry/off" in agents["/nobody/model/resolve/main/config.json"]
    assert all("nobody" in path and "agent/" not in agent for path, agent in agents.items())
    assert any("questions" in path for path in agents)
