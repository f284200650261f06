// A game on one device is never lost by accident.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickMove,
  isMyTurn,
  newContext,
  open,
  openTab,
  plies,
  press,
  saved,
  seeded,
  serve,
  setUp,
  tap,
} from "./harness";

const { server, browser, play, resume } = await setUp();

test("a new game asks before it erases one in progress, and not otherwise", async () => {
  const page = await resume("connect-four", { moves: "4 4 3" });
  await press(page, "New game");
  assert.match(await page.textContent("dialog"), /erases the game in progress, after 3 moves/);
  await press(page, "Keep playing");
  assert.deepEqual((await saved(page, "connect-four")).moves, ["4", "4", "3"]);
  await press(page, "New game");
  await press(page, "Start");
  assert.deepEqual((await saved(page, "connect-four")).moves, []);
  await press(page, "New game");
  assert.equal(await page.locator("dialog[open]").count(), 0);
});

test("an optional rule is chosen only with a new game, and is then shown to be in force", async () => {
  const page = await resume("tablut", { moves: "d1-d3" });
  assert.equal(await page.getByRole("checkbox").count(), 0);
  for (const answer of ["Keep playing", "Start"]) {
    assert.match(await page.textContent(".in-force"), /Usual rules/);
    await press(page, "New game");
    assert.equal(await page.getByLabel("escapes at any edge").isChecked(), false);
    await page.getByLabel("escapes at any edge").check();
    await press(page, answer);
  }
  assert.equal((await saved(page, "tablut")).position, "start +edge-escape");
  assert.match(await page.textContent(".in-force"), /In force: The king escapes at any edge/);
});

test("a number that a rule cannot take is explained, and the game is kept", async () => {
  const page = await resume("aadu-puli", { moves: "c3" });
  await press(page, "New game");
  await page.getByRole("spinbutton").fill("99");
  await press(page, "Start");
  assert.match(await page.textContent("dialog .problem"), /1 to 15 captures/);
  assert.deepEqual((await saved(page, "aadu-puli")).moves, ["c3"]);
  await page.getByRole("spinbutton").press("ControlOrMeta+a");
  await page.keyboard.type("3");
  await press(page, "Start");
  assert.match(await page.textContent(".seats"), /0 of 3 captured/);
  assert.match(await page.textContent(".in-force"), /need 3 captures/);
});

test("an older tab follows the newer game, and leaves the AI to the tab that moved", async () => {
  const older = await play("connect-four");
  await isMyTurn(older);
  const newer = await openTab(older.context(), older.url());
  await isMyTurn(newer);
  await tap(newer, "4");
  await older.waitForSelector('[data-plies="2"]');
  const { moves } = await saved(newer, "connect-four");
  assert.equal(await older.textContent(".moves"), moves.join("  "));

  await older.evaluate(() => {
    const game = JSON.parse(localStorage["bestreply.game.connect-four"]);
    game.moves.push("1");
    localStorage["bestreply.game.connect-four"] = JSON.stringify(game);
  });
  await newer.getByText("Being played in another tab").waitFor();
  await newer.bringToFront();
  await press(newer, "Play on here");
  await newer.waitForSelector('[data-plies="4"]');
});

test("a tab that slept through a newer game does not write over it", async () => {
  const page = await resume("connect-four", { moves: "4" });
  // A tab is not told of its own writes, just as a frozen one is not told of others'.
  const newer = { ...(await saved(page, "connect-four")), moves: ["4", "4", "3"] };
  await page.evaluate(
    (text) => (localStorage["bestreply.game.connect-four"] = text),
    JSON.stringify(newer),
  );
  await tap(page, "7");
  assert.deepEqual([await saved(page, "connect-four"), await plies(page)], [newer, 3]);
  assert.match(await page.textContent("#notice"), /gone on in another tab/);
});

test("once the page has loaded, the AI plays and hints with no server", async (context) => {
  const shortLived = await serve();
  context.after(shortLived.stop);
  const page = await open(browser, shortLived.url);
  await page.waitForSelector(".gallery");
  await shortLived.stop();
  await page.getByText("Connect Four").click();
  await isMyTurn(page);
  await tap(page, "4");
  await page.waitForSelector('[data-plies="2"]');
  // Stopping a search ends its worker, so the next needs a new one.
  await press(page, "Hint");
  await press(page, "Hint");
  await page.waitForSelector(".hint");
  assert.equal(await page.textContent("#notice"), "");
});

const FAULTS = {
  blocked: `Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } })`,
  full: `Storage.prototype.setItem = () => { throw new Error("quota"); }`,
};
for (const [fault, script] of Object.entries(FAULTS)) {
  test(`with storage ${fault}, play goes on and the page keeps saying that it cannot save`, async () => {
    const context = await newContext(browser);
    await context.addInitScript(script);
    const page = await openTab(context, `${server.url}#/play/awale`);
    for (let turn = 0; turn < 2 && (await isMyTurn(page)); turn++) await clickMove(page, seeded(1));
    await page.waitForSelector('[data-plies="4"]');
    assert.ok(await page.getByText("cannot save your games").isVisible());

    await page.getByRole("link", { name: "bestreply" }).click();
    await page.getByText("4 moves played").click();
    assert.equal(await plies(page), 4);
    await page.evaluate(() => (location.hash = "#/online"));
    await page.getByText("You are the host").waitFor();
  });
}
