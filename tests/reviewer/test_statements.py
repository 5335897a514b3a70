"""The text that the deep reviewer's model reads."""

from reviewer_graphs import arrays, relation

from kgarev.reviewer.deep.statements import Statements, TextRecipe

NODES = [("d", "aspirin", "Drug"), ("p", "pain", "Disease"), ("a", "PTGS1", "Gene"), ("b", "TNF", "Gene")]
EDGES = [("d", "binds", "a"), ("d", "binds", "b"), ("p", "involves", "a"), ("p", "involves", "b")]
GRAPH = arrays(
    [*NODES, ("e", "etanercept", "Drug")],
    [*EDGES, ("e", "binds", "b")],
    [relation("binds", "Drug", "Gene"), relation("involves", "Disease", "Gene")],
)


def lines(**recipe):
    definitions = {"pain": "An unpleasant\nfeeling, of any cause."}
    statements = Statements(GRAPH, lambda entity: definitions.get(entity.name), TextRecipe(**recipe))
    return statements.text("{head} treats {tail}", 0, 1).rpartition("\n\n")[2].splitlines()


def test_it_has_the_start_of_each_definition_and_the_most_specific_path():
    assert lines(definition_words=3) == [
        "Linked through PTGS1 (binds, involves)",
        "Statement: aspirin treats pain (An unpleasant feeling).",
        "Answer:",
    ]


def test_both_can_be_left_out():
    assert lines(definition_words=0, paths=0) == ["Statement: aspirin treats pain.", "Answer:"]
