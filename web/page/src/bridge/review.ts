import { button, counted, fill, html } from "../dom";
import type { Marks } from "./felt";
import { paragraph } from "./parts";
import type { Review, ReviewedCard } from "./types";
import { cardSign, inColour, SEAT_NAMES } from "./words";

const trickOf = (index: number): number => Math.floor(index / 4) + 1;

function verdict({ cost, better, tricks }: ReviewedCard): string {
  const remark =
    cost > 0
      ? `It costs ${counted(cost, "trick")}. Better: ${better.map(cardSign).join(" ")}.`
      : "No card is better.";
  return `${remark} With best play from there, declarer takes ${tricks}.`;
}

/** One card of the review: how many came before it, and what to say and mark. */
export interface Step {
  index: number;
  title: string;
  detail: string;
  marks: Marks;
}

/** The controls that go through a finished board, and the list of the cards that cost. */
export class Reviewer {
  readonly controls: HTMLElement;
  readonly summary = html("div", { class: "stack" });
  /** The card on show. One past the last is the result. */
  private index: number;

  /** `show` is given no step for the result. */
  constructor(
    private readonly review: Review,
    private readonly show: (step?: Step) => void,
  ) {
    this.index = review.cards.length;
    this.controls = html(
      "div",
      { class: "row" },
      button("Previous card", () => this.goTo(this.index - 1)),
      button("Next card", () => this.goTo(this.index + 1)),
      button("Result", () => this.goTo(review.cards.length)),
    );
    const mistakes = review.cards.flatMap((card, index) =>
      card.cost > 0 ? [this.mistake(card, index)] : [],
    );
    const count = mistakes.length > 0 ? counted(mistakes.length, "card") : "No card";
    const best = `With best play, declarer takes ${counted(review.tricks, "trick")}.`;
    fill(
      this.summary,
      paragraph(`${best} ${count} changed that.`),
      ...mistakes,
      html("small", {}, "Each card is judged with all hands seen, so a fair guess can cost too."),
    );
  }

  private mistake({ seat, card, cost }: ReviewedCard, index: number): HTMLElement {
    const whose = `${SEAT_NAMES[seat]}'s ${cardSign(card)}`;
    const label = `Trick ${trickOf(index)}: ${whose} cost ${counted(cost, "trick")}`;
    const visit = (): void => {
      this.goTo(index);
      scrollTo(0, 0);
    };
    return fill(button("", visit, "mistake"), ...inColour(label));
  }

  /** The cards and the result make a ring, so that the first card comes next after the result. */
  private goTo(place: number): void {
    const stops = this.review.cards.length + 1;
    const index = (this.index = (place + stops) % stops);
    const reviewed = this.review.cards.at(index);
    if (!reviewed) return this.show();
    const { seat, card, better } = reviewed;
    const title = `Trick ${trickOf(index)}: ${SEAT_NAMES[seat]} plays ${cardSign(card)}`;
    const marks: Marks = Object.fromEntries(better.map((card) => [card, "advised"]));
    this.show({ index, title, detail: verdict(reviewed), marks: { ...marks, [card]: "played" } });
  }
}
