"""Runs the steps in $STEPS with the official Python client, and prints each answer.

The arguments are a server's command, or its URL.
"""

import asyncio
import json
import os
import sys
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from pydantic import BaseModel


async def run(client: Client, step: dict[str, Any]) -> BaseModel:
    if "tool" in step:
        return await client.call_tool(step["tool"], step.get("arguments"))
    if "resource" in step:
        return await client.read_resource(step["resource"])
    if "prompt" in step:
        return await client.get_prompt(step["prompt"])
    return await client.list_tools()


async def main(command: str, *args: str) -> None:
    local = StdioServerParameters(command=command, args=list(args), env=dict(os.environ))
    async with Client(command if command.startswith("http://") else stdio_client(local)) as client:
        print(json.dumps(client.instructions))
        for step in json.loads(os.environ["STEPS"]):
            print((await run(client, step)).model_dump_json(by_alias=True, exclude_none=True))


asyncio.run(main(*sys.argv[1:]))
