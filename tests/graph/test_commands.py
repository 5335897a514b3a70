"""`kgarev graph`, with downloads from a local server."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from releases import HETIONET, write_release

from kgarev.cli.main import main
from kgarev.graph.loaders import download


@pytest.fixture
def run(capsys):
    def run(*arguments):
        status = main(["graph", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body, fault = HETIONET[self.path[1:]].encode(), self.server.fault
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:20], "changed": body.upper()}.get(fault, body))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.fault = 0, None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        downloads = tuple(
            download.Download(
                f"http://127.0.0.1:{server.server_port}/{name}", hashlib.sha256(text.encode()).hexdigest()
            )
            for name, text in HETIONET.items()
        )
        monkeypatch.setitem(download.RELEASES, "hetionet", downloads)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("KGAREV_OFFLINE")
        yield server
        server.shutdown()


def test_load_list_info_delete(run, tmp_path):
    status, out, _ = run("load", write_release(tmp_path, HETIONET), "--name", "mine")
    assert (status, out.splitlines()[0]) == (0, "Loaded mine: 5 nodes, 3 edges. Use it with --graph mine.")
    (listed,) = json.loads(run("list", "--json")[1])["graphs"]
    assert (listed["name"], listed["format"], listed["edges"]) == ("mine", "hetionet", 3)
    assert run("list")[1].splitlines()[1].split()[:4] == ["mine", "hetionet", "5", "3"]
    info = json.loads(run("info", "--graph", "mine", "--json")[1])
    assert [relation["id"] for relation in info["relations"]] == ["CtD", "CrC", "Gr>G"]
    assert "CrC Compound resembles Compound 1 symmetric" in " ".join(run("info", "mine")[1].split())
    assert json.loads(run("delete", "mine", "--json")[1]) == {"deleted": "mine", "parts": ["the graph mine"]}
    status, out, err = run("info", "mine")
    assert (status, out, len(err.splitlines())) == (2, "", 1)


def test_fetch_downloads_once(run, server):
    status, out, err = run("fetch", "hetionet", "--json")
    assert (status, json.loads(out)["edges"]) == (0, 3)
    assert "Downloading hetionet-v1.0-nodes.tsv" in err
    assert run("fetch", "hetionet", "--name", "again")[0] == 0
    assert server.requests == 2


@pytest.mark.parametrize(
    ("fault", "message"), [("missing", "HTTP 404"), ("cut", "broke"), ("changed", "match its checksum")]
)
def test_a_failed_download_stores_nothing(run, server, fault, message):
    server.fault = fault
    status, out, err = run("fetch", "hetionet")
    assert (status, out) == (1, "")
    assert message in err.splitlines()[-1]
    assert json.loads(run("list", "--json")[1]) == {"graphs": []}


def test_a_fetch_that_would_lose_something_is_refused_before_it_downloads(run, server):
    assert run("fetch", "hetionet", "--name", "hpo")[0] == 2
    assert server.requests == 0
    assert run("fetch", "hetionet", "--name", "hpo", "--replace")[0] == 0


def test_an_unknown_release(run):
    assert run("fetch", "other")[::2] == (
        2,
        "kgarev: There is no release 'other' to fetch; choose one of med, biokg, hetionet, primekg.\n",
    )
