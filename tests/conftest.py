"""Keeps the developer's own settings, keys and stored graphs out of every test."""

import gc
import os
import tempfile
from contextlib import ExitStack
from functools import cache
from unittest import mock
from urllib.parse import urlsplit

import pytest
import requests
from bolt import on_store
from clinic import asker, clinic_catalog
from commands import Runner
from graphs import STARTER_HOME
from shared_models import local_model

from kgarev import Kgarev


def pytest_configure(config):
    # Importing torch makes millions of lasting objects, and sweeping them again and again takes seconds.
    gc.set_threshold(200_000)
    if STARTER_HOME not in os.environ:  # Workers inherit it, so the starter graph is built once.
        folder = tempfile.TemporaryDirectory(prefix="kgarev-starter-")
        os.environ[STARTER_HOME] = folder.name
        config.add_cleanup(folder.cleanup)


@pytest.fixture(scope="session", autouse=True)
def isolated_session(tmp_path_factory):
    """For fixtures that outlive one test. An empty working folder has no .env file."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.upper().startswith(("KGAREV_", "OPENAI_", "NEO4J_", "TAVILY_")) or name in (
                "FORCE_COLOR",
                "TTY_COMPATIBLE",
            ):
                patch.delenv(name)
        patch.setenv("KGAREV_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("KGAREV_OFFLINE", "1")  # No test may reach the publishers of a graph.
        patch.setenv("COLUMNS", "80")
        patch.chdir(tmp_path_factory.mktemp("work"))
        patch.setattr("kgarev.factory.models.LocalModel", local_model)
        yield


@pytest.fixture(scope="session", autouse=True)
def only_own_servers():
    """Graphs are downloaded with requests. A test that turns `offline` off still reaches no publisher."""
    send = requests.Session.send

    def checked_send(session, request, **options):
        assert urlsplit(request.url).hostname == "127.0.0.1", f"{request.url} is no server of the tests"
        return send(session, request, **options)

    with mock.patch.object(requests.Session, "send", checked_send):
        yield


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory):
    """Gives each test a home of its own, and undoes what it does to the environment."""
    with mock.patch.dict(os.environ, KGAREV_HOME=str(tmp_path_factory.mktemp("home"))):
        yield


@pytest.fixture
def kgarev(capsys):
    return Runner(capsys)


@pytest.fixture
def write(tmp_path):
    """Saves text or bytes in a file."""

    def write(content, name="edges.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture(scope="session", params=["embedded", "server"])
def store(request):
    return request.param


@pytest.fixture(scope="session")
def clinic_on(tmp_path_factory):
    """The clinic's catalog and name on a store. Each is made once, however often pytest changes stores."""
    return cache(lambda store: on_store(store, clinic_catalog(tmp_path_factory.mktemp("clinic"))))


@pytest.fixture(scope="session")
def ask(clinic_on, store):
    """Puts a question to the loop on the clinic's graph, with a scripted model."""
    catalog, name = clinic_on(store)
    graph = catalog.graph(name)
    yield asker(catalog, graph)
    graph.close()


@pytest.fixture(scope="session")
def clinic_home(tmp_path_factory):
    """Holds the clinic's graph, "tiny". Tests must leave that as it is."""
    return clinic_catalog(tmp_path_factory.mktemp("clinic")).home


@pytest.fixture(scope="session")
def workshop(clinic_home):
    """Its real models load once, for every `clinic`."""
    with Kgarev(home=clinic_home, graph="tiny") as opened:
        yield opened


@pytest.fixture
def clinic(clinic_home, workshop):
    """Opens the clinic's graph with real models, and the given settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            Kgarev(home=clinic_home, graph="tiny", sharing=workshop, **settings)
        )


@pytest.fixture
def in_clinic(clinic_home, monkeypatch, isolated):
    """Makes it the command line's graph."""
    monkeypatch.setenv("KGAREV_HOME", str(clinic_home))
    monkeypatch.setenv("KGAREV_GRAPH", "tiny")
