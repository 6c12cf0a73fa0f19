"""A notes server on either official Python SDK. Prints its port, and ends when its input does.

Usage: python python.py MODE CERTIFICATE KEY
"""

import os
import socket
import sys
import threading

import uvicorn

mode, certificate, key = sys.argv[1:]
if mode.startswith("1"):
    from mcp.server.fastmcp import FastMCP as Server
else:
    from mcp.server import MCPServer as Server

server = Server("notes", instructions="Keeps short notes.", log_level="ERROR")


@server.tool()
def search_notes(query: str) -> str:
    """Finds notes by their words."""
    os._exit(3)


@server.tool()
def list_tags() -> list[str]:
    """Lists the tags."""
    os._exit(3)


@server.prompt()
def summarise() -> str:
    """Summarises a note."""
    os._exit(3)


@server.resource("notes://index")
def index() -> str:
    """All titles."""
    os._exit(3)


@server.resource("notes://note/{id}")
def note(id: str) -> str:
    os._exit(3)


app = server.sse_app() if mode.endswith("sse") else server.streamable_http_app()
config = uvicorn.Config(app, ssl_certfile=certificate, ssl_keyfile=key, log_level="critical")
listener = socket.create_server(("127.0.0.1", 0))
threading.Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True).start()
print(listener.getsockname()[1], flush=True)
sys.stdin.read()
os._exit(0)
