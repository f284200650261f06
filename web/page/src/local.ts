import { attempt, button, form, html, labelled, select, type Child } from "./dom";
import { rollFor, viewOf } from "./engine";
import { forget, readRecord, writeRecord } from "./storage";
import { Table } from "./table";
import { Thinker } from "./thinker";
import type { Game, Line, Screen, Thought, View } from "./types";

const FORMAT = "bestreply-game";
const HUMAN = "human";
const USUAL_LEVEL = "medium";

/** The command line's saved game. */
interface Saved extends Line {
  players: string[];
}

export const storageKey = (game: Game): string => `game.${game.id}`;

/** A game on this device, between any mix of people and levels. */
class LocalGame implements Screen {
  readonly title: string;
  readonly element: Element;
  private readonly table: Table;
  private readonly thinker = new Thinker();
  private readonly undoButton = button("Undo", () => attempt(() => this.undo()));
  private readonly hintButton = button("Hint", () => this.hint());
  private menus: HTMLSelectElement[] = [];
  private view: View;

  constructor(
    private readonly game: Game,
    private readonly levels: string[],
    private saved: Saved,
  ) {
    this.title = game.name;
    this.view = viewOf(saved);
    if (saved.players.length !== this.view.seats)
      throw new Error("it lists the wrong number of players");
    const settings = html(
      "div",
      { class: "card" },
      html("div", { class: "row" }, this.undoButton, this.hintButton),
    );
    this.table = new Table(
      game,
      (move) => this.play(move),
      [settings],
      () => this.roll(),
    );
    this.element = this.table.element;
    if (this.view.board.style === "holes") settings.append(this.table.materialChoice());
    settings.append(this.newGameForm());
    this.update();
  }

  close(): void {
    this.thinker.close();
  }

  private newGameForm(): HTMLElement {
    const counts = this.game.players.map(String);
    const seats = select("Players", counts, String(this.view.seats));
    const rules = this.game.options.map(([rule, effect]) => {
      const [name, number] = rule.split("=");
      const chosen = this.saved.position.split(" +").find((part) => part.split("=")[0] === name);
      const input = number
        ? html("input", { type: "number", min: 1, value: chosen?.split("=")[1] })
        : html("input", { type: "checkbox", checked: chosen !== undefined });
      const suffix = (): string =>
        number ? input.value && ` +${name}=${input.value}` : input.checked ? ` +${name}` : "";
      return { label: labelled(effect, input), suffix };
    });
    const restart = (): void => {
      const position = `start${counts.length > 1 ? seats.value : ""}${rules.map(({ suffix }) => suffix()).join("")}`;
      this.saved = opening(this.game, position, this.saved.players);
      this.update();
    };
    const controls: Child[] = [
      counts.length > 1 && labelled("Players", seats),
      ...rules.map(({ label }) => label),
    ];
    return form(restart, ...controls, html("button", { class: "primary" }, "New game"));
  }

  private play(move: string): void {
    this.saved.moves.push(move);
    this.update();
  }

  private roll(): void {
    this.play(rollFor(this.saved));
  }

  /** Goes back to a person's last choice, or the AI would only play the same again. */
  private undo(): void {
    const { moves, players } = this.saved;
    const isChoice = ({ toMove, dice }: View): boolean =>
      players[toMove] === HUMAN && !dice?.areDue;
    do moves.pop();
    while (moves.length > 0 && !isChoice(viewOf(this.saved)));
    this.update();
  }

  private hint(): void {
    const show = (thought: Thought): void => this.table.showThought("Hint", thought);
    this.thinker.think(this.saved, "master:time=500ms", show, ({ move }) =>
      this.table.showHint(move),
    );
  }

  private update(): void {
    const { moves, players } = this.saved;
    this.thinker.cancel();
    this.view = viewOf(this.saved);
    writeRecord(storageKey(this.game), FORMAT, this.saved);
    const { isOver, toMove, dice } = this.view;
    const sideNames = this.table.sideNames(this.view);
    if (this.menus.length !== players.length)
      this.menus = sideNames.map((name, seat) => this.playerMenu(name, seat));
    const canMove = !isOver && players[toMove] === HUMAN;
    const seat = Math.max(0, players.indexOf(HUMAN));
    this.table.show({ view: this.view, moves: [...moves], seat, canMove, players: this.menus });
    this.undoButton.disabled = !this.view.last || !players.includes(HUMAN);
    this.hintButton.disabled = !canMove || Boolean(dice?.areDue);
    if (isOver || canMove) return;
    if (dice?.areDue) return this.thinker.pause(() => attempt(() => this.roll()));
    const show = (thought: Thought): void =>
      this.table.showThought(`${sideNames[toMove]}, ${players[toMove]}`, thought);
    this.thinker.think(this.saved, players[toMove], show, ({ move }) => this.play(move));
  }

  private playerMenu(name: string, seat: number): HTMLSelectElement {
    return select(
      `Player of ${name}`,
      [HUMAN, ...this.levels],
      this.saved.players[seat],
      (player) => {
        this.saved.players[seat] = player;
        this.update();
      },
    );
  }
}

function opening(game: Game, position: string, earlierPlayers: string[]): Saved {
  const line = { game: game.id, position, moves: [] };
  const level = earlierPlayers.find((player) => player !== HUMAN) ?? USUAL_LEVEL;
  return {
    ...line,
    players: Array.from({ length: viewOf(line).seats }, (_, seat) => earlierPlayers[seat] ?? level),
  };
}

export function localGame(game: Game, levels: string[]): Screen {
  try {
    const start = game.players.length > 1 ? `start${game.players.at(-1)}` : "start";
    return new LocalGame(
      game,
      levels,
      readRecord<Saved>(storageKey(game), FORMAT) ?? opening(game, start, [HUMAN]),
    );
  } catch (problem) {
    const discard = (): void => {
      forget(storageKey(game));
      location.reload();
    };
    const message = `The saved game cannot be opened: ${(problem as Error).message}.`;
    return {
      title: game.name,
      element: html(
        "div",
        { class: "card narrow" },
        html("p", {}, message),
        button("Discard it and start again", discard),
      ),
    };
  }
}
