"""The whole knowledge proposer, with a stand-in server for its model."""

import math

import pytest
from stand_in import Response, fails, says, serving

CASE = "A man has epilepsy. Which is the best treatment?"
DRUGS = ["Warfarin", "Valproate", "Metformin"]


def answered(clinic, knows, question=CASE, **settings):
    """The server reads no question, and gives `knows(task)` for each request for its knowledge."""

    def respond(body):
        system, *turns = (message["content"] for message in body["messages"])
        return knows(turns[-1]) if "knowledge graph will check" in system else says("none")

    with serving(respond) as server:
        kgarev = clinic(endpoint=server.url, model="large", lexical=True, samples=0, **settings)
        return kgarev.answer(question, DRUGS), server.bodies


def test_chatty_triplets_are_reviewed_and_repaired(clinic):
    def knows(task):
        if "failed" in task:
            return says("disease: epilepsy (it treats)")
        if "Facts about valproate" in task:
            return says(
                "Sure!\n\nDisease: fits of Zork (it treats), gene:SCN1A(it binds); pet: cats (it adores)."
            )
        return says("I cannot say.")

    answer, bodies = answered(clinic, knows, reasoning_effort="low", reasoning_tokens=100)
    found = {c.tail.name: (c.verdict, c.round) for c in answer.claims if c.origin == "model"}
    assert found == {
        "fits of Zork": ("ungrounded", 0),
        "SCN1A": ("confirmed", 0),
        "epilepsy": ("confirmed", 1),
    }
    assert (answer.status, answer.value) == ("suggested", "B")
    assert {body["reasoning_effort"] for body in bodies} == {"low"}


def test_its_logprobs_order_the_candidates_that_nothing_else_tells_apart(clinic):
    likeliest = [
        {"token": token, "logprob": math.log(p)} for token, p in [("C", 0.6), ("B", 0.3), ("A", 0.1)]
    ]
    choice = says("C", logprobs={"content": [{"token": "C", "top_logprobs": likeliest}]})
    answer, _ = answered(
        clinic, lambda task: choice if "Which option" in task else says(""), "Which is blue?", unverified=True
    )
    assert (answer.status, answer.value) == ("unverified", "A")
    warfarin, valproate, metformin = (one.score for one in answer.candidates)
    assert warfarin > valproate > metformin and answer.candidates[1].name == "Valproate"


@pytest.mark.parametrize(
    "response",
    [
        says(None),
        says("disease: epil", "length"),
        says("\x00)( ,,, " * 50),
        Response({"choices": []}),
        Response('{"choices": [{"message": {"content": "disease: ep'),
        fails(400, "Could not finish the message because max_tokens or model output limit was reached."),
    ],
)
def test_a_bad_reply_costs_only_itself(clinic, response):
    answer, bodies = answered(clinic, lambda _: response)
    assert (answer.status, answer.value) == ("suggested", "B") and len(bodies) > len(DRUGS)
    assert all(claim.origin != "model" for claim in answer.claims)
