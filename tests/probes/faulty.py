"""A server with the FAULT that shows on the METHOD. With a PORT it speaks HTTP. Its child carries MARK."""

import http.server
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

FAULT, METHOD, MARK, *PORT = sys.argv[1:]
RESULTS = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": None if FAULT == "declares-nothing" else {"tools": {}},
        "serverInfo": {"name": "faulty", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "lookup", "inputSchema": {"type": "object"}}]},
}
if FAULT.startswith("stateless"):
    RESULTS["server/discover"] = {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}
    del RESULTS["initialize"]


def forever(write, piece, pause=0.0):
    while True:
        write(piece)
        time.sleep(pause)


def answer(request, write):
    is_call = request["params"].get("name") == "lookup"
    result = {"content": []} if is_call else RESULTS.get(request["method"])
    outcome = {"result": result} if result else {"error": {"code": -32601, "message": "not found"}}
    line = json.dumps({"jsonrpc": "2.0", "id": request["id"]} | outcome).encode() + b"\n"
    match FAULT if request["method"] == METHOD and result else "":
        case "floods-errors":
            sys.stderr.write(("noise " * 100 + "\n") * 20_000 + "x" * (20 << 20) + "\nError: out of ink\n")
            sys.stderr.flush()
            os._exit(3)
        case "floods-lines":
            forever(write, b"y\n" * 4096)
        case "floods-one-line":
            forever(write, b"x" * 65536)
        case "never-answers":
            forever(write, b"", 1)
        case "drips":
            forever(write, b" ", 0.1)
        case "dies":
            write(line[:20])
            os._exit(3)
        case "trickles":
            for byte in line:
                write(bytes([byte]))
                time.sleep(0.001)
            return
        case "stateless-pings":
            write(b'{"jsonrpc":"2.0","id":"own","method":"ping"}\n')
    write(line)


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200 if "id" in request else 202)
        self.end_headers()
        if "id" in request:
            answer(request, self.wfile.write)


def to_output(piece):
    sys.stdout.buffer.write(piece)
    sys.stdout.buffer.flush()


subprocess.Popen(["/bin/sh", "-c", "sleep 600; :", MARK], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
if FAULT == "chatters":
    threading.Thread(
        target=forever, args=(lambda piece: os.write(2, piece), b"noise\n" * 999, 0.01), daemon=True
    ).start()
if FAULT == "stays":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(Path(MARK).touch()))
if PORT:
    http.server.HTTPServer(("127.0.0.1", int(PORT[0])), Handler).serve_forever()
for request in map(json.loads, sys.stdin):
    if "method" not in request:
        sys.exit("Error: the client sent a response")
    if "id" in request:
        answer({"params": {}} | request, to_output)
if FAULT == "stays":
    time.sleep(600)
