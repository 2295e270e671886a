// A judgement of each move of the line in Analyse, for the graph and the marks.

import { computed, signal } from "@preact/signals";
import type { Judgement } from "../../engine/questions";
import { ask } from "../engine/client";
import { pause, task } from "../task";
import { goTo, line, ply, wholeLine } from "./analysis";
import { keyOf, truncated, type ResolvedGame } from "./games";
import { isTableReady } from "./tables";

const REDRAW_MS = 200;
/** Between two judgements by search, so that the position on the board gets its share of the engine. */
const REST_MS = 40;

/** The moves that have been judged, as a tree, so that a variation costs only its own. */
type Tree = Map<string, { judgement: Judgement; replies: Tree }>;

const latest = signal<{ resolved: ResolvedGame; done: Judgement[] } | null>(null);
let known = { root: "", tree: new Map() as Tree };

/** One for each move from the first, as far as they have come. */
export const judgements = computed(() => (latest.value?.resolved === wholeLine.latest.value ? latest.value.done : []));
export const isReviewing = computed(() => judgements.value.length < (wholeLine.latest.value?.steps.length ?? 0));

/** The numbers of the marked moves. */
export const mistakes = computed(() => judgements.value.flatMap(({ mark }, index) => (mark ? [index + 1] : [])));

/** The number of the move after which its player never had better than a loss. */
export const lostAt = computed(() => {
  const resolved = wholeLine.current.value;
  const last = judgements.value.findLastIndex(({ mark }) => mark === "??");
  if (!resolved || isReviewing.value || !judgements.value[last]?.losesGame) return null;
  const verdict = line.value.verdict ?? resolved.verdict;
  const hasLost = !verdict || (verdict.winner !== null && verdict.winner !== resolved.steps[last]?.move.side);
  return hasLost ? last + 1 : null;
});

export function goToNextMistake(): void {
  goTo(mistakes.value.find((number) => number > ply.value) ?? mistakes.value[0] ?? ply.value);
}

task(async (abort) => {
  const resolved = wholeLine.current.value;
  if (!resolved) return;
  const { game } = resolved;
  const root = `${isTableReady.value} ${game.start} ${keyOf(game)}`;
  if (root !== known.root) known = { root, tree: new Map() };
  const done: Judgement[] = [];
  let { tree } = known;
  let drawnAt = -Infinity;
  for (const [index, move] of game.moves.entries()) {
    let node = tree.get(move);
    if (!node) {
      if (performance.now() - drawnAt > REDRAW_MS) {
        latest.value = { resolved, done: [...done] };
        drawnAt = performance.now();
      }
      node = { judgement: await ask("judge", { game: truncated(game, index + 1) }, abort), replies: new Map() };
      tree.set(move, node);
      if (!node.judgement.isExact) await pause(REST_MS, abort);
    }
    done.push(node.judgement);
    tree = node.replies;
  }
  latest.value = { resolved, done };
});
