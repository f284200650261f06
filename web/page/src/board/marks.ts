// What is drawn over a position: the last turn, a hint, and the winning line.

import { svg } from "../dom";
import type { Board, Choice, Point, Step } from "../types";
import { translate } from "./pieces";
import { journeys } from "./turn";

/** The cells where they were drawn, and the size of what stands on them. */
export interface Places {
  cells: Point[];
  pieceRadius: number;
}

const route = ({ cells }: Places, path: number[]): string =>
  path.map((index) => `${cells[index].x},${cells[index].y}`).join(" ");

const ring = ({ cells }: Places, index: number, radius: number, kind: string): SVGElement =>
  svg("circle", { class: kind, transform: translate(cells[index]), r: radius });

function cross({ cells, pieceRadius }: Places, index: number, kind: string): SVGElement {
  const size = pieceRadius * 0.6;
  const d = `M${-size} ${-size}L${size} ${size}M${size} ${-size}L${-size} ${size}`;
  return svg("path", { class: kind, d, transform: translate(cells[index]) });
}

/** A capture round a loop does not go straight from one end to the other. */
const goesRound = (board: Board, { captured }: Step | Choice): boolean =>
  board.loops.length > 0 && captured.length > 0;

/** Under the pieces: every place that the turn visited, and every capture. */
export function turnMarks(places: Places, turn: Step[]): SVGElement[] {
  const stops = (path: number[]): SVGElement[] =>
    path.map((index, step) =>
      ring(places, index, step === path.length - 1 ? places.pieceRadius + 0.05 : 0.13, "visited"),
    );
  return [
    ...journeys(turn).flatMap(stops),
    ...turn.flatMap((step) => step.captured).map((index) => cross(places, index, "captured")),
  ];
}

export function trails(places: Places, board: Board, turn: Step[]): SVGElement[] {
  return journeys(turn.filter((step) => !goesRound(board, step))).flatMap((path) =>
    ["halo", "trail"].map((kind) => svg("polyline", { class: kind, points: route(places, path) })),
  );
}

export function winningMarks(places: Places, cells: number[]): SVGElement[] {
  return ["winning-halo", "winning"].flatMap((kind) =>
    cells.map((index) => ring(places, index, places.pieceRadius + 0.03, kind)),
  );
}

function arrowhead(from: Point, to: Point): SVGElement {
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `${translate(to)} rotate(${degrees})`;
  return svg("path", { class: "hint-head", d: "M.14 0L-.24 .2V-.2Z", transform });
}

/** A frame round each cell to tap, an arrow where the piece goes, and a cross on what it takes. */
export function hintMarks(places: Places, board: Board, choice: Choice): SVGElement[] {
  const { cells, pieceRadius } = places;
  const size = pieceRadius + 0.08;
  const frame = (index: number): SVGElement =>
    svg("rect", {
      class: "hint",
      x: -size,
      y: -size,
      width: 2 * size,
      height: 2 * size,
      rx: 0.15,
      transform: translate(cells[index]),
    });
  // A piece that has landed on a free cell does not go on to the one that it removes.
  const isRemoval = (index: number, step: number): boolean =>
    choice.captured.includes(index) && board.cells[choice.path[step - 1]]?.seat === null;
  const path = choice.path.filter((index, step) => !isRemoval(index, step));
  const [from, to] = path.slice(-2).map((index) => cells[index]);
  const arrow =
    to && !goesRound(board, choice)
      ? [svg("polyline", { class: "hint-line", points: route(places, path) }), arrowhead(from, to)]
      : [];
  return [
    ...choice.taps.map(frame),
    ...arrow,
    ...choice.captured.map((index) => cross(places, index, "hint-line")),
  ];
}
