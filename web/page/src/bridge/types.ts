// The JSON of the crate in web/bridge.

export type Seat = "N" | "E" | "S" | "W";
export type Suit = "C" | "D" | "H" | "S";
/** A suit and then a rank, such as `HT`. */
export type Card = string;

export interface Board {
  name: string;
  vulnerability: "None" | "NS" | "EW" | "All";
  deal: string;
  auction: { dealer: Seat; calls: [Seat, string][] };
  contract: string;
  declarer: Seat;
  leader: Seat;
}

export interface Strength {
  level: number;
  cheating: boolean;
  mode: string;
}

export interface Game {
  board: Board;
  seat: Seat;
  played: Card[];
  /** Declarer's tricks in all, if a claim has ended the play. */
  claimed: number | null;
  player: Strength;
  seed: number;
}

export interface Trick {
  cards: [Seat, Card][];
  winner: Seat | null;
}

export interface View {
  /** Where the person sits. */
  seat: Seat;
  /** A hand that is face down has no `cards`. */
  hands: Record<Seat, { size: number; cards: Card[] | null }>;
  tricks: Trick[];
  tricksLeft: number;
  won: [declarer: number, defence: number];
  /** The tricks that declarer needs. */
  target: number;
  toPlay: Seat | null;
  /** Empty unless it is the person's turn. */
  legal: Card[];
  takeBackTo: number | null;
  /** Declarer's tricks, and the score of the person's side. */
  result: { tricks: number; score: number | null } | null;
}

export interface Decision {
  card: Card;
  method: string;
  cards: { card: Card; tricks: number; chance: number }[];
  deals: number;
  reason: string;
}

export interface Belief {
  shown: [number, number];
  left: number;
}

export interface HiddenHand {
  seat: Seat;
  points: Belief;
  suits: (Belief & { suit: Suit; marked: Card[]; honours: [Card, chance: number][] })[];
}

export interface ReviewedCard {
  seat: Seat;
  card: Card;
  cost: number;
  better: Card[];
  /** Declarer's tricks with best play after this card. */
  tricks: number;
}

export interface Review {
  /** Declarer's tricks with best play from the start. */
  tricks: number;
  cards: ReviewedCard[];
}

export interface DoubleDummy {
  /** Clubs up to no trump, each for North, East, South and West. */
  tricks: { least: number; most: number }[][];
  par: { score_ns: number; contracts: [string, Seat][] } | null;
}

export interface Listing {
  boards: { name: string; contract: [string, Seat] | null; warnings: string[] }[];
  unread: number;
  faults: string[];
}
