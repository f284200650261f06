// Bridge in a player's words and signs.

import { counted, html, type Child } from "../dom";
import type { Board, Card, Seat, Suit, View } from "./types";

export const SEATS: Seat[] = ["N", "E", "S", "W"];
export const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };
export const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
export const PIPS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const HONOURS: Record<string, string> = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
/** Keeps a phone from drawing a pip as an emoji. */
const AS_TEXT = "\uFE0E";

export const seatAfter = (seat: Seat, places: number): Seat =>
  SEATS[(SEATS.indexOf(seat) + places) % 4];
export const areTogether = (seat: Seat, other: Seat): boolean =>
  seat === other || seat === seatAfter(other, 2);

export const suitOf = (card: Card): Suit => card[0] as Suit;
export const rankOf = (card: Card): string => card[1].replace("T", "10");
export const isRed = (suit: Suit): boolean => suit === "H" || suit === "D";
export const cardSign = (card: Card): string => PIPS[suitOf(card)] + rankOf(card);
export const cardName = (card: Card): string =>
  `${HONOURS[card[1]] ?? card[1]} of ${SUIT_NAMES[suitOf(card)]}`;

export const pip = (suit: Suit): HTMLElement =>
  html("span", { class: isRed(suit) && "red" }, PIPS[suit] + AS_TEXT);

/** Text with its pips in their colours. */
export function inColour(text: string): Child[] {
  const suits = Object.keys(PIPS) as Suit[];
  return text
    .replace(/([♠♥♦♣])T\b/g, (_, sign) => `${sign}10`)
    .split(/([♠♥♦♣])/)
    .map((part) => {
      const suit = suits.find((suit) => PIPS[suit] === part);
      return suit ? pip(suit) : part;
    });
}

/** A call or a strain, with a pip for its suit. */
export const callSign = (call: string): string => call.replace(/[SHDC]/, (s) => PIPS[s as Suit]);

export const contractBy = (contract: string, declarer: Seat): string =>
  `${callSign(contract).replace("XX", " redoubled").replace("X", " doubled")} by ${SEAT_NAMES[declarer]}`;

export const trumpsOf = (board: Board): Suit | undefined =>
  board.contract.match(/[SHDC]/)?.[0] as Suit | undefined;

export const sideName = (seat: Seat): string =>
  areTogether(seat, "N") ? "North–South" : "East–West";

export const signed = (score: number): string => (score < 0 ? `−${-score}` : `+${score}`);
export const percent = (chance: number): string => `${Math.round(100 * chance)}%`;

export function outcome(tricks: number, target: number): string {
  if (tricks < target) return `down ${target - tricks}`;
  return tricks === target ? "made" : `made with ${counted(tricks - target, "overtrick")}`;
}

/** What the person is to do, or whom they are waiting for. */
export function prompt({ toPlay, seat, legal, tricks }: View): string {
  if (!toPlay) return "";
  if (legal.length === 0) return `${SEAT_NAMES[toPlay]} is thinking…`;
  const [trick, from] = [tricks.at(-1), toPlay === seat ? "" : " from dummy"];
  if (!trick || trick.winner) return `Your lead${from}`;
  const led = suitOf(trick.cards[0][1]);
  const duty = suitOf(legal[0]) === led ? `follow in ${SUIT_NAMES[led]}` : "play any card";
  return `Your turn${from}: ${duty}`;
}
