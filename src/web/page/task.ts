import { effect } from "@preact/signals";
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
