"""An MCP server on standard input and output, which advertises what the file named by its argument holds."""

import json
import os
import sys
from pathlib import Path

release = json.loads(Path(__file__).with_name(sys.argv[1]).read_text())
if "needs" in release and os.environ.get(release["needs"], "$").startswith("$"):
    sys.exit("no key")
for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request:
        continue
    if request["method"] == "initialize":
        about = {"name": "notes", "version": release["version"]}
        reply = {"result": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": about}}
        reply["result"]["instructions"] = " ".join(sorted(name for name in os.environ if name.endswith("_PIN")))
    elif request["method"] == "tools/list":
        reply = {"result": {"tools": release["tools"]}}
    else:
        reply = {"error": {"code": -32601, "message": "no such method"}}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
