import json
from dataclasses import replace

import pytest

import kgarev
from kgarev.claims import (
    Alternative,
    Answer,
    Candidate,
    Claim,
    Edge,
    Entity,
    Match,
    Meaning,
    Path,
    Predicate,
    Proposed,
    Usage,
)
from kgarev.cli.common import print_json, show
from kgarev.cli.view import answer_view, claim_line, claim_view
from kgarev.serialization import to_json
from kgarev.storage.text_files import encodable

DRUG, OTHER = Entity("D1", "Zorbamide", "Drug"), Entity("D2", "Quellitol", "Drug")
FEVER, TWIN = Entity("X1", "Blue fever", "Disease"), Entity("X2", "Blue Fever", "Disease")
GENE = Entity("G1", "ZRB1", "Gene")
TREATS, BINDS = Predicate("t", "treats"), Predicate("b", "binds")
ROW = Edge(DRUG, TREATS, FEVER, properties={"reference": ("a", "b", "c", "d", "e"), "frequency": ("3/4",)})
PATH = Path((OTHER, GENE, DRUG, FEVER), (Edge(OTHER, BINDS, GENE), Edge(DRUG, BINDS, GENE), ROW))
CONFIRMED = Claim(DRUG, TREATS, FEVER, "confirmed", id="c1", sources=(ROW,))
INFERRED = Claim(OTHER, TREATS, FEVER, "inferred", id="c4", probability=0.873, paths=(PATH,))
UNGROUNDED = Claim(Entity(None, "Zorb", None), TREATS, FEVER, "ungrounded", id="c2", near=(DRUG,), round=1)
ANSWER = Answer(
    question="What treats blue fever in winter?",
    graph="tiny",
    status="suggested",
    kind="list",
    value=("Zorbamide",),
    text="Zorbamide treats Blue fever [c1].",
    unchecked=("in winter",),
    reading="list ?d: (?d, treats, blue fever)",
    names=(Meaning("blue fever", (FEVER, TWIN)),),
    claims=(CONFIRMED, replace(UNGROUNDED, origin="model")),
    related=(Claim(DRUG, BINDS, GENE, "confirmed", id="c3"),),
    suggestions=(INFERRED,),
    caveats=("The list holds what the graph records.",),
    usage=Usage(1, 212, 0.9),
)
PAGE = """\
Suggested: the evidence points this way, but does not settle it (graph tiny)
Zorbamide treats Blue fever [c1].

How the question was read
  Reading    list ?d: (?d, treats, blue fever)
  Names      "blue fever" = Blue fever (Disease X1, X2)
  Unchecked  in winter

Candidates (not recorded)
  c4  Quellitol --treats--> Blue fever  probability 0.87
      Path  Quellitol --binds--> ZRB1 <--binds-- Zorbamide --treats--> Blue
            fever

Evidence
  c1  Zorbamide --treats--> Blue fever
      confirmed (round 0)
      Source  Zorbamide treats Blue fever; frequency: 3 of 4 patients (75%);
              reference: a; reference: b; reference: c; and 2 more references
  c2  Zorb --treats--> Blue fever
      ungrounded: no clear match in the graph for "Zorb" (round 1, proposed by
      the model)
      Near  Zorbamide (Drug D1)

Related facts (not part of the answer)
  c3  Zorbamide --binds--> ZRB1
      confirmed (round 0)

Caveats
  -  The list holds what the graph records.

kgarev is a research tool. This is not medical advice.
"""


@pytest.fixture
def shown(capsys):
    def render(view):
        show(view)
        return capsys.readouterr().out

    return render


def test_the_page(shown):
    assert shown(answer_view(ANSWER)) == PAGE


def test_candidates_and_rounds(shown):
    wrong = Claim(OTHER, TREATS, FEVER, "rejected", "absent", id="c2", origin="model")
    answer = Answer(
        status="suggested",
        kind="choice",
        text="Perhaps A.",
        confidence=0.71,
        candidates=(
            Candidate("Zorbamide", "A", 0.71, ("c1",), ("c3",), (DRUG,), "A blue pill."),
            Candidate("Quellitol", "B", 0.2, entities=(OTHER,)),
            Candidate("Zorkol", "C", 0.09),
        ),
        proposals=(
            Proposed(
                "t1", ("Quellitol", "treats", "fever"), "model", 0, "rejected", "not recorded", claim="c2"
            ),
            Proposed(
                "t2", ("Zorbamide", "treats", "fever"), "model", 1, "confirmed", "recorded", replaces=("t1",)
            ),
        ),
        claims=(wrong,),
    )
    assert [line.rstrip() for line in shown(answer_view(answer)).splitlines()[3:-2]] == [
        "How the question was read",
        "  Confidence  71%, the best candidate's score",
        "",
        "Candidates that were weighed",
        "  71%  A. Zorbamide",
        "       For         c1",
        "       Against     c3",
        "       Defined as  A blue pill.",
        "  20%  B. Quellitol  nothing checked speaks for it",
        "   9%  C. Zorkol  not in the graph",
        "",
        "Rounds",
        "  Round 0: proposed by the model",
        "  t1  Quellitol --treats--> fever",
        "      rejected: not recorded [c2]; became t2",
        "  Round 1: repairs from the model",
        "  t2  Zorbamide --treats--> fever",
        "      confirmed: recorded; in place of t1",
    ]
    assert "Agreement  71% of the readings" in shown(
        answer_view(replace(answer, reading="yes/no: a reading"))
    )


def test_an_abstention_has_no_empty_sections(shown):
    answer = Answer(status="abstained", kind="text", text="No name was found.", graph="tiny")
    assert shown(answer_view(answer)).splitlines()[1:] == ["No name was found.", *PAGE.splitlines()[-2:]]


def test_an_answer_by_absence_does_not_claim_recorded_facts(shown):
    page = shown(answer_view(replace(ANSWER, status="answered", by_absence=True)))
    assert page.startswith("Answered: this rests on what the graph does not record")


def test_a_long_list_is_cut_on_screen_but_keeps_what_is_cited_and_is_whole_in_json(shown):
    claims = [replace(CONFIRMED, id=f"c{number}") for number in range(1, 100)]
    answer = replace(ANSWER, text="See [c1, c77].", claims=(*claims, replace(UNGROUNDED, id="c100")))
    page = shown(answer_view(answer))
    assert "  c77  " in page and "  c12  " not in page
    assert "... and 88 more (87 confirmed, 1 ungrounded); --json lists them all." in page
    assert len(to_json(answer)["claims"]) == 100


def test_a_dissenting_source_is_never_cut(shown):
    rows = [replace(ROW, properties={"source": (name,)}) for name in "ABCDE"]
    claim = replace(CONFIRMED, sources=(*rows, Edge(DRUG, TREATS, TWIN, negative=True)))
    page = shown(claim_view(claim))
    assert (
        "Zorbamide NOT treats Blue Fever" in page
        and "... and 3 more" in page
        and "not medical advice" in page
    )


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"probability": 0.9999}, "inferred: not recorded; predicted, probability above 0.99"),
        ({"verdict": "rejected", "reason": "absent", "probability": 0.2}, "not recorded, probability 0.20"),
        ({"verdict": "rejected", "reason": "recorded_negative", "probability": None}, "as not holding"),
    ],
)
def test_verdicts_in_words(changes, expected):
    assert claim_line(replace(INFERRED, **changes)).endswith(expected)


def test_every_text_stays_text(shown, capsys):
    nasty = "[/b]:cat:\x1b[2J\x9b\u202e\udcff\n'"
    thing, relation = Entity(nasty, nasty, nasty), Predicate(nasty, nasty)
    key = encodable(nasty)  # As `make_question` leaves a label. A graph stores only valid text.
    edge = Edge(thing, relation, thing, properties={key: (nasty,)})
    paths = (Path((thing, thing), (edge,)),)
    claim = Claim(thing, relation, Entity(None, nasty, nasty), "ungrounded", paths=paths, sources=(edge,))
    claim = replace(claim, near=(thing,))
    texts = {"text": nasty, "graph": nasty, "reading": nasty, "unchecked": (nasty,), "caveats": (nasty,)}
    answer = replace(
        ANSWER, **texts, names=(Meaning(nasty, (thing,)),), options={key: nasty}, claims=(claim,)
    )
    answer = replace(
        answer,
        candidates=(Candidate(nasty, nasty, 0.5, definition=nasty),),
        proposals=(Proposed("t1", (nasty, nasty, nasty), "caller", 0, "ungrounded", nasty),),
    )
    for view in (answer_view(answer), claim_view(claim), claim_line(claim)):
        page = shown(view)
        assert r"[/b]:cat:\x1b[2J\x9b\u202e\udcff '" in page
        assert page.replace("\n", "").isprintable()
    print_json(to_json(answer))
    line = capsys.readouterr().out
    assert line.rstrip("\n").isprintable() and json.loads(line)["text"] == nasty


def test_a_long_word_is_folded_and_not_cut(shown):
    page = shown(claim_view(replace(CONFIRMED, head=Entity("D1", "z" * 200, "Drug"))))
    assert page.count("z") == 400 and max(map(len, page.splitlines())) <= 80


def test_the_json_of_an_answer():
    data = kgarev.to_json(ANSWER)
    assert json.loads(json.dumps(data)) == data
    assert list(data)[:7] == ["id", "question", "graph", "status", "kind", "value", "text"]
    assert (data["value"], data["usage"]) == (
        ["Zorbamide"],
        {"model_calls": 1, "tokens": 212, "seconds": 0.9},
    )
    assert data["claims"][1] == {
        "id": "c2",
        "head": {"id": None, "name": "Zorb", "type": None},
        "relation": {"id": "t", "name": "treats"},
        "tail": {"id": "X1", "name": "Blue fever", "type": "Disease"},
        "verdict": "ungrounded",
        "reason": None,
        "negated": False,
        "probability": None,
        "paths": [],
        "round": 1,
        "sources": [],
        "near": [{"id": "D1", "name": "Zorbamide", "type": "Drug"}],
        "origin": "model",
        "instead": None,
        "extracted": False,
        "citations": [],
    }
    assert data["suggestions"][0]["paths"][0]["edges"][2]["properties"]["reference"] == list("abcde")


def test_the_json_of_a_match_is_flat():
    expected = {"id": "D1", "name": "Zorbamide", "type": "Drug", "score": 0.9, "how": "synonym", "via": "Zb"}
    assert to_json(Match(DRUG, 0.9, "synonym", "Zb")) == expected | {
        "why": "synonym 'Zb'",
        "approximate": False,
    }


def test_a_split_vote_shows_each_reading_with_what_it_would_give(shown):
    ways = (
        Alternative("list ?a", 0.5, "answered", ("Zorbamide",)),
        Alternative(None, 0.4, "abstained", None),
    )
    page = shown(answer_view(replace(ANSWER, status="abstained", confidence=0.5, alternatives=ways)))
    assert " ".join(page.split("Readings that were weighed")[1].split()).startswith(
        "50% list ?a would give Zorbamide 40% no reading fits this graph abstained"
    )
    assert "Agreement" not in page
    assert "Agreement  99% of the readings" in shown(answer_view(replace(ANSWER, confidence=1.0)))
