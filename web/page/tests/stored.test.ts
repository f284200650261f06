// What the released page kept in a browser opens whole, and play goes on from it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { clickMove, DESKTOP, isMyTurn, open, plies, ROOT, seeded, setUp } from "./harness";

const { server, browser } = await setUp();

const fixture = (name): Record<string, string> =>
  JSON.parse(readFileSync(`${ROOT}web/fixtures/${name}.json`, "utf8"));
const stored = (page, key) => page.evaluate((key) => JSON.parse(localStorage[key]), key);
const shownMoves = async (page) => (await page.textContent("details .moves")).split("  ");

const openWith = (storage, hash) => open(browser, server.url + hash, DESKTOP, storage);

const games = fixture("games-v1");
for (const [key, text] of Object.entries(games)) {
  const saved = JSON.parse(text);
  test(`a stored game of ${saved.game} opens whole and goes on`, async () => {
    const page = await openWith(games, `#/play/${saved.game}`);
    assert.ok(await isMyTurn(page));
    assert.deepEqual(await shownMoves(page), saved.moves);
    assert.deepEqual(await stored(page, key), saved);

    await clickMove(page, seeded(1));
    await isMyTurn(page);
    const { moves } = await stored(page, key);
    assert.ok(moves.length > saved.moves.length);
    assert.deepEqual(moves.slice(0, saved.moves.length), saved.moves);
  });
}

test("a stored room goes on, through a relay that never saw it", { timeout: 60_000 }, async () => {
  const storages = [fixture("room-host-v1"), fixture("room-guest-v1")];
  const invitation = storages[0]["bestreply.rooms"];
  const key = `bestreply.room.${invitation}`;
  const pages = await Promise.all(
    storages.map((storage) => openWith(storage, `#/online/${invitation}`)),
  );
  for (const [index, name] of ["Zoë", "south"].entries()) {
    await pages[index].getByText(`${name} (you)`).waitFor();
    assert.equal(await plies(pages[index]), 9);
    assert.deepEqual(await stored(pages[index], key), JSON.parse(storages[index][key]));
  }

  const before = await shownMoves(pages[0]);
  for (const page of pages) {
    assert.ok(await isMyTurn(page));
    await clickMove(page, seeded(1));
  }
  // The host's AI ends the round.
  await Promise.all(pages.map((page) => page.waitForSelector('[data-plies="12"]')));
  const [host, guest] = await Promise.all(pages.map(shownMoves));
  assert.deepEqual(guest, host);
  assert.deepEqual(host.slice(0, 9), before);
  assert.equal(await pages[1].textContent(".warnings"), "");
});

test("stored games and a stored room are listed to go on with", async () => {
  const page = await openWith({ ...games, ...fixture("room-guest-v1") }, "");
  await page.waitForSelector(".unfinished");
  const entries = await page.locator(".unfinished a").allTextContents();
  assert.deepEqual([entries[0], entries.length], ["Online with Zoë9 moves played", 17]);
  await page.getByText("Online with Zoë").click();
  await page.getByText("south (you)").waitFor();
});
