// The game in Analyse: a record, the line that is being followed, and the place in it.

import { computed } from "@preact/signals";
import * as v from "valibot";
import type { Game, GameRecord, Side } from "../../engine/questions";
import { extended, FIRST_GAME, follow, newGame, truncated } from "./games";
import { dismiss, notify } from "./notices";
import * as schemas from "./schemas";
import { screen, settings } from "./settings";
import { stored } from "./stored";

const schema = v.object({
  record: schemas.record,
  /** All the moves of a line that leaves the record's. */
  variation: v.nullable(schemas.moves),
  /** How many of the line's moves are on the board. */
  ply: schemas.count,
  viewer: schemas.side,
});

export function bareRecord(game: Game): GameRecord {
  return { game, names: { first: "", second: "" }, verdict: null, comments: {} };
}

export const study = stored("analyse", schema, {
  record: bareRecord(newGame(FIRST_GAME)),
  variation: null,
  ply: 0,
  viewer: "first",
});

const record = computed(() => study.value.record);
const variation = computed(() => study.value.variation);

/** How many moves the line shares with the record. */
export const sharedPlies = computed(() => {
  const { moves } = record.value.game;
  const fork = variation.value?.findIndex((move, index) => move !== moves[index]) ?? -1;
  return fork < 0 ? moves.length : fork;
});

/** The line as a record of its own. */
export const line = computed((): GameRecord => {
  if (!variation.value) return record.value;
  const { game, names, comments } = record.value;
  const shared = Object.entries(comments).filter(([ply]) => Number(ply) <= sharedPlies.value);
  return { game: { ...game, moves: variation.value }, names, verdict: null, comments: Object.fromEntries(shared) };
});

export const ply = computed(() => Math.min(study.value.ply, line.value.game.moves.length));

const isOpen = computed(() => screen.value === "analyse");
export const wholeLine = follow(() => (isOpen.value ? line.value.game : null), study.discard);
export const here = follow(
  () => wholeLine.current.value && truncated(wholeLine.current.value.game, ply.value),
  study.discard,
);

export function goTo(ply: number): void {
  dismiss("replaced");
  study.update({ ply: Math.max(0, Math.min(ply, line.value.game.moves.length)) });
}

/** Plays moves from the place on the board. They lengthen an unfinished record, and else make a variation. */
export function tryMoves(...tried: string[]): void {
  dismiss("replaced");
  const { game, verdict } = record.value;
  const next = extended(truncated(line.value.game, ply.value), ...tried);
  const leadsAlong = (moves: string[]): boolean => next.moves.every((move, index) => move === moves[index]);
  const lengthens = !verdict && game.moves.every((move, index) => move === next.moves[index]);
  const place = { ply: next.moves.length };
  if (leadsAlong(line.value.game.moves)) study.update(place);
  else if (leadsAlong(game.moves)) study.update({ ...place, variation: null });
  else if (lengthens) study.update({ ...place, variation: null, record: { ...record.value, game: next } });
  else study.update({ ...place, variation: next.moves });
}

export function leaveVariation(): void {
  study.update({ variation: null, ply: sharedPlies.value });
}

/** Shows a record, which the engine has accepted, and offers to bring back the one that it replaces. */
export function analyse(next: GameRecord, ply: number, viewer: Side = "first"): void {
  const before = study.value;
  const { start, moves } = before.record.game;
  const isKept = start === next.game.start && moves.every((move, index) => move === next.game.moves[index]);
  dismiss("badRecord", "badLink", "replaced");
  if (!isKept) notify({ topic: "replaced", undo: () => study.update(before) });
  study.update({ record: next, variation: null, ply, viewer });
  settings.update({ screen: "analyse" });
}
