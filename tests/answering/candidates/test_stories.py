"""How a patient's story is read, and what becomes of the loop's answer to it."""

from contextlib import closing
from functools import partial

import pytest
from clinic import RELATIONS, asker, loop_factory, weigh_case
from graphs import make_catalog

from kgarev.claims import Answer, Question
from kgarev.graph.catalog import Catalog
from kgarev.pipeline.ground import Ground
from kgarev.proposers.neighbours.story import read_story

UNREAD = Answer(status="abstained", kind="text", text="Not understood.")


def casework(graph, linker):
    return partial(weigh_case, loop_factory(graph, linker, knowledge="never"))


@pytest.fixture(scope="module")
def opened(clinic_home):
    catalog = Catalog(clinic_home)
    graph, linker = catalog.open("tiny")
    with closing(graph):
        yield catalog, graph, linker


@pytest.fixture
def ask(opened):
    """Answers with the given line as the reader's reading."""
    catalog, graph, linker = opened

    def ask(text, line, options=None):
        answer = asker(catalog, graph)(text, line, options=options)
        return casework(graph, linker)(Question(text, answer.options), answer)

    return ask


@pytest.mark.parametrize(
    ("text", "tremor"),
    [
        ("A child has nausea and tremor.", "present"),
        ("A child has nausea. Tremor was noted.", "present"),
        ("A boy is brought in by his mother with nausea and tremor.", "present"),
        ("A boy has nausea. His mother says he has tremor.", "present"),
        ("A boy has nausea. His mother is well. He also has tremor.", "present"),
        ("A child of healthy parents has nausea and tremor.", "present"),
        ("A boy whose father has seizures presents with nausea and tremor.", "present"),
        ("A boy has nausea (no seizures) and tremor.", "present"),
        ("My mother has nausea and tremor.", "present"),
        ("My son has nausea. He also has tremor.", "present"),
        ("If a patient has nausea and tremor, what could it be?", "present"),
        ("She has no seizures but has nausea and tremor.", "present"),
        ("He has nausea and tremor, and seizures were ruled out.", "present"),
        ("Nausea, seizures absent, tremor.", "present"),
        ("A child has nausea. Tremor was ruled out.", "absent"),
        ("A child has nausea and tremor was excluded.", "absent"),
        ("A child has nausea; tremor and seizures have never been observed.", "absent"),
        ("A child has nausea. We ruled out tremor.", "absent"),
        ("A child has nausea, and doesn\u2019t have seizures or tremor.", "absent"),
        ("Nausea: yes. Tremor: no.", "absent"),
        ("A girl has nausea and her mother has tremor.", "relative"),
        ("A girl has nausea. Her father is ill. He has tremor.", "relative"),
        ("A girl has nausea, and a brother with tremor.", "relative"),
        ("A girl has nausea. Tremor runs in the family.", "relative"),
        ("A girl with nausea and tremor in her father.", "relative"),
        ("A girl has nausea, and tremor was seen in both parents.", "relative"),
        ("A man has nausea and a family history of tremor.", "relative"),
        ("My father had tremor. I have nausea.", "relative"),
        ("A man has nausea. Tremor cannot be ruled out.", "possible"),
        ("A man has nausea. What if he develops tremor?", "possible"),
        ("A man has nausea and possible tremor.", "possible"),
        ("A man has nausea. Tremor was discounted.", "possible"),
        ("A man has nausea and tremor. He has no tremor.", "possible"),
    ],
)
def test_how_a_finding_is_given(opened, text, tremor):
    _, graph, linker = opened
    story = read_story(text, Ground(linker, graph.schema))
    given = {finding.entities[0].name: finding.presence for finding in story.findings}
    assert (given["nausea"], given["tremor"]) == ("present", tremor)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("A toddler has nausea and focal seizure. What could it be?", "suggested"),
        ("Findings: nausea, focal seizure. Which disease fits?", "suggested"),
        ("What could explain nausea and focal seizure?", "suggested"),
        ("Which diseases present nausea and focal seizure?", "answered"),
    ],
)
def test_only_a_look_up_of_findings_is_answered(ask, text, status):
    answer = ask(text, "list disease: disease presents X, Y")
    assert (answer.status, [name.lower() for name in answer.value]) == (status, ["epilepsy"])


@pytest.mark.parametrize(
    "text",
    ["A child has nausea and focal seizure. What is it?", "What fits a boy with nausea and focal seizure?"],
)
def test_a_choice_for_a_patient_is_only_suggested(ask, text):
    answer = ask(text, "list disease: disease presents X, Y", ["parkinsonism", "epilepsy"])
    assert (answer.status, answer.value) == ("suggested", "B")


def test_a_relatives_finding_chooses_no_option(ask):
    text = "A girl is unwell and her mother has tremor. Which disease is it?"
    answer = ask(text, "list disease: disease presents X", ["parkinsonism", "epilepsy"])
    assert answer.value is None and "someone else's, and not as present: tremor" in answer.text


def test_what_did_not_count_is_listed(ask):
    text = "A girl has big calves, nausea and focal seizure. Her mother has tremor. What could it be?"
    answer = ask(text, "list disease: disease presents X, Y, Z")
    assert (answer.status, answer.unchecked) == ("suggested", ("big calves", "tremor"))
    assert answer.items[0].matched == ("nausea", "focal seizure")
    assert "Not read: 'big calves'" in answer.text


def test_a_tie_is_ordered_by_evidence_and_its_cut_is_told(tmp_path):
    diseases = [f"{name} disease" for name in ("Abel", "Bode", "Cyr", "Dahl", "Eck", "Fox", "Zorn")]
    nodes = [(name, name, "Disease") for name in diseases]
    nodes += [(name, name, "Symptom") for name in ("nausea", "tremor")]
    edges = [(name, "presents", symptom) for name in diseases for symptom in ("nausea", "tremor")]
    # A second source for the last in the alphabet.
    nodes.append(("Zorn twin", "Zorn disease", "Disease"))
    edges.append(("Zorn twin", "presents", "tremor"))
    relations = [relation for relation in RELATIONS if relation.id == "presents"]
    graph, linker = make_catalog(tmp_path, nodes, edges, relations).open("tiny")
    with closing(graph):
        answer = casework(graph, linker)(Question("A man has nausea and tremor. What could it be?"), UNREAD)
    assert answer.value == (diseases[-1], *diseases[:-1])
    assert "fit 7 diseases equally well" in answer.text and "cut inside a tie: 2 more" in answer.text
