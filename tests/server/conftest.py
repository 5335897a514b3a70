"""A real server on loopback, in a thread of this process."""

import threading
import time
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import httpx2
import pytest
from clinic import RELATIONS, clinic_catalog
from graphs import make_catalog

from kgarev import Kgarev
from kgarev.progress import Stopped, may_stop
from kgarev.server.operations import Service
from kgarev.server.web import listen
from kgarev.server.web.app import application
from kgarev.settings import load_settings


@contextmanager
def running(token=None, **settings):
    with (
        listen.listener("127.0.0.1", 0) as listener,
        closing(Service(load_settings(**settings))) as service,
    ):
        server = listen.server_for(application(service, listen.access_for("127.0.0.1", token, ())))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx2.Client(base_url=listen.address_of(listener), timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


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
