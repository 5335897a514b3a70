import pytest
from bolt import on_store
from clinic import asker, clinic_library


@pytest.fixture(scope="module")
def ask(tmp_path_factory, store):
    library, name = on_store(store, clinic_library(tmp_path_factory.mktemp("clinic")))
    graph = library.graph(name)
    yield asker(library, graph)
    graph.close()
