// The JSON that the Rust engine answers with. Numbers in paths and lines index a board's cells.

export interface Game {
  id: string;
  name: string;
  players: number[];
  options: [name: string, effect: string][];
}

export interface Catalog {
  games: Game[];
  levels: string[];
}

export interface Line {
  game: string;
  position: string;
  moves: string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Cell extends Point {
  name: string;
  special: boolean;
  seat: number | null;
  seeds: number | null;
  isKing: boolean;
  goalOf: number | null;
  /** How many pieces are here, in a place that holds any number. */
  stack?: number;
}

export interface Board {
  style: "points" | "squares" | "holes" | "columns" | "pits" | "track";
  cells: Cell[];
  lines: [number, number][];
  loops: [number, number][];
  sides: string[];
  tallies: { seat: number; what: string; count: number }[];
  notes: string[];
}

export interface Choice {
  text: string;
  caption: string;
  taps: number[];
  path: number[];
  captured: number[];
}

/** One move of a turn. */
export interface Step {
  text: string;
  seat: number;
  path: number[];
  captured: number[];
  seedChanges: number[];
}

export interface Die {
  faces: number;
  shows: number;
}

export interface Dice {
  areDue: boolean;
  /** Whether they were rolled after the last move. */
  areFresh: boolean;
  shown: Die[];
}

export interface Ending {
  /** The seat whose name goes before the reason. */
  subject: number | null;
  reason: string;
  scores: number[];
  unit: string;
  cells: number[];
}

export interface View {
  board: Board;
  seats: number;
  toMove: number;
  isOver: boolean;
  winner: number | null;
  choices: Choice[];
  /** Every move that the last seat to choose one has made running. */
  turn: Step[];
  ending: Ending | null;
  /** Only in a game with dice. */
  dice?: Dice;
}

export interface Thought {
  move: string;
  /** For the seat to move. */
  score: number;
  /** Only for a forced win or loss. */
  pliesToEnd: number | null;
  depth: number;
  line: string[];
  nodes: number;
  seconds: number;
}

export interface RoomStatus {
  phase: "lobby" | "drawing" | "playing" | "void";
  isHost: boolean;
  hasJoined: boolean;
  names: string[];
  seats: { name: string; level: string | null; isMine: boolean }[];
  moves: string[];
  faults: string[];
}

export interface Attendee {
  name: string;
  /** What the relay lists while they are connected. */
  tag: string;
  isMe: boolean;
  isHost: boolean;
  seat: number | null;
}

export interface RoomAnswer {
  status: RoomStatus;
  /** Once the game has started, the host is first. */
  attendees: Attendee[];
  hostTag: string;
  badge: string;
  /** The messages that the log has gained. */
  news: string[];
}

/** What the router shows, and how to stop its work when the player leaves. */
export interface Screen {
  title: string;
  element: Element;
  close?: () => void;
}
