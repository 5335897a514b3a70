"""Servers of the clinic's graph, and work that lasts until it is stopped."""

import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from clinic import RELATIONS, clinic_catalog
from graphs import make_catalog
from http_server import running

from kgarev import Kgarev
from kgarev.progress import Stopped, may_stop


@pytest.fixture(scope="session")
def markup():
    return "<img src=x onerror=window.broken=1>"


@pytest.fixture(scope="session")
def served_home(tmp_path_factory, markup):
    home = clinic_catalog(tmp_path_factory.mktemp("served")).home
    nodes = [("DB00945", "aspirin", "Drug"), (markup, markup, "Disease")]
    return make_catalog(home, nodes, [("DB00945", "treats", markup)], RELATIONS[:1], name="odd").home


@pytest.fixture(scope="session")
def client(served_home):
    with running(home=served_home, graph="tiny") as client:
        yield client


@pytest.fixture
def serve(served_home):
    """A server of its own, with other settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            running(**{"home": served_home, "graph": "tiny"} | settings)
        )


@pytest.fixture
def slow(monkeypatch):
    """The question "slow" runs until it is released or stopped."""
    events = SimpleNamespace(started=threading.Event(), release=threading.Event(), stopped=threading.Event())
    answer = Kgarev.answer

    def slowly(self, question, *arguments, **more):
        if question != "slow":
            return answer(self, question, *arguments, **more)
        events.started.set()
        try:
            while not events.release.is_set():
                may_stop()
                time.sleep(0.01)
        except Stopped:
            events.stopped.set()
            raise
        return answer(self, "hello", *arguments, **more)

    monkeypatch.setattr(Kgarev, "answer", slowly)
    yield events
    events.release.set()
