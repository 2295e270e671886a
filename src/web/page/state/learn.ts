// Learn: which game and which part of it, and the puzzles with their progress.

import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { Game, Move } from "../../engine/questions";
import { ask } from "../engine/client";
import { extended, FIRST_GAME, follow, newGame } from "./games";
import * as schemas from "./schemas";
import { screen } from "./settings";
import { stored } from "./stored";
import { openTable } from "./tables";
import { pause, task } from "./task";

/** How long a move stands before the defence comes, or before it is taken back. */
const DEFENCE_MS = 500;
const MISTAKE_MS = 900;

const schema = v.object({
  variant: v.string(),
  part: v.picklist(["rules", "puzzles"]),
  /** By game, how many puzzles were solved without a hint. */
  solved: v.record(v.string(), schemas.count),
  /** What is left of the puzzle, and how many of its game's moves were there when it was set. */
  attempt: v.nullable(v.object({ puzzle: schemas.puzzle, setAt: schemas.count, hadHint: v.boolean() })),
});

export const lesson = stored("learn", schema, { variant: FIRST_GAME, part: "rules", solved: {}, attempt: null });

const newSeed = (): number => Math.floor(Math.random() * 2 ** 31);
const seed = signal(newSeed());
const variant = computed(() => lesson.value.variant);
const puzzle = computed(() => lesson.value.attempt?.puzzle ?? null);

export const solvedCount = computed(() => lesson.value.solved[variant.value] ?? 0);
export const startOfGame = follow(
  () => newGame(variant.value),
  () => chooseGame(FIRST_GAME),
);

/** The move that is being tried, and the game with it. */
const trial = signal<{ move: Move; game: Game } | null>(null);
export const feedback = signal<"wrong" | "hint" | null>(null);

export const puzzled = follow(() => trial.value?.game ?? puzzle.value?.game ?? null, nextPuzzle);
export const isTrying = computed(() => trial.value !== null);

export function nextPuzzle(): void {
  trial.value = feedback.value = null;
  seed.value = newSeed();
  lesson.update({ attempt: null });
}

export function chooseGame(variant: string): void {
  if (variant === lesson.value.variant) return;
  batch(() => {
    lesson.update({ variant });
    nextPuzzle();
  });
}

export function tryMove(move: Move): void {
  if (!puzzle.value || trial.value) return;
  feedback.value = null;
  trial.value = { move, game: extended(puzzle.value.game, move.text) };
}

export function showHint(): void {
  const { attempt } = lesson.value;
  if (attempt) lesson.update({ attempt: { ...attempt, hadHint: true } });
  feedback.value = "hint";
}

const needsPuzzle = computed(() => screen.value === "learn" && lesson.value.part === "puzzles" && !puzzle.value);

task(async (abort) => {
  const rules = startOfGame.current.value?.rules;
  if (!rules || !needsPuzzle.value) return;
  const question = { variant: rules.id, solved: solvedCount.peek(), seed: seed.value };
  await openTable(rules, abort);
  const puzzle = await ask("puzzle", question, abort);
  lesson.update({ attempt: { puzzle, setAt: puzzle.game.moves.length, hadHint: false } });
});

task(async (abort) => {
  const { attempt, solved, variant } = lesson.peek();
  if (!trial.value || !attempt) return;
  try {
    const next = await ask("attempt", { puzzle: attempt.puzzle, move: trial.value.move.text }, abort);
    if (!next) {
      feedback.value = "wrong";
      return await pause(MISTAKE_MS, abort);
    }
    const isSolved = next.solution.length === 0;
    const stars = solvedCount.peek() + Number(isSolved && !attempt.hadHint);
    lesson.update({ attempt: { ...attempt, puzzle: next }, solved: { ...solved, [variant]: stars } });
    if (!isSolved) await pause(DEFENCE_MS, abort);
  } finally {
    if (!abort.aborted) trial.value = null;
  }
});
