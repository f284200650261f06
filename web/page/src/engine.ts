import { answer, initSync } from "../generated/engine.js";
import { type Downloaded, downloadEngine } from "./download";
import type { Line, View } from "./types";

let loaded: Downloaded;

export function start(module: WebAssembly.Module): void {
  initSync({ module });
}

export async function load(): Promise<void> {
  loaded = await downloadEngine("engine.wasm", "worker.js");
  start(loaded.module);
}

export const startWorker = (): Worker => loaded.startWorker();

export function ask<T>(request: object): T {
  const reply = JSON.parse(answer(JSON.stringify(request))) as { ok: T; error?: string };
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.ok;
}

export const viewOf = (line: Line): View => ask({ view: line });

export const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

/** Rolls the dice that are due, and gives the roll as a move. */
export const rollFor = (line: Line): string => ask({ roll: { line, seed: randomSeed() } });
