// What each of the coach's warnings claims, and the experiment that shows it.

import assert from "node:assert/strict";

import { ENDINGS } from "./experiments.js";
import { positionOf } from "./laboratory.js";
import { engine, resolve } from "./page.js";
import { textOf } from "./referee.js";
import { reader } from "./templates.js";

/** Whether `side` wins against every defence, with at most so many moves of its own. A declaration is one. */
export function forces(lab, position, side, moves) {
  const verdict = lab.referee.verdict(position);
  if (verdict) return verdict.winner === side;
  const canDeclare = lab.referee.canDeclare(position);
  if (position.turn === side) {
    return moves > 0 && (canDeclare || lab.children(position).some((next) => forces(lab, next, side, moves - 1)));
  }
  const holds = (move) => forces(lab, lab.referee.after(position, move), side, moves);
  return !canDeclare && lab.referee.moves(position).every(holds);
}

/** A game in the referee's form, with its past. */
function followed({ referee }, { start, steps }) {
  return steps.reduce((position, { move }) => referee.after(position, move), positionOf(start));
}

const movesOf = (steps) => steps.map(({ move }) => move.text);

/** After the moves `past`, the proof wins for `side` with just so many moves, and by the `cause` if one is given. */
async function wins({ lab, game, proof }, past, side, moves, cause) {
  const end = await resolve(game, game.start, [...past, ...movesOf(proof)]);
  assert.deepEqual(proof, end.steps.slice(past.length), "the proof shows other positions");
  const declares = !end.verdict && end.canDeclare;
  const verdict = declares ? { winner: end.view.turn, reason: "declaration" } : end.verdict;
  assert.equal(verdict?.winner, side, "the proof ends in no win");
  assert.equal(verdict.reason, cause ?? verdict.reason, "the cause is another");
  assert.equal(proof.filter(({ move }) => move.side === side).length + declares, moves, "the length is another");
  if (moves > (lab.game.squares.length <= 12 ? 3 : 2) || proof.length === 0) return;
  const afterKey = followed(lab, { start: end.start, steps: end.steps.slice(0, past.length + 1) });
  assert.ok(forces(lab, afterKey, side, moves - 1), "there is a defence");
}

const losesIn = (warning, moves, cause) => wins(warning, warning.game.moves, warning.view.turn, moves, cause);
const losesNext = (cause) => (warning) => losesIn(warning, 1, cause);
const hadWinIn = (warning, moves) => wins(warning, warning.game.moves.slice(0, -1), warning.lastMove.side, moves);
const hasLost =
  (reason) =>
  ({ verdict, view }) =>
    assert.deepEqual(verdict, { winner: view.turn, reason });

/** In centipawns for the player who has moved, before the move and after it. Only a table is a second opinion. */
async function prospects({ game }) {
  const worth = ({ kind, centipawns }) => ({ win: Infinity, draw: 0, loss: -Infinity })[kind] ?? centipawns;
  const byTable = async (moves) => worth((await engine.ask("table", { game: { ...game, moves } })).value);
  const { isExact, best, value } = await engine.ask("judge", { game });
  return isExact
    ? [await byTable(game.moves.slice(0, -1)), -(await byTable(game.moves))]
    : [best.value, value].map(worth);
}

/** In centipawns: where the engine's chance of winning passes 70%. */
const EVEN = 433;

export const WARNINGS = {
  "Careful! Your <king> can be taken.": losesNext("lion captured"),
  "Careful! The other <king> can reach your side, and win by a try.": async (warning) => {
    assert.equal(warning.proof[0].move.face, warning.lab.game.king);
    assert.ok(!warning.lab.game.goal[warning.view.turn].has(warning.proof[0].move.from), "it is there already");
    await losesIn(warning, 1, "try");
  },
  "Careful! Your <king> can be trapped with the next move.": losesNext("checkmate"),
  "Careful! A piece can be taken, and then you have too few left.": losesNext("extinction"),
  "Careful! Your <king> can be put in check, and that loses.": losesNext("check"),
  "Careful! You can be left with no move to make.": losesNext("no legal move"),
  "Careful! The other side can win with the next move.": losesNext(),
  "Careful! Now the other side can win in {1 move|<n> moves}.": (warning, _, moves = 1) => losesIn(warning, moves),
  "Wait! You could have won with one move.": (warning) => hadWinIn(warning, 1),
  "Wait! You had a way to win in <n> moves.": hadWinIn,
  "Careful! Your <piece> can be taken.": async ({ game, legal, proof }, face) => {
    await resolve(game, game.start, [...game.moves, ...movesOf(proof)]);
    assert.equal(legal.find((move) => textOf(move) === textOf(proof[0].move)).captures, face);
  },
  "Wait! You were winning, and now the game is even.": async (warning) => {
    const [before, after] = await prospects(warning);
    assert.ok(before >= EVEN && Math.abs(after) <= EVEN, `it goes from ${before} to ${after}`);
  },
  "Hmm. That move helps the other side.": async (warning) => {
    const [before, after] = await prospects(warning);
    assert.ok(after < before && after <= EVEN, `it goes from ${before} to ${after}`);
  },

  "Careful! The other <king> is on your side, and you left it there. It wins by a try.": hasLost("try"),
  "Careful! That move repeats a position too often, and you lose.": hasLost("repetition"),
  "Careful! That move gives the same checks too often, and you lose.": hasLost("perpetual check"),
  "Careful! That leaves the other side no move, and then they win.": hasLost("no legal move"),
  "Careful! That leaves the other side so few pieces that they win.": hasLost("extinction"),
  ...Object.fromEntries(
    Object.entries(ENDINGS)
      .filter(([, reason]) => ["repetition", "no legal move", "no progress", "extinction"].includes(reason))
      .map(([cause, reason]) => [
        `Wait! That move ends the game in a draw. ${cause}`,
        ({ verdict }) => assert.deepEqual(verdict, { winner: null, reason }),
      ]),
  ),
};

/** Throws unless the warning is true. Returns the kinds of sentence in it. */
export async function tryWarning(lab, { resolved, proof, text }) {
  const [{ template, values, kinds }, ...more] = reader(Object.keys(WARNINGS), lab.rules)(text);
  assert.deepEqual(more, []);
  try {
    await WARNINGS[template]({ ...resolved, lab, proof }, ...values);
  } catch (error) {
    const { variant, start, moves } = resolved.game;
    assert.fail(
      `"${text}" in ${variant} after ${start} ${moves.join(" ")}, showing ${movesOf(proof)}: ${error.message}`,
    );
  }
  return kinds;
}
