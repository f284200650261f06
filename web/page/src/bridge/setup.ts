import { askFirst } from "../dialog";
import { button, counted, fill, form, html, labelled, messageOf, notify } from "../dom";
import { choice } from "./parts";
import type { SavedGame } from "./saved";
import { strengthFields, USUAL_STRENGTH } from "./strength";
import type { Thinker } from "./thinker";
import type { Board, Listing, Seat } from "./types";
import { contractBy, SEAT_NAMES } from "./words";

const MAX_FILE_MIB = 4;
const MAX_NAME_SHOWN = 30;
const ROLES = { either: "Declare or defend", declarer: "Declare", defender: "Defend" };

function boardLabel({ name, contract }: Listing["boards"][0], index: number): string {
  const title = name ? `Board ${name.slice(0, MAX_NAME_SHOWN)}` : `Deal ${index + 1}`;
  return `${title}: ${contract ? contractBy(...contract) : "no contract given"}`;
}

const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

const section = (title: string, ...children: Node[]): HTMLElement =>
  html("div", { class: "card" }, html("h2", {}, title), ...children);

/** The screen on which a board is chosen. It lasts, so that a file stays open between boards. */
export class Setup {
  readonly element: HTMLElement;
  private readonly opening = html("div", { class: "whole" });
  private readonly settings = html("div", { class: "stack" });
  private readonly boards = html("div", { class: "stack" });
  private readonly progress = html("p", { class: "whole", role: "status" });
  private readonly seat = choice(SEAT_NAMES, "S");
  private strength = USUAL_STRENGTH;

  constructor(
    private readonly saved: SavedGame,
    private readonly thinker: Thinker,
    private readonly goToTable: () => void,
  ) {
    this.element = html(
      "div",
      { class: "setup", tabindex: -1 },
      this.opening,
      section("You and the card player", labelled("Your seat", this.seat), this.settings),
      section("A random deal", this.dealForm()),
      section("A board from a file or a link", ...this.sourceFields(), this.boards),
      this.progress,
    );
  }

  /** Starts from the settings of the stored game. */
  refresh(): void {
    const { game, fault } = this.saved;
    this.seat.value = game?.seat ?? this.seat.value;
    this.strength = game?.player ?? this.strength;
    const fields = strengthFields(this.strength, (strength) => (this.strength = strength));
    fill(this.settings, fields);
    fill(this.progress);
    const refusal = `The saved board cannot be opened, and has been left as it is: ${fault}.`;
    fill(
      this.opening,
      fault !== undefined && html("p", { class: "problem", role: "alert" }, refusal),
      game
        ? button("Back to the table", this.goToTable)
        : html(
            "p",
            {},
            "The auction is over, and you play the cards. The AI takes the other seats.",
          ),
    );
  }

  private dealForm(): HTMLElement {
    const role = choice(ROLES, "either");
    const deal = (): void =>
      this.begin({ deal: { seed: randomSeed(), seat: this.seat.value, role: role.value } });
    return form(
      deal,
      labelled("Your part", role),
      html("small", {}, "It comes with an auction, and a contract that fits the cards."),
      html("button", { class: "primary" }, "Deal"),
    );
  }

  private sourceFields(): HTMLElement[] {
    const picker = html("input", { type: "file" });
    picker.onchange = () => picker.files?.[0] && void this.list(picker.files[0], "file");
    // A link may be long, and pasted PBN has several lines.
    const pasted = html("textarea", { rows: 2, required: true, spellcheck: "false" });
    return [
      html("label", { class: "stack" }, "A PBN or LIN file", picker),
      form(
        () => void this.list(new Blob([pasted.value]), "text"),
        html("label", { class: "stack" }, "A hand-viewer link, or PBN or LIN text", pasted),
        html("button", {}, "Read it"),
      ),
    ];
  }

  private async list(source: Blob, noun: string): Promise<void> {
    notify("");
    fill(this.boards);
    try {
      if (source.size > MAX_FILE_MIB << 20) {
        throw new Error(`it is over the limit of ${MAX_FILE_MIB} MiB`);
      }
      const file = new Uint8Array(await source.arrayBuffer());
      this.offer(await this.work<Listing>("Reading…", { list: {} }, file), file);
    } catch (problem) {
      notify(`That ${noun} cannot be read: ${messageOf(problem)}.`);
    }
  }

  private offer({ boards, unread, faults }: Listing, file: Uint8Array): void {
    const list = choice({ ...boards.map(boardLabel) } as Record<number, string>, "0");
    const notes = html("small");
    list.onchange = () => {
      const { contract, warnings } = boards[list.selectedIndex];
      const byDefault = contract ? [] : ["It is played in the contract that best play gives."];
      notes.textContent = [...byDefault, ...warnings.map((fault) => `Note: ${fault}.`)].join(" ");
    };
    list.dispatchEvent(new Event("change"));
    const omission = `${counted(unread, "record")} could not be read: ${faults.join("; ")}.`;
    fill(
      this.boards,
      unread > 0 && html("p", { class: "problem" }, omission),
      form(
        () => this.begin({ open: { index: list.selectedIndex } }, file),
        html(
          "label",
          { class: "stack" },
          `${counted(boards.length, "board")} to choose from`,
          list,
        ),
        notes,
        html("button", { class: "primary" }, "Play this board"),
      ),
    );
    list.focus();
  }

  /** Starts on the board that `request` gives. */
  private begin(request: object, file?: Uint8Array): void {
    const sitDown = (board: Board): void => {
      const [seat, player] = [this.seat.value as Seat, this.strength];
      this.saved.replace({ board, seat, played: [], claimed: null, player, seed: randomSeed() });
      this.goToTable();
    };
    const start = (): void =>
      void this.work<Board>("Dealing…", request, file).then(sitDown, (problem) =>
        notify(`That board cannot be played: ${messageOf(problem)}.`),
      );
    if (!this.saved.isAtStake) return start();
    const body = [html("p", {}, "This erases the board that is saved, which is not finished.")];
    askFirst({ title: "Start another board?", body, accept: "Start", decline: "Keep it" }, start);
  }

  private work<T>(doing: string, request: object, file?: Uint8Array): Promise<T> {
    this.thinker.cancel();
    fill(this.progress, doing);
    return this.thinker.ask<T>(request, file).finally(() => fill(this.progress));
  }
}
