import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { complain } from "./notices";

/** An effect that awaits. It is aborted and run anew when a signal changes that it read before its first `await`. */
export function task(run: (abort: AbortSignal) => Promise<void>): void {
  effect(() => {
    const controller = new AbortController();
    run(controller.signal).catch((error: unknown) => {
      if (!controller.signal.aborted) complain("fault", error);
    });
    return () => controller.abort();
  });
}

export async function pause(milliseconds: number, abort: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  abort.throwIfAborted();
}

/** A computed value that keeps its identity while its contents stay the same, so that no task starts again. */
export function stable<T>(compute: () => T): ReadonlySignal<T> {
  let last: { value: T; text: string | undefined } | undefined;
  return computed(() => {
    const value = compute();
    const text = JSON.stringify(value);
    if (!last || last.text !== text) last = { value, text };
    return last.value;
  });
}
