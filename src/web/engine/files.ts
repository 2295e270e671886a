// The engine's files: those that the client writes, and the tables, which outlast a visit.

import { createStore, get, set } from "idb-keyval";

import type { FileSystem, TableStorage } from "./types";

/** As in `host.rs`. */
const CACHE = "/raion-tables/";

/** Nothing else runs while storage is read, so one that hangs counts as empty. */
const PATIENCE_MILLIS = 3000;

/** A table's name starts with its game, and ends with the version of its format. */
export function variantOf(fileName: string): string {
  return fileName.replace(/-.*/, "");
}

export function browserStorage(): TableStorage | null {
  if (typeof indexedDB === "undefined") return null;
  const store = createStore("raion-tables", "tables");
  // An array would be copied twice more on its way, while the solver's memory is still there.
  return {
    set: (name, bytes) => set(name, new Blob([bytes]), store),
    get: async (name) => {
      const stored = await get(name, store);
      return stored instanceof Blob ? new Uint8Array(await stored.arrayBuffer()) : stored;
    },
  };
}

export class Files implements FileSystem {
  private readonly contents = new Map<string, Uint8Array>();

  constructor(
    private readonly storage: TableStorage | null,
    private readonly onUnsaved: (variant: string, cause: unknown) => void,
  ) {}

  /** A file needs no directory. */
  mkdirTree(): void {}

  writeFile(path: string, data: Uint8Array | string): void {
    this.contents.set(absolute(path), typeof data === "string" ? new TextEncoder().encode(data) : data.slice());
  }

  async open(path: string): Promise<Uint8Array | undefined> {
    if (path.startsWith(CACHE) && !this.contents.has(path)) {
      const stored = await this.load(path.slice(CACHE.length));
      if (stored) this.contents.set(path, stored);
    }
    return this.contents.get(absolute(path));
  }

  hasTable(name: string): boolean {
    return this.contents.has(CACHE + name);
  }

  /** For a table that has been solved. */
  save(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    this.contents.set(path, bytes);
    const name = path.slice(CACHE.length);
    const store = async (): Promise<void> => this.storage?.set(name, bytes);
    store().catch((cause: unknown) => this.onUnsaved(variantOf(name), cause));
  }

  private async load(name: string): Promise<Uint8Array | undefined> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), PATIENCE_MILLIS)));
    try {
      const stored: unknown = await Promise.race([this.storage?.get(name), timeout]);
      // Whatever else is there is a damaged table, which the engine reports.
      return stored === undefined || stored instanceof Uint8Array ? stored : new Uint8Array();
    } catch {
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }
}

function absolute(path: string): string {
  return path.replace(/^(\.?\/)?/, "/");
}
