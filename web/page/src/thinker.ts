import { notify, prefersStillness } from "./dom";
import { randomSeed, startWorker } from "./engine";
import type { Line, Thought } from "./types";

/** Most levels answer at once, which would leave no time to see the move before. */
const LEAST_WAIT_MS = 550;
const leastWait = (): number => (prefersStillness() ? 0 : LEAST_WAIT_MS);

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
      this.worker = startWorker();
      this.worker.onerror = () => notify("The engine could not start. Reload the page.");
    }
    const due = performance.now() + leastWait();
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.progress) return progress(data.progress);
      this.isSearching = false;
      const thought = data.done;
      if (!thought) return notify(data.failure);
      progress(thought);
      this.after(due - performance.now(), () => done(thought));
    };
    this.isSearching = true;
    this.worker.postMessage({ line, agent, seed: randomSeed() });
  }

  /** Waits as long as a quick search would, before something that needs no thought. */
  pause(done: () => void): void {
    this.cancel();
    this.after(leastWait(), done);
  }

  private after(milliseconds: number, action: () => void): void {
    this.timer = setTimeout(() => {
      try {
        action();
      } catch (problem) {
        notify(problem);
      }
    }, milliseconds);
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
