import { prefersStillness, svg, type Child } from "../dom";
import type { Board, Cell, LastMove, Point, View } from "../types";
import { piece, seeds, translate } from "./pieces";
import { surfaceOf, text } from "./surfaces";
import type { Theme } from "./themes";

export interface Drawing {
  element: SVGSVGElement;
  /** The cells where they were drawn. */
  cells: Cell[];
  pieceRadius: number;
  /** By cell: what stands on it. */
  contents: SVGGElement[];
  /** An empty layer above the pieces and below the numbers. */
  controls: SVGGElement;
}

/** Turns a board so that `seat` races up the screen, or sows or runs along the bottom. */
function facing(board: Board, seat: number): Board {
  if (board.style === "track" && seat === 1)
    return { ...board, cells: board.cells.map((cell) => ({ ...cell, y: -cell.y })) };
  const goal = board.cells.filter((cell) => cell.goalOf === seat);
  const sum = (axis: "x" | "y"): number => goal.reduce((total, cell) => total + cell[axis], 0);
  const sowing = board.style === "pits" ? Math.PI * seat : 0;
  const angle = goal.length ? -Math.atan2(sum("x"), -sum("y")) : sowing;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const turn = (cell: Cell): Cell => ({
    ...cell,
    x: cell.x * cos - cell.y * sin,
    y: cell.x * sin + cell.y * cos,
  });
  return { ...board, cells: board.cells.map(turn) };
}

export const route = (cells: Point[], path: number[]): string =>
  path.map((index) => `${cells[index].x},${cells[index].y}`).join(" ");

function marks(cells: Cell[], last: LastMove, radius: number): SVGElement[] {
  const size = radius * 0.6;
  const cross = `M${-size} ${-size}L${size} ${size}M${size} ${-size}L${-size} ${size}`;
  const ring = (index: number, step: number): SVGElement =>
    svg("circle", {
      class: "visited",
      transform: translate(cells[index]),
      r: step === last.path.length - 1 ? radius + 0.05 : 0.13,
    });
  return [
    ...last.path.map(ring),
    ...last.captured.map((index) =>
      svg("path", { class: "captured", d: cross, transform: translate(cells[index]) }),
    ),
  ];
}

function trail({ cells, loops }: Board, last: LastMove | null): SVGElement[] {
  // A capture round a loop does not go straight from one end to the other.
  if (!last || (loops.length > 0 && last.captured.length > 0)) return [];
  return ["halo", "trail"].map((kind) =>
    svg("polyline", { class: kind, points: route(cells, last.path) }),
  );
}

function counters(cell: Cell, change: number): Child {
  const count = cell.seeds ?? cell.stack ?? null;
  return (
    count !== null &&
    svg(
      "g",
      { transform: translate(cell) },
      count > 0 && svg("circle", { class: "badge", cx: 0.29, cy: 0.3, r: 0.17 }),
      count > 0 && text(String(count), { x: 0.29, y: 0.3 }, "count"),
      change !== 0 &&
        text(change > 0 ? `+${change}` : `−${-change}`, { x: 0.27, y: -0.33 }, "change"),
    )
  );
}

export function draw(view: View, theme: Theme, seat: number): Drawing {
  const board = facing(view.board, seat);
  const { cells } = board;
  const { extent, parts, pieceRadius } = surfaceOf(board, theme);
  const content = (cell: Cell): Child =>
    cell.seeds !== null
      ? seeds(cell.seeds)
      : cell.seat !== null && piece(theme, cell.seat, pieceRadius, cell.isKing);
  const contents = cells.map((cell) => svg("g", {}, content(cell)));
  const picture = (...children: Child[]): SVGElement =>
    svg("g", { class: "picture", "aria-hidden": "true" }, ...children);
  const controls = svg("g");
  const viewBox = `${-extent.x} ${-extent.y} ${2 * extent.x} ${2 * extent.y}`;
  const element = svg(
    "svg",
    { class: `board ${theme.material}`, viewBox },
    picture(...parts, ...(view.last ? marks(cells, view.last, pieceRadius) : [])),
    picture(
      ...contents.map((held, index) => svg("g", { transform: translate(cells[index]) }, held)),
    ),
    controls,
    picture(
      ...trail(board, view.last),
      ...cells.map((cell, index) => counters(cell, view.last?.seedChanges[index] ?? 0)),
    ),
  );
  element.style.setProperty("--shape", String(extent.x / extent.y));
  return { element, cells, pieceRadius, contents, controls };
}

/** Shifts what stands on a cell, above everything else. */
export function lift({ contents }: Drawing, index: number): SVGGElement {
  const holder = contents[index].parentNode;
  if (holder?.nextSibling) holder.parentNode?.append(holder);
  return contents[index];
}

/** Slides the piece that has just moved along its path, or drops it down its column. */
export function animate(drawing: Drawing, view: View): void {
  const path = view.last?.path ?? [];
  const index = path.at(-1);
  if (index === undefined || prefersStillness()) return;
  const end = drawing.cells[index];
  const stops: Point[] = path.map((step) => drawing.cells[step]);
  if (view.board.style === "columns") stops.unshift({ x: end.x, y: -3.5 });
  if (stops.length < 2) return;
  const frames = stops.map(({ x, y }) => ({
    transform: `translate(${x - end.x}px, ${y - end.y}px)`,
    easing: "ease-in-out",
  }));
  lift(drawing, index).animate(frames, Math.min(520, 130 + 110 * stops.length));
}
