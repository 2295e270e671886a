// The list of games on this device. docs/board-storage.md has the format.
//
// IndexedDB has the room, but a write to it may not outlast a tab that closes. So each entry is first written to
// `localStorage`, as to a write-ahead log, and leaves that once the database has it.

import { signal } from "@preact/signals";
import { createStore, del, get, update, values } from "idb-keyval";
import * as v from "valibot";
import { type Content, entry, type Entry } from "./entries";
import { warnUnsaved } from "./stored";

const VERSION = 1;
const LOG = "raion.log.";
const CHANGED = "raion.changed.";

const database = createStore("raion-games", "games");
const wrapped = v.object({ version: v.literal(VERSION), data: entry });

/** The newest first. Those of other tabs arrive with `refresh`. */
export const library = signal<Entry[]>([]);

/** What the log had no room for, and the database has not yet taken. */
const unwritten = new Map<string, Entry>();
let edits = 0;
let hasAskedToPersist = false;

/** Either store may be blocked or full, and the other then serves alone. */
function quietly<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

async function fromDatabase<T>(read: () => Promise<T>): Promise<T | undefined> {
  return quietly(read)?.catch(() => undefined);
}

/** What cannot be read, such as a later version's entry, is left where it is. */
function readable(stored: unknown): Entry[] {
  const result = v.safeParse(wrapped, stored);
  return result.success ? [result.output.data] : [];
}

function logged(): Entry[] {
  const keys = quietly(() => Object.keys(localStorage).filter((key) => key.startsWith(LOG))) ?? [];
  return keys.flatMap((key) => readable(quietly(() => JSON.parse(localStorage.getItem(key) ?? ""))));
}

function newestFirst(entries: Entry[]): Entry[] {
  const ids = new Set<string>();
  return entries.sort((one, other) => other.changed - one.changed).filter(({ id }) => !ids.has(id) && ids.add(id));
}

/** When any tab last changed it. */
function lastChange(id: string): number {
  return Number(quietly(() => localStorage.getItem(CHANGED + id)) ?? 0);
}

/** `basis` is the time of the entry from which `data` was made. */
async function write(data: Entry, basis = Infinity): Promise<void> {
  let found = data;
  const newer = (stored: unknown): unknown => {
    found = readable(stored)[0] ?? data;
    return found.changed <= data.changed ? { version: VERSION, data } : stored;
  };
  await update(data.id, newer, database);
  // `save` misses another tab's change if it came in the same instant, or found `localStorage` full.
  const hasCrossed = found.changed > basis && found.changed !== data.changed;
  if (hasCrossed) save((found.changed < data.changed ? found : data).content);
  if (unwritten.get(data.id) === data) unwritten.delete(data.id);
  if (lastChange(data.id) <= data.changed) quietly(() => localStorage.removeItem(LOG + data.id));
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("-");
}

/** Saves `content` in the place of `before`. If another tab has changed that since, both are kept. */
export function save(content: Content, before?: Entry): Entry {
  const id = before && lastChange(before.id) <= before.changed ? before.id : newId();
  const data = { id, changed: Math.max(Date.now(), (before?.changed ?? 0) + 1), content };
  const isLogged = quietly(() => {
    localStorage.setItem(CHANGED + id, String(data.changed));
    localStorage.setItem(LOG + id, JSON.stringify({ version: VERSION, data }));
    return true;
  });
  if (isLogged) unwritten.delete(id);
  else unwritten.set(id, data);
  write(data, before?.changed).catch((error: unknown) => isLogged || warnUnsaved(error));
  edits++;
  library.value = newestFirst([data, ...library.peek()]);
  // Without this, a browser that is short of room may clear the page's storage.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => undefined);
  hasAskedToPersist = true;
  return data;
}

/** Moves what it can to the database. Says whether all that this tab has saved is in one store or the other. */
export async function flush(): Promise<boolean> {
  await Promise.allSettled([...logged(), ...unwritten.values()].map((data) => write(data)));
  return unwritten.size === 0;
}

export async function load(id: string): Promise<Entry | undefined> {
  const recent = [...logged(), ...unwritten.values()].filter((entry) => entry.id === id);
  return newestFirst([...recent, ...readable(await fromDatabase(() => get(id, database)))])[0];
}

export async function refresh(): Promise<void> {
  const [editsBefore, recent] = [edits, [...logged(), ...unwritten.values()]];
  const stored = (await fromDatabase(() => values(database))) ?? [];
  if (edits !== editsBefore) return refresh();
  library.value = newestFirst([...recent, ...stored.flatMap(readable)]);
}

export async function remove(id: string): Promise<void> {
  edits++;
  unwritten.delete(id);
  library.value = library.peek().filter((entry) => entry.id !== id);
  quietly(() => [LOG, CHANGED].forEach((prefix) => localStorage.removeItem(prefix + id)));
  await fromDatabase(() => del(id, database));
}
