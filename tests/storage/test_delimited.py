"""The one reader of delimited text, through each kind of file that it serves."""

import pytest

from kgarev.cli.triplets import read_triplets
from kgarev.errors import InputError
from kgarev.evaluate.sets import read_sets
from kgarev.literature.documents import read_documents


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
