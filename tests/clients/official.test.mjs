// The official TypeScript client and conformance scenarios against the program in BIMQ. Run by run.sh.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { countTokens } from "gpt-tokenizer";

const { BIMQ, MODEL, BASELINE } = process.env;
const LEGACY = "2025-11-25";
const MODERN = "2026-07-28";

async function startHttp(t, words, env = {}) {
  const server = spawn(BIMQ, ["serve", "--http", "0", ...words], { cwd: dirname(MODEL), env });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stderr), "line");
  return line.split(" ").at(-1);
}

const transports = {
  stdio: async () => new StdioClientTransport({ command: BIMQ, args: ["serve"], cwd: dirname(MODEL) }),
  http: async (t) =>
    new StreamableHTTPClientTransport(new URL(await startHttp(t, [], { BIMQ_TOKEN: "secret" })), {
      requestInit: { headers: { Authorization: "Bearer secret" } },
    }),
};

const negotiations = [
  ["legacy", LEGACY],
  ["auto", MODERN],
  [{ pin: MODERN }, MODERN],
];

for (const [name, open] of Object.entries(transports)) {
  for (const [mode, revision] of negotiations) {
    test(`client over ${name}, ${JSON.stringify(mode)}`, async (t) => {
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      t.after(() => client.close());
      await client.connect(await open(t));
      assert.equal(client.getNegotiatedProtocolVersion(), revision);
      assert.match(client.getInstructions(), /bim_model_summary/);

      const { tools } = await client.listTools();
      assert.ok(tools.every((tool) => tool.annotations.readOnlyHint));
      const tokens = countTokens(JSON.stringify(tools));
      t.diagnostic(`${tools.length} tools, ${JSON.stringify(tools).length} bytes, ${tokens} tokens`);
      assert.ok(tokens < 6000);

      const ask = (tool, given, options) =>
        client.callTool({ name: `bim_${tool}`, arguments: { model: "office.ifc", ...given } }, options);
      const progress = [];
      const summary = await ask("model_summary", {}, { onprogress: (one) => progress.push(one) });
      const printed = JSON.parse(spawnSync(BIMQ, ["describe", MODEL, "--json"]).stdout);
      assert.equal(summary.structuredContent.digest, printed.digest);
      assert.ok(summary.content[0].text.includes(printed.digest));
      // Over stdio the client drops a notification that it reads together with the response.
      if (name === "http") assert.ok(progress.length > 0);

      const giveUp = new AbortController();
      const abandoned = ask("spatial_tree", {}, { signal: giveUp.signal });
      giveUp.abort();
      await assert.rejects(abandoned);

      assert.ok((await ask("elements_by_type", { type: "IfcDor" })).isError);
      assert.ok((await ask("model_summary", { model: "../outside.ifc" })).structuredContent.policy_denied);
      await assert.rejects(ask("nothing", {}), { code: -32602 });
    });
  }
}

// The others need prompts, resources, or tools with the suite's own names.
const scenarios = {
  [LEGACY]: ["server-initialize", "server-session-lifecycle", "ping", "tools-list", "dns-rebinding-protection"],
  [MODERN]: ["server-stateless", "tools-list", "caching", "http-header-validation", "dns-rebinding-protection"],
};

for (const [revision, names] of Object.entries(scenarios)) {
  for (const scenario of names) {
    test(`conformance: ${scenario}, ${revision}`, async (t) => {
      const url = await startHttp(t, [MODEL]);
      const words = ["--url", url, "--scenario", scenario, "--spec-version", revision, "--expected-failures", BASELINE];
      const run = spawnSync(process.execPath, ["node_modules/.bin/conformance", "server", ...words], { encoding: "utf8" });
      assert.equal(run.status, 0, run.stdout + run.stderr);
      t.diagnostic(run.stdout.match(/Passed: .*/)?.[0]);
    });
  }
}
