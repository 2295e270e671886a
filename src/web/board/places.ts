// What each square and each piece in hand shows and says.

import type { Face, Move, Rules, Side } from "../engine/questions";
import { faceOf, isPromoted } from "./piece";
import type { BoardProps, MoveLabel, Place } from "./props";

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

export function movesFrom(props: BoardProps, place: Place | null): Move[] {
  if (!place || !props.legal || props.onTap) return [];
  if ("square" in place) return props.legal.filter((move) => move.from === place.square);
  return props.legal.filter((move) => move.from === null && nameOf(originOf(move)) === nameOf(place));
}

export function handKinds(rules: Rules): Face[] {
  return rules.faces.filter((face) => !face.isKing && !isPromoted(face));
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

export function appearanceOf(props: BoardProps, place: Place, selected: Place | null): Appearance {
  const { view, words, lastMove } = props;
  const square = "square" in place ? place.square : undefined;
  const found = "square" in place ? view.pieces.find((piece) => piece.square === square) : place;
  const piece = found ? { side: found.side, face: faceOf(props.rules, found.face) } : null;
  const count = "side" in place ? (view.hands[place.side].find(({ face }) => face === place.face)?.count ?? 0) : null;
  const leaving = movesFrom(props, place);
  const arriving = movesFrom(props, selected).filter((move) => move.to === square);
  const states = {
    movable: leaving.length > 0,
    selected: selected !== null && nameOf(selected) === nameOf(place),
    target: arriving.length > 0,
    played: square !== undefined && (lastMove?.from === square || lastMove?.to === square),
    check: view.check === square,
    absent: count === 0,
  };
  const value = bestValue(props, selected ? arriving : leaving);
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
