import { button, counted, fill, fold, html, messageOf, notify, prefersStillness } from "../dom";
import { hiddenHands, hint } from "./advice";
import { askClaim } from "./claim";
import { doubleDummy } from "./double-dummy";
import { ask } from "./engine";
import { Felt, type Marks } from "./felt";
import { paragraph } from "./parts";
import { auction, news, scoreboard, tricks } from "./records";
import { Reviewer, type Step } from "./review";
import type { SavedGame } from "./saved";
import { strengthFields } from "./strength";
import type { Thinker } from "./thinker";
import type { Decision, DoubleDummy, Game, HiddenHand, Review, View } from "./types";
import { areTogether, contractBy, inColour, outcome, prompt, signed } from "./words";

/** The least time for which a card is seen before the next, and a trick before it is cleared. */
const CARD_MS = 600;
const TRICK_MS = 1300;

const stack = (): HTMLElement => html("div", { class: "stack" });

/** The screen on which a board is played, and then reviewed. */
export class Table {
  readonly element: HTMLElement;
  private view: View;
  private timer?: number;

  private readonly felt = new Felt((card) => this.change({ played: [...this.game.played, card] }));
  private readonly score = html("div", { class: "scoreboard" });
  private readonly status = html("div", { class: "card report", role: "status" });
  private readonly stepper = html("div");
  private readonly hint = html("div", { class: "card advice", "aria-live": "polite" });
  private readonly ending = stack();
  private readonly tricks = stack();
  private readonly info = stack();
  private readonly infoFold = fold("The hidden hands", this.info);
  private readonly buttons = {
    hint: button("Hint", () => this.askHint()),
    claim: button("Claim", () => askClaim(this.view.tricksLeft, (tricks) => this.claim(tricks))),
    takeBack: button("Take back", () => this.rewind(this.view.takeBackTo ?? 0)),
    again: button("Play again", () => this.rewind(0)),
    leave: button("New board", () => this.leave()),
  };

  constructor(
    private game: Game,
    private readonly saved: SavedGame,
    private readonly thinker: Thinker,
    private readonly leave: () => void,
  ) {
    this.view = ask({ view: game });
    this.infoFold.ontoggle = () => this.askInfo();
    const auctionFold = fold("Auction", auction(game.board));
    auctionFold.open = true;
    const strength = strengthFields(game.player, (player) => this.change({ player }));
    this.element = html(
      "div",
      { class: "bridge" },
      html("div", { class: "baize" }, this.score, this.felt.element),
      html(
        "div",
        { class: "stack" },
        this.status,
        this.stepper,
        html("div", { class: "row" }, ...Object.values(this.buttons)),
        this.hint,
        this.ending,
        auctionFold,
        fold("Tricks", this.tricks),
        this.infoFold,
        fold("The card player", strength),
      ),
    );
    this.proceed();
  }

  focus(): void {
    this.felt.focus();
  }

  /** Drops whatever was being worked out for this position. */
  stop(): void {
    clearTimeout(this.timer);
    this.thinker.cancel();
  }

  private change(changes: Partial<Game>): void {
    const game = { ...this.game, ...changes };
    const view = ask<View>({ view: game });
    if (!this.saved.update(game)) return;
    [this.game, this.view] = [game, view];
    this.proceed();
  }

  private rewind(cards: number): void {
    this.change({ played: this.game.played.slice(0, cards), claimed: null });
  }

  /** Shows the position, and sets about whatever it calls for. */
  private proceed(): void {
    this.stop();
    const { result, legal, takeBackTo } = this.view;
    const state = result ? "over" : legal.length > 0 ? "yours" : "waiting";
    Object.assign(this.element.dataset, { state, cards: this.game.played.length });

    const { hint, claim, takeBack, again, leave } = this.buttons;
    const focused = document.activeElement;
    for (const part of [this.hint, this.ending, this.stepper]) fill(part);
    for (const control of [hint, claim]) control.disabled = state !== "yours";
    for (const part of [hint, claim, this.infoFold]) part.hidden = state === "over";
    takeBack.disabled = takeBackTo === null;
    again.hidden = state !== "over";
    leave.classList.toggle("primary", state === "over");
    fill(this.tricks, ...tricks(this.view.tricks));
    this.showPosition();
    if (focused?.matches("button:disabled, button[hidden]")) this.focus();

    this.askInfo();
    if (state === "over") this.analyse();
    if (state === "waiting") this.askCard();
  }

  private draw(view: View, title: string, detail: string, marks?: Marks): void {
    this.felt.show(this.game.board, view, marks);
    fill(this.score, ...scoreboard(this.game.board, view));
    this.say(title, detail);
  }

  private say(title: string, detail: string): void {
    const heading = html("strong", {}, ...inColour(title));
    fill(this.status, heading, html("small", {}, ...inColour(detail)));
  }

  private showPosition(): void {
    const [{ board, claimed, seat }, view] = [this.game, this.view];
    if (!view.result) {
      const moved = seat !== view.seat && "Your seat is dummy's, so you play as declarer.";
      const isFresh = view.takeBackTo === null;
      const detail = [isFresh && moved, news(view.tricks)].filter(Boolean).join(" ");
      return this.draw(view, prompt(view), detail);
    }
    const { tricks, score } = view.result;
    const title = `${contractBy(board.contract, board.declarer)}: ${outcome(tricks, view.target)}`;
    const taken = `Declarer took ${counted(tricks, "trick")}${claimed === null ? "" : ", by a claim"}.`;
    this.draw(view, title, score === null ? taken : `${taken} Your side scores ${signed(score)}.`);
  }

  private askCard(): void {
    const pause = this.view.tricks.at(-1)?.winner ? TRICK_MS : CARD_MS;
    const due = performance.now() + (prefersStillness() ? 0 : pause);
    this.thinker.ask<Decision>({ choose: this.game }).then(({ card }) => {
      const play = (): void => this.change({ played: [...this.game.played, card] });
      this.timer = setTimeout(play, due - performance.now());
    }, notify);
  }

  private askHint(): void {
    this.focus();
    this.buttons.hint.disabled = true;
    fill(this.hint, paragraph("Thinking of a hint…"));
    this.thinker.ask<Decision>({ hint: this.game }).then((decision) => {
      fill(this.hint, ...hint(decision, areTogether(this.view.seat, this.game.board.declarer)));
      this.felt.show(this.game.board, this.view, { [decision.card]: "advised" });
    }, notify);
  }

  /** On another's turn it would have to show what that seat sees, so it waits for the person's. */
  private askInfo(): void {
    const isDue = this.infoFold.open && this.view.legal.length > 0;
    this.info.setAttribute("aria-busy", "true");
    if (!this.info.hasChildNodes()) fill(this.info, paragraph("This is worked out on your turn."));
    if (!isDue) return;
    this.thinker.ask<HiddenHand[]>({ info: this.game }).then((hands) => {
      fill(this.info, ...hiddenHands(hands)).removeAttribute("aria-busy");
    }, notify);
  }

  private claim(tricks: number): void {
    const claim = `Your claim of ${counted(tricks, "trick")}`;
    this.say(`${claim} is being checked…`, "");
    this.thinker.ask<number | null>({ claim: { game: this.game, tricks } }).then((claimed) => {
      if (claimed !== null) return this.change({ claimed });
      this.say(prompt(this.view), `${claim} is refused: they are not sure. Play on.`);
      this.focus();
    }, notify);
  }

  private analyse(): void {
    const solve = <T>(title: string, request: object, show: (answer: T) => Node[]): HTMLElement => {
      const body = fill(stack(), paragraph("Solving…"));
      this.thinker.ask<T>(request).then(
        (answer) => fill(body, ...show(answer)),
        (problem) => fill(body, paragraph(`There is none, since ${messageOf(problem)}.`)),
      );
      return html("div", { class: "card" }, html("h2", {}, title), body);
    };
    fill(
      this.ending,
      solve<Review>("Review", { review: this.game }, (review) => [this.offerReview(review)]),
      solve<DoubleDummy>("Double dummy and par", { table: this.game.board }, (table) => [
        fill(stack(), ...doubleDummy(table)),
      ]),
    );
  }

  private offerReview(review: Review): HTMLElement {
    const showStep = ({ index, title, detail, marks }: Step): void =>
      this.draw(ask({ replay: { game: this.game, cards: index } }), title, detail, marks);
    const reviewer = new Reviewer(review, (step) => (step ? showStep(step) : this.showPosition()));
    fill(this.stepper, review.cards.length > 0 && reviewer.controls);
    fill(this.tricks, ...tricks(this.view.tricks, review));
    return reviewer.summary;
  }
}
