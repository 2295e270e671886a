// The browser's Back closes what is open, and leaves the page only when nothing is.

import { effect, signal } from "@preact/signals";
import { closeDialog, dialog } from "./dialogs";

/** Cancels the board's question, while it asks one. */
export const cancelChoice = signal<(() => void) | null>(null);

/** One entry of the history stands above the page's own, and stays when a button closes what it was made for. */
export function catchBack(): void {
  effect(() => {
    if ((!dialog.value && !cancelChoice.value) || history.state === "above") return;
    history.replaceState("page", "");
    history.pushState("above", "");
  });
  addEventListener("popstate", ({ state }) => {
    if (state !== "page") return;
    if (dialog.value) closeDialog();
    else if (cancelChoice.value) cancelChoice.value();
    else history.back();
  });
}
