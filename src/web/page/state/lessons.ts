// The lesson that is being played.

import { batch, computed, signal } from "@preact/signals";
import type { Game, Move } from "../../engine/questions";
import { ask } from "../engine/client";
import { pause, task } from "../task";
import { builtIn, extended, newGame, resolveGame, type ResolvedGame } from "./games";
import { learning, progress } from "./learn";
import { type Lesson, LESSONS } from "./syllabus";

/** How long a move stands before the next star comes, or before it is taken back. */
const MOVE_MS = 600;

export const lesson = computed(() => LESSONS.find(({ name }) => name === learning.value.lesson?.name) ?? null);
export const step = computed(() => Math.min(learning.value.lesson?.step ?? 0, lesson.value?.moves.length ?? 0));

export const tried = signal<Move | null>(null);

/** The position on the board, and the move that is wanted there. At the end none is. */
export const exercise = signal<{ lesson: Lesson; resolved: ResolvedGame; wanted: Move | undefined } | null>(null);

export function openLesson(next: Lesson | undefined): void {
  batch(() => {
    tried.value = null;
    learning.update({ lesson: next ? { name: next.name, step: 0 } : null });
  });
}

/** The game after so many of the lesson's moves. After each but its last, the turn comes back. */
async function gameAfter({ variant, start, moves }: Lesson, count: number, abort: AbortSignal): Promise<Game> {
  let game = newGame({ variant }, start);
  for (const [index, move] of moves.slice(0, count).entries()) {
    game = extended(game, move);
    if (index === moves.length - 1) break;
    const setup = { ...(await resolveGame(game, abort)).view, turn: "first" as const };
    game = newGame(game, await ask("sfen", { variant, setup }, abort));
  }
  return game;
}

task(async (abort) => {
  const [now, count, move] = [lesson.value, step.value, tried.value];
  if (!now || builtIn.value.length === 0) return;
  const before = await resolveGame(await gameAfter(now, count, abort), abort);
  const wanted = before.legal.find(({ text }) => text === now.moves[count]);
  const resolved = move ? await resolveGame(extended(before.game, move.text), abort) : before;
  exercise.value = { lesson: now, resolved, wanted };
  if (!move) return;
  await pause(MOVE_MS, abort);
  const next = count + Number(move.text === wanted?.text);
  batch(() => {
    if (next === now.moves.length)
      progress.update(({ lessons }) => ({ lessons: [...new Set([...lessons, now.name])] }));
    learning.update({ lesson: { name: now.name, step: next } });
    tried.value = null;
  });
});
