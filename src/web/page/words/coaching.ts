// What the coach and the hints say.

import type { Harm, Move, Rules } from "../../engine/questions";
import type { ResolvedGame } from "../state/games";
import { words } from "../state/settings";
import { kingName, pieceName, squareName } from "./naming";

/** Of the last move of a game. */
export function warningText({ rules, verdict, lastMove }: ResolvedGame, harm: Harm): string {
  const { say } = words.value;
  const king = kingName(rules);
  if (verdict?.winner === null && harm.kind !== "missesWin") return say.drawnBy(verdict.reason);
  if (verdict?.winner && verdict.winner !== lastMove?.side) return say.lostBy(verdict.reason, king);
  return say.harm(harm, { king, piece: harm.kind === "dropsPiece" ? pieceName(rules, harm.face) : "" });
}

/** What the player to move must see to at once, if anything. */
export function threatText({ rules, view }: ResolvedGame): string | null {
  const { say } = words.value;
  const king = view.pieces.find(
    ({ side, face }) => side !== view.turn && rules.faces.some(({ id, isKing }) => isKing && id === face),
  );
  if (king && rules.try?.squares[king.side].includes(king.square)) return say.hasArrived(kingName(rules));
  return view.check && say.inCheck(kingName(rules));
}

export function chanceText(rules: Rules, { captures }: Move): string | null {
  return captures && words.value.say.canCatch(pieceName(rules, captures));
}

/** A hint that is not `isWhole` names only the piece. One in the hand is named as it lies there. */
export function hintText({ rules, legal }: ResolvedGame, move: Move, isWhole: boolean): string {
  const { say } = words.value;
  const isDrop = move.from === null;
  const piece = pieceName(rules, isDrop ? move.face.replace("+", "") : move.face);
  if (!isWhole) return say.lookAt(piece, isDrop);
  const isAlike = ({ from, to, face }: Move): boolean =>
    from === move.from && to === move.to && face.replace("+", "") === move.face.replace("+", "");
  const needsChoice = legal.filter(isAlike).length > 1 || (isDrop && move.face.startsWith("+"));
  const hint = say.hint(piece, squareName(rules, move.to), isDrop);
  const up = pieceName(rules, move.turnsInto ?? move.face);
  return needsChoice ? `${hint} ${(isDrop ? say.faceUp : say.choose)(up)}` : hint;
}
