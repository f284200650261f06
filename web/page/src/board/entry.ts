import type { Cell, Choice, View } from "../types";

/** A move that is being entered, one cell at a time. */
export class Entry {
  taps: number[] = [];
  private readonly choices: Choice[];

  constructor(
    private readonly view: View,
    canMove: boolean,
  ) {
    this.choices = canMove ? view.choices : [];
  }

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

  /** Whether a move's cells are not enough to tell it from the others. */
  needsWord({ taps }: Choice): boolean {
    return taps.length === 0 || this.following(taps).length > 1;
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

  /** The seat whose pieces the next tap chooses among, if it can only take one. */
  victim(): number | undefined {
    const { board, toMove } = this.view;
    const seats = [...this.next()].map((index) => board.cells[index].seat);
    const takes =
      board.style !== "track" && seats.every((seat) => seat !== null && seat !== toMove);
    return takes ? (seats[0] ?? undefined) : undefined;
  }

  /** Where the piece has got to, once it has been put down and the move is not yet whole. */
  landing(): number | undefined {
    const last = this.taps.at(-1);
    if (last === undefined) return undefined;
    return this.taps.length > 1 || this.view.board.cells[last].seat === null ? last : undefined;
  }

  /** Whether the piece on a cell can be carried to another. */
  canCarry(cell: number): boolean {
    if (cell === this.landing()) return this.next().size > 0 && this.victim() === undefined;
    const isOwn = this.view.board.cells[cell]?.seat === this.view.toMove;
    return isOwn && this.following([cell]).some(({ taps }) => taps.length > 1);
  }

  /** Picks up a piece, to start a move or to go on with it. */
  carry(cell: number): void {
    if (cell !== this.landing()) this.taps = [cell];
  }

  /** The board with the move made as far as it has been entered. */
  cells(): Cell[] {
    const { board, toMove } = this.view;
    const landing = this.landing();
    if (landing === undefined) return board.cells;
    const { isKing } = board.cells[this.taps[0]];
    const vacated = [this.taps[0], ...this.jumped()];
    return board.cells.map((cell, index) => {
      if (index === landing) return { ...cell, seat: toMove, isKing };
      return vacated.includes(index) ? { ...cell, seat: null } : cell;
    });
  }

  /** The pieces that the taps so far have captured by leaping over them. */
  private jumped(): number[] {
    const { cells } = this.view.board;
    const [{ captured, taps }] = this.following(this.taps);
    const isLeapt = ({ x, y }: Cell): boolean =>
      this.taps.slice(1).some((to, leg) => {
        const [a, b] = [cells[this.taps[leg]], cells[to]];
        return Math.hypot(a.x + b.x - 2 * x, a.y + b.y - 2 * y) < 0.01;
      });
    return captured.filter((index) => !taps.includes(index) && isLeapt(cells[index]));
  }
}
