/** Builds the screen at the current address afresh. Unlike a reload, it needs no network. */
export function reopen(): void {
  dispatchEvent(new Event("hashchange"));
}

export function go(hash: string): void {
  if (location.hash === hash) reopen();
  else location.hash = hash;
}
