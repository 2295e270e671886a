// Small state that outlasts a reload. docs/board-storage.md has the format.

import { signal, type ReadonlySignal } from "@preact/signals";
import * as v from "valibot";
import { complain } from "../notices";

export interface Stored<T> extends ReadonlySignal<T> {
  /** Changes some fields, and saves at once. */
  update(change: Partial<T> | ((now: T) => Partial<T>)): void;
}

type Schema<T> = v.GenericSchema<unknown, T>;

let hasWarned = false;

export function warnUnsaved(error: unknown): void {
  if (!hasWarned) complain("unsaved", error);
  hasWarned = true;
}

/** Storage may be blocked or full. Then the page says so once, and goes on without it. */
export function withStorage<T>(use: () => T): T | null {
  try {
    return use();
  } catch (error) {
    warnUnsaved(error);
    return null;
  }
}

/** The data in `text`, if its version is from 1 to `version`. Anything else is set aside, with a notice. */
export function unwrap<T>(key: string, text: string | null, version: number, schema: Schema<T>): T | null {
  if (text === null) return null;
  try {
    const known = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(version));
    return v.parse(v.object({ version: known, data: schema }), JSON.parse(text)).data;
  } catch (error) {
    withStorage(() => {
      localStorage.setItem(`${key}.unread`, text);
      for (const storage of [localStorage, sessionStorage]) storage.removeItem(key);
    });
    complain("badStore", error);
    return null;
  }
}

function changed<T>(now: T, change: Parameters<Stored<T>["update"]>[0]): T {
  return { ...now, ...(typeof change === "function" ? change(now) : change) };
}

/** State on which all tabs agree. A change is made to what is stored, so it undoes no other tab's. */
export function shared<T extends object>(name: string, schema: Schema<T>, initial: NoInfer<T>): Stored<T> {
  const [key, version] = [`raion.${name}`, 2];
  const state = signal(initial);
  let known: string | null = null;

  function catchUp(): void {
    const text = withStorage(() => localStorage.getItem(key));
    if (text !== known) state.value = unwrap(key, (known = text), version, schema) ?? state.peek();
  }

  catchUp();
  addEventListener("storage", (event) => event.key === key && catchUp());
  const update: Stored<T>["update"] = (change) => {
    catchUp();
    const data = changed(state.peek(), change);
    const text = JSON.stringify({ version, data });
    withStorage(() => (localStorage.setItem(key, text), (known = text)));
    state.value = data;
  };
  return Object.assign(state, { update });
}

/** State that each tab has for itself. A new tab starts with what was last stored by any. */
export function perTab<T extends object>(name: string, schema: Schema<T>, initial: NoInfer<T>): Stored<T> {
  const [key, version] = [`raion.tab.${name}`, 1];
  const found = withStorage(() => sessionStorage.getItem(key) ?? localStorage.getItem(key));
  const state = signal(unwrap(key, found, version, schema) ?? initial);
  const write = (storage: Storage, data: T): void => storage.setItem(key, JSON.stringify({ version, data }));

  withStorage(() => write(sessionStorage, state.peek()));
  const update: Stored<T>["update"] = (change) => {
    const data = changed(state.peek(), change);
    withStorage(() => [sessionStorage, localStorage].forEach((storage) => write(storage, data)));
    state.value = data;
  };
  return Object.assign(state, { update });
}
