import pytest
from clinic import asker, clinic_library


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    library = clinic_library(tmp_path_factory.mktemp("clinic"))
    graph = library.graph("tiny")
    yield asker(library, graph)
    graph.close()
