"""`kgarev eval --method paper` on the clinic's graph, with the real reader and a scripted knowledge model."""

import json
import re
from collections import Counter

import pytest
from shared_models import local_model

from kgarev.models.base import Reply
from kgarev.privacy.hub import KNOWLEDGE_MODEL

PAPER = ("--method", "paper", "--deep")
DRUGS = {"A": "Warfarin", "B": "Valproate", "C": "Metformin"}
ROWS = [
    {"question": "A man has epilepsy. Which is the best treatment?", "options": DRUGS, "answer": "B"},
    {"question": "Which one is bright blue?", "options": DRUGS, "answer": "A"},
    {"question": "Which one is deep red?", "options": DRUGS | {"D": "Zorkol"}, "answer": "D"},
]
LINES = {
    "Facts about valproate": "disease: fits of Zork (it treats); gene: SCN1A (it binds)",
    "Facts about warfarin": "gene: BRAF (it binds)",
    "Think": "It thins the blood.",
    "Say yes": "yes",
}


class Model:
    """Always chooses the third option of the sorted ones, which is warfarin."""

    def __init__(self):
        self.requests = []

    def complete(self, requests):
        self.requests += requests
        return [self._reply(request) for request in requests]

    def _reply(self, request):
        if request.wants_odds:
            return Reply("C", 5, odds={"A": 0.1, "B": 0.4, "C": 0.5})
        if offers := re.search(r"The graph offers: (.*?\))", request.text):
            return Reply(offers[1], 5)
        return Reply(next((line for key, line in LINES.items() if key in request.text), ""), 5)


@pytest.fixture
def paper(kgarev, in_clinic, write, monkeypatch):
    """Runs the command, and gives what it printed and every request that reached a large model."""
    questions = write("\n".join(map(json.dumps, ROWS)), "set.jsonl")
    monkeypatch.setenv("KGAREV_LEXICAL", "1")

    def paper(*flags):
        large = []

        def made(name, *rest):
            if name != KNOWLEDGE_MODEL:
                return local_model(name, *rest)
            large.append(Model())
            return large[-1]

        monkeypatch.setattr("kgarev.factory.models.LocalModel", made)
        printed = kgarev("eval", questions, *flags)
        used = [model for model in large if model.requests]
        assert len(used) <= 1, "The model was loaded twice."
        return printed, used[0].requests if used else []

    return paper


def by_method(printed):
    status, out, err = printed
    assert status == 0, err
    return {result["method"]: result["overall"] for result in json.loads(out)["results"]}


def test_every_row_is_compared_with_the_model_alone(paper):
    rows = by_method(paper(*PAPER, "--json")[0])
    right = {name: row["right"] for name, row in rows.items()}
    assert right == dict.fromkeys(("direct", "chain-of-thought", "neighbours", "no-review"), 1) | (
        dict.fromkeys(("no-revise", "revise-1", "revise-2", "revise-3"), 2)
    )
    versus = {name: row["versus_direct"] for name, row in rows.items()}
    assert versus["direct"] is None
    assert [(versus[name]["gained"], versus[name]["lost"]) for name in ("neighbours", "revise-1")] == [
        (1, 1),
        (1, 0),
    ]
    assert [rows[name]["decided"] for name in ("direct", "neighbours", "revise-1")] == [0, 1 / 3, 1 / 3]
    assert rows["revise-1"]["accuracy_decided"] == 1
    assert rows["direct"]["calibration_error"] == pytest.approx(0.5 - 1 / 3)


def test_what_the_graph_cannot_cover_is_blamed_on_no_step(paper):
    rows = by_method(paper(*PAPER, "--json")[0])
    assert rows["direct"]["reach"] == {"tied": 1, "no tie": 1, "not in graph": 1}
    assert rows["neighbours"]["failures"] == {"no tie": 1, "not in graph": 1}
    assert rows["direct"]["failures"] == {"model": 2}
    assert (rows["direct"]["accuracy_tied"], rows["revise-1"]["accuracy_tied"]) == (0, 1)


def test_the_models_triplets_and_their_repairs_are_counted(paper):
    rows = by_method(paper(*PAPER, "--json")[0])
    first = {"proposed": 9, "grounded": 6, "confirmed": 3, "failed": 6}
    assert rows["no-revise"]["triplets"] == first | {"repaired": 0, "repaired_to_evidence": 0}
    assert rows["revise-1"]["triplets"] == first | {"repaired": 6, "repaired_to_evidence": 1}
    assert rows["neighbours"]["triplets"]["proposed"] == 0


def test_no_request_is_made_twice_and_each_method_still_reports_its_own_cost(paper):
    printed, requests = paper(*PAPER, "--json")
    assert set(Counter(requests).values()) == {1}
    rows = by_method(printed)
    assert rows["direct"]["tokens"] == 5 and rows["revise-3"]["tokens"] >= 5 * 4
    own = [request for request in requests if "epilepsy" in request.topic]
    assert len({(request.instructions, request.context, request.topic) for request in own}) == 1
    alone, after_thought, unreviewed = (request.text for request in own if request.wants_odds)
    assert after_thought == f"Reasoning: It thins the blood.\n{alone}"
    assert "Fact: warfarin binds BRAF.\n" in unreviewed and "fits of Zork" in unreviewed


def test_the_neighbours_alone_ask_no_large_model(paper):
    assert paper("--method", "neighbours", "--deep", "--unverified")[1] == []


def test_the_table_fits_a_terminal(paper):
    (_, out, _), _ = paper(*PAPER)
    assert re.search(r"\nrevise-2 +66\.7 +21-94 +\+33\.3 +-\d+ to \+\d+ +33\.3 +100\.0 +100\.0 +0\.\d\d", out)
    assert re.search(r"\nchain-of-thought +33\.3", out) and re.search(r"\nrevise-1 +9 +66\.7 +33\.3 +6", out)


def test_the_table_needs_a_model_and_downloads_none_unasked(paper):
    (status, _, err), requests = paper("--method", "paper")
    assert (status, requests) == (2, []) and "--deep" in err


def test_a_log_of_the_first_format_resumes(paper, tmp_path):
    log = tmp_path / "log.jsonl"
    flags = ("--deep", "--output", log, "--json")
    paper(*flags)
    rows = list(map(json.loads, log.read_text().splitlines()))
    for row in rows:
        row["eval_format"] = 1
        for added in ("confidence", "triplets", "reach"):
            del row["prediction"][added]
    log.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    printed, requests = paper(*flags)
    assert (by_method(printed)["kgarev"]["right"], requests) == (1, [])
