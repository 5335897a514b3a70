"""`kgarev mcp` in a process of its own, through the SDK's client, started as the manual says."""

import asyncio
import json
import os
import re
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"
CALLS = {
    "answer": {"question": "Which gene does warfarin bind?", "options": ["BRAF", "VKORC1"]},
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
    assert {tool.name for tool in tools if tool.annotations.read_only_hint} == set(CALLS)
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
    assert any(step.startswith("Review") for step in steps)
