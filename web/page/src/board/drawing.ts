import { fill, prefersStillness, svg, type Child } from "../dom";
import type { Board, Cell, Point, View } from "../types";
import { trails, turnMarks, winningMarks, type Places } from "./marks";
import { piece, seeds, translate } from "./pieces";
import { surfaceOf, text } from "./surfaces";
import type { Theme } from "./themes";

/** The room that a board has on a small phone, held either way, and the least size of its text. */
const PHONE = { width: 370, height: 335, textPixels: 12.5 };
const LEAST_TEXT = 0.24;
const COUNT_SCALE = 1.25;

export interface Drawing extends Places {
  element: SVGSVGElement;
  cells: Cell[];
  /** By cell: what stands on it. */
  contents: SVGGElement[];
  /** An empty layer above the pieces and below the numbers. */
  controls: SVGGElement;
  /** Puts the pieces where these cells have them. */
  stock: (cells: Cell[]) => void;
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

/** In cells: a height that can be read on a phone, however large the board. */
function textSize({ x, y }: Point): number {
  const cellsPerPixel = 2 * Math.max(x / PHONE.width, y / PHONE.height);
  return Math.max(LEAST_TEXT, PHONE.textPixels * cellsPerPixel);
}

/** The number of seeds or pieces in a cell, and how the last turn changed it. */
function counters(cell: Cell, change: number, size: number): Child {
  const count = cell.seeds ?? cell.stack ?? null;
  if (count === null) return null;
  const height = size * COUNT_SCALE * 1.1;
  const width = height * (0.45 + 0.55 * String(count).length);
  const at = { x: 0.47 - width / 2, y: 0.47 - height / 2 };
  const badge = { x: at.x - width / 2, y: at.y - height / 2, width, height, rx: height / 2 };
  return svg(
    "g",
    { transform: translate(cell) },
    count > 0 && svg("rect", { class: "badge", ...badge }),
    count > 0 && text(String(count), at, "count"),
    change !== 0 &&
      text(change > 0 ? `+${change}` : `−${-change}`, { x: -0.16, y: -0.3 }, "change"),
  );
}

/** A board that shows its stores shows the final count in them, once there is one. */
function withFinalCount({ board, ending }: View): Board {
  const tallies = ending?.scores.map((count, seat) => ({ seat, count, what: "in all" }));
  return tallies?.length ? { ...board, tallies } : board;
}

export function draw(view: View, theme: Theme, seat: number): Drawing {
  const board = facing(withFinalCount(view), seat);
  const { cells } = board;
  const { extent, parts, pieceRadius } = surfaceOf(board, theme);
  const [places, size] = [{ cells, pieceRadius }, textSize(extent)];
  const content = (cell: Cell): Child =>
    cell.seeds !== null
      ? seeds(cell.seeds)
      : cell.seat !== null && piece(theme, cell.seat, pieceRadius, cell.isKing);
  const contents = cells.map((cell) => svg("g", {}, content(cell)));
  let stocked = cells;
  const stock = (wanted: Cell[]): void => {
    wanted.forEach((cell, index) => {
      if (cell.seat !== stocked[index].seat) fill(contents[index], content(cell));
    });
    stocked = wanted;
  };
  const seedChange = (index: number): number =>
    view.turn.reduce((sum, step) => sum + step.seedChanges[index], 0);
  const picture = (...children: Child[]): SVGElement =>
    svg("g", { class: "picture", "aria-hidden": "true" }, ...children);
  const controls = svg("g");
  const viewBox = `${-extent.x} ${-extent.y} ${2 * extent.x} ${2 * extent.y}`;
  const element = svg(
    "svg",
    { class: `board ${theme.material}`, viewBox },
    picture(...parts, ...turnMarks(places, view.turn)),
    picture(
      ...contents.map((held, index) => svg("g", { transform: translate(cells[index]) }, held)),
    ),
    picture(...winningMarks(places, view.ending?.cells ?? [])),
    controls,
    picture(
      ...trails(places, board, view.turn),
      ...cells.map((cell, index) => counters(cell, seedChange(index), size)),
    ),
  );
  element.style.setProperty("--shape", String(extent.x / extent.y));
  element.style.setProperty("--label", `${100 * size}px`);
  element.style.setProperty("--count", `${100 * size * COUNT_SCALE}px`);
  return { element, cells, pieceRadius, contents, controls, stock };
}

/** Shifts what stands on a cell, above everything else. */
export function lift({ contents }: Drawing, index: number): SVGGElement {
  const holder = contents[index].parentNode;
  if (holder?.nextSibling) holder.parentNode?.append(holder);
  return contents[index];
}

/** Slides the piece that has just moved along its path, or drops it down its column. */
export function animate(drawing: Drawing, view: View): void {
  const path = view.turn.at(-1)?.path ?? [];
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
