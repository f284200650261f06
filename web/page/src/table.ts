import { total } from "./board/dice";
import { BoardInput } from "./board/input";
import { pieceIcon } from "./board/pieces";
import { themeOf } from "./board/themes";
import { attempt, capital, fill, form, html, labelled, select, type Child } from "./dom";
import { rulesText } from "./markdown";
import { writeText } from "./storage";
import type { Game, Thought, View } from "./types";

export interface Scene {
  view: View;
  moves: string[];
  /** The seat from which the board is seen. */
  seat: number;
  canMove: boolean;
  /** By seat: a name, or a control that chooses the player. */
  players: Child[];
}

const fold = (title: string, ...children: Child[]): HTMLElement =>
  html("details", { class: "card" }, html("summary", {}, title), ...children);

/** What a game looks like, alone or online: the board, the seats, the moves and the rules. */
export class Table {
  readonly element: HTMLElement;
  private readonly board: BoardInput;
  private readonly status = html("p", { class: "status", role: "status" });
  private readonly seats = html("ul", { class: "seats" });
  private readonly thought = html("div", { class: "card thought", hidden: true });
  private readonly moves = html("p", { class: "moves" });
  private scene?: Scene;

  constructor(
    private readonly game: Game,
    play: (move: string) => void,
    controls: Child[],
    roll = (): void => {},
  ) {
    this.board = new BoardInput(
      (move) => attempt(() => play(move)),
      () => attempt(roll),
    );
    const typed = html("input", {
      "aria-label": "Type a move",
      placeholder: "Type a move",
      autocapitalize: "off",
    });
    const playTyped = (): void => {
      const choices = this.scene?.canMove ? this.scene.view.choices : [];
      const choice = choices.find(
        ({ text }) => text.toLowerCase() === typed.value.trim().toLowerCase(),
      );
      if (!choice) throw new Error(`“${typed.value}” is not a move that you can play now.`);
      typed.value = "";
      play(choice.text);
    };
    this.element = html(
      "div",
      { class: "table" },
      html("section", {}, this.status, this.board.element, this.board.prompts),
      html(
        "aside",
        {},
        html("div", { class: "card" }, this.seats),
        ...controls,
        this.thought,
        fold("Moves", this.moves, form(playTyped, typed, html("button", {}, "Play"))),
        fold("Rules", ...rulesText(game.rules)),
      ),
    );
  }

  sideNames({ board, seats }: View): string[] {
    const { pieces } = themeOf(this.game.id);
    return Array.from(
      { length: seats },
      (_, seat) => board.sides[seat] ?? capital(pieces[seat % pieces.length][0]),
    );
  }

  show(scene: Scene): void {
    const { view, moves, seat, canMove, players } = scene;
    const [theme, sideNames] = [themeOf(this.game.id), this.sideNames(view)];
    const isNewMove = moves.length - 1 === this.scene?.moves.length && !view.dice?.areFresh;
    this.scene = scene;
    this.board.show({ view, theme, seat, sideNames, canMove, isNewMove });
    this.element.dataset.plies = String(moves.length);
    this.element.dataset.state = view.isOver ? "over" : canMove ? "yours" : "waiting";

    const featured = view.isOver ? view.winner : view.toMove;
    const [mine, theirs] = view.dice?.areDue
      ? ["your roll", "rolling…"]
      : ["your move", "thinking…"];
    const turn = canMove ? mine : theirs;
    const headline =
      featured === null
        ? "A draw"
        : view.isOver
          ? `${sideNames[featured]} won`
          : `${sideNames[featured]}: ${turn}`;
    const last = view.last && `${sideNames[view.last.seat]} played ${view.last.text}.`;
    const dice = view.dice?.shown ?? [];
    const roll = dice.length > 0 ? `The dice show ${total(dice)}.` : null;
    fill(
      this.status,
      featured !== null && pieceIcon(theme, featured),
      html("strong", {}, headline),
      html("small", {}, [last, roll, ...view.board.notes].join(" ")),
    );
    this.showSeats(view, sideNames, players);
    this.moves.textContent = moves.join("  ") || "None yet.";
    this.moves.scrollTop = this.moves.scrollHeight;
  }

  /** Rows are kept while their players stay, so that an open menu survives a move. */
  private showSeats(view: View, sideNames: string[], players: Child[]): void {
    const rows = [...this.seats.children];
    const isSame =
      rows.length === players.length && rows.every((row, seat) => row.lastChild === players[seat]);
    if (!isSame) {
      const theme = themeOf(this.game.id);
      fill(
        this.seats,
        ...players.map((player, seat) =>
          html("li", {}, pieceIcon(theme, seat), html("span", { class: "side" }), player),
        ),
      );
    }
    [...this.seats.children].forEach((row, seat) => {
      const tallies = view.board.tallies.filter((tally) => tally.seat === seat);
      row.setAttribute("aria-current", String(seat === view.toMove && !view.isOver));
      fill(
        row.children[1],
        sideNames[seat],
        html("small", {}, tallies.map(({ count, what }) => `${count} ${what}`).join(", ")),
      );
    });
  }

  showThought(heading: string, { score, depth, line, nodes }: Thought): void {
    const fact = (name: string, value: string): HTMLElement =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value));
    this.thought.hidden = false;
    fill(
      this.thought,
      html("h2", {}, heading),
      depth === 0
        ? html("p", {}, "It chose without a search.")
        : html(
            "dl",
            {},
            fact("Score", score),
            fact("Depth", String(depth)),
            fact("Positions", nodes.toLocaleString("en")),
          ),
      html("p", { class: "moves" }, line.join("  ")),
    );
  }

  showHint(move: string): void {
    const choice = this.scene?.view.choices.find(({ text }) => text === move);
    if (!choice) return;
    this.board.hint(choice);
    this.status.lastChild?.replaceWith(html("small", {}, `Hint: ${move}.`));
  }

  materialChoice(): HTMLElement {
    const chosen = themeOf(this.game.id).material === "glass" ? "glass" : "wood";
    return labelled(
      "Board",
      select("Board", ["wood", "glass"], chosen, (material) => {
        writeText("material", material);
        if (this.scene) this.show(this.scene);
      }),
    );
  }
}
