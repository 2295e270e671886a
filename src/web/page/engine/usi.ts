// USI's lines, written and read.

import type { Game, Value } from "../../engine/questions";

/** What an `info` line says of one move. */
export interface Line {
  /** The move, and the best play after it. */
  moves: [string, ...string[]];
  value: Value;
  depth: number;
  /** Whether the value is a table's. */
  isExact: boolean;
}

export function positionCommand({ start, moves }: Game): string {
  const from = start === null ? "startpos" : `sfen ${start}`;
  return moves.length > 0 ? `position ${from} moves ${moves.join(" ")}` : `position ${from}`;
}

export function parseInfo(text: string): Line | null {
  const match = /^info depth (\d+) .*\bscore (cp|mate) (-?)(\d+) .*\bpv (\S+)(.*)$/.exec(text);
  if (!match) return null;
  const [, depth, unit, minus, size, first = "", rest = ""] = match;
  const isExact = text.includes(" tbhits ");
  let value: Value = { kind: "estimate", centipawns: Number(`${minus}${size}`) };
  if (unit === "mate") value = { kind: minus ? "loss" : "win", plies: Number(size) };
  else if (isExact && size === "0") value = { kind: "draw" };
  return { moves: [first, ...rest.split(" ").filter(Boolean)], value, depth: Number(depth), isExact };
}

/** A table's win or loss that has no distance, since the loser can put it off by repeating. */
export function isEndless(value: Value): boolean {
  return value.kind === "estimate" && Math.abs(value.centipawns) === 26_000;
}

/** A number that is higher for a better value. */
export function merit(value: Value): number {
  const decisive = 1e6;
  switch (value.kind) {
    case "win":
      return decisive - value.plies;
    case "loss":
      return value.plies - decisive;
    case "draw":
      return 0;
    case "estimate":
      return value.centipawns;
  }
}
