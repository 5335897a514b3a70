"""The remote back end, against a stand-in server for each fault."""

import base64
import math
import socket
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from stand_in import Response, fails, says, serving

from kgarev.errors import InputError, ModelError
from kgarev.models.base import Reply, Request
from kgarev.models.endpoint import EndpointModel

REQUEST = Request(
    "Types: Drug.", "Is aspirin a drug?", "yes|no", "Say yes or no.", (("Is gout a drug?", "no"),)
)
NO_ROOM = fails(400, "Could not finish the message because max_tokens or model output limit was reached.")
LETTER = Request("", "Which?", "A|B|C", max_tokens=2, wants_odds=True)
KEY = "made-up-key-123"


def ask(server, request=REQUEST, **settings):
    return EndpointModel("tiny", server.url, **settings).complete([request])[0]


def test_the_request_and_the_reply():
    usage = {"prompt_tokens": 30, "completion_tokens": 2, "prompt_tokens_details": {"cached_tokens": 20}}
    with serving(says("yes", usage=usage)) as server:
        assert ask(server, api_key=KEY) == Reply("yes", 12, None)
    assert server.paths == ["/v1/chat/completions"]
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"
    assert server.bodies[0] == {
        "model": "tiny",
        "temperature": 0,
        "max_tokens": 96,
        "messages": [
            {"role": "system", "content": "Say yes or no.\n\nTypes: Drug."},
            {"role": "user", "content": "Is gout a drug?"},
            {"role": "assistant", "content": "no"},
            {"role": "user", "content": "Is aspirin a drug?"},
        ],
    }


@pytest.mark.parametrize(
    "content",
    [
        "  yes \r\n",
        "`yes`",
        "```text\nyes\n```",
        "Here it is:\n\nyes\nI hope that helps.",
        "<think>\nno\n</think>\nyes",
        "Perhaps\nno\n</think>\n\nyes",
        "[THINK]no[/THINK]yes",
        [{"type": "thinking", "text": "no\n"}, {"type": "text", "text": "yes"}],
    ],
)
def test_wrappings_are_taken_off(content):
    with serving(says(content)) as server:
        assert ask(server).text == "yes"
    assert len(server.bodies) == 1


@pytest.mark.parametrize(
    ("pattern", "content", "text"),
    [(" yes", "yes", " yes"), ("[a-z]*", "```text\n\nyes\n```", "yes"), ("(yes)?", "", "")],
)
def test_patterns_with_a_leading_space_or_that_allow_nothing(pattern, content, text):
    with serving(says(content)) as server:
        assert ask(server, replace(REQUEST, pattern=pattern)).text == text


def test_a_wrong_reply_is_asked_for_again_with_the_reason():
    usage = {"prompt_tokens": 30, "completion_tokens": 5}
    with serving(says("yes and no", usage=usage), says("yes", usage=usage)) as server:
        assert ask(server) == Reply("yes", 70)
    said, told = (message["content"] for message in server.bodies[1]["messages"][-2:])
    assert said == "yes and no"
    assert all(part in told for part in ("no line in the required form", "yes|no", REQUEST.text))


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (says(None), "was empty"),
        (Response({"choices": []}), "was empty.*reasoning_tokens"),
        (NO_ROOM, "length limit.*reasoning_tokens"),
        (says("<think>\nyes"), "was empty"),
        (says("\x1b[31mbanana\nsplit"), r'required form: "\[31mbanana split"'),
        (says('{"answer": "yes"}'), "required form"),
        (says("no", "length"), "length limit"),
        (says("Let me see. Either\nno\nor", "length"), "length limit"),
    ],
)
def test_rubbish_ends_after_three_tries(response, cause):
    with serving(response) as server, pytest.raises(ModelError, match=cause):
        ask(server)
    assert len(server.bodies) == 3


def test_a_long_line_is_never_matched():
    with serving(says("a" * 50_000)) as server, pytest.raises(ModelError) as caught:
        ask(server, replace(REQUEST, pattern="a+"))
    assert len(str(caught.value)) < 400


def test_a_whole_first_line_counts_though_the_rest_was_cut():
    with serving(says("yes\nBecause aspirin is", "length")) as server:
        assert ask(server).text == "yes"


@pytest.mark.parametrize(
    "nothing",
    [
        says(None, "length"),
        NO_ROOM,
        Response({"choices": [{"finish_reason": "length", "index": 0}]}),
        Response({"choices": [{"message": None}]}),
        Response({"choices": []}),
        Response({"object": "chat.completion", "usage": {"completion_tokens": 0}}),
    ],
)
def test_a_model_that_reasons_is_given_room_from_then_on(nothing):
    with serving(nothing, says("yes")) as server:
        model = EndpointModel("tiny", server.url)
        assert [model.complete([REQUEST])[0].text for _ in range(2)] == ["yes", "yes"]
    assert [body["max_tokens"] for body in server.bodies] == [96, 2112, 2112]


def test_an_effort_is_sent_with_its_budget_and_never_dropped_in_silence():
    with serving(says("yes"), fails(400, "Unrecognized request argument: reasoning_effort")) as server:
        assert ask(server, reasoning_effort="low", reasoning_tokens=500).text == "yes"
        with pytest.raises(ModelError, match="change the setting reasoning_effort"):
            ask(server, reasoning_effort="none")
    sent = [(body["reasoning_effort"], body["max_tokens"]) for body in server.bodies]
    assert sent == [("low", 564), ("none", 96)]


def opening_with(token, **probabilities):
    likeliest = [
        {"token": text.replace("_", " "), "logprob": math.log(p)} for text, p in probabilities.items()
    ]
    return {"content": [{"token": token, "logprob": -0.5, "top_logprobs": likeliest}]}


@pytest.mark.parametrize(
    ("response", "odds"),
    [
        (
            says("B. Aspirin", logprobs=opening_with("B", B=0.5, _B=0.1, A=0.2, The=0.1)),
            {"B": 0.75, "A": 0.25},
        ),
        (says("<think>A</think>**B**", logprobs=opening_with("<think>", A=0.1)), {}),
        (says("B", logprobs={"content": None}), {}),
        (says("(B)"), {}),
    ],
)
def test_odds_come_from_the_logprobs_of_the_reply_itself(response, odds):
    with serving(response) as server:
        reply = ask(server, LETTER)
    assert (reply.text, reply.odds) == ("B", pytest.approx(odds))
    assert [(body["logprobs"], body["top_logprobs"]) for body in server.bodies] == [(True, 5)]


@pytest.mark.parametrize("status", [400, 403])
def test_logprobs_are_not_asked_for_again_once_refused(status):
    with serving(fails(status, "You are not allowed to request logprobs"), says("B")) as server:
        model = EndpointModel("tiny", server.url)
        assert [model.complete([LETTER])[0].text for _ in range(2)] == ["B", "B"]
    assert ["logprobs" in body for body in server.bodies] == [True, False, False]


@pytest.mark.parametrize(
    "half", [Response('{"choi'), Response(""), Response("{", headers={"content-length": 9})]
)
def test_a_reply_that_breaks_off_is_asked_for_again_unchanged(half):
    with serving(half, says("yes")) as server:
        assert ask(server).text == "yes"
    assert server.bodies[0] == server.bodies[1]


def test_an_optional_reply_does_not_hide_a_server_that_refuses():
    with serving(fails(401)) as server, pytest.raises(ModelError, match="refused access"):
        ask(server, replace(REQUEST, optional=True))


def test_refused_parameters_are_dropped_and_remembered():
    refusals = [
        fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        fails(400, "Unsupported value: 'temperature' does not support 0 with this model."),
        fails(400, "System role not supported"),
    ]
    with serving(*refusals, says("yes")) as server:
        model = EndpointModel("tiny", server.url)
        assert [model.complete([REQUEST])[0].text for _ in range(2)] == ["yes", "yes"]
    assert len(server.bodies) == 5
    assert set(server.bodies[-1]) == {"model", "messages", "max_completion_tokens"}
    assert [message["role"] for message in server.bodies[-1]["messages"]] == ["user", "assistant", "user"]


@pytest.mark.parametrize(
    ("response", "message", "requests"),
    [
        (fails(400, "temperature is wrong"), "refused the request .*temperature is wrong", 2),
        (fails(401), "refused access .*KGAREV_API_KEY", 1),
        (fails(404, "model not found"), "the model 'tiny' .*model not found", 1),
        (fails(429), "limiting requests", 3),
        (fails(500, "out of\nmemory"), 'failed .HTTP 500: "out of memory"', 3),
        (Response("<html>Bad gateway</html>", 502, {"retry-after-ms": "1"}), r"failed \(HTTP 502\);", 3),
        (Response("", 307, {"location": "/elsewhere"}), "redirects", 1),
        (Response("<html>Please log in</html>"), "did not send a chat completion", 1),
        (Response('{"choices": [{"mess'), "broke off in the middle of its reply(?!.*address)", 3),
        (Response({"choices": "many"}), "did not send a chat completion", 1),
        (Response({"error": "overloaded"}), "did not send a chat completion", 1),
        (says("yes\n" * 1_000_000), "more than 2,000,000 bytes", 1),
    ],
    ids=lambda value: str(value.status) if isinstance(value, Response) else None,
)
def test_a_server_fault_is_one_line_after_bounded_retries(response, message, requests):
    with serving(response) as server, pytest.raises(ModelError, match=message) as caught:
        ask(server)
    assert len(server.bodies) == requests
    assert server.url in str(caught.value) and "\n" not in str(caught.value)


def test_a_passing_fault_is_retried():
    with serving(fails(429), fails(503), says("yes")) as server:
        assert ask(server).text == "yes"


@pytest.mark.parametrize("timing", [{"delay": 60}, {"drip": 0.05}])
def test_a_slow_server(timing):
    with serving(says("yes", **timing)) as server, pytest.raises(ModelError, match=r"within 0\.3 s"):
        ask(server, timeout=0.3, retries=0)


def test_a_server_that_breaks_off():
    half = Response("{", headers={"content-length": 100})
    with serving(half) as server, pytest.raises(ModelError, match="broke off"):
        ask(server, retries=0)


def test_a_server_that_is_down():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1"
        with pytest.raises(ModelError, match="cannot be reached"):
            EndpointModel("tiny", url, retries=0).complete([REQUEST])


def test_a_prompt_that_the_server_cut_in_silence():
    long = replace(REQUEST, context="word " * 3000)
    with serving(*(says("yes", usage={"prompt_tokens": count}) for count in (3040, 0, 2048))) as server:
        assert ask(server, long).text == ask(server, long).text == "yes"
        with pytest.raises(InputError, match="read 2,048 tokens of 3,013 words"):
            ask(server, long)


def test_a_prompt_that_the_server_says_is_too_long():
    refusal = fails(400, "This model's maximum context length is 2048 tokens; lower max_tokens.")
    with serving(refusal) as server, pytest.raises(InputError, match="longer context"):
        ask(server)
    assert len(server.bodies) == 1


def test_nothing_from_the_environment_is_sent_or_obeyed(monkeypatch):
    with serving(says("yes")) as chosen, serving(says("no")) as other:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", KEY)
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nX-Api-Key: {KEY}")
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        assert ask(chosen).text == "yes"
    assert not other.bodies
    assert "authorization" not in chosen.headers[0] and KEY not in str(chosen.headers)


@pytest.mark.parametrize(
    "response",
    [fails(401, f"Bad key {KEY[:11]}..."), fails(500, f"Echo {KEY}"), says(KEY), Response(KEY)],
    ids=["401", "500", "reply", "page"],
)
@pytest.mark.parametrize("place", ["key", "login", "query"])
def test_no_message_shows_a_secret(response, place):
    with serving(response) as server, pytest.raises(ModelError) as caught:
        url = {
            "key": server.url,
            "login": server.url.replace("//", f"//me:{KEY}@"),
            "query": f"{server.url}?k={KEY}",
        }
        EndpointModel("tiny", url[place], KEY if place == "key" else None, retries=0).complete([REQUEST])
    assert KEY[:11] not in "".join(traceback.format_exception(caught.value))


def test_a_login_and_a_query_in_the_address_reach_the_server():
    with serving(says("yes")) as server:
        url = server.url.replace("//", "//me:p%40ss@") + "/chat/completions?api-version=1"
        EndpointModel("tiny", url).complete([REQUEST])
    assert server.paths == ["/v1/chat/completions?api-version=1"]
    assert server.headers[0]["authorization"] == "Basic " + base64.b64encode(b"me:p@ss").decode()


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("", None),
        ("localhost:11434", None),
        ("ftp://localhost/v1", None),
        ("http://[::1", None),
        (f"http://localhost:{KEY}", None),
        (f"http://localhost:1/{KEY}@localhost/v1", None),
        ("http://localhost/v1", f"{KEY}\nx"),
        (f"http://me:{KEY}@localhost/v1", KEY),
    ],
)
def test_a_bad_address_or_key_is_refused_without_being_shown(url, key):
    with pytest.raises(InputError) as caught:
        EndpointModel("tiny", url, key)
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_requests_go_out_together_up_to_the_concurrency():
    with serving(says("yes", delay=20)) as server:
        model = EndpointModel("tiny", server.url, concurrency=3)
        with ThreadPoolExecutor(1) as caller:
            replies = caller.submit(model.complete, [replace(REQUEST, sample=n) for n in range(5)])
            while len(server.bodies) < 3 and not replies.done():
                time.sleep(0.01)
            held = len(server.bodies)
            server.stopping.set()
            assert [reply.text for reply in replies.result()] == ["yes"] * 5
    assert held == 3 and {body["temperature"] for body in server.bodies} == {0.8}
