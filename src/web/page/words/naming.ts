// Pieces, moves, values and results in the page's language, with each piece named as it is drawn.

import { faceOf, hasAnimals, isPromoted, kanjiOf } from "../../board/piece";
import type { BoardWords } from "../../board/props";
import { coordinatesOf } from "../../board/squares";
import type { FaceId, Handicap, Move, Rules, Side, Square, Value, Verdict } from "../../engine/questions";
import { isEndless } from "../engine/usi";
import { language, look, words } from "../state/settings";
import { lookUp } from "./look-up";
import type { Animal } from "./types";

/** An estimate within this of zero is an even game. */
export const EVEN_CENTIPAWNS = 50;

const JAPANESE_RANKS = "一二三四五六七八九";

/** Names a side: as "you" and "Raion", by a record's names, or as first and second. */
export type Players = (side: Side) => string;

export const bySide: Players = (side) => words.value.sides[side];

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function showsAnimals(rules: Rules): boolean {
  return look.value === "animals" && hasAnimals(rules);
}

/** Whoever reads Japanese and has no animals on the board expects shogi's own notation. */
function writesJapanese(rules: Rules): boolean {
  return language.value === "ja" && !showsAnimals(rules);
}

export function squareName(rules: Rules, square: Square): string {
  return writesJapanese(rules) ? `${square[0]}${JAPANESE_RANKS[coordinatesOf(square).rank]}` : square;
}

export function titleOf(rules: Rules): string {
  return rules.definition === null ? words.value.say.title(rules) : rules.title;
}

export function handicapName(rules: Rules, { name, without }: Handicap): string {
  const { say, handicaps } = words.value;
  return name ? (lookUp(handicaps, name) ?? name) : say.without(without.map((face) => pieceName(rules, face)));
}

export function pieceName(rules: Rules, id: FaceId): string {
  const { say, animals } = words.value;
  const face = faceOf(rules, id);
  const animal = showsAnimals(rules) && animals[face.animal as Animal];
  if (!animal) return say.faceName(face, kanjiOf(rules, face));
  const isCrowned = rules.faces.some((base) => `+${base.id}` === id && base.animal === face.animal);
  return isCrowned ? say.crowned(animal) : animal;
}

export function kingName(rules: Rules): string {
  const king = rules.faces.find(({ isKing }) => isKing);
  return king ? pieceName(rules, king.id) : "";
}

export function spokenMove(rules: Rules, move: Move, players: Players): string {
  return words.value.say.move({
    player: players(move.side),
    piece: pieceName(rules, move.face),
    from: move.from && squareName(rules, move.from),
    to: squareName(rules, move.to),
    captures: move.captures && pieceName(rules, move.captures),
    turnsInto: move.turnsInto && pieceName(rules, move.turnsInto),
  });
}

/** Such as `Chick 2b×2a+`, `Rook 3c–3a-` for a turn back, or `Chick *3c`. */
export function writtenMove(rules: Rules, { japanese, face, from, to, captures, turnsInto }: Move): string {
  if (writesJapanese(rules)) return japanese;
  const turn = turnsInto === null ? "" : isPromoted(faceOf(rules, turnsInto)) ? "+" : "-";
  return `${capitalised(pieceName(rules, face))} ${from === null ? `*${to}` : `${from}${captures ? "×" : "–"}${to}${turn}`}`;
}

export function verdictText(rules: Rules, { winner, reason }: Verdict, players: Players): string {
  const { say, play } = words.value;
  return `${winner ? say.wins(players(winner)) : play.draw} ${say.ending(reason, kingName(rules))}`;
}

function pawns(centipawns: number): string {
  return (Math.abs(centipawns) / 100).toFixed(1);
}

/** Who is ahead, for a value that is for the player whose `turn` it is. */
export function evaluationText(value: Value, turn: Side): string {
  const { say, analyse } = words.value;
  if (value.kind === "draw") return analyse.drawn;
  const isGood = value.kind === "estimate" ? value.centipawns > 0 : value.kind === "win";
  const leader = bySide(isGood === (turn === "first") ? "first" : "second");
  if (value.kind !== "estimate") return say.forced(leader, value.plies);
  if (isEndless(value)) return say.winsInTheEnd(leader);
  return Math.abs(value.centipawns) < EVEN_CENTIPAWNS ? analyse.even : say.better(leader, pawns(value.centipawns));
}

/** Only an estimate has a decimal point. */
export function valueText(value: Value): string {
  if (value.kind === "estimate")
    return `${value.centipawns < 0 ? "−" : "+"}${isEndless(value) ? "?" : pawns(value.centipawns)}`;
  return value.kind === "draw" ? "=" : `${value.kind === "win" ? "+" : "−"}${value.plies}`;
}

/** `raion` is the side that Raion plays against a person, if any. */
export function boardWords(rules: Rules, raion: Side | null): BoardWords {
  const { board, say, cancel } = words.value;
  const owner = (side: Side): Side | "you" | "raion" => (raion === null ? side : side === raion ? "raion" : "you");
  return {
    ...board,
    cancel,
    ranks: writesJapanese(rules) ? JAPANESE_RANKS : undefined,
    goal: say.goalOf,
    hand: say.hand,
    checksLeft: say.checksLeft,
    movesAs: (face) => say.movesAs(pieceName(rules, face.id)),
    piece: (side, face) => say.owned(owner(side), pieceName(rules, face.id)),
  };
}
