import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { once } from "node:events";
import { test } from "node:test";
import {
  BINARY,
  cell,
  centres,
  clickMove,
  gameIds,
  IS_FIREFOX,
  isMyTurn,
  open,
  PHONE,
  plies,
  press,
  ROOT,
  saved,
  seeded,
  setUp,
} from "./harness";

const { server, browser, play } = await setUp();

for (const id of await gameIds(browser, server.url)) {
  test(`${id} is clicked through to the end that the native rules give`, async () => {
    const [page, random] = [await play(id), seeded(7)];
    while (await isMyTurn(page)) await clickMove(page, random);
    const { position, moves } = await saved(page, id);
    const shown = execFileSync(BINARY, [
      "show",
      id,
      "--json",
      "--ending",
      "--position",
      position,
      "--moves",
      moves.join(" "),
    ]);
    const { result, ending } = JSON.parse(shown.toString());
    assert.notEqual(result, null);
    const sides = await page
      .locator(".side")
      .evaluateAll((all) => all.map((span) => span.firstChild.textContent));
    assert.equal(
      await page.textContent(".status strong"),
      result === "draw" ? "A draw" : `${sides[result]} won`,
    );
    assert.equal(
      await page.textContent(".reason"),
      ending.reason.replace(/Seat (\d)/, (_, seat) => sides[seat]),
    );
    assert.deepEqual(await page.locator(".scores dd").allTextContents(), ending.scores.map(String));
    assert.equal(await page.textContent("#notice"), "");
  });
}

test("in Ur a person rolls by a button, sees the dice, and cannot type a roll", async () => {
  const page = await play("ur");
  await page.getByLabel("Player of Black").selectOption("human");
  await page.getByText("Moves", { exact: true }).click();
  await page.getByLabel("Type a move").fill("r4");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#notice"), /not a move that you can play/);
  assert.equal(await page.textContent(".status strong"), "White: your roll");

  await press(page, "Roll");
  const [roll] = (await saved(page, "ur")).moves;
  const marked = () => page.locator(".die .pip").count();
  assert.deepEqual([await page.locator(".die").count(), `r${await marked()}`], [4, roll]);
  await page.reload();
  await page.waitForSelector(".die");
  assert.equal(`r${await marked()}`, roll);

  await clickMove(page, seeded(1));
  await press(page, "Roll");
  await press(page, "Undo");
  assert.deepEqual((await saved(page, "ur")).moves, [roll]);
});

test("a marble lights its destinations, can be dragged, and leaves a dotted path", async () => {
  const page = await play("chinese-checkers");
  await page.getByLabel("Player of Blue").selectOption("human");
  const [from] = await centres(page, cell("a3"));
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(from[0], from[1] - 40);
  const lit = await page
    .locator(".next")
    .evaluateAll((all) => all.map((target) => target.ariaLabel));
  assert.deepEqual(lit.sort(), ["e5, empty", "g5, empty"]);
  await page.mouse.move(...(await centres(page, cell("g5")))[0]);
  await page.mouse.up();
  assert.deepEqual((await saved(page, "chinese-checkers")).moves, ["a3-g5"]);
  assert.equal((await page.getAttribute(".trail", "points")).split(" ").length, 2);
  await page.getByLabel("Board", { exact: true }).selectOption("glass");
  await page.waitForSelector(".board.glass");
});

test(
  "taps on a phone move a piece, and nothing is wider than the screen",
  { skip: IS_FIREFOX },
  async () => {
    const page = await play("tablut", PHONE);
    await isMyTurn(page);
    for (const name of ["d1", "d3"])
      await page.touchscreen.tap(...(await centres(page, cell(name)))[0]);
    assert.equal((await saved(page, "tablut")).moves[0], "d1-d3");
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
  },
);

test("the keyboard alone plays, and keeps its place", async () => {
  const page = await play("connect-four");
  await isMyTurn(page);
  // The focus starts on the first legal move, in column 4.
  for (const key of ["Tab", "Tab", "ArrowRight", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await page.waitForSelector('[data-plies="2"]');
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  const { moves } = await saved(page, "connect-four");
  assert.deepEqual([moves[0], moves[2]], ["5", "6"]);
});

test("a reload resumes, and undo returns to a person's turn", async () => {
  const page = await play("awale");
  for (let turn = 0; turn < 2 && (await isMyTurn(page)); turn++) await clickMove(page, seeded(1));
  await isMyTurn(page);
  await page.reload();
  assert.equal(await plies(page), 4);
  await press(page, "Undo");
  assert.equal(await plies(page), 2);
});

test("a saved game that cannot be read is kept until the player discards it", async () => {
  const page = await play("bao");
  await isMyTurn(page);
  await page.evaluate(() =>
    localStorage.setItem("bestreply.game.bao", '{"format":"bestreply-game","version":9}'),
  );
  await page.reload();
  await page.getByText("version 9").waitFor();
  assert.equal((await saved(page, "bao")).version, 9);
  await page.getByRole("button", { name: "Discard" }).click();
  assert.ok(await isMyTurn(page));
});

test("the page answers while master thinks, and a change of player stops the search", async () => {
  const page = await play("tablut");
  await page.getByText("Evaluation and best line").click();
  await page.getByLabel("Player of Attackers").selectOption("master");
  await page.waitForSelector('[data-state="waiting"] .thought dl');
  await page.getByLabel("Player of Attackers").selectOption("human");
  await isMyTurn(page);
  const before = await plies(page);
  await page.waitForTimeout(1500);
  assert.equal(await plies(page), before);
});

test("the built folder plays from a static host that knows nothing of WebAssembly", async (context) => {
  const host = createServer(async (request, response) => {
    const name = request.url.replace("/games/", "") || "index.html";
    const type = { html: "text/html", css: "text/css", js: "text/javascript" }[
      name.split(".").at(-1)
    ];
    response.setHeader("content-type", type ?? "application/octet-stream");
    response.end(await readFile(`${ROOT}web/server/page/${name}`).catch(() => ""));
  }).listen(0, "127.0.0.1");
  context.after(() => host.close().closeAllConnections());
  await once(host, "listening");
  const page = await open(browser, `http://home.test:${host.address().port}/games/#/play/seega`);
  await page.getByLabel("Player of Black").selectOption("hard");
  await page.waitForFunction(() => Number(document.querySelector(".table").dataset.plies) > 5);
  assert.equal(await page.textContent("#notice"), "");
});
