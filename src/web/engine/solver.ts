// Solves a table in an instance of its own. WebAssembly's memory never shrinks, and an instance
// that runs out of it is dead, so the engine's own instance must do neither.

import { variantOf } from "./files";
import { instantiate, type Progress, type Shared } from "./instance";
import type { TableNews } from "./types";

export function startSolver(shared: Shared, table: number, fileName: string, tell: (news: TableNews) => void): Progress {
  const variant = variantOf(fileName);
  let isWanted = true;
  const progress = { percent: 0, end: () => void (isWanted = false) };

  async function solve(): Promise<void> {
    if (shared.files.hasTable(fileName)) tell({ variant, state: "damaged" });
    tell({ variant, state: "solving", percent: 0 });
    const { exports, coroutines } = await instantiate(shared);
    await coroutines.run(
      () => exports.solve(table),
      () => {
        const percent = exports.solved_percent();
        if (isWanted && percent > progress.percent) tell({ variant, state: "solving", percent });
        progress.percent = percent;
        return isWanted;
      },
    );
  }

  solve()
    .catch((cause: unknown) => tell({ variant, state: "failed", cause: String(cause) }))
    .finally(() => (progress.percent = 100));
  return progress;
}
