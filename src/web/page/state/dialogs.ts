import { signal } from "@preact/signals";
import type { Game } from "../../engine/questions";

/** A new game may go on `from` a game in Analyse, or be of a `variant` that is chosen already. */
export type Dialog = { name: "settings" | "open" | "share" } | { name: "new"; variant?: string; from?: Game };

export const dialog = signal<Dialog | null>(null);

export function closeDialog(): void {
  dialog.value = null;
}
