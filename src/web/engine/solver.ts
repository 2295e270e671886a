// Solves each table in an instance of its own. WebAssembly's memory never shrinks, and an instance
// that runs out of it is dead, so the engine's own instance must do neither.

import { collectGarbage, Watch } from "./garbage";
import { instantiate, type Progress, type Shared } from "./instance";
import type { TableNews } from "./types";

/** Storing a table copies it up to three times. That and the next solver wait until a memory of this size is free. */
const LARGE_MEMORY_BYTES = 64 << 20;
const LARGE_TABLE_BYTES = 2 << 20;

interface Job extends Progress {
  variant: string;
  /** JSON, with the definition of a user's game. */
  table: string;
  isWanted: boolean;
}

interface Outcome {
  bytes?: Uint8Array<ArrayBuffer>;
  largeMemory?: Watch;
}

/** One table at a time, so that their memory does not add up. */
export class Solver {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly shared: Shared,
    private readonly tell: (news: TableNews) => void,
  ) {}

  start(table: string, fileName: string): Progress {
    const { variant } = JSON.parse(table) as { variant: string };
    const job: Job = { variant, table, isWanted: true, percent: 0, end: () => void (job.isWanted = false) };
    if (this.shared.files.hasTable(fileName)) this.tell({ variant, state: "damaged" });
    this.tell({ variant, state: "solving", percent: 0 });
    this.last = this.last
      .then(() => this.solveAndStore(job, fileName))
      .catch((cause: unknown) => this.tell({ variant, state: "failed", cause: String(cause) }))
      .finally(() => (job.percent = 100));
    return job;
  }

  private async solveAndStore(job: Job, fileName: string): Promise<void> {
    if (!job.isWanted) return;
    const { files } = this.shared;
    if (files.forgetStored() >= LARGE_TABLE_BYTES) await collectGarbage();
    const { bytes, largeMemory } = await this.solve(job);
    await largeMemory?.untilFreed();
    const onUnsaved = (cause: unknown): void => this.tell({ variant: job.variant, state: "unsaved", cause: String(cause) });
    if (bytes) files.store(fileName, bytes).catch(onUnsaved);
  }

  /** Nothing refers to the instance once this has returned. */
  private async solve(job: Job): Promise<Outcome> {
    const outcome: Outcome = {};
    const { exports, coroutines, lend } = await instantiate(this.shared, { onWrite: (bytes) => (outcome.bytes = bytes) });
    const handle = lend(job.table);
    const isSolved = await coroutines.run(
      () => exports.solve(handle),
      () => {
        const percent = exports.solved_percent();
        if (job.isWanted && percent > job.percent) this.tell({ variant: job.variant, state: "solving", percent });
        job.percent = percent;
        return job.isWanted;
      },
    );
    if (isSolved === 0) throw new RangeError("the solver has run out of memory");
    if (exports.memory.buffer.byteLength >= LARGE_MEMORY_BYTES) outcome.largeMemory = new Watch(exports.memory);
    return outcome;
  }
}
