"""Keeps the developer's own settings, keys and stored graphs out of every test."""

import os
from contextlib import ExitStack
from unittest import mock

import pytest
from bolt import on_store
from clinic import asker, clinic_catalog
from commands import Runner

from kgarev import Kgarev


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
def ask(tmp_path_factory, store):
    """Puts a question to the loop on the clinic's graph, with a scripted model."""
    catalog, name = on_store(store, clinic_catalog(tmp_path_factory.mktemp("clinic")))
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
