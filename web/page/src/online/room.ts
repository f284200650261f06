import { ask } from "../engine";
import { forget, PREFIX, readRecord, readText, writeRecord, writeText } from "../storage";
import type { RoomStatus } from "../types";
import { Connection } from "./connection";

const FORMAT = "bestreply-room";
/** Browsers give a site about 5 MB, and the longest game takes 1 MB. */
const ROOMS_KEPT = 4;

interface Stored {
  seed: string;
  log: string[];
}

/** Unlike the rest of the browser's cryptography, this works over plain HTTP. */
function randomHex(): string {
  return [...crypto.getRandomValues(new Uint8Array(32))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

function remember(invitation: string): void {
  const others = (readText("rooms") ?? "")
    .split(" ")
    .filter((other) => other && other !== invitation);
  others.splice(ROOMS_KEPT - 1).forEach((old) => forget(`room.${old}`));
  writeText("rooms", [invitation, ...others].join(" "));
}

/** Makes a room that this device hosts, and gives its invitation. */
export function createRoom(): string {
  const seed = randomHex();
  const invitation = ask<string>({ room: { invite: { seed } } });
  writeRecord(`room.${invitation}`, FORMAT, { seed, log: [] });
  return invitation;
}

/** Joins the engine's checking client to storage and to the relay. */
export class Room {
  status: RoomStatus;
  readonly connection: Connection;
  /** Two tabs with one key could sign two different moves, so the older one steps aside. */
  isElsewhere = false;
  private readonly key: string;
  private readonly stored: Stored;

  constructor(
    invitation: string,
    private readonly changed: () => void,
  ) {
    this.key = `room.${invitation}`;
    const { seed, log } = readRecord<Stored>(this.key, FORMAT) ?? { seed: randomHex(), log: [] };
    const name = ask<string>({ room: { enter: { invitation, seed } } });
    remember(invitation);
    this.stored = { seed, log: [] };
    this.status = this.request({ receive: log });
    this.connection = new Connection(name, (messages) => this.act({ receive: messages }));
    writeText("tab", `${this.key} ${randomHex()}`);
    addEventListener("storage", this.stepAside);
  }

  act(request: object): void {
    this.status = this.request(request);
    this.connection.offer(this.stored.log);
    this.changed();
  }

  close(): void {
    this.connection.close();
    removeEventListener("storage", this.stepAside);
  }

  /** Stores before anything is sent, so that a reload never forgets a move that was signed. */
  private request(request: object): RoomStatus {
    const { status, news } = ask<{ status: RoomStatus; news: string[] }>({ room: request });
    this.stored.log.push(...news);
    if (news.length > 0) writeRecord(this.key, FORMAT, this.stored);
    return status;
  }

  private readonly stepAside = ({ key, newValue }: StorageEvent): void => {
    if (key !== `${PREFIX}tab` || !newValue?.startsWith(this.key)) return;
    this.isElsewhere = true;
    this.close();
    this.changed();
  };
}
