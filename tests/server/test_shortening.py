"""A long result is held to the limit, says what it lacks, and can be read whole in parts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from kgarev import Answer, Claim, Entity, InputError, Verification, to_json
from kgarev.claims import Edge, Predicate, Proposed, Span
from kgarev.factcheck.results import TextClaim
from kgarev.server.shortening import LIMIT, MOST_KEPT, LongResults, compact_json

DRUG, BINDS = Entity("D1", "Zorbamide", "Drug"), Predicate("b", "binds")


def answer(count, rows=1, name="gene", **fields):
    genes = [Entity(f"G{number}", f"{name} {number}", "Gene") for number in range(count)]
    claims = tuple(
        Claim(DRUG, BINDS, gene, "confirmed", sources=(Edge(DRUG, BINDS, gene),) * rows, citations=(name,))
        for gene in genes
    )
    value = tuple(gene.name for gene in genes)
    fields = {"text": ", ".join(value), "caveats": ("It is only what is recorded.",)} | fields
    return to_json(Answer(status="answered", kind="list", value=value, claims=claims, **fields))


def read_on(results, field, offset=0):
    while offset is not None:
        found = results.more("r1", field, offset)
        assert len(compact_json(found)) <= LIMIT and found["next"] != offset
        yield from found["part"]
        offset = found["next"]


def test_a_short_result_is_whole():
    assert LongResults().shortened(answer(3)) == answer(3)


@settings(max_examples=25, deadline=None)
@given(st.integers(60, 400), st.integers(0, 3), st.text(min_size=1, max_size=9), st.sampled_from([1, 30]))
def test_nothing_is_lost_and_the_shape_stays(count, rows, letters, times):
    results, whole = LongResults(), answer(count, rows, letters * times)
    short = results.shortened(whole)
    assert len(compact_json(short)) <= LIMIT and short["caveats"] == whole["caveats"]
    assert TypeAdapter(Answer).validate_python(short).claims
    cuts = {cut["field"]: cut for cut in short["left_out"]["fields"]}
    for field in ("value", "text"):
        rest = read_on(results, field, cuts[field]["shown"]) if field in cuts else ()
        assert [*short[field], *rest] == list(whole[field])
    assert [claim["tail"] for claim in read_on(results, "claims")] == [c["tail"] for c in whole["claims"]]


def test_one_entry_that_is_too_long_is_read_by_its_own_fields():
    results, whole = LongResults(), answer(2, rows=500)
    results.shortened(whole)
    assert results.more("r1", "claims", 1)["left_out"]["fields"][0]["field"] == "claims.1.sources"
    assert list(read_on(results, "claims.1.sources")) == whole["claims"][1]["sources"]


def test_the_verdicts_on_a_callers_triplets_get_the_most_room():
    triplet = ("Zorbamide", "binds", "gene 1")
    proposals = tuple(Proposed(f"t{n}", triplet, "caller", 0, "confirmed", "recorded") for n in range(30))
    assert len(LongResults().shortened(answer(2000, proposals=proposals))["proposals"]) == 30


def test_what_is_contradicted_in_a_text_is_never_cut_first():
    span = Span(0, 4, "text")
    claims = tuple(
        TextClaim(DRUG, BINDS, DRUG, "confirmed", standing=standing, span=span, focus=span)
        for standing in [*["supported", "not_recorded"] * 100, "contradicted"]
    )
    whole = to_json(
        Verification(text="é" * 20_000, graph="g", status="contradicted", claims=claims, unread=())
    )
    short = LongResults().shortened(whole)
    assert [claim["standing"] for claim in short["claims"][:2]] == ["contradicted", "not_recorded"]
    assert len(compact_json(short)) <= LIMIT and TypeAdapter(Verification).validate_python(short)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (("r1", "value", 0), "ask again"),
        (("r2", "usage", 0), "no list or text"),
        (("r2", "claims.x.sources", 0), "no list or text"),
        (("r2", "value", 101), "0 to 100"),
    ],
)
def test_what_cannot_be_read_on_is_refused(asked, words):
    results, whole = LongResults(), answer(100)
    for _ in range(MOST_KEPT + 1):
        results.shortened(whole)
    with pytest.raises(InputError, match=words):
        results.more(*asked)
