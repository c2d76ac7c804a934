// @ts-check
// Runs the steps in $STEPS with the official TypeScript client, and prints each answer.
// The arguments are a server's command, or its URL.
import { createRequire } from "node:module";

/** @typedef {{ tool?: string, arguments?: Record<string, unknown>, resource?: string, prompt?: string }} Step */

const require = createRequire(`${process.env.AIDR_INTEROP_DIR}/`);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "interop", version: "1" });
await client.connect(
  command.startsWith("http://")
    ? new StreamableHTTPClientTransport(new URL(command))
    : new StdioClientTransport({ command, args, env: process.env }),
);

/** @param {Step} step @returns {Promise<unknown>} */
function run(step) {
  if (step.tool) return client.callTool({ name: step.tool, arguments: step.arguments });
  if (step.resource) return client.readResource({ uri: step.resource });
  if (step.prompt) return client.getPrompt({ name: step.prompt });
  return client.listTools();
}

console.log(JSON.stringify(client.getInstructions() ?? null));
for (const step of /** @type {Step[]} */ (JSON.parse(process.env.STEPS ?? "[]"))) {
  console.log(JSON.stringify(await run(step)));
}
await client.close();
