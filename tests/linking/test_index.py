import json
import subprocess
import sys

import pytest
from name_index import make_linker

from kgarev.claims import Entity
from kgarev.errors import StoredDataError
from kgarev.linking.index import Entry
from kgarev.linking.index_writer import build_index
from kgarev.linking.linker import Linker


@pytest.fixture
def folder(tmp_path):
    make_linker(tmp_path / "odd ?#% name")
    return tmp_path / "odd ?#% name"


def test_an_index_of_another_graph_is_refused(folder):
    with pytest.raises(StoredDataError, match=r"out of date.*load the graph again"):
        Linker(folder, "another")


@pytest.mark.parametrize(("version", "message"), [(0, "out of date"), (99, "upgrade kgarev")])
def test_another_format_is_refused(folder, version, message):
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": version}))
    with pytest.raises(StoredDataError, match=message):
        Linker(folder, "print")


@pytest.mark.parametrize("file", ["manifest.json", "names.sqlite", "bm25/data.csc.index.npy"])
@pytest.mark.parametrize("keep", [None, 0, 40])
def test_a_missing_or_truncated_file_is_reported(folder, file, keep):
    content = (folder / file).read_bytes()
    (folder / file).unlink()
    if keep is not None:
        (folder / file).write_bytes(content[:keep])
    with pytest.raises(StoredDataError, match="damaged"):
        Linker(folder, "print").link("Marfan")


@pytest.mark.parametrize("names", [[], ["aspirin"], ["?", "aspirin", "- -"]])
def test_an_index_needs_no_phrases(tmp_path, names):
    build_index(tmp_path, [Entry(Entity(f"N{n}", name, "Drug")) for n, name in enumerate(names)], "print")
    assert len(Linker(tmp_path, "print").near("aspirin tablets")) <= 1
    assert len(Linker(tmp_path, "print").link("aspirin")) == names.count("aspirin")


def test_an_exact_look_up_imports_nothing_heavy(folder):
    script = (
        "import sys, pathlib; from kgarev.linking.linker import Linker;"
        "print(Linker(pathlib.Path(sys.argv[1]), 'print').link('metformin')[0].entity.name,"
        "*{'bm25s', 'numpy', 'rapidfuzz'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, folder], text=True).strip() == "Metformin"
