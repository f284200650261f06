import { button, capital, fill, html, svg } from "../dom";
import type { Cell, Choice, Point, View } from "../types";
import { diceTray } from "./dice";
import { animate, draw, lift, route, type Drawing } from "./drawing";
import { Entry } from "./entry";
import { translate } from "./pieces";
import type { Theme } from "./themes";

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const DRAG_FROM = 0.3;

export interface Showing {
  view: View;
  theme: Theme;
  /** The seat from which the board is seen. */
  seat: number;
  sideNames: string[];
  canMove: boolean;
  isNewMove: boolean;
}

function indexOfLeast(costs: number[]): number {
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}

/** A board that takes moves by tap, by drag and by keyboard. */
export class BoardInput {
  readonly element = html("div", { class: "stage" });
  /** Buttons for what cells cannot say, such as a pass or a direction. */
  readonly prompts = html("div", { class: "prompts" });
  private showing!: Showing;
  private drawing!: Drawing;
  private entry = new Entry([]);
  private targets: SVGGElement[] = [];
  private hintLayer = svg("g");
  private focused = 0;
  private dragged?: { cell: number; isMoving: boolean };
  private wasDropped = false;

  constructor(
    private readonly play: (move: string) => void,
    private readonly roll: () => void,
  ) {}

  show(showing: Showing): void {
    const hadFocus = [this.element, this.prompts].some((part) =>
      part.contains(document.activeElement),
    );
    const { view, canMove } = showing;
    this.showing = showing;
    this.drawing = draw(view, showing.theme, showing.seat);
    this.entry = new Entry(canMove ? view.choices : []);
    this.dragged = undefined;
    this.targets = this.drawing.cells.map((cell, index) => this.target(cell, index));
    const board = this.drawing.element;
    fill(this.drawing.controls, fill(this.hintLayer), ...this.targets);
    board.setAttribute("role", "group");
    board.setAttribute(
      "aria-label",
      "Board. Arrow keys move, Enter picks a place, Escape starts again.",
    );
    this.listen(board);
    fill(this.element, board);
    if (showing.isNewMove && !this.wasDropped) animate(this.drawing, view);
    this.wasDropped = false;
    if (!hadFocus) this.focused = [...this.entry.next()][0] ?? 0;
    this.refresh();
    if (!hadFocus) return;
    if (!view.dice) return this.focus(this.focused);
    // With dice, each step of a turn leaves one thing to do next, so the keyboard follows it.
    this.focus([...this.entry.next()][0] ?? this.focused);
    this.prompts.querySelector("button")?.focus({ preventScroll: true });
  }

  hint({ path }: Choice): void {
    const { cells, pieceRadius } = this.drawing;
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
    fill(
      this.hintLayer,
      svg("polyline", { class: "hint", points: route(cells, path) }),
      ...path.map(frame),
    );
  }

  private target(cell: Cell, index: number): SVGGElement {
    const { pieceRadius } = this.drawing;
    const isOccupied = cell.seat !== null;
    return svg(
      "g",
      { role: "button", "data-cell": index, transform: translate(cell) },
      svg("circle", { class: "outline", r: pieceRadius + 0.05 }),
      !isOccupied && svg("circle", { class: "spot", r: 0.16 }),
    );
  }

  private describe(cell: Cell): string {
    if (cell.seat === null) return `${cell.name}, empty`;
    const side = this.showing.sideNames[cell.seat];
    if (cell.stack) return `${cell.name}, ${side}, ${cell.stack} in all`;
    return `${cell.name}, ${side}${cell.isKing ? " king" : ""}${cell.seeds === null ? "" : `, ${cell.seeds} seeds`}`;
  }

  private refresh(): void {
    const { taps } = this.entry;
    const next = this.entry.next();
    this.targets.forEach((target, index) => {
      const state = next.has(index)
        ? taps.length
          ? "next"
          : "first"
        : taps.includes(index)
          ? "picked"
          : "";
      target.setAttribute("class", `target ${state}`);
      target.setAttribute("aria-label", this.describe(this.drawing.cells[index]));
      target.setAttribute("aria-disabled", String(!state));
      target.setAttribute("aria-pressed", String(state === "picked"));
      target.setAttribute("tabindex", index === this.focused ? "0" : "-1");
    });
    const label = ({ caption, text }: Choice): string =>
      caption === text && taps.length ? `Play ${text}` : capital(caption);
    const { view, canMove } = this.showing;
    const dice = view.dice?.shown ?? [];
    const isRemoving =
      view.board.style !== "track" &&
      taps.length > 0 &&
      next.size > 0 &&
      [...next].every((index) => this.drawing.cells[index].seat !== null);
    fill(
      this.prompts,
      dice.length > 0 && diceTray(dice),
      canMove && view.dice?.areDue && button("Roll", this.roll, "primary"),
      isRemoving && html("span", {}, "Choose a piece to take."),
      ...this.entry
        .complete()
        .map((choice) => button(label(choice), () => this.play(choice.text), "primary")),
    );
  }

  private focus(index: number): void {
    this.focused = index;
    this.refresh();
    this.targets[index].focus({ preventScroll: true });
  }

  private tap(index: number): void {
    const { cells } = this.drawing;
    const inColumn = (cell: number): boolean => cells[cell].name === cells[index].name;
    const meant =
      this.showing.view.board.style === "columns" ? [...this.entry.next()].find(inColumn) : index;
    const choice = this.entry.tap(meant ?? index);
    if (choice) return this.play(choice.text);
    this.wasDropped = false;
    this.refresh();
  }

  private locate({ clientX, clientY }: { clientX: number; clientY: number }): [Point, number] {
    const at = new DOMPoint(clientX, clientY).matrixTransform(
      this.drawing.element.getScreenCTM()?.inverse(),
    );
    const distances = this.drawing.cells.map(({ x, y }) => Math.hypot(x - at.x, y - at.y));
    return [at, indexOfLeast(distances.map((distance) => (distance < 0.75 ? distance : Infinity)))];
  }

  private canDrag(index: number): boolean {
    const { view, canMove } = this.showing;
    const isOwn = this.drawing.cells[index]?.seat === view.toMove;
    return (
      canMove && isOwn && view.choices.some(({ taps }) => taps.length > 1 && taps[0] === index)
    );
  }

  private listen(board: SVGSVGElement): void {
    // A touch on a piece drags it; anywhere else it may scroll the page.
    board.addEventListener(
      "touchstart",
      (event) => {
        if (this.canDrag(this.locate(event.touches[0])[1])) event.preventDefault();
      },
      { passive: false },
    );
    board.onpointerdown = (event) => {
      const [, cell] = this.locate(event);
      if (event.button !== 0 || cell < 0) return;
      this.dragged = { cell, isMoving: false };
      board.setPointerCapture(event.pointerId);
    };
    board.onpointermove = (event) => this.drag(event);
    board.onpointerup = (event) => this.release(this.locate(event)[1]);
    board.onpointercancel = () => this.release(-1);
    // Screen readers click without a pointer.
    board.onclick = ({ detail, target }) => {
      const cell = this.targets.findIndex((element) => element.contains(target as Node));
      if (detail === 0 && cell >= 0) this.tap(cell);
    };
    board.addEventListener("keydown", (event) => this.press(event));
  }

  private drag(event: PointerEvent): void {
    const dragged = this.dragged;
    if (!dragged || !this.canDrag(dragged.cell)) return;
    const [at] = this.locate(event);
    const home = this.drawing.cells[dragged.cell];
    const offset = { x: at.x - home.x, y: at.y - home.y };
    if (!dragged.isMoving && Math.hypot(offset.x, offset.y) > DRAG_FROM) {
      dragged.isMoving = true;
      this.entry.taps = [dragged.cell];
      this.refresh();
    }
    if (dragged.isMoving)
      lift(this.drawing, dragged.cell).setAttribute("transform", translate(offset));
  }

  private release(over: number): void {
    const dragged = this.dragged;
    this.dragged = undefined;
    if (!dragged) return;
    this.drawing.contents[dragged.cell].removeAttribute("transform");
    if (dragged.isMoving ? !this.entry.next().has(over) : over !== dragged.cell) return;
    this.wasDropped = dragged.isMoving;
    this.tap(over);
  }

  private press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const { cells } = this.drawing;
      const cost = ({ x, y }: Point): number => {
        const [across, down] = [x - cells[this.focused].x, y - cells[this.focused].y];
        const ahead = across * arrow.x + down * arrow.y;
        return ahead > 0.1 ? ahead + 3 * Math.abs(across * arrow.y - down * arrow.x) : Infinity;
      };
      const nearest = indexOfLeast(cells.map(cost));
      if (nearest >= 0) this.focus(nearest);
    } else if (event.key === "Enter" || event.key === " ") {
      this.focused = this.targets.findIndex((target) => target === document.activeElement);
      this.tap(this.focused);
    } else if (event.key === "Escape") {
      this.entry.taps = [];
      this.refresh();
    } else {
      return;
    }
    event.preventDefault();
  }
}
