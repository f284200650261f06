// What the card player tells the person: a hint, and what it knows of the hidden hands.

import { counted, html, type Child } from "../dom";
import { figures, headedRow, paragraph } from "./parts";
import type { Belief, Decision, HiddenHand } from "./types";
import { cardSign, inColour, percent, PIPS, rankOf, SEAT_NAMES } from "./words";

const MOST_POINTS = 37;
const MOST_CARDS = 13;

function method({ method, deals }: Decision): string {
  const drawn = `${counted(deals, "deal")} that fit what you can see`;
  if (method === "real-play") return `From real play, simulated after ${drawn}.`;
  return `From ${drawn}, each played with open cards.`;
}

export function hint(decision: Decision, isDeclaring: boolean): Child[] {
  const { card, cards, reason } = decision;
  const line = (value: Decision["cards"][0]): HTMLElement =>
    headedRow(
      cardSign(value.card),
      [value.tricks.toFixed(2), percent(value.chance)],
      value.card === card ? "chosen" : undefined,
    );
  const bestFirst = cards.toSorted(
    (a, b) =>
      Number(b.card === card) - Number(a.card === card) ||
      b.chance - a.chance ||
      b.tricks - a.tricks,
  );
  const headings = ["Card", "Your side's tricks", isDeclaring ? "Makes it" : "Beats it"];
  return [
    html("h2", {}, ...inColour(`Hint: play ${cardSign(card)}`)),
    paragraph(reason),
    cards.length > 0 && figures("Each card's figures", headings, bestFirst.map(line)),
    cards.length > 0 && html("small", {}, method(decision)),
  ];
}

function shown({ shown: [least, most] }: Belief, limit: number): string {
  if (most >= limit) return least === 0 ? "any" : `${least}+`;
  return least === most ? String(least) : `${least}–${most}`;
}

function hiddenHand({ seat, points, suits }: HiddenHand): HTMLElement {
  const line = (suit: HiddenHand["suits"][0]): HTMLElement => {
    const sure = suit.marked.length > 0 ? [`has ${suit.marked.map(rankOf).join(" ")}`] : [];
    const likely = suit.honours.map(([card, chance]) => `${rankOf(card)}\u00a0${percent(chance)}`);
    const cells = [shown(suit, MOST_CARDS), suit.left.toFixed(1), [...sure, ...likely].join(", ")];
    return headedRow(PIPS[suit.suit], cells);
  };
  return figures(
    SEAT_NAMES[seat],
    [SEAT_NAMES[seat], "Showed", "Left", "Cards"],
    [
      headedRow("Points", [shown(points, MOST_POINTS), points.left.toFixed(1), ""]),
      ...suits.map(line),
    ],
  );
}

export function hiddenHands(hands: HiddenHand[]): Child[] {
  const key =
    "As the card player would see it from your seat: what each hand showed in the auction, " +
    "what it has left on average, the cards that it must have, and its chance of each honour.";
  return [...hands.map(hiddenHand), html("small", {}, key)];
}
