// The bridge table. It needs no relay, so its files are served from disk.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { assertAccessible } from "./axe";
import { serveFiles } from "./files";
import {
  DESKTOP,
  IS_FIREFOX,
  isOnScreen,
  LANDSCAPE,
  launch,
  open,
  openTab,
  PHONE,
  press,
  ROOT,
} from "./harness";

const [server, browser] = await Promise.all([serveFiles(), launch()]);
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => Promise.all([server.stop(), browser.close()]));

const PAGE = `${server.url}bridge.html`;
const KEY = "bestreply.bridge";
/** South in 1NT, with dummy on lead after a spade to the queen. */
const STORED = JSON.parse(readFileSync(`${ROOT}web/fixtures/bridge-v1.json`, "utf8"));
const CHEAT = { level: 1, cheating: true, mode: "realistic" };
/** South leads towards ♠AQ with the king onside, and needs both tricks. */
const FINESSE = {
  played: [],
  board: {
    ...STORED.board,
    deal: "N:AQ... 43... 52... K6...",
    auction: { dealer: "S", calls: [] },
    contract: "7NT",
    leader: "S",
  },
};
const LINK =
  "https://www.bridgebase.com/tools/handviewer.html?n=sq9hkj7dqjct98742&e=sj732hat2d9873ck3" +
  "&s=sk8h9864dak654ca6&d=s&v=e&b=3&a=1dp1nppp";

const turn = (page) => page.waitForSelector('.bridge:not([data-state="waiting"])');
const isOver = async (page) => (await (await turn(page)).getAttribute("data-state")) === "over";
const saved = (page) => page.evaluate((key) => JSON.parse(localStorage[key]), KEY);
const read = async (page, selector) =>
  (await page.locator(selector).innerText()).replaceAll("\uFE0E", "");
const rows = (page, name) =>
  page
    .getByRole("table", { name, exact: true })
    .evaluate((table) =>
      [...table.rows].map((row) =>
        [...row.cells].map((cell) => cell.textContent.replaceAll("\uFE0E", "")).join("|"),
      ),
    );
const cards = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((card) => card.dataset.card));
const unfold = (page, title) => page.locator("summary", { hasText: title }).click();
const field = (page, label) => page.locator("label", { hasText: label }).locator("select");

/** Opens the page, and allows for a slow machine's searches. */
async function visit(options = DESKTOP, storage = {}) {
  const page = await open(browser, PAGE, options, storage);
  page.setDefaultTimeout(120_000);
  return page;
}

async function resume(changes = {}, options = DESKTOP) {
  const page = await visit(options, {
    [KEY]: JSON.stringify({ ...STORED, ...changes }),
  });
  await turn(page);
  return page;
}

async function play(page, ...names) {
  for (const name of names) {
    await page.click(`button[data-card="${name}"]`);
    await turn(page);
  }
}

async function paste(page, text) {
  await page.getByLabel("A hand-viewer link").fill(text);
  await press(page, "Read it");
}

const upload = (page, buffer) =>
  page.getByLabel("A PBN or LIN file").setInputFiles({ name: "a.pbn", mimeType: "", buffer });

test("the gallery links to the table, and loads none of it until it is opened", async () => {
  const page = await open(browser, server.url);
  const link = page.getByRole("link", { name: "Play bridge" });
  const fetched = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
  await link.waitFor();
  assert.doesNotMatch(await fetched(), /bridge/);
  await link.click();
  await page.waitForSelector(".setup");
  assert.match(await fetched(), /bridge\.wasm/);
  assert.doesNotMatch(await fetched(), /engine\.wasm/);
});

test("a random deal is played to its review by touch, in a worker, with no connection", async () => {
  const page = await visit(PHONE);
  await field(page, "Your seat").selectOption("E");
  await field(page, "Level").selectOption("1");
  await field(page, "Mode").selectOption("open-cards");
  await field(page, "Your part").selectOption("declarer");
  await page.route("http://**", (route) => route.abort());
  await press(page, "Deal");
  while (!(await isOver(page)))
    await page.locator(".felt button").last()[IS_FIREFOX ? "click" : "tap"]();

  const { board, played, player } = await saved(page);
  assert.deepEqual([board.declarer, played.length], ["E", 52]);
  assert.deepEqual(player, { level: 1, cheating: false, mode: "open-cards" });
  assert.match(await read(page, ".report"), /by East: (made|down)[^]*Your side scores [+−]\d+/);
  await page.getByText(/With best play, declarer takes \d+ tricks/).waitFor();
  assert.ok(IS_FIREFOX || page.workers().length > 0);
});

test("a board is chosen and defended to its end by keyboard alone", async () => {
  const page = await resume({ seat: "W", played: [], player: CHEAT });
  const focused = () => page.textContent(":focus > .spoken");
  const tabTo = async (selector) => {
    const isThere = () => page.evaluate((css) => document.activeElement.matches(css), selector);
    for (let presses = 0; !(await isThere()); presses++) {
      assert.ok(presses < 20, `${selector} is out of reach`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".face");
  for (const [key, card] of [
    ["ArrowRight", "10 of spades"],
    ["End", "2 of diamonds"],
    ["ArrowRight", "ace of spades"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await focused(), card);
  }
  for (let count = 0; !(await isOver(page)); count++) {
    assert.ok(count < 13, "a key played no card");
    await page.keyboard.press(count % 2 ? "Space" : "Enter");
  }
  assert.equal((await saved(page)).played.length, 52);

  await tabTo(".primary");
  await page.keyboard.press("Enter");
  await tabTo(".setup .primary");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".bridge");
  assert.notEqual((await saved(page)).board.deal, STORED.board.deal);
});

test("each seat sits at the bottom and sees only its own hand and dummy", async () => {
  for (const [seat, played, inSight] of [
    ["W", [], ["West"]],
    ["E", ["S5", "SQ"], ["East", "North"]],
    ["S", STORED.played, ["South", "North"]],
    ["N", STORED.played, ["South", "North"]],
  ]) {
    const page = await resume({ seat, played });
    const hands = page.locator(".hand:has([data-card])");
    assert.deepEqual(await hands.evaluateAll((all) => all.map((hand) => hand.ariaLabel)), inSight);
    assert.equal(await page.getAttribute(".hand.near", "aria-label"), inSight[0]);
  }
});

test("the auction and the tricks are shown, and only a legal card can be played", async () => {
  const page = await resume({ played: [...STORED.played, "DQ", "D3"] });
  assert.deepEqual(await rows(page, "Auction"), [
    "West|North|East|South",
    "|||1NT",
    "Pass|Pass|Pass|",
  ]);
  await unfold(page, "Tricks");
  assert.deepEqual((await rows(page, "Tricks")).slice(1), [
    "1|♠5, led|♠Q, won|♠2|♠8",
    "2||♦Q, led|♦3|",
  ]);
  assert.match(await read(page, ".report"), /follow in diamonds/);
  assert.deepEqual(await cards(page, ".felt button"), ["DA", "DK", "D6", "D5", "D4"]);
});

test("a pasted link gives its board, and nothing is fetched from its site", async () => {
  const page = await visit();
  await page.waitForSelector(".setup");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await paste(page, "https://www.bridgebase.com/tools/handviewer.html?linurl=https://a.test/b.lin");
  await page.getByText("the link holds no deal").waitFor();
  await paste(page, LINK);
  await field(page, "Your seat").selectOption("E");
  await press(page, "Play this board");
  await turn(page);
  assert.match(await read(page, ".scoreboard"), /1NT by North\s+E–W vulnerable · Board 3/);
  assert.equal((await saved(page)).board.deal, STORED.board.deal);
  assert.deepEqual(
    requests.filter((url) => url.startsWith("http")),
    [],
  );
});

test("a board is picked from a PBN file, whose text stays text", async () => {
  const name = "<img src=x>é";
  const file = [
    `[Board "1"]\n[Deal "N:A... A... 2... 3..."]\n`,
    `[Board "2"]\n[Deal "N:A... K... Q... J..."]\n`,
    `[Board "${name}"]\n[Deal "${STORED.board.deal}"]\n[Contract "2SX"]\n[Declarer "E"]\n`,
  ].join("\n");
  const page = await visit();
  await upload(page, Buffer.from(file.replaceAll("\n", "\r\n"), "latin1"));
  await page.getByText("1 record could not be read: line 2").waitFor();
  await field(page, "2 boards").selectOption({ label: `Board ${name}: 2♠ doubled by East` });
  await press(page, "Play this board");
  await turn(page);
  assert.ok((await read(page, ".scoreboard")).includes(name));
  assert.equal(await page.locator("main img").count(), 0);
});

test("a LIN file is read, and one that is empty or too large is refused with the cause", async () => {
  const page = await visit();
  await upload(page, Buffer.from(" "));
  await page.getByText("it holds no deal").waitFor();
  await upload(page, Buffer.alloc(5 << 20));
  await page.getByText("over the limit of 4 MiB").waitFor();
  const hands = "SK8H9864DAK654CA6,SAT654HQ53DT2CQJ5,SQ9HKJ7DQJCT98742,";
  await upload(page, Buffer.from(`md|1${hands}|sv|e|mb|p|mb|p|mb|p|mb|1S|mb|p|mb|p|mb|p|`));
  await press(page, "Play this board");
  await turn(page);
  assert.match(await read(page, ".scoreboard"), /1♠ by East/);
});

test("the level, cheating and the mode can be changed during play, and reach the worker", async () => {
  const page = await resume(FINESSE);
  await page.evaluate(`{
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      window.asked = message.request?.choose?.player ?? window.asked;
      post.call(this, message);
    };
  }`);
  await unfold(page, "The card player");
  await field(page, "Level").selectOption("5");
  await field(page, "Mode").selectOption("open-cards");
  await field(page, /^Play/).selectOption("cheating");
  assert.ok(await field(page, "Mode").isDisabled());
  await play(page, "S2");
  assert.deepEqual(await page.evaluate("asked"), { level: 5, cheating: true, mode: "open-cards" });
});

test("a hint marks its card, and gives its reason and every card's figures", async () => {
  const page = await resume({ ...FINESSE, played: ["S2", "S6"] });
  await press(page, "Hint");
  const [, queen, ace] = await rows(page, "Each card's figures");
  assert.match(queen, /^♠Q\|\d\.\d\d\|[1-9]\d%$/);
  assert.match(ace, /^♠A\|1\.\d\d\|\d+%$/);
  assert.match(await read(page, ".advice"), /Hint: play ♠Q\s+\w.*: .*♠A/);
  assert.deepEqual(await cards(page, ".advised"), ["SQ"]);
  await page.keyboard.press("Enter");
  assert.equal((await saved(page)).played[2], "SQ");
});

test("the info view shows what the auction and a discard tell of each hidden hand", async () => {
  const defending = await resume({ seat: "W", played: [] });
  await unfold(defending, "The hidden hands");
  assert.match((await rows(defending, "South"))[1], /^Points\|15–17\|1[4-7]\.\d/);

  const played = [...STORED.played, ..."DQ D3 D4 D2 DJ D7 DK DT DA H3".split(" ")];
  const declaring = await resume({ played });
  await unfold(declaring, "The hidden hands");
  assert.equal((await rows(declaring, "East"))[4], "♦|any|2.0|has 9 8");
  assert.match((await rows(declaring, "West"))[2], /A\s\d+%/);
});

test("a claim on a finesse is refused, a sure one stands, and it can be taken back", async () => {
  const page = await resume(FINESSE);
  const claim = async (tricks) => {
    await press(page, "Claim");
    await field(page, "Tricks for your side").selectOption(tricks);
    await press(page, "Make the claim");
  };
  await claim("2");
  await page.getByText("Your claim of 2 tricks is refused").waitFor();
  await claim("1");
  await page.getByText("Declarer took 1 trick, by a claim.").waitFor();
  await press(page, "Take back");
  assert.equal(await read(page, ".report strong"), "Your lead");
});

test("taking back returns to the person's last card, past the replies to it", async () => {
  const page = await resume({ played: [...STORED.played, "DQ", "D3"] });
  for (const left of [4, 3, 1]) {
    await press(page, "Take back");
    assert.deepEqual((await saved(page)).played, STORED.played.slice(0, left));
  }
  assert.ok(await page.getByRole("button", { name: "Take back" }).isDisabled());
});

test("the end has the score, the double-dummy table and par", async () => {
  const page = await resume({ claimed: 8 });
  assert.match(await read(page, ".report"), /made with 1 overtrick[^]*scores \+120/);
  assert.deepEqual((await rows(page, "Double-dummy tricks")).slice(1), [
    "North|9|9|8|5|7",
    "South|9|9|9|5|7",
    "East|4|4|4|7|5",
    "West|4|4|4|7|5",
  ]);
  assert.ok(await page.getByText(/Par is \+140 to North–South: \d♥.? by South/).isVisible());
});

test("the review steps through the cards, and shows what was better than one that cost", async () => {
  const page = await resume({ ...FINESSE, played: "S2 S6 SA S3 SQ S4 S5 SK".split(" ") });
  await press(page, "Next card");
  assert.match(await read(page, ".report"), /Trick 1: South plays ♠2\s+No card is better/);
  await page.click(".mistake");
  assert.match(await read(page, ".report"), /North plays ♠A\s+It costs 1 trick. Better: ♠Q/);
  assert.deepEqual(await cards(page, ".felt :is(.played, .advised)"), ["SA", "SQ"]);
  await press(page, "Previous card");
  assert.deepEqual(await cards(page, ".felt .played"), ["S6"]);
  await press(page, "Play again");
  assert.deepEqual((await saved(page)).played, []);
});

test("a reload keeps the board, even while the card player is thinking", async () => {
  const page = await resume({ player: CHEAT });
  await page.click('button[data-card="DQ"]');
  await page.reload();
  await turn(page);
  assert.equal((await cards(page, ".trick .face"))[0], "DQ");
  assert.equal((await saved(page)).played.length, 6);
});

test("another tab follows the game, and a new board asks before it erases one", async () => {
  const page = await resume();
  const other = await openTab(page.context(), PAGE);
  await press(other, "Take back");
  await page.waitForSelector('.bridge[data-cards="3"]');
  for (const name of ["New board", "Deal", "Keep it", "Back to the table"])
    await press(other, name);
  assert.deepEqual((await saved(other)).played, STORED.played.slice(0, 3));
});

test("a board of a later version is left as it is", async () => {
  const page = await visit(DESKTOP, {
    [KEY]: JSON.stringify({ ...STORED, version: 2 }),
  });
  await page.getByText(/cannot be opened.*version 2/).waitFor();
  for (const name of ["Deal", "Keep it"]) await press(page, name);
  assert.equal((await saved(page)).version, 2);
});

test("with storage refused, play goes on and the page says that it cannot save", async () => {
  const page = await resume(FINESSE);
  await page.evaluate("void (Storage.prototype.setItem = () => { throw new Error(); })");
  await play(page, "S2");
  assert.equal((await cards(page, ".trick .face")).length, 2);
  assert.ok(await page.isVisible("#unsaved"));
});

for (const [shape, options] of Object.entries({ upright: PHONE, "on its side": LANDSCAPE })) {
  test(`on a phone ${shape}, the table fits and each card is wide enough to tap`, async () => {
    const page = await resume({ seat: "W", played: [] }, options);
    for (const part of [".baize", ".report", ".row"]) assert.ok(await isOnScreen(page, part), part);
    const widths = await page
      .locator(".felt button")
      .evaluateAll((all) => all.map((card) => card.offsetWidth));
    assert.ok(widths.length === 13 && Math.min(...widths) >= 24, String(widths));
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= options.viewport.width);
  });
}

test("axe finds no fault in play, a claim, the review or the choice of a board", async () => {
  const page = await resume({ seat: "E", played: ["S5", "SQ"] }, PHONE);
  await page.locator("details").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
  await press(page, "Hint");
  await Promise.all(["South", "Each card's figures"].map((name) => rows(page, name)));
  await assertAccessible(page, "play");
  await press(page, "Claim");
  await assertAccessible(page, "a claim");
  await field(page, "Tricks for your side").selectOption("0");
  await press(page, "Make the claim");
  await rows(page, "Double-dummy tricks");
  await press(page, "Next card");
  await assertAccessible(page, "the review");
  await press(page, "New board");
  await paste(page, LINK);
  await page.getByText("Play this board").waitFor();
  await assertAccessible(page, "the choice of a board");
});
