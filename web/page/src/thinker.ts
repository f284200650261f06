import { notify, prefersStillness } from "./dom";
import { engineModule } from "./engine";
import type { Line, Thought } from "./types";

/** Most levels answer at once, which would leave no time to see the move before. */
const LEAST_WAIT_MS = 550;

type Reply = { progress?: Thought; done?: Thought; failure?: string };

/** Searches in a worker, one search at a time. */
export class Thinker {
  private worker?: Worker;
  private isSearching = false;
  private timer?: number;

  think(
    line: Line,
    agent: string,
    progress: (thought: Thought) => void,
    done: (thought: Thought) => void,
  ): void {
    this.cancel();
    if (!this.worker) {
      this.worker = new Worker("worker.js");
      this.worker.onerror = () => notify("The engine could not start. Reload the page.");
      this.worker.postMessage(engineModule());
    }
    const due = performance.now() + (prefersStillness() ? 0 : LEAST_WAIT_MS);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.progress) return progress(data.progress);
      this.isSearching = false;
      const thought = data.done;
      if (!thought) return notify(data.failure);
      progress(thought);
      this.timer = setTimeout(() => done(thought), due - performance.now());
    };
    this.isSearching = true;
    this.worker.postMessage({ line, agent, seed: crypto.getRandomValues(new Uint32Array(1))[0] });
  }

  /** A busy worker reads no messages, so the only way to stop its search is to end it. */
  cancel(): void {
    clearTimeout(this.timer);
    if (this.isSearching) this.close();
  }

  close(): void {
    clearTimeout(this.timer);
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.isSearching = false;
  }
}
