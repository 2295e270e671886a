// Solves a table in an instance of its own. WebAssembly's memory never shrinks, and an instance
// that runs out of it is dead, so the engine's own instance must do neither.

import { instantiate, type Progress, type Shared } from "./instance";
import type { TableNews } from "./types";

/** `table` is JSON, with the definition of a user's game. */
export function startSolver(shared: Shared, table: string, fileName: string, tell: (news: TableNews) => void): Progress {
  const { variant } = JSON.parse(table) as { variant: string };
  let isWanted = true;
  const progress = { percent: 0, end: () => void (isWanted = false) };

  async function solve(): Promise<void> {
    if (shared.files.hasTable(fileName)) tell({ variant, state: "damaged" });
    tell({ variant, state: "solving", percent: 0 });
    const onUnsaved = (cause: unknown): void => tell({ variant, state: "unsaved", cause: String(cause) });
    const { exports, coroutines, lend } = await instantiate(shared, { onUnsaved });
    const handle = lend(table);
    const isSolved = await coroutines.run(
      () => exports.solve(handle),
      () => {
        const percent = exports.solved_percent();
        if (isWanted && percent > progress.percent) tell({ variant, state: "solving", percent });
        progress.percent = percent;
        return isWanted;
      },
    );
    if (isSolved === 0) throw new RangeError("the solver has run out of memory");
  }

  solve()
    .catch((cause: unknown) => tell({ variant, state: "failed", cause: String(cause) }))
    .finally(() => (progress.percent = 100));
  return progress;
}
