"""Building and completing med from a local server, with a made-up core and made-up sources."""

import hashlib
import os
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from med_sources import core, write_files

from kgarev.graph import catalog as catalog_module
from kgarev.graph.catalog import Catalog
from kgarev.graph.loaders.med import build, sources
from kgarev.graph.manifest import SourceInfo

NAMES = [source.name for source in sources.SOURCES]
PINNED, UNPINNED = "maxo-annotations.tsv", "causal_gene_to_disease_association.all.tsv.gz"
TREATS = ("zorbine", "treats", "marsh fever")
BUILD = """
import sys
from pathlib import Path
from med_sources import core
from kgarev.graph.catalog import Catalog
from kgarev.graph.loaders.med import build
def pause(message, fraction=None):
    if message == "Indexing names":
        print(message, flush=True)
        sys.stdin.readline()
build.core.read = lambda progress: core()
Catalog(Path(sys.argv[1]), pause).info("med")
"""


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.awake.wait()
        self.send_response(200)
        self.end_headers()

    def do_GET(self):
        self.server.asked.append(self.path[1:])
        body = self.server.files.get(self.path[1:])
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("copies"))


@pytest.fixture(autouse=True)
def small_core(monkeypatch):
    data = replace(core(), sources=(SourceInfo("Mondo", "1999", "Made up", "diseases"),))
    monkeypatch.setattr(build.core, "read", lambda progress: data)
    monkeypatch.setattr(sources.chebi, "read_terms", lambda identifiers: {})


@pytest.fixture
def server(paths, monkeypatch):
    """Publishes every source. Each file is pinned, but for `UNPINNED`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {path.name: path.read_bytes() for some in paths.values() for path in some}
        server.asked, server.awake = [], threading.Event()
        server.awake.set()

        def published(path):
            digest = None if path.name == UNPINNED else hashlib.sha256(path.read_bytes()).hexdigest()
            return sources.SourceFile(f"http://127.0.0.1:{server.server_port}/{path.name}", digest)

        local = [replace(one, files=tuple(map(published, paths[one.name]))) for one in sources.SOURCES]
        monkeypatch.setattr(sources, "SOURCES", local)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("KGAREV_OFFLINE")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.awake.set()
        server.shutdown()


def missing(kgarev):
    return {one["name"]: one["missing"] for one in kgarev.json("graph", "info")["sources"] if one["missing"]}


def test_first_use_downloads_each_file_once_and_info_credits_each_source(kgarev, server):
    status, out, err = kgarev("graph", "info")
    assert (status, sorted(server.asked)) == (0, sorted(server.files))
    assert f"Downloading {PINNED} 100%" in err
    for source in sources.SOURCES:
        assert f"{source.name} {source.release} {source.holds} {source.credit}" in " ".join(out.split())
    assert kgarev.verdict(*TREATS) == "confirmed"
    assert kgarev("graph", "fetch", "med", "--replace")[0] == 0
    assert len(server.asked) == len(server.files)


@pytest.mark.parametrize(
    ("file", "body", "source", "cause"),
    [
        (PINNED, b"other", "MAxO", "does not match its checksum"),
        (PINNED, None, "MAxO", "HTTP 404"),
        (UNPINNED, b"gene\tdisease\nALFA\tfever\n", "Monarch Initiative", "not in the expected format"),
    ],
)
def test_a_bad_file_is_left_out_and_named_until_it_is_mended(kgarev, server, file, body, source, cause):
    good, server.files[file] = server.files[file], body
    ((name, reason),) = missing(kgarev).items()
    assert (name, cause in reason) == (source, True)
    assert kgarev.verdict(*TREATS) == "confirmed"
    assert f"stays as it was, and lacks {source}" in kgarev.error("graph", "fetch", "med", status=1)
    server.files[file] = good
    assert kgarev("graph", "fetch", "med")[0] == 0
    assert missing(kgarev) == {}


def test_silent_publishers_leave_the_core_and_fetch_keeps_the_users_edges(kgarev, server, write, monkeypatch):
    monkeypatch.setattr(catalog_module, "_FIRST_USE_SECONDS", 0.2)
    server.awake.clear()
    status, out, err = kgarev("check", "BRAVO", "gene_disease", "Lorne syndrome 2")
    assert (status, "confirmed" in out, server.asked) == (0, True, [])
    assert [line for line in err.splitlines() if "lacks" in line] == [
        f"The graph med lacks {', '.join(NAMES)} (no connection); `kgarev graph fetch med` completes it."
    ]
    own = ("ECHO", "gene_disease", "marsh fever")
    assert kgarev("graph", "add", write(f"head,relation,tail\n{','.join(own)}\n"), "--graph", "med")[0] == 0
    server.awake.set()
    assert kgarev("graph", "fetch", "med")[0] == 0
    assert (missing(kgarev), kgarev.verdict(*TREATS), kgarev.verdict(*own)) == ({}, "confirmed", "confirmed")


def test_offline_asks_no_publisher_and_copies_complete_the_graph(kgarev, server, paths, monkeypatch):
    monkeypatch.setenv("KGAREV_OFFLINE", "1")
    assert missing(kgarev) == dict.fromkeys(NAMES, "the setting offline is on")
    assert "holds no file of any source" in kgarev.error("graph", "fetch", "med", "--from", Path.cwd())
    assert kgarev("graph", "fetch", "med", "--from", paths["MAxO"][0].parent)[0] == 0
    assert (missing(kgarev), server.asked) == ({}, [])


@pytest.mark.parametrize("killed", [True, False])
def test_a_first_build_that_is_killed_or_started_twice_ends_in_one_whole_graph(tmp_path, killed):
    folders = (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", ""))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    steps = []
    with subprocess.Popen([sys.executable, "-c", BUILD, tmp_path], env=environment, **pipes) as first:
        assert first.stdout.readline() == "Indexing names\n"

        def end_the_first(message, fraction=None):
            steps.append(message)
            (first.kill if killed else first.stdin.close)()

        graph, linker = Catalog(tmp_path, end_the_first).open("med")
    assert steps[0] == "Waiting for another process to build the graph med"
    assert ("Indexing names" in steps) == killed
    with closing(graph):
        (gene,) = linker.link("BRAVO")
        assert [row.tail.name for row in graph.find("gene_disease", [gene.entity], None)] == [
            "Lorne syndrome 2"
        ]
    assert len(list((tmp_path / "graphs" / "med").glob("*/"))) == 1
