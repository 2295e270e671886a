// Every move of the tree in Analyse, as the engine describes it.

import { signal } from "@preact/signals";
import type { Move, RecordTree, Rules } from "../../engine/questions";
import { ask } from "../engine/client";
import { stable, task } from "../task";
import { tree, wholeLine } from "./analysis";
import { rulesOf } from "./games";

/** Without the notes, so that a comment that is being typed asks nothing. */
const bare = stable((): RecordTree => {
  const nodes = tree.value.nodes.map(({ parent, move, unplayed, end }) => ({ parent, move, unplayed, end }));
  return { ...tree.value, headers: [], nodes };
});

/** The last answer, by node, with the tree that it is of. That may be a moment behind. */
export const treeMoves = signal<{ rules: Rules; tree: RecordTree; moves: (Move | null)[] } | null>(null);

const hasStarted = stable(() => wholeLine.latest.value !== null);

task(async (abort) => {
  if (!hasStarted.value) return;
  const tree = bare.value;
  treeMoves.value = { rules: await rulesOf(tree), tree, moves: await ask("moves", { tree }, abort) };
});
