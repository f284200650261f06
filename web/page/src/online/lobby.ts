import { fill, form, html, labelled, select } from "../dom";
import { readText, writeText } from "../storage";
import type { Game } from "../types";
import type { Room } from "./room";

/** Where people give their names, and the host starts the game. */
export class Lobby {
  readonly element: HTMLElement;
  private readonly people = html("ol", { class: "people" });
  private readonly waiting = html("p", { role: "status" });
  private readonly joinForm: HTMLElement;
  private readonly startForm: HTMLElement;
  private readonly seats: HTMLSelectElement;
  private readonly startButton = html("button", { class: "primary" }, "Start the game");

  constructor(
    private readonly room: Room,
    game: Game,
    levels: string[],
  ) {
    const name = html("input", { maxlength: 24, required: true, value: readText("name") ?? "" });
    this.joinForm = form(
      () => {
        room.act({ join: name.value });
        writeText("name", name.value);
      },
      labelled("Your name", name),
      html("button", { class: "primary" }, "Join"),
    );

    this.seats = select("Seats", game.players.map(String), String(game.players.at(-1)));
    const level = select("AI level", levels, "hard");
    const start = (): void =>
      room.act({ start: { seats: Number(this.seats.value), level: level.value } });
    this.startForm = form(
      start,
      labelled("Seats", this.seats),
      labelled("The AI in empty seats", level),
      this.startButton,
    );

    const link = html("input", {
      readonly: true,
      value: location.href,
      "aria-label": "Link to this game",
    });
    link.onfocus = () => link.select();
    const isLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    this.element = html(
      "div",
      { class: "card narrow" },
      html("p", {}, "Send this link to the people you want to play with."),
      link,
      isLoopback &&
        html(
          "small",
          {},
          "It opens on this computer only. For other devices, run “bestreply serve --host 0.0.0.0” and open the page at this computer’s network address.",
        ),
      this.people,
      this.joinForm,
      this.startForm,
      this.waiting,
    );
  }

  update(): void {
    const { phase, names, hasJoined, isHost } = this.room.status;
    const isOpen = phase === "lobby";
    fill(this.people, ...names.map((name) => html("li", {}, name)));
    this.joinForm.hidden = !isOpen || hasJoined;
    this.startForm.hidden = !isOpen || !hasJoined || !isHost;
    this.startButton.disabled = names.length < 2;
    const guestText = hasJoined ? "Waiting for the host to start." : "";
    const hostText =
      names.length < 2
        ? "Waiting for a second person."
        : "People beyond the number of seats will watch.";
    this.waiting.textContent = isOpen
      ? isHost
        ? hostText
        : guestText
      : "Drawing the first player. These people have yet to take part.";
  }
}
