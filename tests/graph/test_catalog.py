"""A stored graph is whole or absent, whatever happens to the process or the disk."""

import signal
import subprocess
import sys
from contextlib import closing

import pytest
from releases import BIOKG, HETIONET, HPO, write_release

from kgarev.errors import InputError, KgarevError, StoredDataError
from kgarev.graph.catalog import Catalog
from kgarev.settings import Settings
from kgarev.storage import versions

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
PRELUDE = """
import sys
from pathlib import Path
from kgarev.graph.catalog import Catalog
home, files = map(Path, sys.argv[1:])
def pause_at(step):
    def progress(message, fraction=None):
        if message.startswith(step) and fraction != 0:
            print(message, flush=True)
            sys.stdin.readline()
    return progress
"""


def start(code, home, files):
    command = [sys.executable, "-c", PRELUDE + code, home, files]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@pytest.fixture
def catalog(tmp_path):
    catalog = Catalog(tmp_path / "home")
    catalog.load([write_release(tmp_path / "old", HETIONET)], "mine")
    return catalog


def assert_old_graph_answers(catalog):
    (match,) = catalog.linker("mine").link("Alphamab")
    with closing(catalog.graph("mine")) as graph:
        assert [support.tail.id for support in graph.find("CtD", [match.entity], None)] == ["Disease::DOID:1"]


@posix
def test_a_killed_load_leaves_the_old_graph(catalog, tmp_path):
    files = write_release(tmp_path / "new", BIOKG)
    with start("Catalog(home, pause_at('Storing')).load([files], 'mine')", catalog.home, files) as child:
        assert child.stdout.readline() == "Storing edges\n"
        assert_old_graph_answers(catalog)
        with pytest.raises(KgarevError, match="Another process is writing the graph mine"):
            catalog.load([files], "mine")
        child.kill()
    assert child.returncode == -signal.SIGKILL
    assert_old_graph_answers(catalog)
    assert catalog.load([files], "mine").format == "biokg"
    assert len(list((catalog.home / "graphs" / "mine").glob("*/"))) == 1


@posix
def test_a_write_without_room_says_so_and_leaves_the_old_graph(catalog, tmp_path):
    code = """
import resource
from kgarev.errors import KgarevError
from kgarev.graph.report import LoadReport
from kgarev.graph.update.next_version import Update
(news := home.with_name('news.csv')).write_text('Alphamab,binds,NULL\\n')
for size in (1000, 40_000, 100_000):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    for action in ("load([files], 'mine')", "update('mine', Update(True, [news]), LoadReport())"):
        try:
            eval(f'Catalog(home).{action}')
        except KgarevError as error:
            print(error)
"""
    with start(code, catalog.home, write_release(tmp_path / "new", BIOKG)) as child:
        messages = child.stdout.readlines()
    (message,) = set(messages)
    assert len(messages) == 6
    assert (
        message.startswith("The disk is full") and "Nothing new was stored, and nothing was lost" in message
    )
    assert child.returncode == 0
    assert_old_graph_answers(catalog)


def test_a_second_process_waits_for_the_starter(tmp_path):
    code = """
from kgarev.graph.loaders import hpo
hpo.installed_folder = lambda: files
Catalog(home, pause_at('Indexing')).schema('hpo')
"""
    steps = []
    with start(code, tmp_path / "home", write_release(tmp_path / "small", HPO)) as child:
        assert child.stdout.readline() == "Indexing names\n"

        def let_the_first_go_on(message, fraction=None):
            steps.append(message)
            child.stdin.close()

        assert Catalog(tmp_path / "home", let_the_first_go_on).info("hpo").nodes == 7
    assert steps == ["Waiting for another process to build the graph hpo"]


def test_names_and_schema_need_no_store(catalog):
    code = """
Catalog(home).linker('mine').link('Alphamab'), Catalog(home).schema('mine')
print({'ladybug', 'pyarrow', 'polars'} & set(sys.modules))
"""
    with start(code, catalog.home, ".") as child:
        assert child.stdout.read() == "set()\n"


def test_an_open_graph_outlives_its_replacement(catalog, tmp_path):
    with closing(catalog.graph("mine")) as graph:
        catalog.load([write_release(tmp_path / "new", BIOKG)], "mine")
        assert len(graph.find("CtD", graph.entities("Compound"), None)) == 1


@pytest.mark.parametrize("name", ["", "..", "../x", "a/b", ".hidden", "Mine", "a b", "x" * 65, "a\n"])
def test_bad_names(tmp_path, name):
    catalog = Catalog(tmp_path)
    for action in (catalog.graph, catalog.delete, catalog.reviewer_slot, lambda n: catalog.load([], n)):
        with pytest.raises(InputError, match="cannot name a graph"):
            action(name)
    assert not list(tmp_path.iterdir())


def test_delete_takes_the_reviewer_too(catalog):
    with versions.publishing(catalog.reviewer_slot("mine"), "a reviewer"):
        pass
    with pytest.raises(InputError, match="No graph named other is stored; choose one of hpo, med, mine"):
        catalog.graph("other")
    versions.unfinished(catalog.proposer_slot("mine")).mkdir(parents=True)
    assert catalog.delete("mine") == [
        "the graph mine",
        "the unfinished training of the proposer of mine",
        "the reviewer of mine",
    ]
    assert catalog.names() == []
    assert not catalog.reviewer_slot("mine").exists()


@pytest.mark.parametrize("busy", ["graphs", "proposers", "reviewers"])
def test_a_refused_delete_destroys_nothing(catalog, busy):
    slots = catalog.reviewer_slot("mine"), catalog.proposer_slot("mine")
    for slot in slots:
        with versions.publishing(slot, "a model"):
            pass
    with versions.publishing(catalog.home / busy / "mine", "something"):
        with pytest.raises(KgarevError, match="Another process is writing"):
            catalog.delete("mine")
        assert all(map(versions.current, slots)) and catalog.names() == ["mine"]


@posix
def test_the_home_is_private(catalog, tmp_path, monkeypatch):
    assert [folder.stat().st_mode & 0o777 for folder in (catalog.home, catalog.home / "graphs")] == [
        0o700
    ] * 2
    monkeypatch.delenv("KGAREV_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    for settings, mode in ((Settings(), 0o700), (Settings(home=tmp_path / "shared"), 0o755)):
        settings.home.mkdir(parents=True)
        settings.home.chmod(0o755)
        assert Catalog.of(settings).home.stat().st_mode & 0o777 == mode


@pytest.mark.parametrize("file", ["graph.lbug", "manifest.json"])
def test_damage_is_reported(catalog, file):
    (versions.current(catalog.home / "graphs" / "mine") / file).write_text("rubbish")
    with pytest.raises(StoredDataError, match="kgarev graph delete mine"):
        catalog.graph("mine")
    catalog.delete("mine")
