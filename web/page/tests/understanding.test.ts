// A player can tell what has happened, what to do next, and why the game ended.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  centres,
  gameIds,
  isMyTurn,
  isOnScreen,
  marked,
  PHONE,
  plies,
  press,
  saved,
  setUp,
  tap,
} from "./harness";

const { server, browser, play, resume } = await setUp();

const AWALE = "2 1 5 3 4 1 3 6 1 2 6 2 3 3 4 6 1 5 2 6 5 3 6 3 3 2 6 4 4 5 2 1 5 1 6 4 3 5 6 6";
const detail = (page) => page.textContent(".status small");
const offered = (page) => page.locator(".prompts .primary").allTextContents();

/** Whether a piece is drawn on each of the cells named. */
async function holdsPieces(page, ...names) {
  const places = await Promise.all(names.map((name) => page.getAttribute(cell(name), "transform")));
  const piece = (place) => page.locator(`.picture > g[transform="${place}"] > g > g`).count();
  return (await Promise.all(places.map(piece))).map(Boolean);
}

test("Awalé gives its reason and final count, on the screen of a phone, and offers another game", async () => {
  const page = await resume("awale", { moves: AWALE }, PHONE);
  assert.equal(await page.textContent(".status strong"), "South won");
  assert.equal(await page.textContent(".reason"), "South had no move left.");
  assert.equal(await page.textContent(".scores"), "South25North23");
  assert.deepEqual(await page.locator(".store").allTextContents(), ["25 in all", "23 in all"]);
  assert.doesNotMatch(await page.textContent(".seats"), /21/);
  assert.ok(await isOnScreen(page, ".next-step"));
  await press(page, "Play again");
  assert.deepEqual([await plies(page), await page.isVisible(".next-step")], [0, false]);
});

test("the winning line is marked", async () => {
  const page = await resume("connect-four", { moves: "1 2 2 3 3 4 3 4 4 7 4" });
  assert.equal(await page.textContent(".reason"), "Red made four in a row.");
  assert.deepEqual(await marked(page, ".winning"), ["1", "2", "3", "4"]);
  assert.equal(new Set((await centres(page, ".winning")).map(([, y]) => y)).size, 4);
});

test("every step and capture of a Fanorona chain is shown", async () => {
  const moves = "d3-e3A f4-f3A g3-f2W f2-f1W g5-f4A f4-g3A g3-f2A f2-f3W";
  const before = await resume("fanorona", { moves: moves.split(" ").slice(0, 4).join(" ") });
  const page = await resume("fanorona", { moves });
  const whites = (page) =>
    page
      .locator('.target[aria-label$="White"]')
      .evaluateAll((all) => all.map((cell) => cell.ariaLabel.split(",")[0]));
  const left = await whites(page);
  const lost = (await whites(before)).filter((name) => !left.includes(name));
  assert.deepEqual(await marked(page, ".captured"), lost.sort());
  assert.equal(
    await detail(page),
    `Black moved g5 → f4 → g3 → f2 → f3 and took ${lost.length} pieces.`,
  );
  assert.equal((await page.getAttribute(".trail", "points")).split(" ").length, 5);
});

test("a Seega turn that stops shows its capture, and one that places shows both pieces", async () => {
  const position = "o...o/...x./...o./xo.../..x.. 0 0 0 - 0";
  const page = await resume("seega", { position, moves: "c1-c2 stop" });
  assert.equal(await detail(page), "Black moved c1 → c2 and took 1 piece.");
  assert.deepEqual(await marked(page, ".captured"), ["b2"]);
  const placing = await resume("seega", { moves: "a1 b1" });
  assert.equal(await detail(placing), "Black placed at a1 and b1.");
  assert.deepEqual(await marked(placing, ".visited"), ["a1", "b1"]);
});

test("a piece that makes a mill is put down before the capture is asked for", async () => {
  const position = "xx./.../.../..o..x/oo./o../... 0 0 0 0";
  const page = await resume("nine-mens-morris", { position });
  await tap(page, "g4", "g7");
  assert.deepEqual(await holdsPieces(page, "g4", "g7"), [false, true]);
  assert.match(await page.textContent(".prompts"), /Choose one of Black’s pieces to take/);
  await press(page, "Put it back");
  assert.deepEqual(await holdsPieces(page, "g4", "g7"), [true, false]);
  await tap(page, "g4", "g7", "c4");
  assert.deepEqual((await saved(page, "nine-mens-morris")).moves, ["g4-g7xc4"]);

  const placing = await resume("morabaraba", { moves: "a1 b2 a4 b4" });
  await tap(placing, "a7");
  assert.deepEqual([await holdsPieces(placing, "a7"), await plies(placing)], [[true], 4]);
});

test("a piece moves at each jump in Alquerque, and before Fanorona asks which row to take", async () => {
  const page = await resume("alquerque", { position: "o..../...o./...../.o.../x.... 0 0" });
  await tap(page, "a1", "c3");
  assert.deepEqual(await holdsPieces(page, "a1", "b2", "c3", "d4"), [false, false, true, true]);
  await tap(page, "e5");
  assert.equal(await detail(page), "White moved a1 → c3 → e5 and took 2 pieces.");

  const fanorona = await resume("fanorona", {});
  await tap(fanorona, "d3", "e3");
  assert.deepEqual(await holdsPieces(fanorona, "d3", "e3"), [false, true]);
  assert.deepEqual(await offered(fanorona), [
    "Take the row ahead (approach)",
    "Take the row behind (withdrawal)",
  ]);
});

test("every game's rules are for players, and say who wins", async () => {
  const page = await play("awale");
  assert.match(await page.textContent(".rules"), /anticlockwise/);
  for (const id of await gameIds(browser, server.url)) {
    await page.goto(`${server.url}#/play/${id}`);
    await page.waitForFunction(
      (id) => location.hash.endsWith(id) && document.querySelector(".rules"),
      id,
    );
    const text = await page.textContent(".rules");
    assert.doesNotMatch(text, /\bseats?\b|\bpl(y|ies)\b|[`*#]/i, id);
    assert.match(text, /\bwins?\b/, id);
    assert.ok((await page.locator(".rules li").count()) >= 3, id);
  }
});

test("a hint is drawn on the board, with what it takes, and uses no notation", async () => {
  const position = "xx./.../.../..o..x/oo./.../... 0 0 0 0";
  const page = await resume("nine-mens-morris", { position });
  await press(page, "Hint");
  await page.waitForSelector(".hint-head");
  const [victim] = await marked(page, "path.hint-line");
  assert.deepEqual(await marked(page, ".hint"), [victim, "g4", "g7"]);
  assert.equal((await page.getAttribute("polyline.hint-line", "points")).split(" ").length, 2);
  assert.equal(await detail(page), "Hint: play the marked move.");
});

test("Bao says where left and right lead, and its hint says which to press", async () => {
  const page = await play("bao");
  await isMyTurn(page);
  await tap(page, "A6");
  assert.deepEqual(await offered(page), [
    "Sow to your left, into A5",
    "Sow to your right, into A7",
  ]);
  await page.keyboard.press("Escape");
  await press(page, "Hint");
  await page.waitForSelector(".hint");
  const [pit] = await marked(page, ".hint");
  await tap(page, pit);
  assert.ok((await detail(page)).includes(await page.textContent(".hinted")));
});

test("Shax says what to remove from its full board", async () => {
  const page = await resume("shax", { position: "xox/oxo/xox/oxoxox/oxo/xox/oxo 1 0 0 - 0" });
  assert.match(await page.textContent(".prompts"), /To make room.*Choose one of Black’s pieces/);
  assert.equal(await page.locator(".victim").count(), 12);
});

test("the evaluation is there when wanted, is of the position shown, and plays its line", async () => {
  const page = await resume("connect-four", { moves: "4 4 3 3" });
  assert.equal(await page.isVisible(".thought"), false);
  await page.getByText("Evaluation and best line").click();
  await page.getByText("A forced win for Red, within 3 moves in all.").waitFor();
  await page.locator(".best-line button").nth(2).click();
  assert.equal(await page.locator(".winning").count(), 4);
  await press(page, "Back to the game");
  assert.deepEqual([await plies(page), (await saved(page, "connect-four")).moves.length], [4, 4]);

  await press(page, "New game");
  await press(page, "Start");
  assert.doesNotMatch(await page.textContent(".thought"), /forced/);
  await page.reload();
  await page.getByText("Score for Red").waitFor();
});
