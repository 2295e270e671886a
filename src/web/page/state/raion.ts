// Raion's moves in Play, and its hints.

import { computed, signal } from "@preact/signals";
import type { Move } from "../../engine/questions";
import { search } from "../engine/search";
import { pause, task } from "../task";
import type { ResolvedGame } from "./games";
import { declare, makeMove, match, personsTurn, raionsTurn, resign, timeOf } from "./play";
import { settings } from "./settings";

/** Raion never answers sooner, so that the two moves can be told apart. */
const REPLY_MS = 500;
const HINT_MS = 700;

/** How many moves Raion expects its main time to last. */
const MOVES_TO_GO = 30;

/** Half of what each move is given anyway leaves room for a slow phone. */
function thinkingTime({ view }: ResolvedGame): number {
  const [most, left, { clock }] = [settings.value.seconds * 1000, timeOf(view.turn), match.value];
  if (!left || !clock) return most;
  const share = left.main / MOVES_TO_GO + (left.byoyomi + Math.min(left.main, clock.increment * 1000)) / 2;
  return Math.ceil(Math.max(1, Math.min(most, share)));
}

task(async (abort) => {
  const resolved = raionsTurn.value;
  if (!resolved) return;
  // What is read after this, such as the running clock, does not restart the search.
  await pause(0, abort);
  const milliseconds = thinkingTime(resolved);
  const thought = search({ game: resolved.game, level: match.value.level, milliseconds }, abort);
  const [answer] = await Promise.all([thought, pause(Math.min(REPLY_MS, milliseconds), abort)]);
  abort.throwIfAborted();
  if (answer === "resign") resign(resolved.view.turn);
  else if (answer === "win") declare(resolved.view.turn);
  else makeMove(answer);
});

const wanted = signal<{ resolved: ResolvedGame; isWhole: boolean } | null>(null);
const hintedAt = computed(() => (wanted.value?.resolved === personsTurn.value ? personsTurn.value : null));
const found = signal<{ resolved: ResolvedGame; move: Move | null } | null>(null);

/** The first hint shows only the piece, and the second the whole move. It has no move if the best is to declare. */
export const hint = computed(() =>
  found.value?.resolved === hintedAt.value ? { move: found.value.move, isWhole: wanted.value?.isWhole === true } : null,
);
export const awaitsHint = computed(() => hintedAt.value !== null && !hint.value);

export function askForHint(): void {
  if (personsTurn.value) wanted.value = { resolved: personsTurn.value, isWhole: hint.value !== null };
}

task(async (abort) => {
  const resolved = hintedAt.value;
  if (!resolved) return;
  const answer = await search({ game: resolved.game, milliseconds: HINT_MS }, abort);
  found.value = { resolved, move: resolved.legal.find(({ text }) => text === answer) ?? null };
});
