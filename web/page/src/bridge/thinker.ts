type Reply = { answer?: unknown; failure?: string };

/** Puts questions to the engine in a worker, which answers them in order. */
export class Thinker {
  private worker?: Worker;
  private waiting: ((reply: Reply) => void)[] = [];

  constructor(private readonly startWorker: () => Worker) {}

  /** If the question is cancelled, the promise never settles. */
  ask<T>(request: object, file?: Uint8Array): Promise<T> {
    return new Promise((resolve, reject) => {
      this.worker ??= this.connect();
      this.waiting.push(({ answer, failure }) =>
        failure === undefined ? resolve(answer as T) : reject(new Error(failure)),
      );
      this.worker.postMessage({ request, file });
    });
  }

  /** A busy worker reads no messages, so the only way to stop its search is to end it. */
  cancel(): void {
    if (!this.worker || this.waiting.length === 0) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = undefined;
    this.waiting = [];
  }

  private connect(): Worker {
    const worker = this.startWorker();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data);
    worker.onerror = () => {
      const unanswered = this.waiting;
      this.cancel();
      for (const settle of unanswered) settle({ failure: "The card player could not start." });
    };
    return worker;
  }
}
