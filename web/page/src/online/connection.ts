const HEARTBEAT_MS = 15_000;
const LONGEST_RETRY_MS = 8_000;
/** The relay's reason for closing, when the same badge has come in on another connection. */
const REPLACED = "the seat was opened elsewhere";

/** A WebSocket to one room of the relay, which comes back whenever it is lost. */
export class Connection {
  /** Why the relay cannot be reached, or nothing while it can. */
  problem = "Connecting…";
  /** Whether the room's history has come at least once. */
  hasCaughtUp = false;
  isReplaced = false;
  private present: string[] = [];
  private socket?: WebSocket;
  private relayHas = new Set<string>();
  private retryMs = 250;
  private timer?: number;

  constructor(
    private readonly room: string,
    private readonly badge: string,
    private readonly listener: (messages: string[]) => void,
  ) {
    this.connect();
  }

  /** Whether the person with this tag is known not to be connected. */
  isAway(tag: string): boolean {
    return !this.problem && !this.present.includes(tag);
  }

  /** Sends what the relay lacks, which after its restart is everything. */
  offer(log: string[]): void {
    if (this.problem) return;
    for (const message of log.filter((message) => !this.relayHas.has(message))) {
      this.relayHas.add(message);
      this.socket?.send(message);
    }
  }

  close(): void {
    clearInterval(this.timer);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  private connect(): void {
    const url = new URL(`relay/${this.room}/${this.badge}`, location.href);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    const backlog: string[] = [];
    let isAnswering = true;
    this.socket = socket;
    this.relayHas.clear();
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      isAnswering = true;
      if (typeof data !== "string") {
        this.present = new TextDecoder().decode(data).split(" ");
      } else if (data) {
        this.relayHas.add(data);
        backlog.push(data);
      } else if (this.problem) {
        // The first empty message ends the room's history.
        this.problem = "";
        this.hasCaughtUp = true;
      } else {
        this.retryMs = 250;
        return;
      }
      if (!this.problem) this.listener(backlog.splice(0));
    };
    socket.onclose = ({ reason }) => this.lose(reason);
    this.timer = setInterval(() => {
      // A phone that changes network leaves a socket that never closes.
      if (!isAnswering) return this.lose("");
      isAnswering = false;
      if (socket.readyState === WebSocket.OPEN) socket.send("");
    }, HEARTBEAT_MS);
  }

  private lose(reason: string): void {
    this.close();
    this.isReplaced = reason === REPLACED;
    this.problem = `${this.explain(reason)} Trying again…`;
    if (!this.isReplaced) this.timer = setTimeout(() => this.connect(), this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
    this.listener([]);
  }

  private explain(reason: string): string {
    if (reason) return `The game’s server turned you away: ${reason}.`;
    return this.hasCaughtUp
      ? "The connection is lost. Your seat and moves are kept."
      : "The game’s server cannot be reached. Check your connection, and that whoever runs “bestreply serve” has it on.";
  }
}
