// Uses a server through either official TypeScript SDK, and prints what it saw.
// Usage: node client.mjs SDK_FOLDER MODE SCENARIO COMMAND..., where MODE is 1, legacy, or a revision to pin.
import { createRequire } from "node:module";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const [folder, mode, scenario, command, ...args] = process.argv.slice(2);
const require = createRequire(`${folder}/`);
const from = (first, second) => require(`@modelcontextprotocol/${mode === "1" ? first : second}`);
const { Client } = from("sdk/client/index.js", "client");
const { StdioClientTransport } = from("sdk/client/stdio.js", "client/stdio");

const versionNegotiation = { mode: mode.startsWith("20") ? { pin: mode } : "legacy" };
const capabilities = scenario === "roots" ? { roots: {} } : {};
const client = new Client({ name: "test", version: "1" }, { versionNegotiation, capabilities });
if (capabilities.roots) {
  const { ListRootsRequestSchema } = require("@modelcontextprotocol/sdk/types.js");
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: `file://${folder}` }] }));
}
const listed = async () => (await client.listTools()).tools.map(({ name }) => name).sort();
const called = (name, given = {}, options) =>
  client.callTool({ name, arguments: given }, ...(options ? [undefined, options] : [])).then(
    ({ content }) => content[0].text,
    ({ message }) => message,
  );

const scenarios = {
  swap: async () => [await listed(), await called("search"), await listed(), await called("search"), await called("add")],
  list: listed,
  // For server-filesystem, which sends a request of its own for the client's folders.
  async roots() {
    const tools = await listed();
    for (let tries = 0; tries < 600; tries++) {
      const allowed = await called("list_allowed_directories");
      if (allowed.includes(basename(folder))) return [tools, allowed];
      await sleep(100);
    }
    throw new Error("the server never got the client's roots");
  },
  // For server-everything.
  async everything() {
    const [tools, progress, cancel] = [await listed(), [], new AbortController()];
    const slow = (steps, options) => called("trigger-long-running-operation", { duration: 1, steps }, options);
    const calls = await Promise.all([
      slow(4, { onprogress: (step) => progress.push(step.progress) }),
      slow(9, { onprogress: () => cancel.abort("enough"), signal: cancel.signal }),
      ...[1, 2, 3].map((a) => called("get-sum", { a, b: 1 })),
    ]);
    const { prompts } = await client.listPrompts();
    const { resources } = await client.listResources();
    const read = await client.readResource({ uri: resources[0].uri });
    const prompt = await client.getPrompt({ name: prompts[0].name });
    return [tools, client.getInstructions(), progress.slice(0, 3), calls, prompts, resources, read, prompt];
  },
};
await client.connect(new StdioClientTransport({ command, args }));
const seen = await scenarios[scenario]();
await client.close();
console.log(JSON.stringify(seen));
