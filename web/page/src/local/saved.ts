import { viewOf } from "../engine";
import { forget, readRecord, readText, watch, writeRecord } from "../storage";
import type { Game, Line } from "../types";

const FORMAT = "bestreply-game";
export const HUMAN = "human";

/** The command line's saved game. */
export interface Saved extends Line {
  players: string[];
}

/** Where this browser keeps its one game of a kind. Every tab shares it. */
export class GameSlot {
  private readonly key: string;
  /** What was there when this tab last read or wrote. */
  private known: string | null = null;

  constructor(game: Game) {
    this.key = `game.${game.id}`;
  }

  /** Gives nothing if the slot is empty, and throws if what it holds cannot be played. */
  read(): Saved | null {
    this.known = readText(this.key);
    const saved = readRecord<Saved>(this.key, FORMAT);
    if (saved && saved.players.length !== viewOf(saved).seats)
      throw new Error("it lists the wrong number of players");
    return saved;
  }

  write(saved: Saved): void {
    writeRecord(this.key, FORMAT, saved);
    this.known = readText(this.key);
  }

  discard(): void {
    forget(this.key);
  }

  /** Whether another tab has written since this one looked. */
  isOutdated(): boolean {
    return readText(this.key) !== this.known;
  }

  watch(listener: () => void): () => void {
    return watch(this.key, listener);
  }

  /** The moves of the game here, if it is unfinished and can be read, and otherwise 0. */
  movesAtStake(): number {
    try {
      const saved = this.read();
      return saved && !viewOf(saved).isOver ? saved.moves.length : 0;
    } catch {
      return 0;
    }
  }
}
