// A server and a browser of the tests' own, on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const BINARY = process.env.BESTREPLY ?? join(ROOT, "target/debug/bestreply");
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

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

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  const args = [
    "--host-resolver-rules=MAP home.test 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
  ];
  return chromium.launch({ executablePath, args });
}

/** A page with storage of its own. Reduced motion also makes the AI move without a pause. */
export async function open(browser, url, options: object = DESKTOP) {
  const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(url);
  return page;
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
    const places = await centres(page, ".target.first, .target.next, .prompts button");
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
