// The value of every move in the position that is being analysed, and the best line.

import { computed, signal } from "@preact/signals";
import type { Move } from "../../engine/questions";
import { search } from "../engine/search";
import { merit, type Line } from "../engine/usi";
import { task } from "../task";
import { here } from "./analysis";
import { draft } from "./editor";
import { extended, resolveGame, type ResolvedGame } from "./games";
import { isTableReady, solves } from "./tables";

/** A search ends after this unless more is asked for, which spares a phone's battery. */
const SEARCH_MS = 10_000;
const REDRAW_MS = 150;
const LONGEST_LINE = 12;

interface Values {
  resolved: ResolvedGame;
  /** Best first. */
  lines: Line[];
  isFinal: boolean;
}

const subject = computed(() => (draft.value ? null : here.current.value));
const unlimitedFor = signal<ResolvedGame | null>(null);
const lastValues = signal<Values | null>(null);
const lastBestLine = signal<{ resolved: ResolvedGame; moves: Move[] } | null>(null);

export const values = computed(() => (lastValues.value?.resolved === subject.value ? lastValues.value : null));
export const bestLine = computed(() =>
  lastBestLine.value?.resolved === subject.value ? lastBestLine.value.moves : [],
);

export function thinkOn(): void {
  unlimitedFor.value = subject.value;
}

task(async (abort) => {
  const resolved = subject.value;
  // Reading these also has the search run again when tables are switched on, and when one arrives.
  const isLimited = (solves.value && isTableReady.value) || unlimitedFor.value !== resolved;
  if (!resolved || resolved.legal.length === 0) return;
  const byMove = new Map<string, Line>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const publish = (isFinal: boolean): void => {
    clearTimeout(timer);
    timer = undefined;
    const lines = [...byMove.values()].sort((one, other) => merit(other.value) - merit(one.value));
    if (!abort.aborted) lastValues.value = { resolved, lines, isFinal };
  };
  const onLine = (line: Line): void => {
    byMove.set(line.moves[0], line);
    timer ??= setTimeout(publish, REDRAW_MS, false);
  };
  await search(
    { game: resolved.game, milliseconds: isLimited ? SEARCH_MS : undefined, lines: resolved.legal.length, onLine },
    abort,
  );
  publish(true);
});

const bestMoves = computed(() => values.value?.lines[0]?.moves.slice(0, LONGEST_LINE).join(" "));

task(async (abort) => {
  const resolved = subject.value;
  if (!resolved || !bestMoves.value) return;
  const { steps } = await resolveGame(extended(resolved.game, ...bestMoves.value.split(" ")), abort);
  lastBestLine.value = { resolved, moves: steps.slice(resolved.steps.length).map(({ move }) => move) };
});
