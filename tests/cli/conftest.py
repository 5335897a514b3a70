"""A way to run the command line in this process, and a stand-in for the loop that fails on demand."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
from graphs import make_catalog

from kgarev.claims import Answer, CheckedClaim, Entity, Predicate, Usage
from kgarev.cli.main import main
from kgarev.errors import InputError
from kgarev.graph.schema import Relation

TREATS = Relation(
    "treats", "treats", "Drug", "Disease", "{head} treats {tail}", "The drug treats the disease."
)
NODES = [("d1", "Zorbamide", "Drug"), ("d2", "Quellitol", "Drug"), ("x1", "Blue fever", "Disease")]


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def failed(self, status, *words):
        """The run ended with one line of error, which has these words."""
        errors = [line for line in self.err.splitlines() if line.startswith("kgarev: ")]
        assert (self.status, errors) == (status, self.err.splitlines()[-1:])
        assert [word for word in words if word not in errors[0]] == [], errors
        return True


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def load_tiny(isolated):
    """Stores a graph, and makes it the default one."""

    def load(edges=(("d1", "treats", "x1"),), name="tiny"):
        make_catalog(Path(os.environ["KGAREV_HOME"]), NODES, list(edges), [TREATS], name=name)
        os.environ["KGAREV_GRAPH"] = "tiny"

    return load


@pytest.fixture
def loop(monkeypatch):
    """Takes the place of `Kgarev`. `faults` maps a question or head to the errors it raises in turn."""
    seen = SimpleNamespace(asked=[], batches=[], read_ahead=[], faults={}, settings=None)

    class StandIn:
        schema = None

        def __init__(self, settings, *, progress):
            seen.settings, self.progress = settings, progress

        def __enter__(self):
            return self

        def __exit__(self, *error):
            return None

        def answer(self, question, options=None, *, id=None, triplets=None, pins=None):
            seen.asked.append((question, options, id))
            self.progress(f"Reading {question}")
            if error := next(seen.faults.get(question, iter(())), None):
                raise error
            return Answer(
                id=id,
                question=question,
                status="answered",
                kind="boolean",
                value=True,
                text="Yes.",
                usage=Usage(1),
            )

        def read_ahead(self, questions):
            seen.read_ahead.append([question for question, _ in questions])

        def check(self, head, relation, tail, pins=None):
            if head in seen.faults:
                raise InputError("The name is too long; shorten it.")
            return CheckedClaim(
                Entity("h", head, "Drug"), Predicate("r", relation), Entity("t", tail, "Disease"), "confirmed"
            )

        def check_all(self, triplets):
            seen.batches.append(len(triplets))
            return [self.check(*triplet) for triplet in triplets]

    monkeypatch.setitem(sys.modules, "kgarev.api", SimpleNamespace(Kgarev=StandIn))
    return seen
