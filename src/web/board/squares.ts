// Where a square lies.

import type { Offset, Side, Square } from "../engine/questions";

/** From 0, at the first player's far right corner. */
export function coordinatesOf(square: Square): { file: number; rank: number } {
  return { file: Number(square[0]) - 1, rank: square.charCodeAt(1) - "a".charCodeAt(0) };
}

/** Where a move takes a piece of `side`. Beyond the edge, that is the name of no square. */
export function shifted(square: Square, side: Side, { forward, right }: Offset): Square {
  const sign = side === "first" ? -1 : 1;
  return `${Number(square[0]) + sign * right}${String.fromCharCode(square.charCodeAt(1) + sign * forward)}`;
}
