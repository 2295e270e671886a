// The engine's files: those that the client writes, and the tables, which outlast a visit.

import type { TableStorage } from "./types";

/** As in `src/wasm/host.rs`. */
const CACHE = "/raion-tables/";

/** Nothing else runs while storage is read, so one that hangs counts as empty. A busy WebKit takes seconds. */
const PATIENCE_MILLIS = 10_000;

/** A table's name starts with its game, and ends with the version of its format. */
export function variantOf(fileName: string): string {
  return fileName.replace(/-.*/, "");
}

export class Files {
  private readonly contents = new Map<string, Uint8Array>();

  constructor(
    private readonly storage: TableStorage | null,
    private readonly onUnsaved: (variant: string, cause: unknown) => void,
  ) {}

  write(path: string, bytes: Uint8Array): void {
    this.contents.set(absolute(path), bytes);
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
