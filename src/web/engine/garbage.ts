// Memory goes back to the system only when the garbage is collected, which no script can order. A phone does not wait
// for that before it ends a tab.

import { sleep } from "./scheduler";

/** 64 MB, which a collector thinks worth a collection. */
const BALLAST_PAGES = 1024;
const ATTEMPTS = 20;
const ATTEMPT_MILLIS = 50;

/** Frees the whole buffer of `bytes` at once, where the runtime can. */
export function discard(bytes: Uint8Array): void {
  (bytes.buffer as { transfer?(length: number): unknown }).transfer?.(0);
}

/** Tells when an object has been freed, and keeps no reference to it. */
export class Watch {
  private isFreed = false;
  private readonly registry = new FinalizationRegistry<null>(() => (this.isFreed = true));

  constructor(target: object) {
    this.registry.register(target, null);
  }

  /** Gives up after a second. */
  async untilFreed(): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS && !this.isFreed; attempt++) {
      provokeCollection();
      await sleep(ATTEMPT_MILLIS);
    }
  }
}

/** Waits for a collection, which an object that nothing refers to does not survive. */
export function collectGarbage(): Promise<void> {
  return new Watch({}).untilFreed();
}

/** The collector counts these pages, but they are never touched, so the system does not. */
function provokeCollection(): void {
  try {
    new WebAssembly.Memory({ initial: BALLAST_PAGES, maximum: BALLAST_PAGES });
  } catch {
    // A refusal comes only after a collection.
  }
}
