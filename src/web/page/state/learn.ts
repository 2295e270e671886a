// Learn: which game and which part of it, and how far the learner has come.

import * as v from "valibot";
import type { Variant } from "../../engine/questions";
import * as schemas from "../storage/schemas";
import { perTab, shared } from "../storage/stored";
import { FIRST_GAME, follow, newGame } from "./games";
import { showScreen } from "./settings";

export const partSchema = v.picklist(["lessons", "rules", "puzzles"]);
export type Part = v.InferOutput<typeof partSchema>;

/** What is left of a puzzle, and how many of its game's moves were there when it was set. */
export const attemptSchema = v.object({ puzzle: schemas.puzzle, setAt: schemas.count, hadHint: v.boolean() });
export type Attempt = v.InferOutput<typeof attemptSchema>;

const schema = v.object({
  game: schemas.variant,
  part: partSchema,
  /** By game. */
  attempts: v.record(v.string(), v.optional(attemptSchema)),
  /** How many moves a puzzle takes. `null` leaves it to the stars. */
  moves: v.nullable(schemas.count),
  lesson: v.nullable(v.object({ name: v.string(), step: schemas.count })),
});

export const learning = perTab("learn", schema, {
  game: FIRST_GAME,
  part: "lessons",
  attempts: {},
  moves: null,
  lesson: null,
});

const progressSchema = v.object({
  /** By game, how many puzzles were solved without a hint. */
  solved: v.record(v.string(), schemas.count),
  /** By game, the SFENs of the latest puzzles. */
  seen: v.optional(v.record(v.string(), v.array(v.string())), {}),
  /** Those that have been played to the end. */
  lessons: v.optional(v.array(v.string()), []),
});

export const progress = shared("learn", progressSchema, { solved: {}, seen: {}, lessons: [] });

export const startOfGame = follow(
  () => newGame(learning.value.game),
  () => learning.update({ game: FIRST_GAME }),
);

export function learn(game: Variant, part: Part): void {
  learning.update({ game, part });
  showScreen("learn");
}
