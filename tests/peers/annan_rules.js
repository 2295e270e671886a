// Annan shogi from shogiops's attacks, with every move tried on a board as lishogi's server does.
// shogiops's own list takes shortcuts that borrowed moves break.

import { attacks } from "shogiops/attacks";
import { makeUsi, opposite, squareFile } from "shogiops/util";
import { directlyBehind } from "shogiops/variant/annanshogi";
import { fullSquareSet, pieceCanPromote } from "shogiops/variant/util";

const SQUARES = fullSquareSet("annanshogi");

export function after(position, move) {
  const next = position.clone();
  next.play(move);
  return next;
}

export const kingOf = (position, color) => position.kingsOf(color).singleSquare();

export const checkersOf = (position, color) =>
  position.squareAttackers(kingOf(position, color), opposite(color), position.board.occupied);

function* steps({ board, turn }) {
  for (const from of board.color(turn)) {
    const [piece, behind] = [board.get(from), board.get(directlyBehind(turn, from))];
    const targets = attacks(behind?.color === turn ? behind : piece, from, board.occupied);
    for (const to of targets.intersect(SQUARES).diff(board.color(turn))) {
      yield { from, to, promotion: false };
      if (pieceCanPromote("annanshogi")(piece, from, to, board.get(to))) yield { from, to, promotion: true };
    }
  }
}

function* drops({ board, hands, turn }) {
  const pawnFiles = [...board.pieces(turn, "pawn")].map(squareFile);
  for (const [role, count] of hands.color(turn)) {
    for (const to of count > 0 ? SQUARES.diff(board.occupied) : []) {
      if (role !== "pawn" || !pawnFiles.includes(squareFile(to))) yield { role, to };
    }
  }
}

// Whether or not they are legal.
export const candidates = (position) => [...steps(position), ...drops(position)];

// The server looks only at a pawn that is dropped right before the king.
function isPawnDropMate(position, move) {
  const before = directlyBehind(position.turn, kingOf(position, opposite(position.turn)));
  return move.role === "pawn" && move.to === before && safeMoves(after(position, move)).length === 0;
}

function safeMoves(position) {
  // Only the squares matter to the mover's king, and each try takes long.
  const known = new Map();
  return candidates(position).filter((move) => {
    const key = `${move.from} ${move.to}`;
    if (!known.has(key)) known.set(key, checkersOf(after(position, move), position.turn).isEmpty());
    return known.get(key);
  });
}

export const legalMoves = (position) =>
  safeMoves(position)
    .filter((move) => !isPawnDropMate(position, move))
    .map(makeUsi);
