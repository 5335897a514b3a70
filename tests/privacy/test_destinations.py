"""Every output names the hosts that a question went to. Loopback servers are taken for distant ones."""

import asyncio
import io
import json
import sys

import bolt
import pytest
from clinic import clinic_catalog
from http_server import running
from mcp import Client
from mcp.server import MCPServer
from stand_in import Response, fails, says, serving

from kgarev.errors import SearchError
from kgarev.literature.web_search import Web

HOST = "127.0.0.1"
QUESTION = "Does lamotrigine cause nausea?"
# By route or tool. The first two need the model.
REQUESTS = {
    "answer": {"question": QUESTION},
    "verify": {"text": "Nausea follows on lamotrigine."},
    "check": {"head": "warfarin", "relation": "binds", "tail": "VKORC1"},
}


@pytest.fixture
def far(monkeypatch):
    monkeypatch.setattr("kgarev.privacy.hosts.is_loopback", lambda host: False)
    monkeypatch.setenv("no_proxy", HOST)


@pytest.fixture
def endpoint(in_clinic, monkeypatch):
    """Its model reads every question in the same way."""
    monkeypatch.setattr("kgarev.models.endpoint._matching_line", lambda *_: "")
    with serving(says("")) as server:
        monkeypatch.setenv("KGAREV_ENDPOINT", server.url)
        monkeypatch.setenv("KGAREV_MODEL", "m")
        yield server


def test_an_endpoint_is_named_by_each_command_that_asks_it(kgarev, endpoint, far, write):
    for command, text in (("answer", QUESTION), ("verify", "Nausea follows on lamotrigine.")):
        sent = len(endpoint.bodies)
        assert kgarev.json(command, text)["sent_to"] == [HOST] and len(endpoint.bodies) > sent
        assert HOST in kgarev(command, text)[1]
    rows = write(json.dumps({"question": QUESTION, "answer": "yes"}), "rows.jsonl")
    _, out, err = kgarev("answer", "--input", rows)
    assert json.loads(out)["sent_to"] == [HOST] and HOST in err
    assert kgarev.json("eval", rows)["sent_to"] == [HOST]
    assert HOST in kgarev("eval", rows)[1]
    assert kgarev.json("check", "warfarin", "binds", "VKORC1")["sent_to"] == []
    assert kgarev.json("answer", "Hello")["sent_to"] == []


def test_chat_names_the_endpoint_beforehand_and_in_each_answer(kgarev, endpoint, far, monkeypatch):
    def chat(*flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{QUESTION}\nHello\n".encode())))
        return kgarev("chat", *flags)

    _, out, err = chat("--json")
    assert [json.loads(line)["sent_to"] for line in out.splitlines()] == [[HOST], []]
    assert endpoint.bodies and err.count(f"the model at {HOST}") == 1
    assert HOST in chat()[1]


def test_the_http_api_names_the_endpoint(endpoint, far):
    with running() as client:
        results = [client.post(f"/api/{name}", json=body).json() for name, body in REQUESTS.items()]
        evidence = client.post("/api/answer/evidence", json=REQUESTS["answer"]).json()
    assert [result["sent_to"] for result in results] == [[HOST], [HOST], []]
    assert endpoint.bodies and HOST in evidence["markdown"]


def test_mcp_names_the_endpoint_at_its_start_and_in_results(kgarev, endpoint, far, monkeypatch):
    results = []

    async def session(server):
        async with Client(server) as client:
            results.extend([await client.call_tool(name, given) for name, given in REQUESTS.items()])

    monkeypatch.setattr(MCPServer, "run", lambda server, transport: asyncio.run(session(server)))
    status, _, err = kgarev("mcp")
    assert (status, f"the model at {HOST}" in err) == (0, True)
    assert [result.structured_content["sent_to"] for result in results] == [[HOST], [HOST], []]
    assert endpoint.bodies and HOST in results[0].content[0].text


def test_an_endpoint_on_this_machine_is_not(kgarev, endpoint):
    status, out, err = kgarev("answer", QUESTION, "--json")
    assert (status, json.loads(out)["sent_to"]) == (0, []) and HOST not in out + err and endpoint.bodies


@pytest.mark.parametrize("reply", [Response({"results": []}), fails(500)])
def test_web_search_is_named_when_it_was_asked(clinic, far, reply):
    with serving(reply) as server:
        online = clinic(web=True, tavily_api_key="key", tavily_url=server.url)
        for found in (online.answer(QUESTION), online.verify("Lamotrigine causes nausea.")):
            assert found.sent_to == (HOST,) and f"search service at {HOST}" in found.caveats[-1]
        assert online.answer("Does warfarin bind VKORC1?").sent_to == ()


def test_a_search_goes_by_no_redirect_and_to_this_machine_by_no_proxy(monkeypatch):
    with serving(Response({"results": []})) as other:
        for name in ("http_proxy", "TAVILY_HTTP_PROXY"):
            monkeypatch.setenv(name, other.url)
        monkeypatch.setenv("no_proxy", "")
        with serving(Response({}, 307, {"location": other.url})) as server, pytest.raises(SearchError):
            Web("key", server.url, 5).search(QUESTION, "", 1)
    assert (len(server.bodies), other.bodies) == (1, [])


def test_a_neo4j_server_is_named(kgarev, far, tmp_path, monkeypatch):
    address = bolt.empty_database()
    bolt.on_store("server", clinic_catalog(tmp_path), address=address)
    for name, value in (bolt.variables(address) | {"KGAREV_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    for command in (("check", "warfarin", "binds", "VKORC1"), ("paths", "warfarin", "VKORC1")):
        assert kgarev.json(*command)["sent_to"] == [HOST]
        assert HOST in kgarev(*command)[1]
        assert kgarev.json(*command, "--graph", "tiny")["sent_to"] == []
