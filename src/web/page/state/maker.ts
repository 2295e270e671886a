// The user's game that is being made or looked at.

import { batch, computed, effect, signal } from "@preact/signals";
import * as v from "valibot";
import type { Variant } from "../../engine/questions";
import { define } from "../maker/definition";
import { firstDesign } from "../maker/design";
import type { Design, Entry, Invention } from "../storage/entries";
import { library, refresh, save } from "../storage/library";
import { slot } from "../storage/slots";
import { perTab } from "../storage/stored";
import { builtIn, follow, keyOf, newGame, rulesOf, variantOf } from "./games";
import { screen, showScreen, words } from "./settings";

export const STEPS = ["board", "animals", "moves", "goal", "result"] as const;
export type Step = (typeof STEPS)[number];

const makerSlot = slot<Invention>("maker", "rules");
const place = perTab("maker", v.object({ step: v.picklist(STEPS) }), { step: "board" });

export const invention = makerSlot.content;
/** A game that came as text has no steps but the last. */
export const step = computed(() => (invention.value?.design ? place.value.step : "result"));

const lastRefusal = signal<{ game: Variant | undefined; cause: string } | null>(null);

export const made = follow(
  () => (screen.value === "make" && step.value === "result" && invention.value ? newGame(invention.value.game) : null),
  ({ message }) => (lastRefusal.value = { game: invention.value?.game, cause: message }),
);

/** Why the engine will not play it. */
export const refusal = computed(() => {
  const [last, game] = [lastRefusal.value, invention.value?.game];
  return last?.game && game && keyOf(last.game) === keyOf(game) ? last.cause : null;
});

function inventionOf(design: Design): Invention {
  return { kind: "rules", game: define(design), design };
}

export function goToStep(step: Step): void {
  place.update({ step });
}

export function startMaking(): void {
  batch(() => {
    makerSlot.begin(inventionOf(firstDesign(words.value.maker.firstTitle)));
    goToStep("board");
    showScreen("make");
  });
}

export function changeDesign(design: Design): void {
  makerSlot.change(inventionOf(design));
}

/** Puts it in the list, even if no tap has changed it. */
export function keepInvention(): void {
  if (invention.value && !makerSlot.entry()) makerSlot.change(invention.value);
}

export function showInvention(entry: Entry): void {
  batch(() => {
    makerSlot.open(entry);
    goToStep("result");
    showScreen("make");
  });
}

/** The list's entry for a game that the engine has accepted. It is added, unless it is there. */
export async function adopt(game: Variant): Promise<Entry> {
  await refresh();
  for (const entry of library.value) {
    const known = entry.content.kind === "rules" && (await rulesOf(entry.content.game).catch(() => null));
    if (known && keyOf(known) === keyOf(game)) return entry;
  }
  return save({ kind: "rules", game: variantOf(game), design: null });
}

// The game may be deleted from the list while it is on the screen.
effect(() => {
  if (screen.value === "make" && builtIn.value.length > 0 && !invention.value) showScreen("play");
});
