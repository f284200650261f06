// An online game survives people who leave, come late, or come back by another way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isMyTurn, open, openTab, plies, press, saved, seeded, setUp } from "./harness";
import { gather, join, mover, playTurns, seat, start } from "./party";

const { server, browser } = await setUp();

const PAIR = ["north", "south"];
const sees = (page, text) => page.getByText(text).first().waitFor();
const goTo = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);
const ownLink = (page) => page.locator('input[aria-label="Your own link"]').inputValue();

test("many more rooms take no seat from an unfinished game, which is listed to resume", async () => {
  const [host] = await seat(browser, server.url, PAIR, 2);
  await sees(host, "north (you)");
  // Rooms that were only looked into, and rooms that it hosts.
  for (const hash of [..."abcde"].flatMap((digit) => [
    `#/online/${digit.repeat(96)}`,
    "#/online",
  ])) {
    await goTo(host, hash);
    await sees(host, hash === "#/online" ? "You are the host" : "The host is not here");
  }
  const rooms = await host.evaluate(() => localStorage["bestreply.rooms"].split(" "));
  assert.equal(rooms.length, 1 + 5 + 3);

  await goTo(host, "#/");
  await host.getByRole("button", { name: "Forget" }).first().click();
  await press(host, "Forget the game");
  assert.equal(await host.locator(".unfinished li").count(), 5);
  await host.getByText("Online with south").click();
  await sees(host, "north (you)");
});

test("guests are told when the host leaves, and play on when they return or against the AI", async () => {
  const [host, guest] = await seat(browser, server.url, PAIR, 3);
  const [link, random] = [host.url(), seeded(1)];
  while ((await mover([host, guest])) !== guest) await playTurns([host], 1, random);
  await goTo(host, "#/");
  await sees(guest, "north (away)");
  await playTurns([guest], 1, random);
  await sees(guest, "Waiting for north to come back");
  assert.match(await guest.textContent(".next-step"), /north, the host, has left, and the AI/);
  const stuckAt = await plies(guest);

  await press(guest, "Finish it against the AI");
  await guest.waitForSelector(".seats select");
  assert.ok(await isMyTurn(guest));
  assert.equal((await saved(guest, "chinese-checkers")).moves.length, stuckAt + 2);

  await Promise.all([host, guest].map((page) => page.goto(link)));
  await sees(guest, "south (you)");
  await guest.waitForSelector(`[data-plies="${stuckAt + 1}"]`);
});

test("a host who comes by another address is told how to get the seat, and takes it over", async () => {
  const [host, guest] = await gather(browser, server.url, PAIR);
  const [link, own] = [host.url(), await ownLink(host)];
  const moved = await openTab(host.context(), link.replace("home.test", "127.0.0.1"));
  await moved.getByText("Are you the host, or already a player?").click();
  await moved.getByLabel("Your own link").fill(own);
  await press(moved, "Open");
  await sees(moved, "north (you, host)");
  assert.equal(new URL(moved.url()).hash, new URL(link).hash);
  await sees(host, "Your seat is open in another tab, or on another device");

  await start(moved, 2);
  await playTurns([moved, guest], 2, seeded(1));
  await guest.waitForSelector('[data-plies="2"]');
  await guest.goto(own);
  await press(guest, "Keep the seat that is here");
  await sees(guest, "south (you)");
});

test("a host on this computer's own address moves to its network address, as the host", async () => {
  const host = await open(browser, `http://127.0.0.1:${server.port}/#/online`);
  await join(host, "north");
  await host.getByLabel("Address", { exact: true }).fill("home.test");
  await press(host, "Go there with my seat");
  await host.waitForURL(/home\.test/);
  await sees(host, "north (you, host)");
  assert.ok((await host.getByLabel("Link to this game").inputValue()).startsWith(server.url));
});

test("a guest who has left the lobby does not hold up the start, and is told so later", async () => {
  const [host, gone, guest] = await gather(browser, server.url, ["north", "east", "south"]);
  await goTo(gone, "#/");
  await sees(host, "east (away)");
  await start(host, 2);
  await sees(guest, "south (you)");
  await gone.goto(host.url());
  await sees(gone, "You are watching");
  assert.equal(await guest.isVisible(".watching"), false);
});

test("a guest who falls silent at the draw can be left out, and then watches", async () => {
  const pages = await gather(browser, server.url, ["north", "east", "south"]);
  const [host, silent, guest] = pages;
  await silent.evaluate("WebSocket.prototype.send = () => {}");
  await start(host, 3);
  await sees(guest, "waiting for east. The host can start without them.");
  await press(host, "Start without them");
  await playTurns([host, guest], 2, seeded(1));
  await silent.reload();
  await sees(silent, "You are watching. The game began while you were away");
  await playTurns([host, guest], 2, seeded(2));
  await mover([host, guest]);
  await silent.waitForSelector(`[data-plies="${await plies(await mover([host, guest]))}"]`);
  for (const page of pages) assert.equal(await page.textContent(".warnings"), "");
});

test("a late guest is told that they are watching, and a second tab takes over a seat", async () => {
  const [host] = await seat(browser, server.url, PAIR, 2);
  const late = await open(browser, host.url());
  await sees(late, "You are watching. The game began without a seat for you.");
  await openTab(host.context(), host.url());
  await sees(host, "open in another tab");
});

test("a broken link says what to do, and a whole one can be pasted with the words round it", async () => {
  const [host] = await gather(browser, server.url, ["north"]);
  const guest = await open(browser, host.url().slice(0, -2));
  await sees(guest, "This link has been cut short");
  assert.ok(await guest.getByRole("link", { name: "Host a new game" }).isVisible());
  await guest.getByLabel("Link").fill(`Play me at ${host.url()}.`);
  await press(guest, "Open");
  await sees(guest, "north (host)");
  await goTo(guest, "#/play/chess");
  await sees(guest, "That link leads to no game here");
});

test("the link can be copied over plain HTTP, and shared by the browser's sheet or by email", async () => {
  const host = await open(browser, `${server.url}#/online`);
  await host.getByRole("button", { name: "Copy" }).first().click();
  await sees(host, "Copied.");
  await host.getByLabel("Your name").evaluate((field) => field.removeAttribute("maxlength"));
  await host.getByLabel("Your name").press("ControlOrMeta+v");
  assert.equal(await host.getByLabel("Your name").inputValue(), host.url());
  const email = await host.getByRole("link", { name: "Share by email" }).getAttribute("href");
  assert.equal(new URL(email).searchParams.get("body"), host.url());

  await host.addInitScript("navigator.share = async ({ url }) => { window.shared = url; }");
  await host.reload();
  await press(host, "Share");
  assert.equal(await host.evaluate("window.shared"), host.url());
});
