// Judges the focus ring by screenshots. Two are compared, so no stored picture ties it to a browser.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

/** The ring is 7 pixels thick, and its edges are blended. */
const MOST_PIXELS_OFF = 6;

/** Run in the page: the board's box, and the circle of the cell that has the focus. */
export const MEASURE = `(() => {
  const outline = document.activeElement.querySelector(".outline");
  const { a: scale, e: x, f: y } = outline.getScreenCTM();
  const board = document.querySelector(".board").getBoundingClientRect().toJSON();
  return { board, x, y, radius: outline.r.baseVal.value * scale };
})()`;

/** Asserts that on the board, `after` differs from `before` by one thin ring and nothing else. */
export function assertThinRing(before: Buffer, after: Buffer, { board, x, y, radius }, name) {
  const [{ data: plain, width }, { data: focused }] = [before, after].map((bytes) =>
    PNG.sync.read(bytes),
  );
  const distances = [];
  for (let row = Math.ceil(board.top); row < board.bottom; row++) {
    for (let column = Math.ceil(board.left); column < board.right; column++) {
      const at = 4 * (row * width + column);
      if ([at, at + 1, at + 2].some((colour) => Math.abs(plain[colour] - focused[colour]) > 40))
        distances.push(Math.abs(Math.hypot(column - x, row - y) - radius));
    }
  }
  const circumference = 2 * Math.PI * radius;
  assert.ok(
    distances.length > 2 * circumference,
    `${name}: only ${distances.length} pixels changed`,
  );
  assert.equal(distances.filter((distance) => distance > MOST_PIXELS_OFF).length, 0, name);
}
