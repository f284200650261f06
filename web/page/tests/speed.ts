// Times the same searches in Chromium and natively, and the longest stall of the page.

import { execFileSync } from "node:child_process";
import { BINARY, gameIds, launch, open, serve } from "./harness";

const AGENT = "master:nodes=1500000";
const POSITIONS = { "chinese-checkers": "start6", ur: "0,0,0,1,3,4,8/0,0,0,0,0,1,6 1 4" };
const [server, browser] = await Promise.all([serve(), launch()]);
const page = await open(browser, server.url);
const ratios = [];
for (const game of await gameIds(browser, server.url)) {
  const position = POSITIONS[game] ?? "start";
  const [native, web] = [[], []];
  for (let run = 0; run < 3; run++) {
    const output = execFileSync(BINARY, [
      "best",
      game,
      "--json",
      "--position",
      position,
      "--agent",
      AGENT,
      "--seed",
      "1",
    ]);
    native.push(JSON.parse(output.toString()));
    web.push(
      await page.evaluate(
        async (request) => {
          const worker = new Worker("worker.js");
          worker.postMessage(
            (globalThis.module ??= await WebAssembly.compileStreaming(fetch("engine.wasm"))),
          );
          worker.postMessage(request);
          return new Promise(
            (resolve) => (worker.onmessage = ({ data }) => data.done && resolve(data.done)),
          ).finally(() => worker.terminate());
        },
        { line: { game, position, moves: [] }, agent: AGENT, seed: 1 },
      ),
    );
  }
  const rate = (reports) => Math.max(...reports.map(({ nodes, seconds }) => nodes / seconds / 1e6));
  ratios.push(rate(web) / rate(native));
  console.log(
    `${game}: ${rate(web).toFixed(1)} against ${rate(native).toFixed(1)} million nodes/s, ${ratios.at(-1).toFixed(2)}`,
  );
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`geometric mean ${mean.toFixed(2)}, least ${Math.min(...ratios).toFixed(2)}`);

await page.goto(`${server.url}#/play/chinese-checkers`);
for (const menu of await page.locator(".seats select").all()) await menu.selectOption("master");
const stall = await page.evaluate(async () => {
  let longest = 0;
  for (let now = performance.now(), end = now + 15_000; now < end; now = performance.now()) {
    await new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - now);
  }
  return longest;
});
console.log(
  `longest stall in ${await page.getAttribute(".table", "data-plies")} moves of six masters: ${stall.toFixed(0)} ms`,
);
await Promise.all([server.stop(), browser.close()]);
