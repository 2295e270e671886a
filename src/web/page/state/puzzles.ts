// The puzzles in Learn. Each game keeps its own, so that a look at another loses none.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Game, Move, Puzzle } from "../../engine/questions";
import { ask, Refusal } from "../engine/client";
import { pause, stable, task } from "../task";
import { extended, follow, keyOf } from "./games";
import { type Attempt, learning, progress } from "./learn";
import { screen } from "./settings";

/** How long a move stands before the reply comes, and a reply before a wrong move is taken back. */
const REPLY_MS = 600;
const MISTAKE_MS = 1700;

/** So many of a game's puzzles are remembered, and not set again. */
const MOST_SEEN = 1000;
/** An unlucky seed finds no puzzle. */
const SEEDS = 3;

const game = stable(() => learning.value.game);
const key = computed(() => keyOf(game.value));

export const attempt = computed(() => learning.value.attempts[key.value] ?? null);
export const solvedCount = computed(() => progress.value.solved[key.value] ?? 0);

/** The move that is being tried, and the game with it and perhaps the reply. */
const trial = signal<Move | null>(null);
const tried = signal<Game | null>(null);
export const feedback = signal<"wrong" | "piece" | "move" | "none" | null>(null);

export const puzzled = follow(() => tried.value ?? attempt.value?.puzzle.game ?? null, nextPuzzle);
export const isTrying = computed(() => trial.value !== null);
/** The answer to a wrong move, while it is on the board. */
export const reply = signal<Move | null>(null);

function setAttempt(next: Attempt | undefined): void {
  learning.update(({ attempts }) => ({ attempts: { ...attempts, [key.peek()]: next } }));
}

function clear(): void {
  trial.value = tried.value = reply.value = feedback.value = null;
}

effect(() => void (key.value, batch(clear)));

export function nextPuzzle(): void {
  batch(() => {
    clear();
    setAttempt(undefined);
  });
}

export function chooseLevel(moves: number | null): void {
  learning.update({ moves });
  nextPuzzle();
}

export function tryMove(move: Move): void {
  if (!attempt.value || trial.value) return;
  const game = extended(attempt.value.puzzle.game, move.text);
  batch(() => ([feedback.value, tried.value, trial.value] = [null, game, move]));
}

/** The first hint shows only the piece. */
export function showHint(): void {
  if (attempt.value) setAttempt({ ...attempt.value, hadHint: true });
  feedback.value = feedback.value === "piece" || feedback.value === "move" ? "move" : "piece";
}

const needsPuzzle = computed(
  () => screen.value === "learn" && learning.value.part === "puzzles" && !attempt.value && feedback.value !== "none",
);
const level = computed(() => learning.value.moves ?? undefined);

async function compose(seen: string[], abort: AbortSignal): Promise<Puzzle | null> {
  const question = { ...game.value, moves: level.value, solved: solvedCount.peek(), seen };
  for (let tries = 0; tries < SEEDS; tries++) {
    try {
      return await ask("puzzle", { ...question, seed: Math.floor(Math.random() * 2 ** 31) }, abort);
    } catch (error) {
      if (abort.aborted || !(error instanceof Refusal)) throw error;
    }
  }
  return null;
}

task(async (abort) => {
  if (!needsPuzzle.value) return;
  const seen = progress.peek().seen[key.value] ?? [];
  const puzzle = await compose(seen, abort);
  if (!puzzle) return void (feedback.value = "none");
  const { sfen } = await ask("position", { game: puzzle.game }, abort);
  progress.update((now) => ({
    seen: { ...now.seen, [key.value]: [...(now.seen[key.value] ?? []), sfen].slice(-MOST_SEEN) },
  }));
  setAttempt({ puzzle, setAt: puzzle.game.moves.length, hadHint: false });
});

async function refute(game: Game, abort: AbortSignal): Promise<void> {
  feedback.value = "wrong";
  const [{ punishment }] = await Promise.all([ask("judge", { game }, abort), pause(REPLY_MS, abort)]);
  const move = punishment[0]?.move;
  if (move) batch(() => ([reply.value, tried.value] = [move, extended(game, move.text)]));
  await pause(MISTAKE_MS, abort);
}

task(async (abort) => {
  const [move, before] = [trial.value, attempt.peek()];
  if (!move || !before) return;
  try {
    const next = await ask("attempt", { puzzle: before.puzzle, move: move.text }, abort);
    if (!next) return await refute(extended(before.puzzle.game, move.text), abort);
    const isSolved = next.solution.length === 0;
    if (isSolved && !before.hadHint) {
      progress.update(({ solved }) => ({ solved: { ...solved, [key.value]: (solved[key.value] ?? 0) + 1 } }));
    }
    setAttempt({ ...before, puzzle: next });
    if (!isSolved) await pause(REPLY_MS, abort);
  } finally {
    if (!abort.aborted) batch(() => (trial.value = tried.value = reply.value = null));
  }
});
