// The JSON that the Rust engine answers with. Numbers in paths and lines index a board's cells.

export interface Game {
  id: string;
  name: string;
  players: number[];
  rules: string;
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
}

export interface LastMove {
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

export interface View {
  board: Board;
  seats: number;
  toMove: number;
  isOver: boolean;
  winner: number | null;
  choices: Choice[];
  last: LastMove | null;
  /** Only in a game with dice. */
  dice?: Dice;
}

export interface Thought {
  move: string;
  score: string;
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

/** What the router shows, and how to stop its work when the player leaves. */
export interface Screen {
  title: string;
  element: Element;
  close?: () => void;
}
