// The coach. It holds the game after a person's move, until that is found harmless or the player has chosen, and it
// points out a capture that is there.

import { computed, signal } from "@preact/signals";
import type { Harm, Move, Step } from "../../engine/questions";
import { ask } from "../engine/client";
import { task } from "../task";
import { extended, type ResolvedGame } from "./games";
import { awaitsCoach, hasCoach, isBeginner, personsTurn, played, seat } from "./play";
import { settings } from "./settings";

/** Of a line that promises no end, a child follows no more. */
const OPEN_STEPS = 4;
/** Each costs a search, in a game with no table. */
const MOST_CAPTURES = 4;

export interface Warning {
  resolved: ResolvedGame;
  harm: Harm;
  /** What shows the harm: the missed win, from before the move, or else the play after it. */
  proof: Step[];
  /** How many of its steps are on the board. */
  shown: number;
}

const held = computed(() => (awaitsCoach.value ? played.current.value : null));
const lastWarning = signal<Warning | null>(null);

export const warning = computed(() => (lastWarning.value?.resolved === held.value ? lastWarning.value : null));

export function playOn(): void {
  seat.update({ awaitsCoach: false });
}

export function toggleCoach(): void {
  settings.update({ hasCoach: !hasCoach.value });
  playOn();
}

/** Shows one more step of the proof, and after the last the player's move again. */
export function showNextStep(): void {
  const now = warning.value;
  if (now) lastWarning.value = { ...now, shown: (now.shown + 1) % (now.proof.length + 1) };
}

task(async (abort) => {
  const resolved = held.value;
  if (!resolved) return;
  if (!resolved.lastMove) return playOn();
  try {
    const { harm, punishment, missedWin } = await ask("judge", { game: resolved.game }, abort);
    // A table finds a deep fault in most of a beginner's moves, and no child could be shown it.
    const isDeep = (harm?.kind === "slips" || harm?.kind === "levels") && !resolved.verdict;
    if (!harm || (isDeep && isBeginner.value)) return playOn();
    const promisesEnd = harm.kind === "ends" || harm.kind === "loses";
    const proof = harm.kind === "missesWin" ? missedWin : promisesEnd ? punishment : punishment.slice(0, OPEN_STEPS);
    lastWarning.value = { resolved, harm, proof, shown: 0 };
  } catch (error) {
    if (!abort.aborted) playOn();
    throw error;
  }
});

/** The first turn has the words that tell how to move. */
const watched = computed(() =>
  hasCoach.value && (personsTurn.value?.steps.length ?? 0) >= 2 ? personsTurn.value : null,
);
const lastChance = signal<{ resolved: ResolvedGame; move: Move } | null>(null);

/** A capture against which the coach has nothing to say. */
export const chance = computed(() => (lastChance.value?.resolved === watched.value ? lastChance.value.move : null));

task(async (abort) => {
  const resolved = watched.value;
  if (!resolved) return;
  const { game, legal, rules } = resolved;
  // The king is the last of the unpromoted faces, and the lesser pieces come first.
  const worth = ({ captures }: Move): number => rules.faces.findIndex(({ id }) => id === captures?.replace("+", ""));
  const captures = legal.filter(({ captures }) => captures).sort((one, other) => worth(other) - worth(one));
  for (const move of captures.slice(0, MOST_CAPTURES)) {
    const { harm, mark, value } = await ask("judge", { game: extended(game, move.text) }, abort);
    const losesSoon = value.kind === "loss" && value.plies <= OPEN_STEPS;
    if (!harm && !mark && !losesSoon) return void (lastChance.value = { resolved, move });
  }
});
