import { ask, viewOf } from "../engine";
import { watch, writeText } from "../storage";
import type { Attendee, RoomAnswer, RoomStatus, View } from "../types";
import { Connection } from "./connection";
import { lineOf, readRoom, remember, summarize, writeRoom, type StoredRoom } from "./shelf";

/** Unlike the rest of the browser's cryptography, this works over plain HTTP. */
function randomHex(): string {
  return [...crypto.getRandomValues(new Uint8Array(32))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** Makes a room that this device hosts, and gives its invitation. */
export function createRoom(): string {
  const seed = randomHex();
  const invitation = ask<string>({ room: { invite: { seed } } });
  writeRoom(invitation, { seed, log: [] });
  return invitation;
}

/** Joins the engine's checking client to storage and to the relay. */
export class Room {
  readonly connection: Connection;
  /** The position, once play has begun. */
  view?: View;
  private answer!: RoomAnswer;
  private plies = 0;
  private isInNewerTab = false;
  private readonly stored: StoredRoom;
  private readonly stopWatching: () => void;

  constructor(
    readonly invitation: string,
    private readonly changed: () => void,
  ) {
    const { seed, log } = readRoom(invitation) ?? { seed: randomHex(), log: [] };
    remember(invitation);
    const name = ask<string>({ room: { enter: { invitation, seed } } });
    this.stored = { seed, log: [] };
    this.request({ receive: log });
    this.connection = new Connection(name, this.answer.badge, (messages) =>
      this.act({ receive: messages }),
    );
    writeText("tab", `room.${invitation} ${randomHex()}`);
    this.stopWatching = watch("tab", (text) => {
      if (!text?.startsWith(`room.${invitation}`)) return;
      this.isInNewerTab = true;
      this.close();
      this.changed();
    });
  }

  get status(): RoomStatus {
    return this.answer.status;
  }

  get attendees(): Attendee[] {
    return this.answer.attendees;
  }

  /** Whoever knows it has this player's seat. */
  get seed(): string {
    return this.stored.seed;
  }

  get hasSeat(): boolean {
    return summarize(this.answer, this.view).hasSeat;
  }

  get isHostAway(): boolean {
    return this.connection.isAway(this.answer.hostTag);
  }

  /** Two pages with one key could sign two different moves, so the older one steps aside. */
  get isElsewhere(): boolean {
    return this.isInNewerTab || this.connection.isReplaced;
  }

  act(request: object): void {
    this.request(request);
    this.connection.offer(this.stored.log);
    this.changed();
  }

  close(): void {
    this.connection.close();
    this.stopWatching();
  }

  /** Stores before anything is sent, so that a reload never forgets a move that was signed. */
  private request(request: object): void {
    this.answer = ask<RoomAnswer>({ room: request });
    const { status, news } = this.answer;
    if (news.length === 0) return;
    this.stored.log.push(...news);
    if (status.phase !== "playing") this.view = undefined;
    else if (!this.view || status.moves.length !== this.plies) this.view = viewOf(lineOf(status));
    this.plies = status.moves.length;
    writeRoom(this.invitation, this.stored, summarize(this.answer, this.view));
  }
}
