import { button, fill, form, html, labelled, select } from "../dom";
import { readText, writeText } from "../storage";
import type { Attendee, Game } from "../types";
import { invitationBox, moveForm } from "./links";
import type { Room } from "./room";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

function loopbackNote({ invitation, seed }: Room): HTMLElement {
  return html(
    "div",
    { class: "stack" },
    html(
      "small",
      {},
      "This link opens on this computer only. For other devices, run “bestreply serve --host 0.0.0.0”, and go to this computer’s network address:",
    ),
    moveForm({ invitation, seed }),
  );
}

/** Where people give their names, and the host starts the game. */
export class Lobby {
  readonly element: HTMLElement;
  private readonly people = html("ol", { class: "people" });
  private readonly waiting = html("p", { role: "status" });
  private readonly joinForm: HTMLElement;
  private readonly startForm: HTMLElement;
  private readonly startButton = html("button", { class: "primary" }, "Start the game");
  private readonly proceedButton = button("Start without them", () =>
    this.room.act({ proceed: {} }),
  );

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

    const seats = select("Seats", game.players.map(String), String(game.players.at(-1)));
    const level = select("The AI in empty seats", levels, "hard");
    const start = (): void => {
      const away = this.absentees().map(({ tag }) => tag);
      room.act({ start: { seats: Number(seats.value), level: level.value, away } });
    };
    this.startForm = form(
      start,
      labelled("Seats", seats),
      labelled("The AI in empty seats", level),
      this.startButton,
    );

    this.element = html(
      "div",
      { class: "card" },
      html("p", {}, "Send this link to the people you want to play with."),
      invitationBox(room.invitation),
      room.status.isHost && LOOPBACK.includes(location.hostname) && loopbackNote(room),
      this.people,
      this.waiting,
      this.joinForm,
      this.startForm,
      this.proceedButton,
    );
  }

  update(): void {
    const { phase, hasJoined, isHost } = this.room.status;
    const isOpen = phase === "lobby";
    fill(this.people, ...this.room.attendees.map((person) => this.entry(person)));
    this.joinForm.hidden = !isOpen || hasJoined;
    this.startForm.hidden = !isOpen || !hasJoined || !isHost;
    // Without the room's history, a host could start a game that they had started elsewhere.
    const isCutOff = Boolean(this.room.connection.problem);
    this.startButton.disabled = isCutOff || this.presentCount() < 2;
    this.proceedButton.disabled = isCutOff;
    this.proceedButton.hidden = isOpen || !isHost;
    const text = !isOpen ? this.drawText() : isHost ? this.hostText() : this.guestText();
    if (this.waiting.textContent !== text) this.waiting.textContent = text;
  }

  private absentees(): Attendee[] {
    return this.room.attendees.filter(({ tag }) => this.room.connection.isAway(tag));
  }

  private presentCount(): number {
    return this.room.attendees.length - this.absentees().length;
  }

  private entry({ name, tag, isMe, isHost }: Attendee): HTMLElement {
    const notes = [isMe && "you", isHost && "host", this.room.connection.isAway(tag) && "away"];
    const note = notes.filter(Boolean).join(", ");
    return html("li", {}, html("bdi", {}, name), note && ` (${note})`);
  }

  private hostText(): string {
    if (!this.room.status.hasJoined) return "You are the host. Give your name to take a seat.";
    if (this.presentCount() < 2) return "Waiting for a second person.";
    return "Anyone who is away when you start, or for whom there is no seat, can only watch.";
  }

  private guestText(): string {
    if (this.room.isHostAway)
      return "The host is not here, and only they can start the game. Wait for them, or ask them whether this is the right link.";
    return this.room.status.hasJoined ? "Waiting for the host to start." : "";
  }

  private drawText(): string {
    const { names, isHost } = this.room.status;
    const remedy = isHost
      ? "If they have gone, the AI can take their place."
      : "The host can start without them.";
    return `Drawing lots for who goes first, and waiting for ${names.join(", ")}. ${remedy}`;
  }
}
