"""The HTTP API, with the real proposer."""

import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import httpx2
import pytest
from clinic import EDGES, NODES, RELATIONS
from graphs import make_catalog, med_catalog

from kgarev import Kgarev, to_json
from kgarev.privacy.hub import is_downloaded
from kgarev.server.operations import MODEL_QUEUE
from kgarev.server.web.listen import access_for

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"
BINDS = "Does warfarin bind VKORC1?"
TRIPLET = {"head": "warfarin", "relation": "binds", "tail": "VKORC1"}
TOKEN = "0123456789abcdef"


def post(client, route, **body):
    response = client.post(f"/api/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def events(response):
    return [
        (name, json.loads(data)) for name, data in re.findall(r"event: (\w+)\ndata: (.*)\n\n", response.text)
    ]


def test_the_json_is_that_of_the_catalog(client, clinic):
    own, text = clinic(), "Warfarin binds VKORC1 and BRAF."
    pairs = [
        (post(client, "answer", question=BINDS, id=7), own.answer(BINDS, id=7)),
        (post(client, "verify", text=text), own.verify(text)),
        (post(client, "check", **TRIPLET), own.check(**TRIPLET)),
        (post(client, "paths", start="metformin", end="insulin"), own.paths("metformin", "insulin")),
        (post(client, "link", text="PD1")["matches"][0], own.link("PD1")[0]),
    ]
    varying = {"usage": None, "caveats": None}
    assert [served | varying for served, _ in pairs] == [to_json(result) | varying for _, result in pairs]


def test_every_route_is_in_the_manual_and_refuses_what_it_does_not_know(client):
    routes = client.get("/openapi.json").json()["paths"]
    documented = re.findall(r"(/api/[\w/]+)`", MANUAL.read_text("utf-8").replace("NAME", "name"))
    assert {route.replace("{name}", "name") for route in routes} == set(documented)
    for route, methods in routes.items():
        for method in methods:
            response = client.request(method, f"{route}?negated=true".replace("{name}", "tiny"))
            assert (response.status_code, "'negated'" in response.text) == (400, True), route
        if "post" in methods:
            response = client.post(route, json={"negated": True})
            assert (response.status_code, "Unknown field 'negated'" in response.text) == (422, True), route


@pytest.mark.parametrize(
    ("route", "body"), [("answer", {"question": BINDS}), ("paths", {"start": "warfarin", "end": "VKORC1"})]
)
def test_the_evidence_comes_as_a_map_markdown_and_mermaid(client, route, body):
    found = post(client, f"{route}/evidence", **body)
    assert found["answer"]["claims"] == post(client, route, **body)["claims"]
    assert sorted(entity["name"] for entity in found["map"]["entities"]) == ["VKORC1", "warfarin"]
    assert len(found["map"]["relations"]) == 1
    assert "warfarin" in found["markdown"] and "VKORC1" in found["mermaid"]


def test_a_fact_check_comes_as_events_too(client):
    text = "Warfarin binds VKORC1 and BRAF."
    *steps, (last, result) = events(client.post("/api/verify/events", json={"text": text}))
    assert ({name for name, _ in steps}, last) == ({"step"}, "result")
    assert [claim["standing"] for claim in result["claims"]] == ["supported", "not_recorded"]


def test_names_are_completed_and_described(client):
    assert "Noonan syndrome 7" in client.post("/api/complete", json={"text": "noon"}).text
    assert "warfarin" not in client.post("/api/complete", json={"text": "noon"}).text
    assert post(client, "entity", id="SNCA", type="Gene")["synonyms"] == ["PD1"]
    assert client.post("/api/entity", json={"id": "SNCA", "type": "Drug"}).status_code == 400


def test_graphs_health_and_openapi(client):
    assert [graph["name"] for graph in client.get("/api/graphs").json()["graphs"]] == ["odd", "tiny"]
    assert client.get("/api/health").json()["status"] == "ready"
    assert client.get("/api/graphs/tiny/reviewer").json()["markdown"] is None
    assert "by_absence" in client.get("/openapi.json").json()["components"]["schemas"]["Answer"]["properties"]


def test_health_tells_of_a_model_that_cannot_be_used(serve, tmp_path):
    broken = serve(model=str(tmp_path))
    error = broken.post("/api/answer", json={"question": BINDS}).json()["error"]
    health = broken.get("/api/health").json()
    assert (health["status"], health["error"]) == ("failed", error)


def test_the_examples_are_answered_and_supported(client):
    examples = client.get("/api/graphs/tiny").json()["examples"]
    assert [post(client, "answer", question=one)["status"] for one in examples["questions"]] == [
        "answered"
    ] * 4
    assert post(client, "verify", text=examples["text"])["status"] == "supported"


def test_steps_come_as_events_before_the_result(client):
    *steps, (last, result) = events(client.post("/api/answer/events", json={"question": BINDS}))
    details = [line for _, step in steps for line in step["details"]]
    assert details == [
        '"warfarin" is warfarin (Drug warfarin)',
        '"VKORC1" is VKORC1 (Gene VKORC1)',
        "(warfarin, binds, VKORC1): confirmed",
    ]
    assert (last, result["answer"]["value"], len(result["map"]["relations"])) == ("result", True, 1)
    name, error = events(
        client.post("/api/answer/events", json={"question": BINDS, "pins": {"warfarin": "x"}})
    )[-1]
    assert (name, error["status"]) == ("error", 400)


def test_follow_ups_pins_and_modes(client):
    assert post(client, "answer", question="What does it bind?", previous="What does phenytoin cause?")[
        "value"
    ] == ["SCN1A"]
    assert post(client, "answer", question="Does BRAF regulate PD1?", pins={"PD1": "SNCA"})["value"] is True
    assert [
        post(client, "answer", question="Does insulin bind BRAF?", mode=mode)["value"]
        for mode in ("closed_world", None)
    ] == [False, None]


def test_no_answer_goes_to_another_client(client):
    wanted = {"warfarin": ["VKORC1"], "metformin": ["PRKAB1"], "valproate": ["SCN1A"]}
    with ThreadPoolExecutor(6) as pool:
        found = pool.map(
            lambda drug: post(client, "answer", question=f"What does {drug} bind?", id=drug), [*wanted] * 6
        )
        assert [(one["id"], one["value"]) for one in found] == [*wanted.items()] * 6


def test_a_model_loads_once_for_every_graph(client):
    post(client, "answer", question=BINDS)
    response = client.post(
        "/api/answer/events", json={"question": "What does aspirin treat?", "graph": "odd"}
    )
    assert events(response)[-1][1]["answer"]["status"] == "answered"
    assert "Loading" not in response.text


def test_the_reviewer_judges_an_absent_edge_and_has_a_card(serve):
    client = serve(home=med_catalog().home, graph="med")
    absent = {"head": "Marfan syndrome", "relation": "has phenotype", "tail": "Polydactyly"}
    assert [
        post(client, "check", **absent, mode=mode)["probability"] is None for mode in (None, "strict")
    ] == [False, True]
    assert "AUROC" in client.get("/api/graphs/med/reviewer").json()["markdown"]
    assert post(client, "entity", id="MONDO:0007947", type="Disease")["url"].endswith("0007947")


def test_look_ups_go_on_while_the_model_is_busy_and_a_full_queue_refuses(client, slow):
    with ThreadPoolExecutor(MODEL_QUEUE + 1) as pool:
        asked = [
            pool.submit(client.post, "/api/answer", json={"question": "slow"}) for _ in range(MODEL_QUEUE + 1)
        ]
        refused = next(as_completed(asked)).result()
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        assert client.post("/api/verify/events", json={"text": "Hi."}).status_code == 429
        assert post(client, "check", **TRIPLET)["verdict"] == "confirmed"
        assert post(client, "link", text="warfarin")["matches"]
        slow.release.set()
    assert sorted(one.result().status_code for one in asked) == [200] * MODEL_QUEUE + [429]


@pytest.mark.parametrize("route", ["answer", "answer/events"])
def test_a_client_that_leaves_cancels_its_work(client, slow, route):
    body = '{"question": "slow"}'
    head = (
        f"POST /api/{route} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n"
        f"content-length: {len(body)}"
    )
    with socket.create_connection(("127.0.0.1", client.base_url.port)) as connection:
        connection.sendall(f"{head}\r\n\r\n{body}".encode())
        assert slow.started.wait(60)
    assert slow.stopped.wait(60)
    assert post(client, "answer", question=BINDS)["value"] is True


def test_work_past_its_time_is_stopped(serve, slow):
    client = serve(request_seconds=1)
    # On a busy machine, opening the graph can use up a request's time before its work starts.
    for _ in range(30):
        response = client.post("/api/answer", json={"question": "slow"})
        assert (response.status_code, "within 1 s" in response.text) == (503, True)
        if slow.started.is_set():
            break
    assert slow.started.is_set()
    assert slow.stopped.wait(60)


def test_a_graph_that_is_replaced_or_deleted_while_serving(serve, tmp_path):
    catalog = make_catalog(tmp_path, NODES, EDGES, RELATIONS)
    client = serve(home=tmp_path)
    assert post(client, "check", **TRIPLET)["verdict"] == "confirmed"
    make_catalog(tmp_path, NODES, EDGES[:3] + EDGES[6:8], RELATIONS)
    assert post(client, "check", **TRIPLET)["reason"] == "absent"
    catalog.delete("tiny")
    assert client.post("/api/check", json=TRIPLET).status_code == 404
    make_catalog(tmp_path, NODES, EDGES, RELATIONS, name="torn")
    (catalog.version("torn") / "manifest.json").write_text("{")
    assert list(client.get("/api/graphs").json()["unreadable"]) == ["torn"]


@pytest.mark.parametrize(
    ("content", "status"),
    [
        ({"question": " "}, 400),
        ({"question": "x" * 2001}, 422),
        ({"question": BINDS, "options": ["one"]}, 400),
        ({"question": BINDS, "graph": "../../etc"}, 404),
        *(
            ({"question": BINDS, key: "x"}, 422)
            for key in ("endpoint", "model", "adapter", "corpus", "cypher")
        ),
        ([], 422),
        (b"{", 422),
        (b"[" * 100_000, 400),
        (b'{"question": "\\ud800"}', 422),
        (b" " * 300_000, 413),
        (iter([b" " * 100_000] * 3), 413),
    ],
    ids=range(15),
)
def test_a_bad_body_gets_one_clear_line(client, content, status):
    body = json.dumps(content) if isinstance(content, dict | list) else content
    response = client.post("/api/answer", content=body, headers={"content-type": "application/json"})
    assert (response.status_code, list(response.json())) == (status, ["error"])
    assert len(response.text) < 200


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "localhost.other.example"},
        {"host": "other.example@localhost"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.get("/api/graphs", headers=headers).status_code == 403


def test_with_a_token_the_api_needs_it(serve):
    client = serve(token=TOKEN)
    given = [{}, {"authorization": "Bearer wrong"}, {"authorization": f"Bearer {TOKEN}"}]
    assert [client.get("/api/graphs", headers=headers).status_code for headers in given] == [401, 401, 200]


def test_another_address_needs_a_token_and_then_goes_by_its_own_names(kgarev, monkeypatch):
    assert "KGAREV_TOKEN" in kgarev.error("serve", "--host", "0.0.0.0")
    monkeypatch.setenv("KGAREV_TOKEN", "short")
    assert "too weak" in kgarev.error("serve", "--host", "0.0.0.0")
    access = access_for("0.0.0.0", TOKEN, ["Lab.example"])
    assert list(map(access.admits, ("192.0.2.1:8765", "lab.example", "other.example"))) == [True, True, False]


def test_the_command_serves_refuses_a_taken_port_and_ends_cleanly(kgarev, in_clinic):
    with subprocess.Popen(
        [sys.executable, "-m", "kgarev", "serve", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address, port = re.search(r"(http://127\.0\.0\.1:(\d+))", server.stderr.readline()).groups()
            assert "<title>kgarev" in httpx2.get(address, timeout=60, trust_env=False).text
            assert f"port {port} is in use" in kgarev.error("serve", "--port", port, status=1)
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.wait(120), server.stderr.read()) == (0, "")


def test_a_callers_triplets_get_verdicts_and_repairs(client):
    found = post(client, "answer", question=BINDS, triplets=[["insulin", "binds", "VKORC1"]])
    assert [(one["triplet"][0], one["verdict"], one["replaces"]) for one in found["proposals"]] == [
        ("insulin", "rejected", []),
        ("warfarin", "confirmed", ["t1"]),
    ]
    for bad in ([["insulin", "binds"]], [[*TRIPLET.values()]] * 51, [["a", " ", "b"]]):
        response = client.post("/api/answer", json={"question": BINDS, "triplets": bad})
        assert response.status_code in (400, 422) and "triplet" in response.json()["error"]


@pytest.mark.parametrize(
    ("settings", "is_here", "state", "deep", "outcome"),
    [
        ({}, False, "unavailable", True, "no request can start"),
        ({"deep": True, "knowledge": "never"}, True, "unavailable", True, "--knowledge never"),
        ({}, True, "available", True, (True, "needed")),
        ({}, True, "available", None, (False, "needed")),
        ({"deep": True}, False, "on", None, (True, "needed")),
        ({"deep": True}, False, "on", False, (False, "never")),
    ],
)
def test_a_request_for_deep_starts_no_download(serve, monkeypatch, settings, is_here, state, deep, outcome):
    used, answer = [], Kgarev.answer

    def watched(self, *arguments, **more):
        used.append((self._settings.deep, self._settings.knowledge))
        return answer(self, *arguments, **more)

    monkeypatch.setattr(Kgarev, "answer", watched)
    monkeypatch.setattr("kgarev.server.deep.is_downloaded", lambda name: is_here)
    server = serve(**settings)
    response = server.post("/api/answer", json={"question": "hello", "deep": deep})
    assert server.get("/api/health").json()["deep"] == state
    if state == "unavailable":
        assert (response.status_code, used) == (400, []) and outcome in response.json()["error"]
    else:
        assert (response.status_code, used) == (200, [outcome])


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("verify", {"text": "Warfarin binds BRAF."}),
        ("check", {"head": "a", "relation": "binds", "tail": "b"}),
    ],
)
def test_a_check_may_ask_for_deep_on_the_same_terms(serve, monkeypatch, route, fields):
    monkeypatch.setattr("kgarev.server.deep.is_downloaded", lambda name: False)
    server = serve()
    assert (
        "no request can start" in server.post(f"/api/{route}", json=fields | {"deep": True}).json()["error"]
    )
    assert server.post(f"/api/{route}", json=fields | {"deep": False}).status_code == 200


def test_a_model_that_lacks_a_shard_is_not_downloaded(tmp_path):
    (tmp_path / "model-00002-of-00002.safetensors").touch()
    assert not is_downloaded(str(tmp_path))
    (tmp_path / "model-00001-of-00002.safetensors").touch()
    assert is_downloaded(str(tmp_path))
