import assert from "node:assert/strict";
import axe from "axe-core";

export async function assertAccessible(page, screen) {
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  const { violations, passes } = await page.evaluate("axe.run()");
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
  assert.deepEqual(faults, [], screen);
  assert.ok(passes.length > 0);
}
