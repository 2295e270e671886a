// What the list of games holds.

import * as v from "valibot";
import { TOP_LEVEL } from "../engine/search";
import * as schemas from "./schemas";

const { count, tree } = schemas;

/** In seconds. */
const timeControl = v.object({ main: count, byoyomi: count, increment: count });

/** A game of Play. The moves that were taken back are its variations. */
const match = v.object({
  kind: v.literal("match"),
  tree,
  /** The side that Raion plays, or `null` for two people. */
  raion: v.nullable(schemas.side),
  level: v.pipe(count, v.maxValue(TOP_LEVEL)),
  clock: v.nullable(timeControl),
});

/** A `record` was played by others, and only a `study` has a main line that trying a move lengthens. */
const analysis = v.object({ kind: v.picklist(["record", "study"]), tree });

const draft = v.object({ kind: v.literal("draft"), game: schemas.variant, setup: schemas.setup });

const dot = v.object({ forward: v.number(), right: v.number(), slides: v.boolean() });
const size = v.pipe(count, v.minValue(2), v.maxValue(9));

const design = v.object({
  title: v.string(),
  files: size,
  ranks: size,
  pieces: schemas.pieces,
  /** Whether a piece is placed for both players at once. */
  isSymmetric: v.boolean(),
  /** By face. */
  dots: v.record(v.string(), v.array(dot)),
  goal: v.picklist(["capture", "checkmate", "checks"]),
  hasTry: v.boolean(),
  hasDrops: v.boolean(),
  hasHens: v.boolean(),
});

/** A user's game. One that was pasted or linked has no `design`. */
const invention = v.object({ kind: v.literal("rules"), game: schemas.variant, design: v.nullable(design) });

export const content = v.variant("kind", [match, analysis, draft, invention]);

/** `changed` is a time in milliseconds, which grows with each change. */
export const entry = v.object({ id: v.string(), changed: count, content });

export type TimeControl = v.InferOutput<typeof timeControl>;
export type Match = v.InferOutput<typeof match>;
export type Analysis = v.InferOutput<typeof analysis>;
export type Draft = v.InferOutput<typeof draft>;
export type Dot = v.InferOutput<typeof dot>;
export type Design = v.InferOutput<typeof design>;
export type Invention = v.InferOutput<typeof invention>;
export type Content = v.InferOutput<typeof content>;
export type Entry = v.InferOutput<typeof entry>;
