const PREFIX = "bestreply.";

/** What the browser would not store. It lasts until the page is closed. */
const unsaved = new Map<string, string | null>();

function warn(isFailing: boolean): void {
  document.getElementById("unsaved")?.toggleAttribute("hidden", !isFailing);
}

export function readText(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    warn(true);
    return null;
  }
}

export function writeText(key: string, text: string | null): void {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  warn(unsaved.size > 0);
}

export const forget = (key: string): void => writeText(key, null);

/** Reads a stored record of version 1. Any other is an error, so that nobody writes over it. */
export function readRecord<T>(key: string, format: string): T | null {
  const text = readText(key);
  if (text === null) return null;
  const record = JSON.parse(text) as T & { format: string; version: number };
  if (record.format !== format || record.version !== 1) {
    throw new Error(
      `it is ${record.format} version ${record.version}, and this page reads version 1`,
    );
  }
  return record;
}

export function writeRecord(key: string, format: string, record: object): void {
  writeText(key, JSON.stringify({ format, version: 1, ...record }));
}

/** Tells `listener` when another tab writes under `key`. Gives the function that stops it. */
export function watch(key: string, listener: (text: string | null) => void): () => void {
  const relay = (event: StorageEvent): void => {
    if (event.key === PREFIX + key) listener(event.newValue);
  };
  addEventListener("storage", relay);
  return () => removeEventListener("storage", relay);
}
