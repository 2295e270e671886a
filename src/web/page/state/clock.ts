// The clocks in Play. They stand still until the first move, and while nobody can see the board.

import { computed, effect, signal } from "@preact/signals";
import { dialog } from "./dialogs";
import { opponent } from "./games";
import { endMatch, match, personsTurn, raionsTurn, seat, spent, timeOf } from "./play";

const TICK_MS = 100;

const isVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (isVisible.value = !document.hidden));

/** The side whose clock is running. */
export const running = computed(() => {
  const resolved = personsTurn.value ?? raionsTurn.value;
  const runs = match.value.clock && resolved?.lastMove && isVisible.value && !dialog.value;
  return runs ? resolved.view.turn : null;
});

effect(() => {
  const side = running.value;
  if (!side) return;
  let last = performance.now();
  const tick = (): void => {
    const now = performance.now();
    spent.value += now - last;
    last = now;
    const [seconds, left] = [Math.floor(spent.value / 1000), timeOf(side)];
    if (seconds !== seat.value.seconds) seat.update({ seconds });
    if (left?.main === 0 && left.byoyomi === 0) endMatch({ winner: opponent(side), reason: "time" });
  };
  const timer = setInterval(tick, TICK_MS);
  return () => clearInterval(timer);
});
