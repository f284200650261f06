import { button, counted, fill, fold, html } from "../dom";
import { readText, writeText } from "../storage";
import type { Thought, View } from "../types";

const SETTING = "evaluation";

const fact = (name: string, value: string): HTMLElement =>
  html("div", {}, html("dt", {}, name), html("dd", {}, value));

function verdict({ score, pliesToEnd }: Thought, toMove: number, sideNames: string[]): string {
  const mover = sideNames[toMove];
  if (pliesToEnd !== null) {
    const result = score > 0 ? "win" : "loss";
    return `A forced ${result} for ${mover}, within ${counted(pliesToEnd, "move")} in all.`;
  }
  if (score === 0) return "The game looks even.";
  const rival = sideNames.length === 2 ? sideNames[1 - toMove] : "the others";
  return `The position favours ${score > 0 ? mover : rival}.`;
}

/** The evaluation and best line of the position on the board, for whoever opens them. */
export class Evaluation {
  readonly element: HTMLDetailsElement;
  private readonly body = html("div", { class: "thought" });

  constructor(opened: () => void) {
    this.element = fold("Evaluation and best line", this.body);
    this.element.open = readText(SETTING) === "shown";
    let wasOpen = this.element.open;
    this.element.ontoggle = () => {
      if (wasOpen === this.isWanted) return;
      wasOpen = this.isWanted;
      writeText(SETTING, this.isWanted ? "shown" : null);
      if (this.isWanted) opened();
    };
  }

  get isWanted(): boolean {
    return this.element.open;
  }

  /** Drops what was said of another position. */
  clear({ isOver, dice }: View): void {
    const reason = isOver
      ? "The game is over."
      : dice?.areDue
        ? "The dice come first."
        : "Thinking…";
    fill(this.body, html("p", {}, reason));
  }

  /** With `lookAhead`, each move of the line is a button that shows the position after it. */
  show(
    thought: Thought,
    { toMove, seats, dice }: View,
    sideNames: string[],
    lookAhead?: (moves: string[]) => void,
  ): void {
    const { score, pliesToEnd, depth, nodes, line } = thought;
    if (depth === 0) return void fill(this.body, html("p", {}, "This move needed no search."));
    // With more seats, or with dice, a line leaves out some of the moves after its first.
    const playable = seats === 2 && !dice ? line.length : 1;
    const step = (move: string, index: number): HTMLElement =>
      lookAhead && index < playable
        ? button(move, () => lookAhead(line.slice(0, index + 1)))
        : html("span", {}, move);
    const value = pliesToEnd === null ? `${score < 0 ? "−" : "+"}${Math.abs(score)}` : "Decided";
    fill(
      this.body,
      html("p", {}, verdict(thought, toMove, sideNames)),
      html(
        "dl",
        {},
        fact(`Score for ${sideNames[toMove]}`, value),
        fact("Depth", String(depth)),
        fact("Positions", nodes.toLocaleString("en")),
      ),
      html(
        "small",
        {},
        lookAhead ? "Best line. Press a move to see it on the board." : "Best line",
      ),
      html("div", { class: "best-line" }, ...line.map(step)),
    );
  }
}
