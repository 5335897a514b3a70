"""Wrote reviewer-2.tar.xz, a reviewer of format 2. It runs only against a checkout of commit f8fff0f:

    PYTHONPATH=CHECKOUT python -P tests/released/write_reviewer_2.py reviewer-2.tar.xz

It is for the graph `films` of trained-1.tar.xz. `expected-2.json` holds what it said of `absent.tsv`.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

RECIPE = """
split: {held_out: 0.25, negatives: 200}
embeddings: {dimensions: 8, negatives: 32, steps: 150}
tuning: {model: model, steps: 4}
acceptance: {false_accepts: 0.4}
untuned_examples: 10
"""


def kgarev(*arguments):
    command = [sys.executable, "-m", "kgarev", *arguments, "--graph", "films", "--json"]
    return subprocess.check_output(command, env=os.environ | {"KGAREV_HOME": str(Path("home").resolve())})


def write(target):
    Path("recipe.yaml").write_text(RECIPE)
    trained = json.loads(kgarev("train-reviewer", "--config", "recipe.yaml"))["checkpoint"]
    claims = map(json.loads, kgarev("check", "--input", "absent.tsv").splitlines())
    Path("expected-2.json").write_text(json.dumps([[one["verdict"], one["probability"]] for one in claims]))
    shutil.copytree(trained, "reviewer-2", ignore=shutil.ignore_patterns("report.*", "*.md", "*.yaml"))
    manifest = Path("reviewer-2", "manifest.json")
    manifest.write_text(manifest.read_text().replace(f"{Path.cwd()}/", ""))
    with tarfile.open(target, "w:xz") as archive:
        archive.add("reviewer-2")
        archive.add("expected-2.json")


if __name__ == "__main__":
    source, target = Path(__file__).resolve().with_name("trained-1.tar.xz"), Path(sys.argv[1]).resolve()
    with TemporaryDirectory() as folder, chdir(folder), tarfile.open(source) as stored:
        stored.extractall(filter="data")
        write(target)
