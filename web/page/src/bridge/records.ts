// The board's record: its contract, its auction and its tricks.

import { html, type Child } from "../dom";
import { figures, headedRow, paragraph, row } from "./parts";
import type { Board, Review, Seat, Trick, View } from "./types";
import { areTogether, callSign, cardSign, contractBy, inColour, SEAT_NAMES } from "./words";

const COLUMNS: Seat[] = ["W", "N", "E", "S"];
const HEADINGS = COLUMNS.map((seat) => SEAT_NAMES[seat]);
const VULNERABLE = { None: "Nobody", NS: "N–S", EW: "E–W", All: "Both" };
const DOUBLES: Record<string, string> = { X: "Double", XX: "Redouble" };

/** The contract, and how each side stands. */
export function scoreboard(board: Board, view: View): Child[] {
  const [declarer, defence] = view.won;
  const size = view.tricksLeft + view.tricks.filter((trick) => trick.winner).length;
  const sides = [`${declarer} of ${view.target}`, `${defence} of ${size + 1 - view.target}`];
  if (!areTogether(view.seat, board.declarer)) sides.reverse();
  const part = (value: string, ...label: Child[]): HTMLElement =>
    html("div", {}, html("strong", {}, ...inColour(value)), html("small", {}, ...label));
  return [
    part(
      contractBy(board.contract, board.declarer),
      `${VULNERABLE[board.vulnerability]} vulnerable`,
      board.name && ` · Board ${board.name}`,
    ),
    part(sides[0], "We"),
    part(sides[1], "They"),
  ];
}

export function auction({ auction: { calls, dealer } }: Board): HTMLElement {
  if (calls.length === 0) return paragraph(`${SEAT_NAMES[dealer]} dealt. There is no auction.`);
  const rounds: string[][] = [];
  // A call out of turn leaves gaps, so each call goes under its own seat.
  let last = COLUMNS.length;
  for (const [seat, call] of calls) {
    const column = COLUMNS.indexOf(seat);
    if (column <= last) rounds.push(COLUMNS.map(() => ""));
    rounds[rounds.length - 1][column] = DOUBLES[call] ?? callSign(call);
    last = column;
  }
  return figures("Auction", HEADINGS, rounds.map(row));
}

/** Every trick so far. With a `review`, each card that cost says how much. */
export function tricks(played: Trick[], review?: Review): Child[] {
  if (played.length === 0) return [paragraph("No card has been played.")];
  const cell = ({ cards, winner }: Trick, seat: Seat): HTMLElement | string => {
    const card = cards.find(([by]) => by === seat)?.[1];
    if (!card) return "";
    const cost = review?.cards.find((reviewed) => reviewed.card === card)?.cost ?? 0;
    const remarks = [cards[0][0] === seat && "led", winner === seat && "won"].filter(Boolean);
    return html(
      "span",
      { class: remarks.join(" ") },
      ...inColour(cardSign(card)),
      html("span", { class: "spoken" }, remarks.map((remark) => `, ${remark}`).join("")),
      cost > 0 && html("span", { class: "cost" }, `−${cost}`),
    );
  };
  const line = (trick: Trick, index: number): HTMLElement =>
    headedRow(
      String(index + 1),
      COLUMNS.map((seat) => cell(trick, seat)),
    );
  return [
    figures("Tricks", ["Trick", ...HEADINGS], played.map(line)),
    html("small", {}, "The lead is underlined, and the winner is boxed."),
  ];
}

/** The last card played and the last trick finished, for whoever looked away. */
export function news(played: Trick[]): string {
  const [current, finished] = [played.at(-1), played.findLast((trick) => trick.winner)];
  const [seat, card] = (current !== finished && current?.cards.at(-1)) || [];
  const signs = finished?.cards.map(([, card]) => cardSign(card)).join(" ");
  return [
    finished?.winner && `${SEAT_NAMES[finished.winner]} won ${signs}.`,
    seat && card && `${SEAT_NAMES[seat]} played ${cardSign(card)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
