// A player's time, from what their moves took. Times are in milliseconds.

import type { TimeControl } from "../storage/entries";

export const TIME_CONTROLS: TimeControl[] = [
  { main: 180, byoyomi: 0, increment: 0 },
  { main: 300, byoyomi: 0, increment: 5 },
  { main: 600, byoyomi: 30, increment: 0 },
  { main: 0, byoyomi: 30, increment: 0 },
];

export interface TimeLeft {
  main: number;
  /** What is left of this move's byoyomi, which starts when the main time is gone. */
  byoyomi: number;
}

/** After moves that `took` so long, and with so much `spent` on the next. */
export function timeLeft({ main, byoyomi, increment }: TimeControl, took: number[], spent: number): TimeLeft {
  const before = took.reduce((left, time) => Math.max(0, left - time) + increment * 1000, main * 1000);
  return { main: Math.max(0, before - spent), byoyomi: Math.max(0, byoyomi * 1000 - Math.max(0, spent - before)) };
}

/** Such as `4:07`. */
export function timeText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** As KIF gives a date. */
export function dateText(date: Date): string {
  const parts = [date.getMonth() + 1, date.getDate(), date.getHours(), date.getMinutes(), date.getSeconds()];
  const [month, day, ...time] = parts.map((part) => String(part).padStart(2, "0"));
  return `${date.getFullYear()}/${month}/${day} ${time.join(":")}`;
}
