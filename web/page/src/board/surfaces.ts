// What lies under the pieces, for each style of board.

import { svg, type Child } from "../dom";
import type { Board, Cell, Point } from "../types";
import { bodyColour } from "./paints";
import { translate } from "./pieces";
import type { Theme } from "./themes";

export interface Surface {
  /** Half the width and half the height. */
  extent: Point;
  pieceRadius: number;
  parts: Child[];
}

const reach = (cells: Point[], margin: number): Point => ({
  x: Math.max(...cells.map((cell) => cell.x)) + margin,
  y: Math.max(...cells.map((cell) => cell.y)) + margin,
});

export function text(content: string, at: Point, kind: string): SVGTextElement {
  // Browsers round tiny font sizes, so text is set large and scaled down.
  return svg("text", { class: kind, transform: `${translate(at)} scale(.01)` }, content);
}

function slab(theme: Theme, { x, y }: Point, corner: number): SVGElement[] {
  const layer = (attributes: Record<string, string>, inset = 0): SVGElement =>
    svg("rect", {
      x: inset - x,
      y: inset - y,
      width: 2 * (x - inset),
      height: 2 * (y - inset),
      rx: corner - inset,
      ...attributes,
    });
  const isWood = theme.material === "maple" || theme.material === "walnut";
  return [
    layer({ fill: `url(#${theme.material})` }),
    layer({ fill: isWood ? "url(#grain)" : theme.material === "glass" ? "url(#sheen)" : "none" }),
    layer({ class: "rim" }, 0.07),
  ];
}

/** File letters and rank numbers, or where those do not name straight lines, each cell's name. */
function coordinates(cells: Cell[], extent: Point): SVGElement[] {
  const lines = (name: (cell: Cell) => string): Map<string, Cell> =>
    new Map(cells.map((cell) => [name(cell), cell]));
  const [files, ranks] = [lines(({ name }) => name[0]), lines(({ name }) => name.slice(1))];
  if (cells.some(({ name, x }) => files.get(name[0])?.x !== x))
    return cells.map(({ name, x, y }) => text(name, { x, y: y + 0.8 }, "coordinate outlined"));
  ranks.delete("");
  return [
    ...[...files].map(([file, { x }]) => text(file, { x, y: extent.y - 0.3 }, "coordinate")),
    ...[...ranks].map(([rank, { y }]) => text(rank, { x: 0.3 - extent.x, y }, "coordinate")),
  ];
}

/** Three quarters of a circle, round the outside of the corner between its ends. */
function loop(from: Point, to: Point): SVGElement {
  const radius = Math.abs(from.x - to.x);
  const isClockwise = from.x * to.y - from.y * to.x > 0;
  return svg("path", {
    class: `line loop-${radius}`,
    d: `M${from.x} ${from.y}A${radius} ${radius} 0 1 ${Number(isClockwise)} ${to.x} ${to.y}`,
  });
}

function points({ cells, lines, loops }: Board, theme: Theme): Surface {
  const outside = Math.max(0, ...loops.map(([from, to]) => Math.abs(cells[from].x - cells[to].x)));
  const isWide = reach(cells, 0).x > 5;
  const extent = reach(cells, outside ? outside + 0.6 : isWide ? 1.25 : 0.95);
  const d = lines
    .map(([from, to]) => `M${cells[from].x} ${cells[from].y}L${cells[to].x} ${cells[to].y}`)
    .join("");
  const parts = [
    ...slab(theme, extent, 0.25),
    svg("path", { class: "line", d }),
    ...loops.map(([from, to]) => loop(cells[from], cells[to])),
    ...cells.map(({ x, y }) => svg("circle", { class: "point", cx: x, cy: y, r: 0.075 })),
    ...coordinates(cells, extent),
  ];
  // A board that is wide for its points can afford larger pieces.
  return { extent, parts, pieceRadius: isWide ? 0.47 : 0.36 };
}

function squares({ cells }: Board, theme: Theme): Surface {
  const extent = reach(cells, 1.08);
  const square = (cell: Cell): SVGElement =>
    svg(
      "g",
      { transform: translate(cell) },
      svg("rect", {
        class: cell.special ? "square special" : "square",
        x: -0.5,
        y: -0.5,
        width: 1,
        height: 1,
      }),
      cell.special &&
        svg("path", { class: "line", d: "M-.3-.3L.3.3M.3-.3L-.3.3M0-.3L.3 0 0 .3-.3 0Z" }),
    );
  return {
    extent,
    pieceRadius: 0.38,
    parts: [...slab(theme, extent, 0.25), ...cells.map(square), ...coordinates(cells, extent)],
  };
}

function holes({ cells }: Board, theme: Theme): Surface {
  const radius = Math.max(...cells.map(({ x, y }) => Math.hypot(x, y))) + 0.85;
  const extent = { x: radius, y: radius };
  const neighbours = cells.flatMap((a, index) =>
    cells
      .slice(index + 1)
      .filter((b) => Math.hypot(a.x - b.x, a.y - b.y) < 1.1)
      .map((b) => `M${a.x} ${a.y}L${b.x} ${b.y}`),
  );
  const hole = ({ x, y, goalOf }: Cell): SVGElement =>
    svg("circle", {
      class: "hole",
      cx: x,
      cy: y,
      r: 0.25 + (goalOf === null ? 0 : 0.04),
      stroke: goalOf === null ? "#fff4" : bodyColour(theme.pieces[goalOf][0]),
      "stroke-width": goalOf === null ? 0.03 : 0.09,
    });
  return {
    extent,
    pieceRadius: 0.42,
    parts: [
      ...slab(theme, extent, radius),
      svg("path", { class: "line faint", d: neighbours.join("") }),
      ...cells.map(hole),
    ],
  };
}

function columns({ cells }: Board, theme: Theme): Surface {
  const extent = reach(cells, 0.95);
  const slots = cells.map(({ x, y }) => svg("circle", { class: "slot", cx: x, cy: y, r: 0.43 }));
  return {
    extent,
    pieceRadius: 0.41,
    parts: [...slab(theme, extent, 0.35), ...slots, ...coordinates(cells, extent)],
  };
}

function pits({ cells, tallies }: Board, theme: Theme): Surface {
  const rows = reach(cells, 0);
  const extent = { x: rows.x + 0.68, y: rows.y + 1.68 };
  const pit = (cell: Cell): SVGElement =>
    svg("rect", {
      class: "hole",
      x: cell.x - 0.44,
      y: cell.y - 0.44,
      width: 0.88,
      height: 0.88,
      rx: cell.special ? 0.1 : 0.44,
    });
  const store = ({ seat, count, what }: Board["tallies"][number]): SVGElement => {
    const side = Math.sign(cells.find((cell) => cell.seat === seat)?.y ?? 1);
    return svg(
      "g",
      { transform: translate({ x: 0, y: side * (rows.y + 1.2) }) },
      svg("rect", { class: "hole", x: -1.6, y: -0.27, width: 3.2, height: 0.54, rx: 0.27 }),
      text(`${count} ${what}`, { x: 0, y: 0 }, "store"),
    );
  };
  const names = cells.map((cell) =>
    text(cell.name, { x: cell.x, y: cell.y + 0.67 * Math.sign(cell.y) }, "coordinate"),
  );
  return {
    extent,
    pieceRadius: 0.44,
    parts: [...slab(theme, extent, 0.6), ...cells.map(pit), ...names, ...tallies.map(store)],
  };
}

function track({ cells }: Board, theme: Theme): Surface {
  const extent = reach(cells, 0.75);
  const petal = (turn: number): SVGElement =>
    svg("ellipse", {
      class: "petal",
      cx: 0.24,
      rx: 0.17,
      ry: 0.065,
      transform: `rotate(${45 * turn})`,
    });
  const place = (cell: Cell): SVGElement =>
    svg(
      "g",
      { transform: translate(cell) },
      cell.stack === undefined
        ? svg("rect", { class: "square", x: -0.5, y: -0.5, width: 1, height: 1 })
        : svg("circle", { class: "hole", r: 0.42 }),
      ...Array.from({ length: cell.special ? 8 : 0 }, (_, turn) => petal(turn)),
      text(cell.name, { x: -0.31, y: -0.34 }, "coordinate outlined"),
    );
  return { extent, pieceRadius: 0.33, parts: [...slab(theme, extent, 0.25), ...cells.map(place)] };
}

export function surfaceOf(board: Board, theme: Theme): Surface {
  return { points, squares, holes, columns, pits, track }[board.style](board, theme);
}
