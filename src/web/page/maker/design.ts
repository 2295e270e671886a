// A game as it is being made with taps, and the edits to it.

import { coordinatesOf, ranksOf, shifted, SIDES } from "../../board/squares";
import type { Face, FaceId, Offset, PieceOnBoard, Rules, Side, Square } from "../../engine/questions";
import type { Design, Dot } from "../storage/entries";

export const LION = "L";
export const CHICK = "C";
export const HEN = "+C";

export const SIZES = { files: [2, 9], ranks: [3, 9] } as const;

interface Animal {
  emoji: string;
  name: string;
  /** In a record's moves, and in its diagram. */
  japanese: [string, string];
  /** Its usual moves, from two squares ahead to one behind: `o` is a step or a jump, and `|` a slide. */
  dots: string;
}

export const ANIMALS: Record<FaceId, Animal> = {
  [LION]: { emoji: "🦁", name: "lion", japanese: ["ライオン", "ラ"], dots: ".../ooo/o.o/ooo" },
  G: { emoji: "🦒", name: "giraffe", japanese: ["きりん", "き"], dots: ".../.o./o.o/.o." },
  E: { emoji: "🐘", name: "elephant", japanese: ["ぞう", "ぞ"], dots: ".../o.o/.../o.o" },
  [CHICK]: { emoji: "🐤", name: "chick", japanese: ["ひよこ", "ひ"], dots: ".../.o./.../..." },
  S: { emoji: "🐱", name: "cat", japanese: ["ねこ", "ね"], dots: ".../ooo/.../o.o" },
  D: { emoji: "🐶", name: "dog", japanese: ["いぬ", "い"], dots: ".../ooo/o.o/.o." },
  R: { emoji: "🐰", name: "rabbit", japanese: ["うさぎ", "う"], dots: "o.o/.../.../..." },
  B: { emoji: "🐗", name: "boar", japanese: ["いのしし", "猪"], dots: ".../.|./.../..." },
  [HEN]: { emoji: "🐔", name: "hen", japanese: ["にわとり", "に"], dots: ".../ooo/o.o/.o." },
};

/** Dōbutsu shōgi, so that there is something to play from the first tap. */
export function firstDesign(title: string): Design {
  const start: [Square, FaceId][] = [
    ["2d", LION],
    ["1d", "G"],
    ["3d", "E"],
    ["2c", CHICK],
  ];
  const rules = { goal: "capture", hasTry: true, hasDrops: true, hasHens: true } as const;
  const empty: Design = { title, files: 3, ranks: 4, pieces: [], isSymmetric: true, dots: {}, ...rules };
  return start.reduce((design, [square, face]) => withPiece(design, square, "first", face), empty);
}

export function dotsOf(design: Design, face: FaceId): Dot[] {
  const row = (marks: string, index: number): Dot[] =>
    [...marks].flatMap((mark, file) =>
      mark === "." ? [] : [{ forward: 2 - index, right: file - 1, slides: mark === "|" }],
    );
  return design.dots[face] ?? ANIMALS[face]?.dots.split("/").flatMap(row) ?? [];
}

/** A tap makes a step or a jump, then a slide where there can be one, and then nothing again. */
export function withDotTapped(design: Design, face: FaceId, { forward, right }: Offset): Design {
  const dots = dotsOf(design, face);
  const old = dots.find((dot) => dot.forward === forward && dot.right === right);
  const canSlide = face !== LION && Math.max(Math.abs(forward), Math.abs(right)) === 1;
  const next = !old || (canSlide && !old.slides) ? [{ forward, right, slides: old !== undefined }] : [];
  return { ...design, dots: { ...design.dots, [face]: [...dots.filter((dot) => dot !== old), ...next] } };
}

/** The faces that can come up in the game. */
export function facesInPlay({ pieces, hasHens }: Design): FaceId[] {
  const isPlaced = (id: FaceId): boolean => pieces.some(({ face }) => face === id);
  return Object.keys(ANIMALS).filter((id) => (id === HEN ? hasHens && isPlaced(CHICK) : isPlaced(id)));
}

function opposite(design: Design, square: Square): Square {
  const squares = ranksOf(design).flat();
  return squares[squares.length - 1 - squares.indexOf(square)] ?? square;
}

/**
 * Puts a piece on a square, or without a `face` empties it. A lion is moved and never taken away, so each side has one.
 * In a symmetric design the other side gets the same, and the far half is the second player's.
 */
export function withPiece(design: Design, square: Square, chosen: Side, face: FaceId | null): Design {
  const isFar = 2 * coordinatesOf(square).rank < design.ranks - 1;
  const side = design.isSymmetric ? (isFar ? "second" : "first") : chosen;
  const twin = { square: opposite(design, square), side: SIDES[1 - SIDES.indexOf(side)] ?? side };
  const places = design.isSymmetric && twin.square !== square ? [{ square, side }, twin] : [{ square, side }];
  const isReplaced = (piece: PieceOnBoard): boolean => places.some(({ square }) => square === piece.square);
  if (design.pieces.some((piece) => isReplaced(piece) && piece.face === LION)) return design;
  const leaves = (piece: PieceOnBoard): boolean =>
    face === LION && piece.face === LION && places.some(({ side }) => side === piece.side);
  const kept = design.pieces.filter((piece) => !isReplaced(piece) && !leaves(piece));
  return { ...design, pieces: face ? [...kept, ...places.map((place) => ({ ...place, face }))] : kept };
}

/** Each side's pieces keep their distance from its back rank and from the middle file. Those that no longer fit go. */
export function resized(design: Design, files: number, ranks: number): Design {
  const squares = ranksOf({ files, ranks }).flat();
  const left = Math.floor((files - 1) / 2) - Math.floor((design.files - 1) / 2);
  const shift = (side: Side): Offset =>
    side === "first"
      ? { forward: design.ranks - ranks, right: left - (files - design.files) }
      : { forward: 0, right: left };
  const pieces: PieceOnBoard[] = [];
  const isFree = (square: Square): boolean =>
    squares.includes(square) && pieces.every((piece) => piece.square !== square);
  for (const piece of design.pieces.toSorted((one, other) => Number(other.face === LION) - Number(one.face === LION))) {
    const wanted = shifted(piece.square, piece.side, shift(piece.side));
    const home = piece.side === "first" ? squares.findLast(isFree) : squares.find(isFree);
    const square = isFree(wanted) ? wanted : piece.face === LION && home;
    if (square) pieces.push({ ...piece, square });
  }
  return { ...design, files, ranks, pieces };
}

/** Enough of a game's rules to draw it, even while the engine would refuse it. `model` gives the rest. */
export function sketchOf(design: Design, model: Rules): Rules {
  const face = ([id, { emoji, name, japanese }]: [FaceId, Animal]): Face => {
    const dots = dotsOf(design, id);
    const slides = dots.filter(({ slides }) => slides).map((dot) => ({ ...dot, range: null }));
    const moves = { leaps: dots.filter(({ slides }) => !slides), slides, specialMoves: [] };
    const limits = { mustPromote: false, supply: 0, region: null, mostPerFile: null, mayDropToMate: true };
    return { id, name, japanese, animal: emoji, isKing: id === LION, turnsInto: null, ...moves, ...limits };
  };
  const { files, ranks, hasTry } = design;
  const rows = ranksOf(design);
  const squares = { first: rows[0] ?? [], second: rows.at(-1) ?? [] };
  return {
    ...model,
    ...{ id: "", files, ranks, faces: Object.entries(ANIMALS).map(face) },
    try: hasTry ? { squares, winsWhenSafe: true, winsAfterReply: false } : null,
    drops: { squares: { first: [], second: [] }, ofCaptures: false, withEitherFace: false },
  };
}
