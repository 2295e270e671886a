// A judgement of each move of the line in Analyse, for the graph and the marks.

import { computed, signal } from "@preact/signals";
import type { Judgement } from "../../engine/questions";
import { ask } from "../engine/client";
import { wholeLine } from "./analysis";
import { truncated } from "./games";
import { openTable, readyTable } from "./tables";
import { pause, task } from "./task";

const REDRAW_MS = 200;
/** Between two judgements by search, so that the position on the board gets its share of the engine. */
const REST_MS = 40;

/** The moves that have been judged, as a tree, so that a variation costs only its own. */
type Tree = Map<string, { judgement: Judgement; replies: Tree }>;

/** One for each move from the first, as far as they have come. */
export const judgements = signal<Judgement[]>([]);

const table = computed(() => readyTable(wholeLine.current.value?.rules.id));
let known = { root: "", table: table.peek(), tree: new Map() as Tree };

task(async (abort) => {
  if (!wholeLine.current.value) return;
  const { game, rules } = wholeLine.current.value;
  const root = `${game.variant} ${game.start}`;
  if (table.value !== known.table || root !== known.root) known = { root, table: table.value, tree: new Map() };
  const done: Judgement[] = [];
  let { tree } = known;
  let drawnAt = -Infinity;
  for (const [index, move] of game.moves.entries()) {
    let node = tree.get(move);
    if (!node) {
      if (performance.now() - drawnAt > REDRAW_MS) {
        judgements.value = [...done];
        drawnAt = performance.now();
      }
      await openTable(rules, abort);
      node = { judgement: await ask("judge", { game: truncated(game, index + 1) }, abort), replies: new Map() };
      tree.set(move, node);
      if (!node.judgement.isExact) await pause(REST_MS, abort);
    }
    done.push(node.judgement);
    tree = node.replies;
  }
  judgements.value = done;
});
