import bolt
import pytest


@pytest.fixture
def database(monkeypatch):
    """An empty database, which the environment points at."""
    address = bolt.empty_database()
    for name, value in bolt.variables(address).items():
        monkeypatch.setenv(name, value)
    return address
