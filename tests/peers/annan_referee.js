// Answers each line "SFEN moves M…" with the legal moves of Annan shogi after it, and then "end".

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { parseSfen } from "shogiops/sfen";
import { parseUsi } from "shogiops/util";
import { legalMoves } from "./annan_rules.js";

for await (const line of createInterface({ input: process.stdin })) {
  if (line === "quit") break;
  const [sfen, moves] = line.split(" moves");
  assert(moves !== undefined, line);
  const position = parseSfen("annanshogi", sfen).unwrap();
  for (const move of moves.match(/\S+/g) ?? []) position.play(parseUsi(move));
  console.log(`${legalMoves(position).join(" ")}\nend`);
}
