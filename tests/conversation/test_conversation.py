"""Follow-ups, small talk and `kgarev chat`, with the real proposer."""

import io
import json
import subprocess
import sys

import pytest

from kgarev.literature import corpus_store


@pytest.mark.parametrize(
    ("before", "question", "full"),
    [
        ("What does valproate treat?", "And what does it cause?", "What does valproate cause?"),
        ("What does valproate treat?", "what about metformin?", "What does metformin treat?"),
        (
            "Does phenytoin treat epilepsy?",
            "Which genes does it involve?",
            "Which genes does epilepsy involve?",
        ),
        (
            "Which drugs treat epilepsy?",
            "Which of them bind SCN1A?",
            "Which drugs that treat epilepsy also bind SCN1A?",
        ),
        ("Does phenytoin treat epilepsy?", "Does insulin treat it?", "Does insulin treat epilepsy?"),
        ("Does phenytoin treat epilepsy?", "What else treats it?", "What else treats epilepsy?"),
        ("Which drugs bind VKORC1?", "Does it cause nausea?", "Does warfarin cause nausea?"),
        ("What does valproate treat?", "Which genes does warfarin bind?", None),
        ("What does valproate treat?", "Is it true that warfarin binds VKORC1?", None),
    ],
)
def test_a_follow_up_is_rewritten_and_shown(clinic, before, question, full):
    kgarev = clinic()
    answer = kgarev.answer(question, previous=kgarev.answer(before))
    assert (answer.question, answer.rewritten) == (question, full)
    alone = kgarev.answer(full or question)
    assert answer.reading is not None
    assert (answer.reading, answer.status, answer.value) == (alone.reading, alone.status, alone.value)


@pytest.mark.parametrize("talk", ["Hello!", "thanks a lot, bye", "Who are you?"])
def test_small_talk_needs_no_model_and_claims_nothing(clinic, talk):
    answer = clinic().answer(talk)
    assert (answer.status, answer.claims, answer.usage.model_calls, answer.route[0].source) == (
        "abstained",
        (),
        0,
        "none",
    )


def test_a_pronoun_with_nothing_before_it_is_not_taken_for_anything(clinic):
    assert clinic().answer("Does insulin treat it?").status == "abstained"


def test_a_greeting_does_not_hide_a_question(clinic):
    assert clinic().answer("Hello, does warfarin bind VKORC1?").value is True


def test_chat_loads_the_model_once_and_goes_on_after_a_bad_line(kgarev, in_clinic, monkeypatch):
    lines = [
        "What does valproate treat?",
        "thanks",
        "x" * 3000,
        "and what does it bind?",
        "/new",
        "What does it bind?",
        "exit",
        "Hi",
    ]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    status, out, err = kgarev("chat", "--json")
    rows = list(map(json.loads, out.splitlines()))
    assert [row.get("value") for row in rows] == [["epilepsy"], None, None, ["SCN1A"], None]
    assert (status, rows[2]["status"], err.count("Loading the model")) == (0, "error", 1)


def test_a_plain_answer_loads_nothing_for_the_other_kinds_of_evidence(in_clinic):
    code = (
        "import sys; from kgarev.cli.main import main; main(['answer', 'Does insulin bind "
        "BRAF?']); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stderr.count("Loading the model") == 1
    assert not {"tavily", "pypdf", "fastapi", "mcp", corpus_store.__name__} & set(done.stdout.split())
