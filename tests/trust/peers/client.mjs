// Calls each tool of a server through the official SDK: client.mjs PACKAGES REVISION COMMAND...
import { createRequire } from "node:module";

const [packages, revision, command, ...args] = process.argv.slice(2);
const require = createRequire(`${packages}/`);
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const calls = {
  scan_config: { path: "mcp.json" },
  scan_catalog: { path: "catalog.json" },
  check_server: { server: "npm/notes" },
  verify_attestation: { catalog: "catalog.json", attestation: "notes.att", min_grade: "A" },
  explain_rule: { rule: "TV-SQL001" },
};
const mode = revision < "2026" ? "legacy" : { pin: revision };
const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
const seen = { revision: client.getNegotiatedProtocolVersion() };
for (const { name } of (await client.listTools()).tools) {
  seen[name] = (await client.callTool({ name, arguments: calls[name] })).structuredContent;
}
await client.close();
console.log(JSON.stringify(seen));
