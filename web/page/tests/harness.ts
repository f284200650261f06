// A server and a browser of the tests' own, on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const BINARY = process.env.BESTREPLY ?? join(ROOT, "target/debug/bestreply");
export const IS_FIREFOX = process.env.BROWSER === "firefox";
/** Firefox cannot pass for a phone, so there it is only a small window. */
const TOUCH = IS_FIREFOX ? {} : { hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 390, height: 844 }, ...TOUCH };
export const LANDSCAPE = { viewport: { width: 844, height: 390 }, ...TOUCH };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
/**
 * Firefox reports two things as the page's errors that are not: a refused socket, and the blocked
 * style sheet `body {}`, with this hash, that Playwright adds for a screenshot.
 */
const FIREFOX_NOISE = ["establish a connection", "YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT+SmwNZWA="];
const PEOPLE = ["human", "human"];

export async function serve(port = 0) {
  const child = spawn(BINARY, ["serve", "--json", "--port", String(port)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(child.stdout, "data");
  const stop = async () => {
    if (child.kill()) await once(child, "exit");
  };
  // Unlike localhost, this name gets no secure context: the page runs as on a home network.
  const bound = Number(new URL(JSON.parse(line).url).port);
  return { url: `http://home.test:${bound}/`, port: bound, stop };
}

export function onPath(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return paths.find((path) => existsSync(path));
}

/** An installed Chromium, or with BROWSER=firefox an installed Firefox, over WebDriver BiDi. */
export function launch() {
  if (IS_FIREFOX) {
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
      firefoxUserPrefs: {
        "network.dns.forceResolve": "127.0.0.1",
        "network.proxy.type": 0,
        "ui.prefersReducedMotion": 1,
      },
    });
  }
  const executablePath =
    process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  const args = [
    "--host-resolver-rules=MAP home.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
  ];
  return chromium.launch({ executablePath, args });
}

/** Another tab with the same storage. */
export async function openTab(context, url) {
  const page = await context.newPage();
  page.on("pageerror", (error) => {
    if (!FIREFOX_NOISE.some((noise) => error.message.includes(noise))) throw error;
  });
  await page.goto(url);
  return page;
}

/** Reduced motion also makes the AI move without a pause. Firefox has it as a preference. */
export const newContext = (browser, options: object = DESKTOP) =>
  browser.newContext({ ...(!IS_FIREFOX && { reducedMotion: "reduce" }), ...options });

/** A page with storage of its own. */
export async function open(browser, url, options: object = DESKTOP, storage = {}) {
  const context = await newContext(browser, options);
  if (Object.keys(storage).length === 0) return openTab(context, url);
  const page = await openTab(context, new URL("icon.svg", url).href);
  await page.evaluate((storage) => Object.assign(localStorage, storage), storage);
  await page.goto(url);
  return page;
}

/** A server and a browser for one file of tests. Each test's pages are closed after it. */
export async function setUp() {
  const [server, browser] = await Promise.all([serve(), launch()]);
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  after(() => Promise.all([server.stop(), browser.close()]));
  const play = (id, options?) => open(browser, `${server.url}#/play/${id}`, options);
  /** Opens a saved game, which is between two people unless `players` says otherwise. */
  const resume = async (game, { position = "start", moves = "", players = PEOPLE }, options?) => {
    const record = { game, position, moves: moves.split(" ").filter(Boolean), players };
    const text = JSON.stringify({ format: "bestreply-game", version: 1, ...record });
    const storage = { [`bestreply.game.${game}`]: text };
    const page = await open(browser, `${server.url}#/play/${game}`, options, storage);
    await page.waitForSelector(".table");
    return page;
  };
  return { server, browser, play, resume };
}

export const saved = (page, id) =>
  page.evaluate((key) => JSON.parse(localStorage[key]), `bestreply.game.${id}`);

export const cell = (name) => `.target[aria-label^="${name},"]`;

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function tap(page, ...names) {
  for (const name of names) await page.mouse.click(...(await centres(page, cell(name)))[0]);
}

/** The names of the cells on which the marks that match are centred, in order of name. */
export function marked(page, selector) {
  return page.locator(selector).evaluateAll((marks) =>
    marks
      .map((mark) => `.target[transform="${mark.getAttribute("transform")}"]`)
      .map((target) => document.querySelector(target).getAttribute("aria-label").split(",")[0])
      .sort(),
  );
}

/** Whether all of an element is on the screen, without scrolling. */
export function isOnScreen(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { top, left, bottom, right, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

export async function gameIds(browser, url) {
  const page = await open(browser, url);
  await page.waitForSelector(".gallery");
  const links = await page.locator(".gallery a").evaluateAll((all) => all.map((link) => link.hash));
  await page.context().close();
  return links.map((hash) => hash.split("/").at(-1));
}

export const plies = async (page) => Number(await page.getAttribute(".table", "data-plies"));

export function seeded(seed) {
  return (bound) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
}

/** The centres of whatever matches, on screen. */
export function centres(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .map((element) => element.getBoundingClientRect())
        .map((box) => [box.x + box.width / 2, box.y + box.height / 2]),
    );
}

/** Clicks lit cells and buttons at random, until a move has been played. */
export async function clickMove(page, random) {
  const before = await plies(page);
  while ((await plies(page)) === before) {
    const places = await centres(page, ".target.first, .target.next, .prompts .primary");
    await page.mouse.click(...places[random(places.length)]);
  }
}

/** Waits for a person's turn, and answers false if the game ends first. */
export async function isMyTurn(page) {
  const table = await page.waitForSelector('.table:not([data-state="waiting"])', {
    state: "attached",
  });
  return (await table.getAttribute("data-state")) === "yours";
}
