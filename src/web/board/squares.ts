// Where a square lies.

import type { Offset, Side, Square } from "../engine/questions";

export const SIDES = ["first", "second"] as const satisfies Side[];

/** As the first player sees them: from the top, and in each rank from the left. */
export function ranksOf({ files, ranks }: { files: number; ranks: number }): Square[][] {
  return [..."abcdefghi".slice(0, ranks)].map((rank) => [..."987654321".slice(-files)].map((file) => file + rank));
}

/** From 0, at the first player's far right corner. */
export function coordinatesOf(square: Square): { file: number; rank: number } {
  return { file: Number(square[0]) - 1, rank: square.charCodeAt(1) - "a".charCodeAt(0) };
}

/** Where a move takes a piece of `side`. Beyond the edge, that is the name of no square. */
export function shifted(square: Square, side: Side, { forward, right }: Offset): Square {
  const sign = side === "first" ? -1 : 1;
  return `${Number(square[0]) + sign * right}${String.fromCharCode(square.charCodeAt(1) + sign * forward)}`;
}
