// Saves a picture of every board in mid-game, on each shape of screen, into the folder named.

import { mkdirSync } from "node:fs";
import {
  centres,
  clickMove,
  DESKTOP,
  gameIds,
  isMyTurn,
  LANDSCAPE,
  launch,
  open,
  PHONE,
  seeded,
  serve,
} from "./harness";

const folder = process.argv[2] ?? "screenshots";
mkdirSync(folder, { recursive: true });
const [server, browser] = await Promise.all([serve(), launch()]);
const ids = await gameIds(browser, server.url);
for (const [width, options] of Object.entries({
  desktop: DESKTOP,
  phone: PHONE,
  landscape: LANDSCAPE,
})) {
  const page = await open(browser, server.url, options);
  await page.waitForSelector(".gallery");
  await page.screenshot({ path: `${folder}/${width}-gallery.png`, fullPage: true });
  for (const id of ids) {
    const random = seeded(11);
    await page.goto(`${server.url}#/play/${id}`);
    for (let turn = 0; turn < 6 && (await isMyTurn(page)); turn++) await clickMove(page, random);
    await isMyTurn(page);
    for (const roll of await page.getByRole("button", { name: "Roll" }).all()) await roll.click();
    const pieces = await centres(page, ".first:not(:has(.spot)):not([aria-label$=seeds])");
    if (pieces.length) await page.mouse.click(...pieces[0]);
    await page.screenshot({ path: `${folder}/${width}-${id}.png` });
  }
}
await Promise.all([server.stop(), browser.close()]);
