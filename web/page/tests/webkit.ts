// The page in WebKitGTK. Playwright cannot drive that, so these few tests use classic WebDriver.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { onPath, ROOT, serve } from "./harness";
import { assertThinRing, MEASURE } from "./ring";

const PATIENCE_MS = 60_000;

const [server, port] = await Promise.all([serve(), findFreePort("127.0.0.1")]);
const service = new DriverService(onPath("WebKitWebDriver"), {
  loopback: true,
  port,
  args: [`--port=${port}`],
});
const driver = await new Builder()
  .usingServer(await service.start())
  .withCapabilities({ browserName: "MiniBrowser" })
  .build();
after(() => driver.quit().finally(() => Promise.all([service.kill(), server.stop()])));

const find = (selector) => driver.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
const text = async (selector) => (await find(selector)).getAttribute("textContent");
const press = (label) => driver.findElement(By.xpath(`//button[.="${label}"]`)).click();
const plies = async () => Number(await (await find(".table")).getAttribute("data-plies"));
const fixture = (name) => JSON.parse(readFileSync(`${ROOT}web/fixtures/${name}.json`, "utf8"));

/** Opens a screen, after putting `storage` in the browser. */
function visit(hash, storage = {}) {
  return driver.executeAsyncScript(
    `const [hash, storage, done] = arguments;
    Object.assign(localStorage, storage);
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = hash;`,
    hash,
    storage,
  );
}

async function clickMove() {
  for (const before = await plies(); (await plies()) === before;) {
    const [origin] = [
      ...(await driver.findElements(By.css(".target.next .outline"))),
      ...(await driver.findElements(By.css(".prompts .primary"))),
      ...(await driver.findElements(By.css(".target.first .outline"))),
    ];
    await driver.actions().move({ origin, duration: 0 }).click().perform();
  }
}

await driver.get(`http://127.0.0.1:${server.port}/`);
await find(".gallery");
const hashes = await driver.executeScript(
  `return [...document.querySelectorAll(".gallery a")].map((card) => card.hash)`,
);

test("on each board, the focus is a thin ring round one cell", async () => {
  const screenshot = async () => Buffer.from(await driver.takeScreenshot(), "base64");
  for (const hash of hashes) {
    await visit(hash);
    await driver.executeScript(`document.querySelector("header a").focus()`);
    const before = await screenshot();
    await driver.actions().sendKeys(Key.TAB).perform();
    assertThinRing(
      before,
      await screenshot(),
      await driver.executeScript(`return ${MEASURE}`),
      hash,
    );
  }
});

test("each game opens as it was stored, takes a move by pointer, and the AI answers", async () => {
  const stored = fixture("games-v1");
  for (const hash of hashes) {
    await visit(hash, stored);
    const saved = stored[`bestreply.game.${hash.split("/").at(-1)}`];
    assert.equal(await plies(), saved ? JSON.parse(saved).moves.length : 0, hash);
    await clickMove();
    await find('.table:not([data-state="waiting"])');
    assert.equal(await text("#notice"), "", hash);
  }
});

test("a new game asks first, and a hint finds the move that ends the next", async () => {
  await visit("#/play/connect-four");
  await press("New game");
  assert.match(await text("dialog[open]"), /erases the game in progress/);
  await press("Start");
  assert.equal(await plies(), 0);

  const line = {
    game: "connect-four",
    position: "start",
    moves: [..."121212"],
    players: ["human", "human"],
  };
  await visit("#/", {
    "bestreply.game.connect-four": JSON.stringify({
      format: "bestreply-game",
      version: 1,
      ...line,
    }),
  });
  await visit("#/play/connect-four");
  await press("Hint");
  const place = await (await find(".hint")).getAttribute("transform");
  await driver
    .actions()
    .move({ origin: await find(`.target[transform="${place}"] .outline`) })
    .click()
    .perform();
  assert.equal(await text(".reason"), "Red made four in a row.");
});

test("a stored room opens, and plays through the relay", async () => {
  const storage = fixture("room-host-v1");
  await visit(`#/online/${storage["bestreply.rooms"]}`, storage);
  await find('[data-state="yours"][data-plies="9"]');
  await clickMove();
  assert.equal(await text(".status strong"), "Waiting for south to come back");
});
