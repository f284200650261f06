import type { Choice } from "../types";

/** A move that is being entered, one cell at a time. */
export class Entry {
  taps: number[] = [];

  constructor(private readonly choices: Choice[]) {}

  private following(taps: number[]): Choice[] {
    return this.choices.filter((choice) => taps.every((cell, step) => choice.taps[step] === cell));
  }

  /** The cells that carry the move on. */
  next(): Set<number> {
    return new Set(
      this.following(this.taps).flatMap((choice) =>
        choice.taps.slice(this.taps.length, this.taps.length + 1),
      ),
    );
  }

  /** The moves that need no further cell, but a word from the player. */
  complete(): Choice[] {
    const whole = this.following(this.taps).filter(({ taps }) => taps.length === this.taps.length);
    return whole.sort((a, b) => a.caption.localeCompare(b.caption));
  }

  /** Takes a tap, and gives the move once only one is left. A stray tap starts again. */
  tap(cell: number): Choice | undefined {
    const isRepeat = this.taps.at(-1) === cell;
    const attempts = [[...this.taps, cell], isRepeat ? [] : [cell]];
    this.taps = attempts.find((taps) => this.following(taps).length > 0) ?? [];
    const [only, other] = this.following(this.taps);
    return !other && this.taps.length > 0 && only.taps.length === this.taps.length
      ? only
      : undefined;
  }
}
