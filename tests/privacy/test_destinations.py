"""Every output names the hosts that a question went to. Loopback servers are taken for distant ones."""

import json

import bolt
import pytest
from clinic import clinic_catalog
from stand_in import Response, fails, says, serving

from kgarev.errors import SearchError
from kgarev.literature.web_search import Web

HOST = "127.0.0.1"
QUESTION = "Does lamotrigine cause nausea?"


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
