"""Runs toolvet as the conformance suite's client: signs in, and then lists with the stored sign-in.

Usage: python conformance_client.py URL
"""

import json
import os
import subprocess
import sys
import urllib.request

url = sys.argv[1]
context = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
# The suite's issuers redirect at once, so any program that follows redirects can be the browser.
environment = {**os.environ, "BROWSER": "curl --silent --location"}


def toolvet(command: str, *flags: str) -> None:
    line = [os.environ["TOOLVET"], command, url, "--allow-loopback-http", "--timeout", "1m", *flags]
    if code := subprocess.run(line, env=environment, check=False).returncode:
        sys.exit(code)


client = ["--oauth-client-id", context["client_id"]] if "client_id" in context else []
for key, flag in [("client_secret", "--oauth-client-secret-env"), ("private_key_pem", "--oauth-private-key-env")]:
    if key in context:
        environment["CLIENT_PROOF"] = context[key]
        client += [flag, "CLIENT_PROOF"]

if "client-credentials" in os.environ["MCP_CONFORMANCE_SCENARIO"]:
    # For this grant the user names the issuer.
    with urllib.request.urlopen(url.replace("/mcp", "/.well-known/oauth-protected-resource/mcp")) as metadata:
        toolvet("inspect", "--oauth-issuer", json.load(metadata)["authorization_servers"][0], *client)
else:
    toolvet("login", "--client-metadata-url", "https://conformance-test.local/client-metadata.json", *client)
    toolvet("inspect")
