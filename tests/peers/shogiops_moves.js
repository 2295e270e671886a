// Compares Raion's legal moves in Annan shogi with shogiops's, in positions from random games.
// Raion must have exactly the moves of annan_rules.js, and shogiops may differ only by a known fault.
//
// Usage: node shogiops_moves.js RAION [POSITIONS]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { initialSfen, makeSfen, parseSfen } from "shogiops/sfen";
import { makeUsi, opposite, parseUsi } from "shogiops/util";
import { directlyBehind } from "shogiops/variant/annanshogi";
import { after, candidates, checkersOf, kingOf, legalMoves } from "./annan_rules.js";
import { chooser } from "./random_games.js";

const [raion, count = "2000"] = process.argv.slice(2);
const LONGEST_GAME = 200;

// As `isLegal` has it, which would work out a piece's targets anew for each move.
function theirMoves(position) {
  const [steps, drops] = [position.allMoveDests(), position.allDropDests()];
  return ({ from, role, to }) => (role ? drops.get(`${position.turn} ${role}`) : steps.get(from)).has(to);
}

// Why shogiops is wrong about `move`, if that is known. Taking a lender changes its borrower's moves.
function fault(position, move, isLegal) {
  const { board, turn } = position;
  const enemy = opposite(turn);
  if (move.from === undefined || move.from === kingOf(position, turn)) return undefined;
  const borrower = [...board.color(enemy)].find((square) => directlyBehind(enemy, square) === move.to);
  if (borrower === undefined || board.getColor(move.to) !== enemy) return undefined;
  if (isLegal) return undefined;
  const isExposed = checkersOf(after(position, move), turn).has(borrower);
  return isExposed ? "allows the capture of a lender, after which its borrower attacks the king" : undefined;
}

// Each as the position before and a move, so that Raion's making of moves is compared too.
function* randomPositions(choose) {
  for (;;) {
    let position = parseSfen("annanshogi", initialSfen("annanshogi")).unwrap();
    let command = "startpos";
    for (let ply = 0; ply < LONGEST_GAME; ply++) {
      const moves = legalMoves(position);
      yield { position, command, moves };
      if (moves.length === 0) break;
      // Or the hands would be emptied at once, and few pieces would meet.
      const steps = moves.filter((move) => !move.includes("*"));
      const move = choose(steps.length > 0 && choose([true, false]) ? steps : moves);
      command = `sfen ${makeSfen(position)} moves ${move}`;
      position = after(position, parseUsi(move));
    }
  }
}

const cases = [];
for (const found of randomPositions(chooser(1))) if (cases.push(found) === Number(count)) break;
const script = cases.map(({ command }) => `position ${command}\ngo perft 1\n`).join("");
const options = { input: script, encoding: "utf8", maxBuffer: Infinity };
const answers = execFileSync(raion, ["--variant", "annanshogi"], options).split(/Nodes searched.*\n/);
const faults = {};
for (const [index, { position, command, moves }] of cases.entries()) {
  const ours = answers[index].match(/.+/g)?.map((line) => line.replace(/: 1$/, "")) ?? [];
  assert.deepEqual(ours.sort(), moves.sort(), command);
  const theirs = theirMoves(position);
  const reasons = new Set();
  for (const move of candidates(position)) {
    const isLegal = ours.includes(makeUsi(move));
    if (theirs(move) === isLegal) continue;
    const reason = fault(position, move, isLegal);
    assert(reason, `only ${isLegal ? "Raion" : "shogiops"} allows ${makeUsi(move)} in ${makeSfen(position)}`);
    reasons.add(reason);
  }
  for (const reason of reasons) faults[reason] = (faults[reason] ?? 0) + 1;
}
console.log(`annanshogi: the same moves in ${cases.length} positions`);
for (const [reason, times] of Object.entries(faults)) console.log(`In ${times} positions shogiops ${reason}`);
