// The coach: it holds the game after a person's move, until that is found harmless or the player has chosen.

import { computed, signal } from "@preact/signals";
import type { Harm, Step } from "../../engine/questions";
import { ask } from "../engine/client";
import type { ResolvedGame } from "./games";
import { match, played } from "./play";
import { settings } from "./settings";
import { openTable } from "./tables";
import { task } from "./task";

/** A child follows no more of a punishment. */
const MOST_STEPS = 7;

export interface Warning {
  resolved: ResolvedGame;
  harm: Harm;
  punishment: Step[];
  /** How many of its steps are on the board. */
  shown: number;
}

const held = computed(() => (match.value.awaitsCoach ? played.current.value : null));
const lastWarning = signal<Warning | null>(null);

export const warning = computed(() => (lastWarning.value?.resolved === held.value ? lastWarning.value : null));

export function playOn(): void {
  match.update({ awaitsCoach: false });
}

export function toggleCoach(): void {
  settings.update({ hasCoach: !settings.value.hasCoach });
  playOn();
}

/** Shows one more step of the punishment, and after the last the player's move again. */
export function showNextStep(): void {
  const now = warning.value;
  if (now) lastWarning.value = { ...now, shown: (now.shown + 1) % (now.punishment.length + 1) };
}

task(async (abort) => {
  const resolved = held.value;
  if (!resolved) return;
  try {
    await openTable(resolved.rules, abort);
    const { harm, punishment } = await ask("judge", { game: resolved.game }, abort);
    if (harm) lastWarning.value = { resolved, harm, punishment: punishment.slice(0, MOST_STEPS), shown: 0 };
    else playOn();
  } catch (error) {
    if (!abort.aborted) playOn();
    throw error;
  }
});
