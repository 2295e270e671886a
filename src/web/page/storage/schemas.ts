// The shapes of the engine's types, to check what comes from storage or from a link.

import * as v from "valibot";
import { SIDES } from "../../board/squares";
import { REASONS } from "../../engine/json.generated";
import type { Game, Puzzle, RecordNode, RecordTree, Setup, Verdict } from "../../engine/questions";

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const side = v.picklist(SIDES);

/** These go into USI's commands, so none may hold a line break. */
const word = v.pipe(v.string(), v.regex(/^\S+$/));
const sfen = v.pipe(v.string(), v.regex(/^[ -~]+$/));
export const moves = v.array(word);

export const variant = v.object({ variant: word, definition: v.optional(v.string()) });

export const game: v.GenericSchema<Game> = v.object({ ...variant.entries, start: v.nullable(sfen), moves });

export const verdict: v.GenericSchema<Verdict> = v.object({ winner: v.nullable(side), reason: v.picklist(REASONS) });

const node: v.GenericSchema<RecordNode> = v.object({
  parent: v.nullable(count),
  move: v.optional(word),
  unplayed: v.optional(v.string()),
  end: v.optional(v.object({ verdict: v.nullable(verdict), word: v.optional(v.string()) })),
  comment: v.optional(v.string()),
  bookmarks: v.optional(v.array(v.string())),
  remarks: v.optional(v.array(v.string())),
  milliseconds: v.optional(count),
});

function isTree(nodes: RecordNode[]): boolean {
  return nodes.length > 0 && nodes.every(({ parent }, index) => (parent === null ? index === 0 : parent < index));
}

export const tree: v.GenericSchema<RecordTree> = v.object({
  ...variant.entries,
  start: v.nullable(sfen),
  headers: v.array(v.tuple([v.string(), v.string()])),
  nodes: v.pipe(v.array(node), v.check(isTree, "its moves do not form a tree")),
});

export const puzzle: v.GenericSchema<Puzzle> = v.object({ game, solution: moves });

const hand = v.array(v.object({ face: word, count }));
export const pieces = v.array(v.object({ square: word, side, face: word }));

export const setup: v.GenericSchema<Setup> = v.object({
  turn: side,
  pieces,
  hands: v.object({ first: hand, second: hand }),
});
