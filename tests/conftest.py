"""Keeps the developer's own settings, keys and stored graphs out of every test."""

import os
from unittest import mock

import pytest
from commands import Runner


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
