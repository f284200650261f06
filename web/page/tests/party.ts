// Several people in one online room.

import { clickMove, open, press } from "./harness";

export async function join(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
}

/** A page for each name, of which the first hosts. All have joined. */
export async function gather(browser, url, names) {
  const pages = [await open(browser, `${url}#/online`)];
  const link = await pages[0].getByLabel("Link to this game").inputValue();
  for (const [index, name] of names.entries()) {
    pages[index] ??= await open(browser, link);
    await join(pages[index], name);
    await pages[0].locator(".people li").nth(index).waitFor();
  }
  return pages;
}

export async function start(host, seats) {
  await host.getByLabel("Seats", { exact: true }).selectOption(String(seats));
  await press(host, "Start the game");
}

export async function seat(browser, url, names, seats) {
  const pages = await gather(browser, url, names);
  await start(pages[0], seats);
  return pages;
}

/** The page whose person is to move, or nothing once the game is over for all. */
export async function mover(pages) {
  for (;;) {
    const states = await Promise.all(
      pages.map((page) => page.getAttribute(".table", "data-state")),
    );
    if (states.includes("yours")) return pages[states.indexOf("yours")];
    if (states.every((state) => state === "over")) return undefined;
  }
}

export async function playTurns(pages, turns, random) {
  for (let page; turns-- > 0 && (page = await mover(pages));) await clickMove(page, random);
}

export async function waitForTurn(pages, wanted, random) {
  while ((await mover(pages)) !== wanted) await playTurns(pages, 1, random);
}
