import { notify } from "./dom";

export const PREFIX = "bestreply.";

export function readText(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function writeText(key: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + key, text);
  } catch {
    notify("This browser is not saving the game, so a reload would lose it.");
  }
}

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

export function forget(key: string): void {
  localStorage.removeItem(PREFIX + key);
}
