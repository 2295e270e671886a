// What each square and each piece in hand shows and says.

import type { Face, Move, Rules, Side } from "../engine/questions";
import { faceOf, isPromoted } from "./piece";
import type { BoardView, MoveLabel, Place } from "./view";

export interface Appearance {
  piece: { side: Side; face: Face } | null;
  /** For a piece in hand. */
  count: number | null;
  states: Record<"movable" | "selected" | "target" | "played" | "check" | "absent", boolean>;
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

export function movesFrom(view: BoardView, place: Place | null): Move[] {
  if (!place || !view.legal || view.onTap) return [];
  if ("square" in place) return view.legal.filter((move) => move.from === place.square);
  return view.legal.filter((move) => move.from === null && nameOf(originOf(move)) === nameOf(place));
}

export function handKinds(rules: Rules): Face[] {
  return rules.faces.filter((face) => !face.isKing && !isPromoted(face));
}

/** An editor shows every kind, so that an empty hand can be tapped too. */
export function handPlaces(view: BoardView, side: Side): Place[] {
  const held = view.scene.hands[side].filter(({ count }) => count > 0).map(({ face }) => face);
  const offered = view.onTap ? handKinds(view.rules) : [];
  const faces = view.rules.faces.filter((face) => held.includes(face.id) || offered.includes(face));
  return faces.map(({ id }) => ({ side, face: id }));
}

function bestValue({ labels }: BoardView, moves: Move[]): MoveLabel | undefined {
  if (!labels || moves.length === 0) return undefined;
  const texts = new Set(moves.map((move) => move.text));
  return [...labels].find(([text]) => texts.has(text))?.[1];
}

export function appearanceOf(view: BoardView, place: Place, selected: Place | null): Appearance {
  const { scene, words, lastMove } = view;
  const square = "square" in place ? place.square : undefined;
  const found = "square" in place ? scene.pieces.find((piece) => piece.square === square) : place;
  const piece = found ? { side: found.side, face: faceOf(view.rules, found.face) } : null;
  const count = "side" in place ? (scene.hands[place.side].find(({ face }) => face === place.face)?.count ?? 0) : null;
  const leaving = movesFrom(view, place);
  const arriving = movesFrom(view, selected).filter((move) => move.to === square);
  const states = {
    movable: leaving.length > 0,
    selected: selected !== null && nameOf(selected) === nameOf(place),
    target: arriving.length > 0,
    played: square !== undefined && (lastMove?.from === square || lastMove?.to === square),
    check: scene.check === square,
    absent: count === 0,
  };
  const value = bestValue(view, selected ? arriving : leaving);
  const description = [
    square,
    piece ? words.piece(piece.side, piece.face) : words.empty,
    count?.toString(),
    states.check && words.inCheck,
    states.played && words.lastMove,
    states.target && words.target,
    value?.text,
  ];
  return { piece, count, states, value, description: description.filter(Boolean).join(", ") };
}
