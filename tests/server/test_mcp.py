"""`kgarev mcp` in a process of its own, through the SDK's client, started as the manual says."""

import asyncio
import json
import os
import re
import sys
from contextlib import closing
from pathlib import Path

from graphs import starter_catalog
from mcp import Client, StdioServerParameters

from kgarev.server.mcp_tools import server_for
from kgarev.server.operations import Service
from kgarev.server.shortening import LIMIT
from kgarev.settings import load_settings

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"
CALLS = {
    "answer": {
        "question": "Which gene does warfarin bind?",
        "options": ["BRAF", "VKORC1"],
        "triplets": [["VKORC1", "binds", "warfarin"]],
        "deep": False,
    },
    "verify": {"text": "Warfarin binds BRAF."},
    "check": {"head": "warfarin", "relation": "binds", "tail": "VKORC1"},
    "link": {"text": "PD1"},
    "paths": {"start": "metformin", "end": "insulin"},
    "graphs": {},
    "schema": {},
    "health": {},
}


def test_every_tool_gives_a_structured_result(in_clinic):
    configured = json.loads(re.search(r'(?s)```json\n(\{\s*"mcpServers".*?)```', MANUAL.read_text())[1])
    arguments = ["-m", "kgarev", *configured["mcpServers"]["kgarev"]["args"]]
    steps = []

    async def listen(progress, total, message):
        steps.append(message)

    async def session():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            tools = (await client.list_tools()).tools
            bad = [
                await client.call_tool("link", given)
                for given in ({"text": "x", "graph": "none"}, {"text": ""})
            ]
            for name, given in CALLS.items():
                refused = await client.call_tool(name, given | {"negated": True})
                assert refused.is_error and "no argument 'negated'" in refused.content[0].text
            pinned = {"start": "my drug", "end": "insulin", "pins": {"my drug": "metformin"}}
            return (
                tools,
                bad,
                await client.call_tool("paths", pinned),
                {
                    name: await client.call_tool(name, given, progress_callback=listen)
                    for name, given in CALLS.items()
                },
            )

    tools, bad, pinned, results = asyncio.run(session())
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == {*CALLS, "more"}
    assert all(tool.input_schema["additionalProperties"] is False for tool in tools)
    assert "by_absence" in next(tool for tool in tools if tool.name == "answer").output_schema["properties"]
    assert [one.is_error for one in bad] == [True, True] and "No graph named" in bad[0].content[0].text
    found = {name: result.structured_content for name, result in results.items()}
    assert (found["answer"]["value"], found["verify"]["status"], found["check"]["verdict"]) == (
        "B",
        "unsupported",
        "confirmed",
    )
    assert (found["link"]["ambiguous"], len(found["paths"]["paths"]), found["health"]["status"]) == (
        True,
        1,
        "ready",
    )
    assert (found["graphs"]["default"], len(found["schema"]["relations"])) == ("tiny", 8)
    assert pinned.structured_content["paths"] == found["paths"]["paths"]
    assert json.loads(results["answer"].content[0].text) == found["answer"]
    assert [one["verdict"] for one in found["answer"]["proposals"]] == ["rejected", "confirmed"]
    assert any(step.startswith("Review") for step in steps)


def test_a_long_list_is_held_to_the_limit_and_read_on_in_parts():
    async def session(service):
        async with Client(server_for(service, reaches_out=False)) as client:
            result = await client.call_tool("answer", {"question": "Which diseases present with seizure?"})
            found = result.structured_content
            assert len(result.content[0].text) <= LIMIT and json.loads(result.content[0].text) == found
            cut = next(one for one in found["left_out"]["fields"] if one["field"] == "value")
            names, offset = list(found["value"]), cut["shown"]
            while offset is not None:
                asked = {"result": found["left_out"]["result"], "field": "value", "offset": offset}
                part = (await client.call_tool("more", asked)).structured_content
                names, offset = names + part["part"], part["next"]
            gone = await client.call_tool("more", {"result": "r9", "field": "value"})
            assert gone.is_error and "ask again" in gone.content[0].text
            return found, cut["total"], names

    with closing(Service(load_settings(home=starter_catalog().home, graph="hpo"))) as service:
        found, total, names = asyncio.run(session(service))
    assert found["status"] == "answered" and found["claims"][0]["citations"]
    assert len(found["value"]) < total == len(names) == len(set(names))
