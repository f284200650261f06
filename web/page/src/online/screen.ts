import { attempt, button, fill, html } from "../dom";
import { viewOf } from "../engine";
import { Table } from "../table";
import { Thinker } from "../thinker";
import type { Game, Screen } from "../types";
import { Lobby } from "./lobby";
import { Room } from "./room";

/** Chinese checkers among the people who hold one link. */
export class OnlineGame implements Screen {
  readonly title: string;
  readonly element: Element;
  private readonly room: Room;
  private readonly lobby: Lobby;
  private readonly table: Table;
  private readonly thinker = new Thinker();
  private readonly warnings = html("div", { class: "warnings", role: "alert" });
  private readonly body = html("div");
  private shownPlies = -1;

  constructor(
    private readonly game: Game,
    levels: string[],
    invitation: string,
  ) {
    this.title = `${game.name} online`;
    this.room = new Room(invitation, () => this.update());
    this.lobby = new Lobby(this.room, game, levels);
    const settings = html("div", { class: "card" });
    this.table = new Table(game, (move) => this.room.act({ play: move }), [settings]);
    settings.append(this.table.materialChoice());
    this.element = html("div", {}, this.warnings, this.body);
    this.update();
  }

  close(): void {
    this.room.close();
    this.thinker.close();
  }

  private show(element: Element): void {
    if (this.body.firstChild !== element) fill(this.body, element);
  }

  private end(message: string, offer: Element): void {
    this.thinker.close();
    this.show(html("div", { class: "card narrow" }, html("p", {}, message), offer));
  }

  private update(): void {
    const { status, connection, isElsewhere } = this.room;
    const warnings = [connection.problem, ...status.faults].filter(Boolean);
    if (warnings.join("") !== this.warnings.textContent)
      fill(this.warnings, ...warnings.map((text) => html("p", {}, text)));
    if (isElsewhere) {
      this.end(
        "This game is open in another tab. A second player needs another device, or a private window.",
        button("Play here", () => location.reload()),
      );
    } else if (status.phase === "void") {
      this.end(
        "This game is void, since its players were not all shown the same.",
        html("a", { class: "button", href: "#/online" }, "Host another"),
      );
    } else if (status.phase === "playing") {
      this.show(this.table.element);
      if (status.moves.length !== this.shownPlies) this.showPosition();
    } else {
      this.show(this.lobby.element);
      this.lobby.update();
    }
  }

  private showPosition(): void {
    const { seats, moves } = this.room.status;
    const line = { game: this.game.id, position: `start${seats.length}`, moves };
    const view = viewOf(line);
    const { isMine, level } = seats[view.toMove];
    const players = seats.map((seat) =>
      html(
        "bdi",
        {},
        seat.level ? `AI, ${seat.level}` : seat.isMine ? `${seat.name} (you)` : seat.name,
      ),
    );
    const seat = Math.max(
      0,
      seats.findIndex((seat) => seat.isMine && !seat.level),
    );
    this.shownPlies = moves.length;
    this.table.show({ view, moves, seat, canMove: !view.isOver && isMine && !level, players });
    this.thinker.cancel();
    if (view.isOver || !isMine || !level) return;
    // Its thoughts stay hidden: they would be advice to the host alone.
    this.thinker.think(
      line,
      level,
      () => {},
      ({ move }) => attempt(() => this.room.act({ play: move })),
    );
  }
}
