import json
import os
from itertools import repeat
from pathlib import Path

import pytest

from kgarev.cli.batch_output import RunSetup, resuming
from kgarev.errors import InputError, ModelError, StoredDataError

BATCH = ("answer", "--input", "in.jsonl", "--output", "out.jsonl")
OUT = Path("out.jsonl")
DOWN = ModelError("The endpoint is down; start it.")


@pytest.fixture(autouse=True)
def ready(run, loop, load_tiny):
    load_tiny()


def write(*rows):
    lines = [row if isinstance(row, str) else json.dumps(row) for row in rows]
    Path("in.jsonl").write_text("\n".join(lines) + "\n")


def ask(questions):
    write(*({"question": question} for question in questions))


def written(field):
    return [json.loads(line).get(field) for line in OUT.read_text().splitlines()]


def asked(loop):
    questions = "".join(question for question, _, _ in loop.asked)
    loop.asked.clear()
    return questions


def test_rows_keep_their_ids_and_order_and_nothing_else_reaches_the_loop(run, loop):
    write(
        {"id": "z", "question": "a", "answer": "B", "options": {"A": "x", "B": "y"}},
        {"id": 0, "question": "b", "options": None},
        {"question": "c", "options": ["x", 2]},
        {"id": [1.5], "question": "d"},
    )
    outcome = run(*BATCH)
    assert (outcome.status, outcome.out) == (0, "")
    assert outcome.err.endswith("Done: 4 answered.\n")
    assert written("id") == ["z", 0, None, [1.5]]
    assert loop.asked == [
        ("a", {"A": "x", "B": "y"}, "z"),
        ("b", None, 0),
        ("c", ["x", "2"], None),
        ("d", None, None),
    ]
    assert run(*BATCH[:3]).out == OUT.read_text()


def test_a_bad_row_gets_an_error_row_and_the_rest_go_on(run, loop):
    write(
        '{"question": "cut',
        "",
        {"id": 7, "query": "a"},
        {"id": 8, "question": "long" * 501},
        {"question": "b"},
    )
    assert run(*BATCH).status == 0
    assert written("status") == ["error", "error", "error", "answered"]
    assert (written("line"), written("id")) == ([1, 3, 4, 5], [None, 7, 8, None])
    assert written("error")[2] == "Line 4: The question has 2,004 characters; shorten it to at most 2,000."
    assert asked(loop) == "b"


def test_a_file_of_bad_rows_alone_is_wrong_input(run):
    write({"query": "a"}, {"query": "b"})
    assert run(*BATCH).failed(2, "No row of in.jsonl", '"question"')


def test_a_run_killed_at_any_point_resumes_to_the_same_file(run, loop):
    write({"id": 1, "question": "a"}, {"id": 1, "question": "b"}, "rubbish", {"question": "c"})
    run(*BATCH)
    whole = OUT.read_bytes()
    ends = [index + 1 for index, byte in enumerate(whole) if byte == ord("\n")]
    for cut in sorted({max(end + step, 0) for end in [0, *ends] for step in (-2, -1, 0, 1, 8, 40)}):
        OUT.write_bytes(whole[:cut])
        loop.asked.clear()
        assert run(*BATCH).status == 0
        assert OUT.read_bytes() == whole
        assert asked(loop) == ["abc", "bc", "c", "c", ""][whole[:cut].count(b"\n")]


def test_rows_added_to_the_input_are_answered(run, loop):
    ask("ab")
    run(*BATCH)
    ask("abc")
    assert "Resuming: 2 of 3" in run(*BATCH).err
    assert asked(loop) == "".join(written("question")) == "abc"


@pytest.mark.parametrize(
    ("questions", "flags", "expected"),
    [
        ("axc", [], "line 2: this row answers a question of another input"),
        ("a", [], "line 2: this row answers a question of another input"),
        ("abc", ["--strict"], "another mode (default, not strict)"),
        ("abc", ["--closed-world"], "another mode (default, not closed_world)"),
        ("abc", ["--graph", "other"], "another graph (tiny@"),
        ("abc", ["--model", "other"], "other settings"),
    ],
)
def test_the_output_of_another_run_is_refused_and_left_alone(run, load_tiny, questions, flags, expected):
    if "--graph" in flags:
        load_tiny(name="other")
    ask("ab")
    run(*BATCH)
    before = OUT.read_bytes() + b'{"id": nu'
    OUT.write_bytes(before)
    ask(questions)
    assert run(*BATCH, *flags).failed(2, expected)
    assert OUT.read_bytes() == before


def test_a_graph_that_was_loaded_again_with_other_edges_is_another_graph(run, load_tiny):
    ask("a")
    run(*BATCH)
    load_tiny([("d2", "treats", "x1")])
    assert run(*BATCH).failed(2, "another graph")


@pytest.mark.parametrize("content", ["my notes", "my notes\n", '{"id": null, "question": "a"}', "[1]\n"])
def test_a_file_of_the_users_own_is_never_cut(run, content):
    ask("a")
    OUT.write_text(content)
    assert run(*BATCH).failed(2, "not a row that kgarev answer wrote")
    assert OUT.read_text() == content


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("in.jsonl", "is the input itself"),
        ("link.jsonl", "is the input itself"),
        (".", "not a plain file"),
        ("missing/out.jsonl", "does not exist"),
        ("out.jsonl.gz", "could not be resumed"),
    ],
)
def test_what_cannot_be_an_output_is_refused(run, output, expected):
    ask("a")
    Path("link.jsonl").symlink_to("in.jsonl")
    assert run(*BATCH[:4], output).failed(2, expected)


def test_two_runs_cannot_write_one_output(run):
    ask("a")
    with resuming(OUT, [], RunSetup("", "", ""), Path(os.environ["KGAREV_HOME"])):
        assert run(*BATCH).failed(1, "Another run is writing")


def test_an_unknown_graph_makes_no_output(run):
    ask("a")
    assert run(*BATCH, "--graph", "nowhere").failed(2, "nowhere")
    assert not OUT.exists()


@pytest.mark.parametrize(
    ("error", "status"), [(DOWN, 1), (InputError("The key is wrong; copy it again."), 2)]
)
def test_a_model_that_never_works_stops_the_run_early(run, loop, error, status):
    ask("abcdef")
    loop.faults = dict.fromkeys("abcdef", repeat(error))
    assert run(*BATCH).failed(status, str(error))
    assert (asked(loop), written("id")) == ("abc", [])


@pytest.mark.parametrize("error", [DOWN, StoredDataError("Damaged; load it again."), KeyboardInterrupt()])
def test_a_failure_halfway_stops_before_the_row_and_can_be_resumed(run, loop, error):
    ask("abcd")
    loop.faults = {"b": iter([None, error]), "c": repeat(error)}
    assert run(*BATCH).failed(1)
    assert written("question") == ["a", "b"]
    loop.faults = {}
    assert run(*BATCH).status == 0
    assert written("status") == ["answered"] * 4


@pytest.mark.parametrize("error", [ModelError("The reply is rubbish; try another model."), KeyError("bug")])
@pytest.mark.parametrize("question", "abc")
def test_a_failure_on_one_question_alone_is_an_error_row(run, loop, error, question):
    ask("abc")
    loop.faults[question] = repeat(error)
    assert run(*BATCH).status == 0
    assert written("status") == ["error" if letter == question else "answered" for letter in "abc"]


def test_a_passing_failure_leaves_no_error_row(run, loop):
    ask("ab")
    loop.faults["b"] = iter([DOWN])
    assert run(*BATCH).status == 0
    assert written("status") == ["answered", "answered"]


def test_triplets_are_checked_in_batches_and_in_order(run, loop):
    rows = [f"h{number}\ttreats\tt" for number in range(300)]
    Path("in.tsv").write_text("\n".join(["head\trelation\ttail", *rows]))
    outcome = run("check", "--input", "in.tsv", "--json")
    assert [(row["line"], row["head"]["name"]) for row in outcome.rows] == [
        (n + 2, f"h{n}") for n in range(300)
    ]
    assert loop.batches == [256, 44]


def test_a_bad_triplet_spoils_no_other(run, loop):
    Path("in.tsv").write_text("a\tr\tt\nshort\tr\nlong\tr\tt\nb\tr\tt\n")
    loop.faults["long"] = ()
    outcome = run("check", "--input", "in.tsv")
    assert outcome.out.splitlines()[:4] == [
        "line 1: a --r--> t: confirmed",
        "line 2: error: The row has 2 columns, not 3; write head, relation and tail, separated by tabs.",
        "line 3: error: The name is too long; shorten it.",
        "line 4: b --r--> t: confirmed",
    ]
    assert (outcome.status, outcome.err) == (0, "Done: 2 confirmed, 2 with errors.\n")


def test_rows_after_the_first_are_read_ahead_in_batches(run, loop):
    ask(map(str, range(30)))
    assert run(*BATCH).status == 0
    assert loop.read_ahead == [[*map(str, range(1, 25))], [*map(str, range(25, 30))]]
