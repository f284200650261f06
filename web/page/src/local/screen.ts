import { attempt, button, fill, html, link, messageOf, panel, select } from "../dom";
import { rollFor, viewOf } from "../engine";
import { reopen } from "../navigation";
import { Table, type Scene } from "../table/table";
import { sideNames } from "../table/words";
import { Thinker } from "../thinker";
import type { Game, Screen, Thought, View } from "../types";
import { Evaluation } from "./evaluation";
import { GameSlot, HUMAN, type Saved } from "./saved";
import { newGame, opening, rulesInForce, usualStart } from "./setup";

const ADVISER = "master:time=500ms";

/** A game on this device, between any mix of people and levels. */
class LocalGame implements Screen {
  readonly title: string;
  readonly element: Element;
  private readonly table: Table;
  private readonly thinker = new Thinker();
  private readonly evaluation = new Evaluation(() => this.evaluate());
  private readonly undoButton = button("Undo", () => this.undo());
  private readonly hintButton = button("Hint", () => this.hint());
  private readonly optionalRules = html("small", { class: "in-force" });
  private readonly stopWatching: () => void;
  private menus: HTMLSelectElement[] = [];
  private view!: View;
  /** Whether another tab made the last change. If both ran the AI, each would undo the other. */
  private isFollowing = false;

  constructor(
    private readonly game: Game,
    private readonly levels: string[],
    private readonly slot: GameSlot,
    private saved: Saved,
  ) {
    this.title = game.name;
    const newGameButton = button("New game", () =>
      newGame(game, this.saved, this.movesAtStake(), (next) => this.change(next)),
    );
    const settings = html(
      "div",
      { class: "card" },
      html("div", { class: "row" }, this.undoButton, this.hintButton, newGameButton),
      this.optionalRules,
    );
    this.table = new Table(game, [settings, this.evaluation.element], {
      play: (move) => this.play(move),
      roll: () => this.roll(),
    });
    this.element = this.table.element;
    this.update();
    if (this.view.board.style === "holes") settings.append(this.table.materialChoice());
    this.stopWatching = slot.watch(() => this.follow());
  }

  close(): void {
    this.thinker.close();
    this.stopWatching();
  }

  private movesAtStake(): number {
    return this.view.isOver ? 0 : this.saved.moves.length;
  }

  /** Every change comes through here, so none is written over a game that is newer. */
  private change(changes: Partial<Saved>): void {
    if (this.slot.isOutdated()) {
      this.follow();
      throw new Error("This game had gone on in another tab. Here it is as it stands.");
    }
    this.saved = { ...this.saved, ...changes };
    this.slot.write(this.saved);
    this.isFollowing = false;
    this.update();
  }

  private follow(): void {
    try {
      this.saved = this.slot.read() ?? this.saved;
    } catch {
      return reopen();
    }
    this.isFollowing = true;
    this.update();
  }

  private play(move: string): void {
    this.change({ moves: [...this.saved.moves, move] });
  }

  private roll(): void {
    this.play(rollFor(this.saved));
  }

  /** Goes back to a person's last choice, or the AI would only play the same again. */
  private undo(): void {
    const moves = [...this.saved.moves];
    const isChoice = ({ toMove, dice }: View): boolean =>
      this.saved.players[toMove] === HUMAN && !dice?.areDue;
    do moves.pop();
    while (moves.length > 0 && !isChoice(viewOf({ ...this.saved, moves })));
    this.change({ moves });
  }

  private isPersonsTurn(): boolean {
    return !this.view.isOver && this.saved.players[this.view.toMove] === HUMAN;
  }

  private canAdvise(): boolean {
    return this.isPersonsTurn() && !this.view.dice?.areDue;
  }

  private search(agent: string, done: (thought: Thought) => void): void {
    const lookAhead = this.isPersonsTurn() ? (line: string[]) => this.lookAhead(line) : undefined;
    const names = sideNames(this.game, this.view);
    const show = (thought: Thought): void =>
      this.evaluation.show(thought, this.view, names, lookAhead);
    this.thinker.think(this.saved, agent, show, done);
  }

  private evaluate(): void {
    if (!this.canAdvise()) return;
    this.show();
    this.search(ADVISER, () => {});
  }

  private hint(): void {
    this.show();
    this.table.tell("Looking for a good move…");
    this.search(ADVISER, ({ move }) => this.table.showHint(move));
  }

  private lookAhead(line: string[]): void {
    const moves = [...this.saved.moves, ...line];
    const view = viewOf({ ...this.saved, moves });
    // A hint that is on its way would be drawn on the wrong position.
    this.thinker.cancel();
    const offers = [button("Back to the game", () => this.show(), "primary")];
    this.show({ view, moves, canMove: false, headline: "Looking ahead", offers });
  }

  private show(changes: Partial<Scene> = {}): void {
    const { moves, players } = this.saved;
    const seat = Math.max(0, players.indexOf(HUMAN));
    const scene = { view: this.view, moves, seat, canMove: this.isPersonsTurn() };
    this.table.show({ ...scene, players: this.menus, ...changes });
  }

  private update(): void {
    const { position, players } = this.saved;
    this.thinker.cancel();
    this.view = viewOf(this.saved);
    this.evaluation.clear(this.view);
    this.showControls();
    if (this.view.isOver) {
      const again = (): void => this.change(opening(this.game, position, players));
      this.show({ offers: [button("Play again", again, "primary"), link("Other games", "#/")] });
    } else if (this.isPersonsTurn()) {
      this.show();
      if (this.evaluation.isWanted) this.evaluate();
    } else if (this.isFollowing) {
      const offers = [button("Play on here", () => this.change({}), "primary")];
      this.show({ headline: "Being played in another tab", offers });
    } else {
      this.show();
      if (this.view.dice?.areDue) this.thinker.pause(() => this.roll());
      else this.search(players[this.view.toMove], ({ move }) => this.play(move));
    }
  }

  private showControls(): void {
    const { position, players } = this.saved;
    if (this.menus.length !== players.length)
      this.menus = sideNames(this.game, this.view).map((name, seat) => this.playerMenu(name, seat));
    this.menus.forEach((menu, seat) => {
      if (menu.value !== players[seat]) menu.value = players[seat];
    });
    this.undoButton.disabled = this.view.turn.length === 0 || !players.includes(HUMAN);
    this.hintButton.disabled = !this.canAdvise();
    const rules = rulesInForce(this.game, position).join(" ");
    const note = rules ? `In force: ${rules}` : "Usual rules. New game offers optional ones.";
    fill(this.optionalRules, this.game.options.length > 0 && note);
  }

  private playerMenu(name: string, seat: number): HTMLSelectElement {
    return select(`Player of ${name}`, [HUMAN, ...this.levels], HUMAN, (player) =>
      attempt(() => this.change({ players: this.saved.players.with(seat, player) })),
    );
  }
}

export function localGame(game: Game, levels: string[]): Screen {
  const slot = new GameSlot(game);
  try {
    const saved = slot.read() ?? opening(game, usualStart(game), [HUMAN]);
    return new LocalGame(game, levels, slot, saved);
  } catch (problem) {
    const discard = (): void => {
      slot.discard();
      reopen();
    };
    const element = panel(
      `The saved game cannot be opened: ${messageOf(problem)}.`,
      button("Discard it and start again", discard),
    );
    return { title: game.name, element };
  }
}
