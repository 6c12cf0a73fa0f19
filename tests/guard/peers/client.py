"""Lists, calls, lists again and calls again through either official Python SDK, and prints what it saw.

Usage: python client.py MODE COMMAND..., where MODE is 1, or how the second SDK should choose its era.
"""

import asyncio
import json
import sys

import mcp

mode, command, *arguments = sys.argv[1:]
server = mcp.StdioServerParameters(command=command, args=arguments)


async def use(client):
    async def listed():
        return sorted(tool.name for tool in (await client.list_tools()).tools)

    async def called(name):
        try:
            return (await client.call_tool(name, {})).content[0].text
        except Exception as error:  # noqa: BLE001 - each SDK has a type of its own for a refusal
            return str(error)

    print(
        json.dumps(
            [await listed(), await called("search"), await listed(), await called("search"), await called("add")]
        )
    )


async def main():
    if mode == "1":
        async with mcp.stdio_client(server) as streams, mcp.ClientSession(*streams) as session:
            await session.initialize()
            await use(session)
    else:
        async with mcp.Client(server, mode=mode) as client:
            await use(client)


asyncio.run(main())
