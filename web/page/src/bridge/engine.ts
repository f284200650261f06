import { answer, initSync } from "../../generated/bridge.js";

export function start(module: WebAssembly.Module): void {
  initSync({ module });
}

/** Answers on this thread. The page asks here only for views, which need no search. */
export function ask<T>(request: object, file: Uint8Array = new Uint8Array()): T {
  const reply = JSON.parse(answer(JSON.stringify(request), file)) as { ok: T; error?: string };
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.ok;
}
