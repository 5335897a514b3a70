"""The one reader of delimited text, through each kind of file that it serves."""

import pytest

from kgarev.cli.triplets import read_triplets
from kgarev.errors import InputError
from kgarev.evaluate.sets import read_sets
from kgarev.graph.loaders.detect import read_graph
from kgarev.graph.loaders.tables.options import TableOptions
from kgarev.graph.report import LoadReport
from kgarev.literature.documents import read_documents
from kgarev.progress import silent


def test_comments_that_outnumber_the_triplets_do_not_hide_the_delimiter(write):
    (row,) = read_triplets(write("# one\n# two\n# three\naspirin;treats;gout, acute\n"))
    assert (row.line, row.triplet) == (4, ("aspirin", "treats", "gout, acute"))


def test_triplets_that_two_delimiters_fit_are_refused(write):
    with pytest.raises(InputError, match="commas or by semicolons"):
        read_triplets(write("1,2,3-triol;binds;TP53\n"))


def test_a_cell_in_the_middle_of_a_wide_row_may_span_lines(write):
    (row,) = read_triplets(write('head,relation,tail,pmid,doi\naspirin,treats,"acute\ngout",1,x\n'))
    assert row.triplet == ("aspirin", "treats", "acute gout")


def test_two_stray_quotes_do_not_swallow_the_triplets_between_them(write):
    rows = read_triplets(write('"a,treats,b\nc,treats,d\ne",treats,f\n'))
    assert "quote is not closed" in rows[0].problem
    assert [row.triplet for row in rows[1:]] == [("c", "treats", "d"), ('e"', "treats", "f")]


def test_a_question_may_span_many_lines_that_hold_the_delimiter(write):
    question = "\n".join(f"On day {day}, he coughs." for day in range(30))
    (item,) = read_sets([str(write(f'question,answer\n"{question}",true\n'))]).items
    assert (item.id, item.question.text, item.gold.value) == ("line 2", question, True)


def test_a_question_whose_quote_is_not_closed_is_refused_by_its_line(write):
    with pytest.raises(InputError, match="line 3: a quote is not closed"):
        read_sets([str(write('question,answer\nIs it?,true\n"Is that?,false\nIs this?,true\n'))])


def test_prose_that_opens_with_a_brace_is_still_prose(write):
    text = "{Draft} Gout hurts."
    assert read_documents([write(text, "a.txt")], [])[0].pages == (text,)


@pytest.mark.parametrize("above", ["# Export of 1 May, lab 2, final", "Export of 1 May, lab 2, final"])
def test_a_line_of_three_parts_does_not_hide_the_header_below_it(write, above):
    *others, last = read_triplets(write(f"{above}\ntail,relation,head\ngout,treats,aspirin\n"))
    assert last.triplet == ("aspirin", "treats", "gout")
    assert all("above the header" in row.problem for row in others)


@pytest.mark.parametrize(
    "content",
    [
        "| head | relation | tail |\n|---|:--|---|\n| a | treats | b |\n| c | treats | b |\n",
        "\ufeffhead,relation,tail\na,treats,b\n\ufeffhead,relation,tail\nc,treats,b\n",
        "\ufeffa,treats,b\n\ufeffc,treats,b\n",
    ],
    ids=["Markdown", "joined files", "joined files with no header"],
)
def test_marks_of_the_layout_are_no_names(write, content):
    file, expected = write(content), [("a", "treats", "b"), ("c", "treats", "b")]
    edges = read_graph([file], "auto", None, TableOptions(), LoadReport(), silent).edges.to_pylist()
    assert sorted((edge["head"], edge["relation"], edge["tail"]) for edge in edges) == expected
    assert [row.triplet for row in read_triplets(file)] == expected
