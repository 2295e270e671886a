// Where solved tables outlast a visit: in IndexedDB, or with the client.

import { createStore, get, set } from "idb-keyval";

import { asBytes } from "./arguments";
import type { EngineOptions, TableStorage } from "./types";

export function storageFor({ storage }: EngineOptions): TableStorage | null {
  if (storage === undefined) return typeof indexedDB === "undefined" ? null : browserStorage();
  return storage && clientStorage(storage);
}

export function browserStorage(): TableStorage {
  const store = createStore("raion-tables", "tables");
  return {
    // Not as a Blob, which WebKit refuses in a private session, and cannot read in the worker of a page from disk.
    set: (name, bytes) => set(name, bytes, store),
    get: async (name) => {
      const stored: unknown = await get(name, store);
      // Earlier releases stored Blobs.
      return asTable(stored instanceof Blob ? await stored.arrayBuffer() : stored);
    },
  };
}

/** The engine reads a table for as long as it runs, so the client gives and gets copies. */
function clientStorage(storage: TableStorage): TableStorage {
  return {
    set: (name, bytes) => storage.set(name, bytes.slice()),
    get: async (name) => asTable(await storage.get(name))?.slice(),
  };
}

/** Whatever is there but is no bytes is a damaged table, which the engine reports. */
function asTable(stored: unknown): Uint8Array | undefined {
  return stored == null ? undefined : (asBytes(stored) ?? new Uint8Array());
}
