"""Every public name, used as the manual says, and the JSON against the manual's tables of fields."""

import json
import re
from pathlib import Path

import pytest
from clinic import clinic_catalog

from kgarev import (
    Answer,
    Claim,
    Entity,
    EvidenceMap,
    InputError,
    Kgarev,
    KgarevError,
    Match,
    ModelError,
    Settings,
    StoredDataError,
    Verification,
    to_json,
)

COMMANDS = Path(__file__).parents[1] / "docs" / "commands.md"
WARFARIN = Entity("warfarin", "warfarin", "Drug")


def documented_fields(heading):
    section = COMMANDS.read_text("utf-8").partition(f"### {heading}\n")[2].partition("\n#")[0]
    return {name for cell in re.findall(r"(?m)^\| (`.*?) \|", section) for name in re.findall(r"\w+", cell)}


def test_an_answer_its_claims_and_its_evidence_map(clinic):
    kgarev = clinic()
    answer = kgarev.answer("Which gene does warfarin bind?", {"x": "BRAF", "y": "VKORC1"}, id=7)
    assert isinstance(answer, Answer)
    assert (answer.id, answer.graph, answer.status, answer.value) == (7, "tiny", "answered", "y")
    (claim,) = (claim for claim in answer.claims if claim.verdict == "confirmed")
    assert isinstance(claim, Claim)
    assert (claim.head, claim.relation.name, claim.tail.id) == (WARFARIN, "binds", "VKORC1")
    assert f"[{claim.id}]" in answer.text
    evidence = kgarev.evidence_map(answer)
    assert isinstance(evidence, EvidenceMap)
    assert {"warfarin", "VKORC1"} <= {entity.name for entity in evidence.entities}


def test_the_json_has_exactly_the_fields_of_the_manual(clinic):
    answer = to_json(clinic().answer("Does warfarin bind VKORC1?"))
    assert json.loads(json.dumps(answer)) == answer
    assert set(answer) == documented_fields("The JSON of an answer")
    assert set(answer["claims"][0]) == documented_fields("The JSON of a claim")


def test_a_verification(clinic):
    found = clinic().verify("Warfarin binds VKORC1 and BRAF.", id="t")
    assert isinstance(found, Verification)
    assert (found.id, found.status) == ("t", "unsupported")
    assert [(claim.focus.text, claim.standing) for claim in found.claims] == [
        ("VKORC1", "supported"),
        ("BRAF", "not_recorded"),
    ]


def test_a_match_and_a_pin(clinic):
    kgarev = clinic(lexical=True)
    (match,) = kgarev.link("Warfarin", "Drug")
    assert isinstance(match, Match) and match.entity == WARFARIN
    pinned = [kgarev.check("BRAF", "regulates", "PD1", pins={"PD1": id}) for id in ("SNCA", "PDCD1")]
    assert [claim.verdict for claim in pinned] == ["confirmed", "rejected"]


def test_keyword_arguments_beat_the_given_settings(clinic_home, workshop):
    settings = Settings(home=clinic_home, graph="absent", closed_world=True)
    with Kgarev(settings, graph="tiny", sharing=workshop) as kgarev:
        assert kgarev.answer("Does insulin bind BRAF?").value is False


def test_wrong_input_is_an_input_error(clinic):
    with pytest.raises(InputError, match="beam"):
        Settings(beam=0)
    with pytest.raises(InputError, match="empty"):
        clinic().answer(" ")


def test_warming_up_says_why_a_model_cannot_be_used(clinic, tmp_path):
    with pytest.raises(ModelError, match="cannot be loaded"):
        clinic(model=str(tmp_path)).warm_up()


def test_a_damaged_graph_is_a_stored_data_error(tmp_path):
    (clinic_catalog(tmp_path).version("tiny") / "manifest.json").write_text("{")
    with pytest.raises(StoredDataError, match="damaged"):
        Kgarev(home=tmp_path, graph="tiny")


@pytest.mark.parametrize("error", [InputError, ModelError, StoredDataError])
def test_one_except_clause_catches_every_error(error):
    assert issubclass(error, KgarevError)
