// The engine's files: those that the client writes, and the tables, which outlast a visit.

import type { TableStorage } from "./types";

/** As in `src/wasm/host.rs`. */
const CACHE = "/raion-tables/";

/** Nothing else runs while storage is read, so one that hangs counts as empty. A busy WebKit takes seconds. */
const PATIENCE_MILLIS = 10_000;

/** A table's name without the version of its format. */
function stem(path: string): string {
  return path.replace(/-v\d+\.tb$/, "");
}

export class Files {
  private readonly contents = new Map<string, Uint8Array>();
  /** The tables that the storage has too. */
  private readonly stored = new WeakSet<Uint8Array>();

  constructor(private readonly storage: TableStorage | null) {}

  write(path: string, bytes: Uint8Array): void {
    this.contents.set(absolute(path), bytes);
  }

  async open(path: string): Promise<Uint8Array | undefined> {
    if (path.startsWith(CACHE) && !this.contents.has(path)) {
      const stored = await this.load(path.slice(CACHE.length));
      if (stored) {
        this.contents.set(path, stored);
        this.stored.add(stored);
      }
    }
    return this.contents.get(absolute(path));
  }

  /** In any version. */
  hasTable(name: string): boolean {
    return [...this.contents.keys()].some((path) => stem(path) === stem(CACHE + name));
  }

  /** Keeps a table for later visits. */
  async store(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
    if (!this.storage) return;
    await this.storage.set(name, bytes);
    this.stored.add(bytes);
  }

  /** Makes room by dropping the tables that can be read again. Gives their bytes. */
  forgetStored(): number {
    const dropped = [...this.contents].filter(([, bytes]) => this.stored.has(bytes));
    dropped.forEach(([path]) => this.contents.delete(path));
    return dropped.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  }

  private async load(name: string): Promise<Uint8Array | undefined> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), PATIENCE_MILLIS)));
    try {
      return await Promise.race([this.storage?.get(name), timeout]);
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
