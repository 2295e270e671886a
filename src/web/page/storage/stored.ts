// State that outlasts a reload. docs/board.md has the format.

import { signal, type ReadonlySignal } from "@preact/signals";
import * as v from "valibot";
import { complain } from "./notices";

const VERSION = 1;

export interface Stored<T> extends ReadonlySignal<T> {
  /** Changes some fields, and saves at once. */
  update(change: Partial<T>): void;
  /** Sets aside what has turned out to be of no use, says so, and starts afresh. */
  discard(error: unknown): void;
}

let hasWarned = false;

/** Storage may be blocked or full. Then the page says so once, and goes on without it. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(localStorage);
  } catch (error) {
    if (!hasWarned) complain("unsaved", error);
    hasWarned = true;
    return null;
  }
}

export function stored<T extends object>(name: string, schema: v.GenericSchema<T>, initial: NoInfer<T>): Stored<T> {
  const key = `raion.${name}`;
  const state = signal(initial);

  function update(change: Partial<T>): void {
    const data = { ...state.peek(), ...change };
    withStorage((storage) => storage.setItem(key, JSON.stringify({ version: VERSION, data })));
    state.value = data;
  }

  function discard(error: unknown): void {
    withStorage((storage) => storage.setItem(`${key}.unread`, storage.getItem(key) ?? ""));
    complain("badStore", error);
    update(initial);
  }

  const text = withStorage((storage) => storage.getItem(key));
  try {
    if (text !== null)
      state.value = v.parse(v.object({ version: v.literal(VERSION), data: schema }), JSON.parse(text)).data;
  } catch (error) {
    discard(error);
  }
  return Object.assign(state, { update, discard });
}
