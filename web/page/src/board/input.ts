import { attempt, button, capital, fill, html, svg, type Child } from "../dom";
import type { Cell, Choice, View } from "../types";
import { diceTray } from "./dice";
import { animate, draw, type Drawing } from "./drawing";
import { Entry } from "./entry";
import { cellBeyond, Pointer } from "./gestures";
import { hintMarks } from "./marks";
import { translate } from "./pieces";
import type { Theme } from "./themes";

export interface Actions {
  play: (move: string) => void;
  roll?: () => void;
}

export interface Showing {
  view: View;
  theme: Theme;
  /** The seat from which the board is seen. */
  seat: number;
  sideNames: string[];
  canMove: boolean;
  isNewMove: boolean;
}

/** A board that takes moves by tap, by drag and by keyboard. */
export class BoardInput {
  readonly element = html("div", { class: "stage" });
  /** Words and buttons for what cells cannot say, such as a pass or a direction. */
  readonly prompts = html("div", { class: "prompts" });
  private showing!: Showing;
  private drawing!: Drawing;
  private entry!: Entry;
  private targets: SVGGElement[] = [];
  private readonly hintLayer = svg("g", { class: "picture", "aria-hidden": "true" });
  private hinted?: Choice;
  private focused = 0;
  /** Whether the player has carried the piece to its place, so that it need not slide there. */
  private isInPlace = false;

  constructor(private readonly actions: Actions) {}

  show(showing: Showing): void {
    const hadFocus = this.hasFocus();
    const { view, canMove } = showing;
    this.showing = showing;
    this.drawing = draw(view, showing.theme, showing.seat);
    this.entry = new Entry(view, canMove);
    this.hinted = undefined;
    this.targets = this.drawing.cells.map((cell, index) => this.target(cell, index));
    fill(this.drawing.controls, ...this.targets, fill(this.hintLayer));
    this.listen(this.drawing.element);
    fill(this.element, this.drawing.element);
    if (showing.isNewMove && !this.isInPlace) animate(this.drawing, view);
    this.isInPlace = false;
    // With dice, each step of a turn leaves one thing to do next, so the keyboard follows it.
    const [first] = this.entry.next();
    if (!hadFocus || view.dice) this.focused = first ?? (hadFocus ? this.focused : 0);
    this.refresh();
    if (hadFocus) this.focus();
    if (hadFocus && view.dice) this.prompts.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Marks a move on the board, and gives the words that go with the marks. */
  hint(choice: Choice): string {
    this.hinted = choice;
    fill(this.hintLayer, ...hintMarks(this.drawing, this.showing.view.board, choice));
    this.refresh();
    const word = `“${this.label(choice)}”`;
    if (choice.taps.length === 0) return `Hint: press ${word}.`;
    return `Hint: play the marked move${this.entry.needsWord(choice) ? `, with ${word}` : ""}.`;
  }

  focus(): void {
    this.targets[this.focused]?.focus({ preventScroll: true });
  }

  private hasFocus(): boolean {
    return [this.element, this.prompts].some((part) => part.contains(document.activeElement));
  }

  private target(cell: Cell, index: number): SVGGElement {
    const { pieceRadius } = this.drawing;
    return svg(
      "g",
      { role: "button", "data-cell": index, transform: translate(cell) },
      svg("circle", { class: "outline", r: pieceRadius + 0.05 }),
      cell.seat === null && svg("circle", { class: "spot", r: 0.16 }),
      ...["focus-halo", "focus-ring"].map((kind) =>
        svg("circle", { class: kind, r: pieceRadius + 0.05 }),
      ),
    );
  }

  private describe(cell: Cell): string {
    if (cell.seat === null) return `${cell.name}, empty`;
    const side = this.showing.sideNames.at(cell.seat) ?? "nobody’s";
    if (cell.stack) return `${cell.name}, ${side}, ${cell.stack} in all`;
    return `${cell.name}, ${side}${cell.isKing ? " king" : ""}${cell.seeds === null ? "" : `, ${cell.seeds} seeds`}`;
  }

  private label({ caption, text, taps }: Choice): string {
    return caption === text && taps.length > 0 ? "End the move here" : capital(caption);
  }

  private refresh(): void {
    const { taps } = this.entry;
    const [next, cells] = [this.entry.next(), this.entry.cells()];
    const lit = this.entry.victim() !== undefined ? "next victim" : taps.length ? "next" : "first";
    this.drawing.stock(cells);
    this.targets.forEach((target, index) => {
      const state = next.has(index) ? lit : taps.at(-1) === index ? "picked" : "";
      target.setAttribute("class", `target ${state}`);
      target.setAttribute("aria-label", this.describe(cells[index]));
      target.setAttribute("aria-disabled", String(!state));
      target.setAttribute("aria-pressed", String(state === "picked"));
      target.setAttribute("tabindex", index === this.focused ? "0" : "-1");
    });
    fill(this.prompts, ...this.promptParts());
  }

  private promptParts(): Child[] {
    const { view, canMove, sideNames } = this.showing;
    const { roll, play } = this.actions;
    const [dice, victim] = [view.dice?.shown ?? [], this.entry.victim()];
    const isMidMove = this.entry.landing() !== undefined;
    const words = [
      ...(isMidMove ? [] : view.board.notes),
      victim !== undefined && `Choose one of ${sideNames[victim]}’s pieces to take.`,
    ].filter(Boolean);
    const choiceButton = (choice: Choice): HTMLElement => {
      const choose = (): void => {
        this.isInPlace = isMidMove;
        play(choice.text);
      };
      return button(
        this.label(choice),
        choose,
        choice === this.hinted ? "primary hinted" : "primary",
      );
    };
    return [
      dice.length > 0 && diceTray(dice),
      canMove && view.dice?.areDue && roll && button("Roll", roll, "primary"),
      words.length > 0 && html("span", {}, words.join(" ")),
      ...this.entry.complete().map(choiceButton),
      isMidMove && button("Put it back", () => this.restart()),
    ];
  }

  private restart(): void {
    const hadFocus = this.hasFocus();
    this.entry.taps = [];
    this.refresh();
    if (hadFocus) this.focus();
  }

  private tap(index: number, isDropped = false): void {
    const { cells } = this.drawing;
    const inColumn = (cell: number): boolean => cells[cell].name === cells[index].name;
    const meant =
      this.showing.view.board.style === "columns" ? [...this.entry.next()].find(inColumn) : index;
    const wasMidMove = this.entry.landing() !== undefined;
    const choice = this.entry.tap(meant ?? index);
    this.focused = index;
    if (choice) {
      this.isInPlace = isDropped || (wasMidMove && choice.taps.length > 1);
      return attempt(() => this.actions.play(choice.text));
    }
    this.refresh();
    if (this.entry.complete().length > 0) this.prompts.scrollIntoView({ block: "nearest" });
  }

  private listen(board: SVGSVGElement): void {
    board.setAttribute("role", "group");
    board.setAttribute(
      "aria-label",
      "Board. Arrow keys move, Enter picks a place, Escape starts again.",
    );
    new Pointer(this.drawing, {
      canCarry: (cell) => this.entry.canCarry(cell),
      carry: (cell) => {
        this.entry.carry(cell);
        this.refresh();
      },
      drop: (cell) => {
        if (this.entry.next().has(cell)) this.tap(cell, true);
      },
      tap: (cell) => this.tap(cell),
    });
    // Screen readers click without a pointer.
    board.onclick = ({ detail, target }) => {
      const cell = this.targets.findIndex((element) => element.contains(target as Node));
      if (detail === 0 && cell >= 0) this.tap(cell);
    };
    board.addEventListener("keydown", (event) => this.press(event));
  }

  private press(event: KeyboardEvent): void {
    const here = this.targets.findIndex((target) => target === event.target);
    if (here < 0) return;
    const beyond = cellBeyond(this.drawing.cells, here, event.key);
    if (beyond !== undefined) {
      this.focused = beyond;
      this.refresh();
      this.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.tap(here);
    } else if (event.key === "Escape") {
      this.restart();
    } else {
      return;
    }
    event.preventDefault();
  }
}
