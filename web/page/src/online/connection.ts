const HEARTBEAT_MS = 15_000;
const LONGEST_RETRY_MS = 8_000;

/** A WebSocket to one room of the relay, which comes back whenever it is lost. */
export class Connection {
  /** Why the relay cannot be reached, or nothing while it can. */
  problem = "Connecting…";
  private socket?: WebSocket;
  private relayHas = new Set<string>();
  private retryMs = 250;
  private timer?: number;

  constructor(
    private readonly room: string,
    private readonly listener: (messages: string[]) => void,
  ) {
    this.connect();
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
    const url = new URL(`relay/${this.room}`, location.href);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    const backlog: string[] = [];
    let isAnswering = true;
    this.socket = socket;
    this.relayHas.clear();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      isAnswering = true;
      if (data) {
        this.relayHas.add(data);
        backlog.push(data);
      } else if (this.problem) {
        // The first empty message ends the room's history.
        this.problem = "";
      } else {
        this.retryMs = 250;
        return;
      }
      if (!this.problem) this.listener(backlog.splice(0));
    };
    socket.onclose = ({ reason }) => this.retry(reason);
    this.timer = setInterval(() => {
      // A phone that changes network leaves a socket that never closes.
      if (!isAnswering) return this.retry("");
      isAnswering = false;
      if (socket.readyState === WebSocket.OPEN) socket.send("");
    }, HEARTBEAT_MS);
  }

  private retry(reason: string): void {
    this.close();
    this.problem = reason
      ? `The relay refused: ${reason}. Trying again…`
      : "The relay cannot be reached. Online games need “bestreply serve”. Trying again…";
    this.timer = setTimeout(() => this.connect(), this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
    this.listener([]);
  }
}
