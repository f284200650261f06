// The four hands and the trick between them.

import { attempt, counted, fill, html } from "../dom";
import type { Board, Card, Seat, Suit, View } from "./types";
import {
  cardName,
  pip,
  rankOf,
  SEAT_NAMES,
  seatAfter,
  SUIT_NAMES,
  suitOf,
  trumpsOf,
} from "./words";

/** Clockwise from the person's seat. */
const PLACES = ["near", "left", "far", "right"];
const BY_RANK: Suit[] = ["S", "H", "D", "C"];
const BY_COLOUR: Suit[] = ["S", "H", "C", "D"];
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The cards to point out: the one that was played, and those that are advised. */
export type Marks = Record<Card, "played" | "advised">;

const ofSuit = (cards: Card[], suit: Suit): Card[] => cards.filter((card) => suitOf(card) === suit);

function labelOf(card: Card, marks: Marks): string {
  return marks[card] ? `${cardName(card)}, ${marks[card]}` : cardName(card);
}

function face(tag: "button" | "span", card: Card, label: string, kind = ""): HTMLElement {
  const suit = suitOf(card);
  return html(
    tag,
    { class: `face suit-${suit} ${kind}`, "data-card": card },
    html("span", { class: "corner", "aria-hidden": "true" }, rankOf(card), pip(suit)),
    html("span", { class: "spoken" }, label),
  );
}

/** A hand at the side of the table, as a line for each suit. */
function diagram(cards: Card[], marks: Marks): HTMLElement {
  const rank = (card: Card): HTMLElement =>
    html("span", { class: marks[card], "data-card": card }, rankOf(card));
  const line = (suit: Suit): HTMLElement => {
    const held = ofSuit(cards, suit);
    const label = held.map((card) => labelOf(card, marks)).join(", ") || `no ${SUIT_NAMES[suit]}`;
    const ranks = html("span", { class: "ranks" }, ...held.map(rank), held.length === 0 && "—");
    return html("div", { role: "img", "aria-label": label }, pip(suit), ranks);
  };
  return html("div", { class: "diagram" }, ...BY_RANK.map(line));
}

const faceDown = (size: number): HTMLElement =>
  html("div", { class: "back", role: "img", "aria-label": counted(size, "card") }, String(size));

export class Felt {
  readonly element = html("section", { class: "felt", tabindex: -1, "aria-label": "The table" });

  constructor(private readonly play: (card: Card) => void) {
    this.element.onkeydown = (event) => this.steer(event);
  }

  show(board: Board, view: View, marks: Marks = {}): void {
    const hadFocus = this.element.contains(document.activeElement);
    const places = PLACES.map((place, index) => ({ place, seat: seatAfter(view.seat, index) }));
    const trick = view.tricks.at(-1);
    const onTable = (trick?.cards ?? []).map(([seat, card]) => {
      const place = places.find((place) => place.seat === seat)?.place;
      const kind = seat === trick?.winner ? `${place} winner` : place;
      return face("span", card, `${SEAT_NAMES[seat]}: ${cardName(card)}`, kind);
    });
    fill(
      this.element,
      html("div", { class: "trick", role: "group", "aria-label": "The trick" }, ...onTable),
      ...places.map(({ place, seat }) => this.hand(board, view, seat, place, marks)),
    );
    const choices = this.choices();
    const first = choices.find((card) => card.matches(".advised")) ?? choices[0];
    if (first) first.tabIndex = 0;
    if (hadFocus) this.focus();
  }

  /** While there is no card to play, the table itself keeps the focus for the next turn. */
  focus(): void {
    const card = this.choices().find((choice) => choice.tabIndex === 0);
    (card ?? this.element).focus({ preventScroll: true });
  }

  private choices(): HTMLElement[] {
    return [...this.element.querySelectorAll("button")];
  }

  private hand(board: Board, view: View, seat: Seat, place: string, marks: Marks): HTMLElement {
    const { size, cards } = view.hands[seat];
    const parts = [
      seat === view.seat && "you",
      seat === board.declarer && "declarer",
      seat === seatAfter(board.declarer, 2) && "dummy",
    ];
    const title = [SEAT_NAMES[seat], ...parts.filter(Boolean)].join(" · ");
    const spread = (cards: Card[]): HTMLElement =>
      place === "near" || place === "far"
        ? this.fan(cards, trumpsOf(board), seat === view.toPlay ? view.legal : [], marks)
        : diagram(cards, marks);
    return html(
      "div",
      { class: `hand ${place}`, role: "group", "aria-label": SEAT_NAMES[seat] },
      html("span", { class: seat === view.toPlay ? "plate due" : "plate" }, title),
      cards ? spread(cards) : faceDown(size),
    );
  }

  /** A row of cards, in alternate colours from the trumps. Those that are `legal` are buttons. */
  private fan(cards: Card[], trumps: Suit | undefined, legal: Card[], marks: Marks): HTMLElement {
    const first = BY_COLOUR.indexOf(trumps ?? "S");
    const suits = [...BY_COLOUR.slice(first), ...BY_COLOUR.slice(0, first)];
    const show = (card: Card): HTMLElement => {
      const isLegal = legal.includes(card);
      const element = face(isLegal ? "button" : "span", card, labelOf(card, marks), marks[card]);
      if (isLegal) {
        element.tabIndex = -1;
        // The second half of a double click would play whichever card came under it.
        element.onclick = ({ detail }) => detail < 2 && attempt(() => this.play(card));
      }
      return element;
    };
    return html("div", { class: "fan" }, ...suits.flatMap((suit) => ofSuit(cards, suit)).map(show));
  }

  private steer(event: KeyboardEvent): void {
    // A key that is held down must not play the next card too.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    const choices = this.choices();
    const from = choices.findIndex((choice) => choice.tabIndex === 0);
    const ends: Record<string, number> = { Home: 0, End: -1 };
    const to = event.key in STEPS ? (from + STEPS[event.key]) % choices.length : ends[event.key];
    if (from < 0 || to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    for (const choice of choices) choice.tabIndex = choice === choices.at(to) ? 0 : -1;
    this.focus();
  }
}
