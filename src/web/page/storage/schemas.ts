// The shapes of the engine's types, to check what comes from storage or from a link.

import * as v from "valibot";
import { REASONS } from "../../engine/json.generated";
import type { Game, GameRecord, Puzzle, Setup, Side, Verdict } from "../../engine/questions";

export const SIDES = ["first", "second"] as const satisfies Side[];

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const side = v.picklist(SIDES);

/** These go into USI's commands, so none may hold a line break. */
const word = v.pipe(v.string(), v.regex(/^[!-~]+$/));
const sfen = v.pipe(v.string(), v.regex(/^[ -~]+$/));
export const moves = v.array(word);

export const game: v.GenericSchema<Game> = v.object({ variant: word, start: v.nullable(sfen), moves });

export const verdict: v.GenericSchema<Verdict> = v.object({ winner: v.nullable(side), reason: v.picklist(REASONS) });

export const record: v.GenericSchema<GameRecord> = v.object({
  game,
  names: v.object({ first: v.string(), second: v.string() }),
  verdict: v.nullable(verdict),
  comments: v.record(v.string(), v.string()),
});

export const puzzle: v.GenericSchema<Puzzle> = v.object({ game, solution: moves });

const hand = v.array(v.object({ face: word, count }));

export const setup: v.GenericSchema<Setup> = v.object({
  turn: side,
  pieces: v.array(v.object({ square: word, side, face: word })),
  hands: v.object({ first: hand, second: hand }),
});
