import { answer, initSync } from "../generated/engine.js";
import type { Line, View } from "./types";

let loaded: { module: WebAssembly.Module; workerUrl: string };

async function download(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok) throw new Error(`The file ${name} did not arrive. Check your connection.`);
  return response.arrayBuffer();
}

export function start(module: WebAssembly.Module): void {
  initSync({ module });
}

/** Fetches all that a game will ever need, so that it can go on with no connection. */
export async function load(): Promise<void> {
  const [engine, worker] = await Promise.all(["engine.wasm", "worker.js"].map(download));
  // Streaming would need a static host to know the media type.
  const module = await WebAssembly.compile(engine);
  const workerUrl = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  loaded = { module, workerUrl };
  start(module);
}

export function startWorker(): Worker {
  const worker = new Worker(loaded.workerUrl);
  worker.postMessage(loaded.module);
  return worker;
}

export function ask<T>(request: object): T {
  const reply = JSON.parse(answer(JSON.stringify(request))) as { ok: T; error?: string };
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.ok;
}

export const viewOf = (line: Line): View => ask({ view: line });

export const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

/** Rolls the dice that are due, and gives the roll as a move. */
export const rollFor = (line: Line): string => ask({ roll: { line, seed: randomSeed() } });
