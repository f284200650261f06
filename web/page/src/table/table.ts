import rules from "../../generated/rules.json";
import { total } from "../board/dice";
import { BoardInput, type Actions } from "../board/input";
import { pieceIcon } from "../board/pieces";
import { themeOf } from "../board/themes";
import { fill, fold, form, html, labelled, select, type Child } from "../dom";
import { writeText } from "../storage";
import type { Ending, Game, View } from "../types";
import { reasonText, sideNames, turnText } from "./words";

export interface Scene {
  view: View;
  moves: string[];
  /** The seat from which the board is seen. */
  seat: number;
  canMove: boolean;
  /** By seat: a name, or a control that chooses the player. */
  players: Child[];
  /** In place of whose turn it is. */
  headline?: string;
  /** What the player can do next, when it is not to move. */
  offers?: Child[];
}

function rulesOf({ id }: Game): HTMLElement {
  const element = html("div", { class: "rules" });
  // This markup was rendered from the games' own files when the page was built.
  element.innerHTML = (rules as Record<string, string | undefined>)[id] ?? "";
  return element;
}

function headlineOf({ view, canMove }: Scene, names: string[]): string {
  if (view.isOver) return view.winner === null ? "A draw" : `${names[view.winner]} won`;
  const [mine, theirs] = view.dice?.areDue ? ["your roll", "rolling…"] : ["your move", "thinking…"];
  return `${names[view.toMove]}: ${canMove ? mine : theirs}`;
}

function result(ending: Ending, names: string[]): Child[] {
  const scores = ending.scores.map((score, seat) =>
    html("div", {}, html("dt", {}, names[seat]), html("dd", {}, String(score))),
  );
  return [
    html("p", { class: "reason" }, reasonText(ending, names)),
    scores.length > 0 && html("small", {}, `Final score, in ${ending.unit}`),
    scores.length > 0 && html("dl", { class: "scores" }, ...scores),
  ];
}

/** What a game looks like, alone or online: the board, the seats, the moves and the rules. */
export class Table {
  readonly element: HTMLElement;
  private readonly board: BoardInput;
  private readonly status = html("p", { class: "status", role: "status" });
  private readonly detail = html("small");
  private readonly result = html("div", { class: "result", role: "status" });
  private readonly offers = html("div", { class: "offers" });
  private readonly next = html("div", { class: "card next-step" }, this.result, this.offers);
  private readonly seats = html("ul", { class: "seats" });
  private readonly moves = html("p", { class: "moves" });
  private scene?: Scene;

  constructor(
    private readonly game: Game,
    controls: Child[],
    private readonly actions: Actions,
  ) {
    this.board = new BoardInput(actions);
    this.element = html(
      "div",
      { class: "table" },
      this.status,
      this.board.element,
      this.board.prompts,
      html(
        "div",
        { class: "side-panel" },
        this.next,
        html("div", { class: "card" }, this.seats),
        ...controls,
        fold("Rules", rulesOf(game)),
        fold("Moves", this.moves, this.typingForm()),
      ),
    );
  }

  show(scene: Scene): void {
    const { view, moves, seat, canMove, offers = [] } = scene;
    const [before, names] = [this.scene, sideNames(this.game, view)];
    const hadFocus = this.offers.contains(document.activeElement);
    this.scene = scene;
    // Drawing the same again would drop a move that is half entered.
    if (before?.view !== view || before.canMove !== canMove || before.seat !== seat)
      this.drawBoard(scene, moves.length - 1 === before?.moves.length && !view.dice?.areFresh);
    this.element.dataset.plies = String(moves.length);
    this.element.dataset.state = view.isOver ? "over" : canMove ? "yours" : "waiting";
    this.showStatus(scene, names);
    fill(this.result, ...(view.ending ? result(view.ending, names) : []));
    fill(this.offers, ...offers);
    this.next.hidden = !view.ending && offers.length === 0;
    if (hadFocus) this.board.focus();
    this.showSeats(scene, names);
    this.moves.textContent = moves.join("  ") || "None yet.";
  }

  /** Says something under the headline, until the next scene. */
  tell(text: string): void {
    this.detail.textContent = text;
  }

  showHint(move: string): void {
    const choice = this.scene?.view.choices.find(({ text }) => text === move);
    if (choice) this.tell(this.board.hint(choice));
  }

  materialChoice(): HTMLElement {
    const chosen = themeOf(this.game.id).material === "glass" ? "glass" : "wood";
    return labelled(
      "Board",
      select("Board", ["wood", "glass"], chosen, (material) => {
        writeText("material", material);
        if (this.scene) this.drawBoard(this.scene, false);
      }),
    );
  }

  private drawBoard({ view, seat, canMove }: Scene, isNewMove: boolean): void {
    const [theme, names] = [themeOf(this.game.id), sideNames(this.game, view)];
    this.board.show({ view, theme, seat, sideNames: names, canMove, isNewMove });
  }

  private showStatus(scene: Scene, names: string[]): void {
    const { view } = scene;
    const featured = view.isOver ? view.winner : view.toMove;
    const dice = view.dice?.shown ?? [];
    const roll = dice.length > 0 ? `The dice show ${total(dice)}.` : "";
    this.tell(`${turnText(view, names)} ${roll}`.trim());
    fill(
      this.status,
      featured !== null && pieceIcon(themeOf(this.game.id), featured),
      html("strong", {}, scene.headline ?? headlineOf(scene, names)),
      this.detail,
    );
  }

  /** Rows are kept while their players stay, so that an open menu survives a move. */
  private showSeats({ view, players }: Scene, names: string[]): void {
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
    // Beside a final score, a running count would look like another result.
    const tallies = view.ending?.scores.length ? [] : view.board.tallies;
    [...this.seats.children].forEach((row, seat) => {
      const own = tallies.filter((tally) => tally.seat === seat);
      row.setAttribute("aria-current", String(seat === view.toMove && !view.isOver));
      fill(
        row.children[1],
        names[seat],
        html("small", {}, own.map(({ count, what }) => `${count} ${what}`).join(", ")),
      );
    });
  }

  private typingForm(): HTMLElement {
    const typed = html("input", {
      "aria-label": "Type a move",
      placeholder: "Type a move",
      autocapitalize: "off",
    });
    const play = (): void => {
      const choices = this.scene?.canMove ? this.scene.view.choices : [];
      const wanted = typed.value.trim().toLowerCase();
      const choice = choices.find(({ text }) => text.toLowerCase() === wanted);
      if (!choice) throw new Error(`“${typed.value}” is not a move that you can play now.`);
      typed.value = "";
      this.actions.play(choice.text);
    };
    return form(play, typed, html("button", {}, "Play"));
  }
}
