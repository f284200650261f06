import assert from "node:assert/strict";
import { createHash, createPrivateKey, createPublicKey, sign } from "node:crypto";
import { test } from "node:test";
import { clickMove, openTab, plies, seeded, serve, setUp } from "./harness";
import { mover, playTurns, seat, waitForTurn } from "./party";

const { server, browser } = await setUp();

const NAMES = ["north", "<img src=x>", "south", "west"];
const stored = (page) =>
  page.evaluate(() => JSON.parse(localStorage[`bestreply.room.${location.hash.split("/")[2]}`]));
const movesOf = (page) => page.textContent("details .moves");

// A second implementation of the signing, as a cheat would write it.
function hash(purpose, ...parts) {
  const hasher = createHash("sha256");
  for (const part of ["bestreply-online 1", purpose, ...parts].map((part) => Buffer.from(part))) {
    const length = Buffer.alloc(8);
    length.writeUInt32LE(part.length);
    hasher.update(length).update(part);
  }
  return hasher.digest();
}

/** Signs `text` as move number `ply` with the page's own key, and sends it unchecked. */
async function lie(page, ply, text) {
  const { seed, log } = await stored(page);
  const invitation = Buffer.from(page.url().split("/").at(-1), "hex");
  const halves = [invitation.subarray(0, 32), invitation.subarray(32)];
  const id = (from, body) =>
    hash("message", hash("context", ...halves), Buffer.from(from, "hex"), JSON.stringify(body));
  const key = createPrivateKey({
    key: Buffer.from(`302e020100300506032b657004220420${seed}`, "hex"),
    format: "der",
    type: "pkcs8",
  });
  const from = createPublicKey(key)
    .export({ format: "der", type: "spki" })
    .subarray(-32)
    .toString("hex");
  const earlier = log
    .map((line) => JSON.parse(line).message)
    .find(({ body }) => body.move?.ply === ply - 1);
  const body = { move: { ply, previous: id(earlier.from, earlier.body).toString("hex"), text } };
  const message = { from, body, signature: sign(null, id(from, body), key).toString("hex") };
  const room = hash("room", ...halves)
    .toString("hex")
    .slice(0, 32);
  await page.evaluate(
    ([room, packet]) => {
      const socket = new WebSocket(`ws://${location.host}/relay/${room}`);
      socket.onopen = () => socket.send(packet);
    },
    [room, JSON.stringify({ message, after: earlier })],
  );
}

const warned = (pages, text) =>
  Promise.all(pages.map((page) => page.locator(".warnings").getByText(text).waitFor()));

test(
  "four people and two AI seats finish a game, through a liar, a dropout and a new relay",
  { timeout: 240_000 },
  async () => {
    const [pages, random] = [await seat(browser, server.url, NAMES, 6), seeded(3)];
    await playTurns(pages, 5, random);
    assert.equal(await pages[0].evaluate(() => isSecureContext), false);
    assert.equal(await pages[2].locator(".seats").getByText("AI, hard").count(), 2);
    assert.equal(await pages[2].locator(".seats").getByText(NAMES[1]).count(), 1);
    assert.equal(await pages[2].locator("main img").count(), 0);

    await waitForTurn(pages, pages[3], random);
    const ply = await plies(pages[3]);
    await pages[2].waitForSelector(`[data-plies="${ply}"]`);
    await lie(pages[3], ply, "a1-a17");
    await warned(pages, "from west: a1-a17 is not a legal move");
    await lie(pages[2], ply, "a4-e5");
    await warned(pages, "from south: it was not their turn");

    // South leaves, and west moves while the relay is down.
    const [link, context] = [pages[2].url(), pages[2].context()];
    await pages[2].close();
    await server.stop();
    await warned([pages[3]], "The connection is lost");
    await clickMove(pages[3], random);
    Object.assign(server, await serve(server.port));
    pages[2] = await openTab(context, link);
    await pages[2].getByText("south (you)").waitFor();

    await playTurns(pages, Infinity, random);
    const [moves, ...others] = await Promise.all(pages.map(movesOf));
    assert.ok(moves.split("  ").length > ply + 6, "the game went on after the dropout");
    assert.deepEqual(others, [moves, moves, moves]);
    assert.match(await pages[1].textContent(".next-step"), /\..*Host another game/);
  },
);

test(
  "a player who signs two moves for one turn is named, and the game is void",
  { timeout: 60_000 },
  async () => {
    const [pages, random] = [await seat(browser, server.url, ["north", "south"], 2), seeded(5)];
    await playTurns(pages, 1, random);
    const liar = await mover(pages);
    await lie(liar, 1, "a14-e13");
    await lie(liar, 1, "b14-f13");
    await warned(
      pages,
      `${liar === pages[0] ? "north" : "south"} sent two different moves as move 2`,
    );
    await pages[0].reload();
    assert.match(await pages[0].locator(".narrow").textContent(), /called off/);
  },
);
