// From the pointer and the arrow keys to the cells of a drawing.

import type { Point } from "../types";
import { lift, type Drawing } from "./drawing";
import { translate } from "./pieces";

const DRAG_FROM = 0.3;
const REACH = 0.75;
const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function indexOfLeast(costs: number[]): number {
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}

/** The cell to which an arrow key leads, or nothing for any other key. */
export function cellBeyond(cells: Point[], from: number, key: string): number | undefined {
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const cost = ({ x, y }: Point): number => {
    const [across, down] = [x - cells[from].x, y - cells[from].y];
    const ahead = across * arrow.x + down * arrow.y;
    return ahead > 0.1 ? ahead + 3 * Math.abs(across * arrow.y - down * arrow.x) : Infinity;
  };
  const nearest = indexOfLeast(cells.map(cost));
  return nearest < 0 ? from : nearest;
}

interface Handlers {
  canCarry: (cell: number) => boolean;
  carry: (cell: number) => void;
  drop: (cell: number) => void;
  tap: (cell: number) => void;
}

/** Tells taps from drags, and keeps a dragged piece under the pointer. */
export class Pointer {
  private held?: { cell: number; isMoving: boolean };

  constructor(
    private readonly drawing: Drawing,
    private readonly handlers: Handlers,
  ) {
    const board = drawing.element;
    // A touch on a piece drags it; anywhere else it may scroll the page.
    board.addEventListener(
      "touchstart",
      (event) => {
        if (handlers.canCarry(this.locate(event.touches[0])[1])) event.preventDefault();
      },
      { passive: false },
    );
    board.onpointerdown = (event) => {
      const [, cell] = this.locate(event);
      if (event.button !== 0 || cell < 0) return;
      this.held = { cell, isMoving: false };
      board.setPointerCapture(event.pointerId);
    };
    board.onpointermove = (event) => this.drag(event);
    board.onpointerup = (event) => this.release(this.locate(event)[1]);
    board.onpointercancel = () => this.release(-1);
  }

  private locate({ clientX, clientY }: { clientX: number; clientY: number }): [Point, number] {
    const at = new DOMPoint(clientX, clientY).matrixTransform(
      this.drawing.element.getScreenCTM()?.inverse(),
    );
    const distances = this.drawing.cells.map(({ x, y }) => Math.hypot(x - at.x, y - at.y));
    return [
      at,
      indexOfLeast(distances.map((distance) => (distance < REACH ? distance : Infinity))),
    ];
  }

  private drag(event: PointerEvent): void {
    const held = this.held;
    if (!held || !this.handlers.canCarry(held.cell)) return;
    const [at] = this.locate(event);
    const home = this.drawing.cells[held.cell];
    const offset = { x: at.x - home.x, y: at.y - home.y };
    if (!held.isMoving && Math.hypot(offset.x, offset.y) > DRAG_FROM) {
      held.isMoving = true;
      this.handlers.carry(held.cell);
    }
    if (held.isMoving) lift(this.drawing, held.cell).setAttribute("transform", translate(offset));
  }

  private release(over: number): void {
    const held = this.held;
    this.held = undefined;
    if (!held) return;
    this.drawing.contents[held.cell].removeAttribute("transform");
    if (held.isMoving) this.handlers.drop(over);
    else if (over === held.cell) this.handlers.tap(over);
  }
}
