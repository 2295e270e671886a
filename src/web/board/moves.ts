// A piece's moves, as its marks, its diagrams and its sentences need them.

import type { Face, Offset, PieceOnBoard, Rules, SpecialMove, Square } from "../engine/questions";
import { shifted } from "./squares";

/** In king's steps. */
export function reach({ forward, right }: Offset): number {
  return Math.max(Math.abs(forward), Math.abs(right));
}

export function isHop({ kind }: SpecialMove): boolean {
  return kind === "hop" || kind === "grasshop";
}

/** The plain moves and the special ones, in one form. */
export function movesOf({ slides, leaps, specialMoves }: Face): SpecialMove[] {
  return [
    ...slides.map((slide) => ({ ...slide, kind: "slide", only: null }) as const),
    ...leaps.map((leap) => ({ ...leap, kind: "leap", range: null, only: null }) as const),
    ...specialMoves,
  ];
}

/** Moves that one diagram can show. They have one condition, and all or none of them hop. */
export interface MoveGroup {
  only: SpecialMove["only"];
  moves: SpecialMove[];
}

export function groupsOf(face: Face): MoveGroup[] {
  const groups = [false, true].flatMap((hops) =>
    ([null, "quiet", "capture", "diagonalLines"] as const).map((only) => ({
      only,
      moves: movesOf(face).filter((move) => move.only === only && isHop(move) === hops),
    })),
  );
  return groups.filter(({ moves }) => moves.length > 0);
}

/** How a piece moves from where it stands. */
export interface Role {
  moves: SpecialMove[];
  /** The piece behind it, if that changes its moves. */
  lender: Face | null;
}

/** Off the board. */
export function ownRole(face: Face): Role {
  return { moves: movesOf(face).filter(({ only }) => only !== "diagonalLines"), lender: null };
}

export function roleOf(rules: Rules, pieces: PieceOnBoard[], { square, side }: PieceOnBoard, face: Face): Role {
  const rear = rules.borrowsMoves && shifted(square, side, { forward: -1, right: 0 });
  const behind = pieces.find((piece) => piece.square === rear && piece.side === side);
  const model = rules.faces.find(({ id }) => id === behind?.face) ?? face;
  const isOnLine = (at: Square): boolean => rules.diagonalLines.includes(at);
  const isPossible = (move: SpecialMove): boolean => {
    const to = shifted(square, side, move);
    if (move.kind === "leap" && face.region?.[side].includes(to) === false) return false;
    return move.only !== "diagonalLines" || (isOnLine(square) && isOnLine(to));
  };
  const isChanged = model !== face && JSON.stringify(movesOf(model)) !== JSON.stringify(movesOf(face));
  return { moves: movesOf(model).filter(isPossible), lender: isChanged ? model : null };
}
