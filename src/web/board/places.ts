// What each square and each piece in hand shows and says.

import type { Face, Move, Rules, Side } from "../engine/questions";
import { ownRole, type Role, roleOf } from "./moves";
import { faceOf, isPromoted } from "./piece";
import type { BoardProps, MoveLabel, Place } from "./props";
import { SIDES } from "./squares";

export interface Appearance {
  piece: { side: Side; face: Face; role: Role } | null;
  /** For a piece in hand. */
  count: number | null;
  states: Record<"movable" | "selected" | "target" | "played" | "check" | "absent" | "glow" | "won" | "starred", boolean>;
  /** Whose king wins here by a try. */
  goal: Side | undefined;
  value: MoveLabel | undefined;
  /** All of this, in words. */
  description: string;
}

export function nameOf(place: Place): string {
  return "square" in place ? place.square : `${place.side} ${place.face}`;
}

export function originOf(move: Move): Place {
  return move.from === null ? { side: move.side, face: move.face.replace("+", "") } : { square: move.from };
}

export function movesFrom(props: BoardProps, place: Place | null): Move[] {
  if (!place || !props.legal || props.onTap) return [];
  if ("square" in place) return props.legal.filter((move) => move.from === place.square);
  return props.legal.filter((move) => move.from === null && nameOf(originOf(move)) === nameOf(place));
}

/** None in a game without hands. */
export function handKinds(rules: Rules): Face[] {
  const { squares, ofCaptures } = rules.drops;
  const hasHands = ofCaptures || squares.first.length + squares.second.length > 0;
  return hasHands ? rules.faces.filter((face) => !face.isKing && !isPromoted(face)) : [];
}

/** An editor shows every kind, so that an empty hand can be tapped too. */
export function handPlaces(props: BoardProps, side: Side): Place[] {
  const held = props.view.hands[side].filter(({ count }) => count > 0).map(({ face }) => face);
  const offered = props.onTap ? handKinds(props.rules) : [];
  const faces = props.rules.faces.filter((face) => held.includes(face.id) || offered.includes(face));
  return faces.map(({ id }) => ({ side, face: id }));
}

function bestValue({ labels }: BoardProps, moves: Move[]): MoveLabel | undefined {
  if (!labels || moves.length === 0) return undefined;
  const texts = new Set(moves.map((move) => move.text));
  return [...labels].find(([text]) => texts.has(text))?.[1];
}

function pieceAt({ rules, view }: BoardProps, place: Place): Appearance["piece"] {
  if ("side" in place) {
    const face = faceOf(rules, place.face);
    return { side: place.side, face, role: ownRole(face) };
  }
  const found = view.pieces.find(({ square }) => square === place.square);
  if (!found) return null;
  const face = faceOf(rules, found.face);
  return { side: found.side, face, role: roleOf(rules, view.pieces, found, face) };
}

export function appearanceOf(props: BoardProps, place: Place, selected: Place | null): Appearance {
  const { rules, view, words, lastMove, winner } = props;
  const square = "square" in place ? place.square : undefined;
  const piece = pieceAt(props, place);
  const count = "side" in place ? (view.hands[place.side].find(({ face }) => face === place.face)?.count ?? 0) : null;
  const leaving = movesFrom(props, place);
  const arriving = movesFrom(props, selected).filter((move) => move.to === square);
  const states = {
    movable: leaving.length > 0,
    selected: selected !== null && nameOf(selected) === nameOf(place),
    target: arriving.length > 0,
    played: square !== undefined && (lastMove?.from === square || lastMove?.to === square),
    check: view.check === square && winner !== view.turn,
    absent: count === 0,
    glow: !selected && !!props.glow && nameOf(props.glow) === nameOf(place),
    won: piece !== null && piece.face.isKing && piece.side === winner,
    starred: square !== undefined && props.star === square,
  };
  const isGoal = (side: Side): boolean => rules.try?.squares[side].includes(square ?? "") ?? false;
  const goal = props.star === undefined ? SIDES.find(isGoal) : undefined;
  const value = bestValue(props, selected ? arriving : leaving);
  const description = [
    square,
    piece ? words.piece(piece.side, piece.face) : words.empty,
    piece?.role.lender && words.movesAs(piece.role.lender),
    count?.toString(),
    goal && words.goal?.(goal),
    states.check && words.inCheck,
    states.played && words.lastMove,
    states.target && words.target,
    value?.text,
  ];
  return { piece, count, states, goal, value, description: description.filter(Boolean).join(", ") };
}
