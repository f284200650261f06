// Every board can be read and reached: on a phone, by keyboard, and by a screen reader.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./axe";
import {
  clickMove,
  DESKTOP,
  gameIds,
  isMyTurn,
  isOnScreen,
  LANDSCAPE,
  open,
  PHONE,
  press,
  seeded,
  setUp,
} from "./harness";
import { assertThinRing, MEASURE } from "./ring";

const { server, browser, play, resume } = await setUp();
const ids = await gameIds(browser, server.url);

const LEAST_FONT_PIXELS = 12;

/** Goes to another game without loading the page again. */
async function visit(page, id) {
  await page.waitForSelector(".gallery, .table");
  await page.evaluate((id) => {
    const arrived = new Promise((resolve) => addEventListener("hashchange", resolve));
    location.hash = `#/play/${id}`;
    return arrived.then(() => {});
  }, id);
}

/** The size on screen of the smallest text on the board. */
const leastFont = (page) =>
  page
    .locator(".board text")
    .evaluateAll((all) =>
      Math.min(
        ...all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
      ),
    );

for (const [shape, options] of Object.entries({ upright: PHONE, "on its side": LANDSCAPE })) {
  test(`on a phone ${shape}, every board fits with its status, and its text can be read`, async () => {
    const page = await open(browser, server.url, options);
    for (const id of ids) {
      await visit(page, id);
      await clickMove(page, seeded(1));
      await isMyTurn(page);
      for (const part of [".board", ".status"]) assert.ok(await isOnScreen(page, part), id + part);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= options.viewport.width, id);
      const font = await leastFont(page);
      assert.ok(font >= LEAST_FONT_PIXELS, `${id} has text of ${font} px`);
    }
  });
}

test("every point of Aadu Puli has its name beside it", async () => {
  const page = await resume("aadu-puli", {});
  const names = await page
    .locator(".target")
    .evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(",")[0]));
  assert.deepEqual(await page.locator(".coordinate").allTextContents(), names);
});

test("an error is on the screen wherever the page is scrolled to, until it is closed", async () => {
  const page = await play("tablut", PHONE);
  await page.getByText("Moves", { exact: true }).click();
  await page.getByLabel("Type a move").fill("z9");
  await page.keyboard.press("Enter");
  assert.ok((await page.evaluate(() => scrollY)) > 0);
  assert.ok(await isOnScreen(page, "#notice"));
  await press(page, "Close");
  assert.equal(await page.isVisible("#notice"), false);
});

test("in a screenshot of each board, the focus is a thin ring round one cell", async () => {
  const page = await open(browser, server.url, { viewport: { width: 820, height: 600 } });
  // Playwright would hide the caret with an inline style, which the page's policy refuses.
  const screenshot = () => page.screenshot({ caret: "initial" });
  for (const id of ids) {
    await visit(page, id);
    await page.getByRole("link", { name: "bestreply" }).focus();
    const before = await screenshot();
    await page.keyboard.press("Tab");
    assertThinRing(before, await screenshot(), await page.evaluate(MEASURE), id);
  }
});

test("axe finds no fault in the gallery, any kind of board, a dialog, a result or a lobby", async () => {
  const page = await resume("connect-four", { moves: "1 2 1 2 1 2 1" }, DESKTOP);
  await assertAccessible(page, "a result");
  for (const id of ["tablut", "bao", "ur", "chinese-checkers", "aadu-puli"]) {
    await visit(page, id);
    await clickMove(page, seeded(1));
    await isMyTurn(page);
    await page.locator("details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
    await assertAccessible(page, id);
  }
  await press(page, "New game");
  await assertAccessible(page, "a dialog");
  for (const [hash, part] of [
    ["#/online", ".people"],
    ["#/online/cut", ".narrow form"],
    ["#/", ".unfinished"],
  ]) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await page.waitForSelector(part, { state: "attached" });
    await assertAccessible(page, hash);
  }
});
