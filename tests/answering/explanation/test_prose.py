"""The critic and the coordinator with the real entailment model, and the writer."""

import json

import pytest
from clinic import Believer

from kgarev.models.base import Reply

BINDS = "Does warfarin bind VKORC1?"


@pytest.fixture
def explained(clinic, monkeypatch):
    """Answers with a specialist that writes the given drafts in turn, and the last from then on."""

    def explained(question, *drafts):
        class Writer:
            def complete(self, requests):
                explained.prompts.append(requests[0].text)
                return [Reply(drafts[min(len(explained.prompts), len(drafts)) - 1], 1)]

        explained.prompts = []
        monkeypatch.setattr("kgarev.factory.models.Models.writer", Writer())
        return clinic().answer(question, explain=True)

    return explained


@pytest.mark.parametrize(
    "draft", ["Warfarin binds VKORC1 [c1].", "The gene VKORC1 is bound by warfarin [c1]."]
)
def test_a_sound_draft_is_approved(explained, draft):
    answer = explained(BINDS, draft)
    assert (answer.explanation.approved, answer.text, answer.value) == (True, f"Yes. {draft}", True)


@pytest.mark.parametrize(
    ("draft", "fault"),
    [
        ("Warfarin binds VKORC1.", "cites no evidence"),
        ("Warfarin binds VKORC1 [c9].", "cites no evidence"),
        ("Insulin binds VKORC1 [c1].", "names Insulin"),
        ("Warfarin and Florbex bind VKORC1 [c1].", "Florbex"),
        ("Warfarin does not bind VKORC1 [c1].", "negation"),
        ("Warfarin binds VKORC1 at 5 mg [c1].", "adds '5'"),
        ("Warfarin destroys VKORC1 [c1].", "does not entail"),
        ("It binds VKORC1 [c1].", "does not name"),
    ],
)
def test_a_faulty_draft_leaves_the_plain_rendering(explained, draft, fault):
    answer = explained(BINDS, draft)
    assert fault in answer.explanation.sentences[0].fault
    assert (answer.explanation.approved, answer.text) == (False, "Yes. Warfarin binds VKORC1 [c1].")


def test_prose_makes_no_cause_of_an_association(explained):
    answer = explained("Does epilepsy involve SCN1A?", "Epilepsy is caused by SCN1A [c1].")
    assert "does not settle a cause" in answer.explanation.sentences[0].fault
    assert "caused" not in answer.text
    assert explained(
        "Does valproate cause nausea?", "Nausea is caused by valproate [c1]."
    ).explanation.approved


def test_a_prediction_or_an_absence_is_no_fact(explained, monkeypatch):
    question = "Does insulin bind BRAF?"
    assert not explained(question, "Insulin does not bind BRAF [c1].").explanation.approved
    monkeypatch.setattr("kgarev.factory.reviewer.ReviewerLoader.reviewer", Believer(("insulin", "BRAF")))
    drafts = [
        "Insulin binds BRAF [c1].",
        "As predicted, insulin binds BRAF [c1].",
        "Insulin is predicted to bind BRAF [c1].",
    ]
    assert [explained(question, draft).explanation.approved for draft in drafts] == [False, False, True]


def test_only_the_sentence_that_fails_is_removed_and_the_list_stays_whole(explained):
    answer = explained("Which drugs bind SCN1A?", "Phenytoin binds SCN1A [c1]. It binds SCN1A [c2].")
    assert answer.text == "Phenytoin binds SCN1A [c1]. The answer also holds valproate."


def test_a_sentence_cites_the_facts_that_it_names(explained):
    answer = explained(
        "Which drugs bind SCN1A?", "Valproate binds SCN1A [c1]. Phenytoin binds SCN1A [c1, c2]."
    )
    assert answer.text == "Valproate binds SCN1A [c2]. Phenytoin binds SCN1A [c1]."


def test_the_coordinator_fetches_what_a_draft_wanted_and_then_stops(explained):
    wanting = "Valproate binds SCN1A [c1]. Valproate causes nausea [c1]."
    answer = explained("Does valproate bind SCN1A?", wanting, wanting.replace("nausea [c1]", "nausea [r1]"))
    assert "[r1] Valproate causes nausea." in explained.prompts[1]
    assert (answer.explanation.rounds, answer.text) == (
        1,
        "Yes. Valproate binds SCN1A [c1]. Valproate causes nausea [r1].",
    )
    assert explained("Does valproate bind SCN1A?", wanting).explanation.rounds == 1


def test_nothing_is_written_without_evidence(explained):
    assert not explained("What is the capital of France?", "Paris [c1].").explanation.approved
    assert explained.prompts == []


def test_real_prose_is_saved_and_tunes_a_writer(kgarev, in_clinic, tmp_path):
    saved = tmp_path / "approved.jsonl"
    answer = kgarev.json("answer", BINDS, "--explain", "--save-approved", saved)
    assert answer["explanation"]["approved"]
    assert json.loads(saved.read_text())["completion"] in answer["text"]
    trained = kgarev.json("train-writer", saved, "--minutes", 2)
    assert trained["steps"] == 3
    status, out, err = kgarev("answer", BINDS, "--explain", "--writer", trained["writer"])
    assert (status, "360M" in err) == (0, False)
    assert "How the prose was checked" in out


def test_another_file_is_never_taken_for_the_set(kgarev, in_clinic, write):
    thesis = write("My thesis.", "thesis.txt")
    assert "line 1" in kgarev.error("answer", BINDS, "--explain", "--save-approved", thesis)
    assert "line 1" in kgarev.error("train-writer", thesis)
    assert thesis.read_text() == "My thesis."
