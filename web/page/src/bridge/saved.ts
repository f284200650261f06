import { messageOf } from "../dom";
import { readRecord, readText, watch, writeRecord } from "../storage";
import { ask } from "./engine";
import type { Game, View } from "./types";

const KEY = "bridge";
const FORMAT = "bestreply-bridge";

/** The one board that the browser keeps, which all its tabs share. */
export class SavedGame {
  game?: Game;
  /** Why what is stored cannot be opened. It is then left as it is. */
  fault?: string;
  private lastSeen: string | null = null;

  /** `onReplaced` is called when another tab has changed the game. */
  constructor(private readonly onReplaced: () => void) {
    this.read();
    watch(KEY, () => this.catchUp());
  }

  /** Whether a new board would erase something that the person may want. */
  get isAtStake(): boolean {
    if (!this.game) return this.fault !== undefined;
    const { result, takeBackTo } = ask<View>({ view: this.game });
    return result === null && takeBackTo !== null;
  }

  replace(game: Game): void {
    writeRecord(KEY, FORMAT, game);
    [this.game, this.fault, this.lastSeen] = [game, undefined, readText(KEY)];
  }

  /** Stores a later state of the game, unless another tab was first. */
  update(game: Game): boolean {
    if (this.catchUp()) return false;
    this.replace(game);
    return true;
  }

  private catchUp(): boolean {
    if (readText(KEY) === this.lastSeen) return false;
    this.read();
    this.onReplaced();
    return true;
  }

  private read(): void {
    [this.game, this.fault, this.lastSeen] = [undefined, undefined, readText(KEY)];
    try {
      const game = readRecord<Game>(KEY, FORMAT) ?? undefined;
      if (game) ask<View>({ view: game });
      this.game = game;
    } catch (problem) {
      this.fault = messageOf(problem);
    }
  }
}
