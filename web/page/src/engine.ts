import { answer, initSync } from "../generated/engine.js";
import type { Line, View } from "./types";

let compiled: WebAssembly.Module;

export async function download(): Promise<WebAssembly.Module> {
  const response = await fetch("engine.wasm");
  if (!response.ok) throw new Error(`The engine could not be loaded (${response.status}).`);
  // Streaming would need a static host to know the media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

export function start(module: WebAssembly.Module): void {
  compiled = module;
  initSync({ module });
}

export const engineModule = (): WebAssembly.Module => compiled;

export function ask<T>(request: object): T {
  const reply = JSON.parse(answer(JSON.stringify(request))) as { ok: T; error?: string };
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.ok;
}

export const viewOf = (line: Line): View => ask({ view: line });

export const randomSeed = (): number => crypto.getRandomValues(new Uint32Array(1))[0];

/** Rolls the dice that are due, and gives the roll as a move. */
export const rollFor = (line: Line): string => ask({ roll: { line, seed: randomSeed() } });
