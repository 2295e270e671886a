// The rules, in sentences.

import type { RulePhrases } from "../types";

const list = (items: string[]): string => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(items);
const a = (noun: string): string => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
const A = (noun: string): string => `A${a(noun).slice(1)}`;
const squares = (count: number): string => (count === 1 ? "1 square" : `${count} squares`);

export const rule: RulePhrases = {
  capture: (king) => `Catch the other ${king}, and you win. Look after your own!`,
  checkmate: (king) =>
    `Attacking the other ${king} is called check. If no move can save it, that is checkmate, and you win. You may never put or leave your own ${king} in check.`,
  checks: (king, count) =>
    `Attacking the other ${king} is called check. Give check ${count === 1 ? "once" : `${count} times`}, and you win.${count > 1 ? " So does a check from which no move can save it." : ""} You may never put or leave your own ${king} in check.`,
  steps: (directions) => `Steps ${list(directions)}.`,
  slides: (directions, range) => `Slides ${range === null ? "" : `up to ${range} squares `}${list(directions)}.`,
  hops: (directions, range) =>
    `Hops ${list(directions)} over exactly one piece, ${range === null ? "near or far" : `to land at most ${range} squares away`}.`,
  grasshops: (directions) => `Hops ${list(directions)} over the first piece, and lands just behind it.`,
  keepsToPalace: (piece) => `The ${piece} may never leave its own.`,
  borrows: (king) =>
    `A piece with a friend right behind it moves as that friend would alone, and not in its own way. Even the ${king} does. Green marks show the moves that it has now.`,
  turnsInto: (piece) => `Can turn into the ${piece}.`,
  mostPerFile: (piece, count) =>
    `You may not put down your ${piece} in a column that has ${count === 1 ? "one" : count} of yours already.`,
  stalemate: (result, hasChecks) =>
    `If you have no move to make${hasChecks ? " and are not in check" : ""}, ${{ win: "you win", draw: "the game is a draw", loss: "you lose" }[result]}.`,
  repetition: (count, outcome) =>
    `If the same position comes up ${count} times, ${
      {
        draw: "the game is a draw",
        makerLoses: "whoever brought it about loses",
        makerWins: "whoever brought it about wins",
        first: "the first player wins",
        second: "the second player wins",
      }[outcome]
    }.`,
  try: (king) => `You also win by a try: take your ${king} to a square with a star.`,
  tryAtOnce: "It wins as soon as it arrives.",
  trySafe: "It wins once it stands there and nobody can catch it.",
  tryAfterReply: "It wins if it is not caught on the next move.",
  trySafeOrAfterReply:
    "If nobody can catch it there, it wins at once. If it can be caught, it still wins unless it is caught on the very next move.",
  extinction: (count, result, king, pieces) =>
    `${{ loss: "You also win", draw: "The game is a draw", win: "You lose" }[result]} when the other side has ` +
    (pieces
      ? `${count === 0 ? "none" : `only ${count}`} of these left: ${pieces.join(", ")}.`
      : `only ${count} ${count === 1 ? "piece" : "pieces"} left, counting the ${king}.`),
  jumps: (directions, squares) => `Jumps ${squares} squares ${list(directions)}.`,
  turningJumps: (forward, across, sides) =>
    `Jumps ${squares(Math.abs(forward))} ${forward > 0 ? "forward" : "back"} and ${across} to ${sides === 0 ? "either side" : sides > 0 ? "the right" : "the left"}.`,
  allTurningJumps: (long, short) => `Jumps ${long} squares any straight way and ${short} to either side.`,
  lame: "A piece in the way blocks that.",
  keepsToStars: (piece) => `The ${piece} may go only to the squares with a star.`,
  promotes: (where, needsCapture, isForced) =>
    `Each time one of these pieces ${needsCapture ? "catches another" : "moves"}` +
    (where ? `${needsCapture ? " by a move" : ""} ${where === "to" ? "to" : "to or from"} a square with a star` : "") +
    `, it ${isForced ? "turns" : "may turn"} over.`,
  mustPromote: (piece) => `The ${piece} must turn over when it moves to a star.`,
  staysPromoted: (piece) =>
    piece ? `${A(piece)} stays ${a(piece)} until it is caught.` : "It then stays that way until it is caught.",
  stuck: (piece) => `${A(piece)} that is put down where it has no move is stuck there.`,
  declaration: (king, bigPieces) =>
    `The squares with a star are the far camp. You may declare a win when your ${king} is there and not in check, with at least 10 more of your pieces, and you have 28 points, or 27 as the second player. ` +
    `Count your pieces in the far camp and in your hand: 5 points for each ${bigPieces.join(" or ")}, turned over or not, and 1 for any other but the ${king}.`,
  moveLimit: (count) =>
    `The game is a draw after ${count} moves each in which no piece is caught, put down or turned over for good.`,
  noDropMate: (piece, king) =>
    `You may not give checkmate by putting down your ${piece} right in front of the other ${king}.`,
};
