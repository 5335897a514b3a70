import re
from dataclasses import replace

import pytest

from kgarev import Entity, to_json
from kgarev.answering.explanation import exports
from kgarev.answering.urls import address_of
from kgarev.claims import Quote

HOSTILE = '<script>x</script>|"]--> [a](http://b)\n# c'


def test_each_thing_stands_once_and_with_its_source(clinic):
    kgarev = clinic()
    answer = kgarev.answer("Which drugs treat epilepsy?")
    whole = kgarev.evidence_map(
        replace(answer, related=tuple(replace(c, id=f"r{c.id[1:]}") for c in answer.claims))
    )
    assert [len(thing.ids) for thing in whole.entities if thing.type == "Disease"] == [2]
    assert [fact.cited_as for fact in whole.relations] == [("c1", "r1"), ("c2", "r2"), ("c3", "r3")]
    assert whole.relations[0].sources == ("lamotrigine treats Epilepsy",)
    assert {end for fact in whole.relations for end in (fact.head, fact.tail)} == {
        one.id for one in whole.entities
    }


def test_a_path_is_made_of_the_maps_relations(clinic):
    kgarev = clinic()
    whole = kgarev.evidence_map(kgarev.paths("metformin", "insulin"))
    (chain,) = whole.paths
    assert [fact.relation for fact in whole.relations if fact.id in chain.relations] == [
        "binds",
        "involves",
        "treats",
    ]


def test_text_stays_text_in_the_exports(clinic):
    kgarev = clinic()
    quote = Quote(HOSTILE, HOSTILE, HOSTILE, "web", id="p1")
    answer = replace(
        kgarev.answer("Does insulin bind BRAF?"), question=HOSTILE, caveats=(HOSTILE,), passages=(quote,)
    )
    whole = kgarev.evidence_map(answer)
    assert not re.search(r"(?m)(?<!\\)[<\[]|^# c", exports.markdown(whole))
    drawing = exports.mermaid(whole)
    assert "<script" not in drawing and len(drawing.splitlines()) == 6
    assert '-.-x|"binds (not recorded)"|' in drawing
    assert to_json(whole)["passages"][0]["text"] == HOSTILE


@pytest.mark.parametrize(
    ("format", "opening"), [("map", '{"format_version": 1'), ("mermaid", "flowchart"), ("markdown", "# How")]
)
def test_the_command_prints_each(kgarev, in_clinic, format, opening):
    assert kgarev("answer", "How is metformin related to PRKAB1?", "--format", format)[1].startswith(opening)


def test_addresses():
    ids = "Compound::DB00331", "OMIM:154700", "javascript:alert(1)"
    assert [address_of(Entity(id, "", "")) for id in ids] == [
        "https://identifiers.org/drugbank:DB00331",
        "https://identifiers.org/mim:154700",
        None,
    ]
