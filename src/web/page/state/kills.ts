// A phone that runs out of memory kills the tab and reloads it, which must not go on for ever.
//
// A tab that solves leaves a note in `sessionStorage`, which names a lock that it holds. A tab that is duplicated
// finds the note too, but with the lock still held.

import { effect, type ReadonlySignal } from "@preact/signals";
import { complain } from "../notices";

const NOTE = "raion.solving";

async function wasKilled(): Promise<boolean> {
  const lock = sessionStorage.getItem(NOTE);
  sessionStorage.removeItem(NOTE);
  // A page that is served without HTTPS has no locks.
  return lock !== null && !(await navigator.locks?.query())?.held?.some(({ name }) => name === lock);
}

/** `onKill` is called if this tab was killed during its last solve. */
export function guardAgainstKills(isSolving: ReadonlySignal<boolean>, onKill: () => void): void {
  const guard = async (): Promise<void> => {
    if (await wasKilled()) onKill();
    const lock = `${NOTE}.${Math.random()}`;
    void navigator.locks?.request(lock, () => new Promise(() => undefined));
    effect(() => (isSolving.value ? sessionStorage.setItem(NOTE, lock) : sessionStorage.removeItem(NOTE)));
    addEventListener("pagehide", () => sessionStorage.removeItem(NOTE));
  };
  // Without storage there is no guard, and the page has said that it saves nothing.
  guard().catch((error: unknown) => error instanceof DOMException || complain("fault", error));
}
