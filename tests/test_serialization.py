import json

from kgarev import Answer, Claim, Entity, Match, to_json
from kgarev.claims import Predicate, Quote
from kgarev.questions.limits import make_question

DRUG = Entity("D1", "aspirin", "Drug")


def test_a_result_is_plain_data_and_each_id_comes_first():
    claim = Claim(DRUG, Predicate("r", "resembles"), DRUG, "confirmed", id="c1")
    quote = Quote("It helps.", "a.txt", "A title", "corpus", id="p1")
    data = to_json(Answer(status="answered", kind="list", text="", claims=(claim,), passages=(quote,)))
    assert data == json.loads(json.dumps(data))
    firsts = [next(iter(part.items())) for part in (data, *data["claims"], *data["passages"])]
    assert firsts == [("id", None), ("id", "c1"), ("id", "p1")]


def test_a_match_is_its_entity_with_the_reason():
    data = to_json(Match(DRUG, 0.9, "synonym", "ASA"))
    assert list(data.values()) == ["D1", "aspirin", "Drug", 0.9, "synonym", "ASA", "synonym 'ASA'", False]


def test_an_option_label_that_is_not_text_can_be_written():
    options = make_question("Which?", {"\ud800": "this", "B": "that"}).options
    data = to_json(Answer(status="abstained", kind="choice", text="", options=options))
    assert data["options"] == {"?": "this", "B": "that"}
