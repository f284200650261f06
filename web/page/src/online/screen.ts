import { askFirst } from "../dialog";
import { button, fill, html, link, panel, type Child } from "../dom";
import { GameSlot, HUMAN } from "../local/saved";
import { go, reopen } from "../navigation";
import { Table, type Scene } from "../table/table";
import { Thinker } from "../thinker";
import type { Attendee, Game, Screen, View } from "../types";
import { invitationBox, ownLinkFold, reclaimFold } from "./links";
import { Lobby } from "./lobby";
import { Room } from "./room";
import { lineOf } from "./shelf";

const STAND_IN_LEVEL = "hard";

/** Chinese checkers among the people who hold one link. */
export class OnlineGame implements Screen {
  readonly element: Element;
  private readonly room: Room;
  private readonly lobby: Lobby;
  private readonly table: Table;
  private readonly thinker = new Thinker();
  private readonly warnings = html("div", { class: "warnings", role: "alert" });
  private readonly watching = html("p", { class: "watching", role: "status" });
  private readonly body = html("div");
  private readonly lobbyColumn = html("div", { class: "narrow stack" });
  private readonly settings = html("div", { class: "card" });
  private readonly ownLink: HTMLElement;
  private readonly reclaim = reclaimFold();
  /** The position for which the AI is choosing a move. */
  private searched?: View;

  constructor(
    readonly title: string,
    private readonly game: Game,
    levels: string[],
    invitation: string,
  ) {
    this.room = new Room(invitation, () => this.update());
    this.lobby = new Lobby(this.room, game, levels);
    this.lobbyColumn.append(this.lobby.element);
    this.ownLink = ownLinkFold({ invitation, seed: this.room.seed });
    this.table = new Table(game, [this.settings], { play: (move) => this.play(move) });
    this.settings.append(this.table.materialChoice(), invitationBox(invitation));
    this.element = html("div", {}, this.warnings, this.watching, this.body);
    this.update();
  }

  close(): void {
    this.room.close();
    this.thinker.close();
  }

  private play(move: string): void {
    this.room.act({ play: move });
  }

  private show(element: Element): void {
    if (this.body.firstChild !== element) fill(this.body, element);
  }

  private end(message: string, offer: Element): void {
    this.thinker.close();
    this.show(panel(message, offer));
  }

  private update(): void {
    const { status, view, isElsewhere } = this.room;
    this.showNotices();
    if (isElsewhere) {
      this.end(
        "Your seat is open in another tab, or on another device. A second player needs the link to the game, and a device or a private window of their own.",
        button("Play here", reopen, "primary"),
      );
    } else if (status.phase === "void") {
      this.end(
        "This game has been called off, because its players were not all shown the same.",
        link("Host another game", "#/online"),
      );
    } else if (view) {
      this.show(this.table.element);
      this.showSeatFold(this.settings);
      this.showPosition(view);
      this.runAi(view);
    } else {
      this.show(this.lobbyColumn);
      this.showSeatFold(this.lobby.element);
      this.lobby.update();
    }
  }

  private showNotices(): void {
    const { status, connection, attendees, hasSeat, isElsewhere } = this.room;
    const warnings = isElsewhere ? [] : [connection.problem, ...status.faults].filter(Boolean);
    if (warnings.join("") !== this.warnings.textContent)
      fill(this.warnings, ...warnings.map((text) => html("p", { class: "problem" }, text)));
    const why = attendees.some(({ isMe }) => isMe)
      ? "The game began while you were away, so the AI has your seat."
      : "The game began without a seat for you.";
    const isWatching = !hasSeat && status.phase !== "lobby" && status.phase !== "void";
    const text = isWatching ? `You are watching. ${why}` : "";
    if (this.watching.textContent !== text) this.watching.textContent = text;
  }

  /** A way to carry one's seat elsewhere, or for a visitor who has one, to bring it here. */
  private showSeatFold(before: Element): void {
    const { hasSeat, isHostAway } = this.room;
    const [shown, other] = hasSeat ? [this.ownLink, this.reclaim] : [this.reclaim, this.ownLink];
    other.remove();
    if (before.nextSibling !== shown) before.after(shown);
    // A visitor who finds the host missing may well be the host, come by another address.
    if (isHostAway) this.reclaim.open = true;
  }

  /** The person on whose device a seat's moves are made. */
  private signerOf(seat: number): Attendee {
    const { attendees } = this.room;
    return attendees.find((person) => person.seat === seat) ?? attendees[0];
  }

  private showPosition(view: View): void {
    const { status, attendees, connection } = this.room;
    const players = status.seats.map(({ name, level, isMine }, seat) => {
      const isAway = connection.isAway(this.signerOf(seat).tag);
      const note = isMine ? " (you)" : isAway ? " (away)" : "";
      return html("bdi", {}, level ? `AI, ${level}` : name + note);
    });
    const seat = attendees.find(({ isMe }) => isMe)?.seat ?? 0;
    const { isMine, level } = status.seats[view.toMove];
    // Until the history has come, this turn may have been played on another device.
    const canMove = !view.isOver && isMine && !level && connection.hasCaughtUp;
    const standing = canMove ? {} : this.standing(view);
    this.table.show({ view, moves: status.moves, seat, canMove, players, ...standing });
  }

  /** What the game is waiting for, if it is not just a move. */
  private standing({ isOver, toMove }: View): Pick<Scene, "headline" | "offers"> {
    const { connection, status, hasSeat } = this.room;
    if (isOver)
      return {
        offers: [link("Host another game", "#/online", "primary"), link("Other games", "#/")],
      };
    const finish: Child = hasSeat && button("Finish it against the AI", () => this.finishAlone());
    if (connection.problem)
      return { headline: "Waiting for the connection", offers: finish ? [finish] : [] };
    const { name, tag } = this.signerOf(toMove);
    if (!connection.isAway(tag)) return {};
    const why = status.seats[toMove].level
      ? `${name}, the host, has left, and the AI plays on their device.`
      : `${name} has left, and it is their turn.`;
    const words = html("p", {}, `${why} The game goes on when they open its link again.`);
    return { headline: `Waiting for ${name} to come back`, offers: [words, finish] };
  }

  private runAi(view: View): void {
    const { status, connection } = this.room;
    const { isMine, level } = status.seats[view.toMove];
    const wanted = !view.isOver && isMine && !connection.problem ? level : null;
    if (wanted && this.searched === view) return;
    this.thinker.cancel();
    this.searched = wanted ? view : undefined;
    // Its thoughts stay hidden: they would be advice to the host alone.
    if (wanted)
      this.thinker.think(
        lineOf(status),
        wanted,
        () => {},
        ({ move }) => this.play(move),
      );
  }

  /** Copies the game to this device, where the AI plays for everyone else. */
  private finishAlone(): void {
    const slot = new GameSlot(this.game);
    const copy = (): void => {
      const { status } = this.room;
      const players = status.seats.map(
        ({ level, isMine }) => level ?? (isMine ? HUMAN : STAND_IN_LEVEL),
      );
      // A saved game that cannot be read is never written over.
      slot.read();
      slot.write({ ...lineOf(status), players });
      go(`#/play/${this.game.id}`);
    };
    if (slot.movesAtStake() === 0) return copy();
    const warning = `This erases the game of ${this.game.name} that you have in progress on this device. The online game is kept.`;
    askFirst(
      {
        title: "Finish against the AI?",
        body: [html("p", {}, warning)],
        accept: "Go on",
        decline: "Cancel",
      },
      copy,
    );
  }
}
