// Pieces, moves, values and results in the page's language, with each piece named as it is drawn.

import { faceOf, hasAnimals } from "../../board/piece";
import type { BoardWords } from "../../board/props";
import type { FaceId, Move, Rules, Side, Value, Verdict } from "../../engine/questions";
import { look, words } from "../state/settings";
import type { Animal } from "./types";

/** Names a side: as "you" and "Raion", by a record's names, or as first and second. */
export type Players = (side: Side) => string;

export const bySide: Players = (side) => words.value.sides[side];

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function showsAnimals(rules: Rules): boolean {
  return look.value === "animals" && hasAnimals(rules);
}

export function pieceName(rules: Rules, id: FaceId): string {
  const { say, animals } = words.value;
  const face = faceOf(rules, id);
  const animal = showsAnimals(rules) && animals[face.animal as Animal];
  if (!animal) return say.faceName(face);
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
    from: move.from,
    to: move.to,
    captures: move.captures && pieceName(rules, move.captures),
    turnsInto: move.turnsInto && pieceName(rules, move.turnsInto),
  });
}

/** Without the piece: `2c–2b`, `2b×2a+` or `*3c`. */
function squaresOf({ from, to, captures, turnsInto }: Move): string {
  return from === null ? `*${to}` : `${from}${captures ? "×" : "–"}${to}${turnsInto ? "+" : ""}`;
}

export function writtenMove(rules: Rules, move: Move): string {
  const short = showsAnimals(rules) ? undefined : words.value.say.recordName?.(faceOf(rules, move.face));
  return `${short ?? capitalised(pieceName(rules, move.face))} ${squaresOf(move)}`;
}

export function hintText({ rules, legal }: { rules: Rules; legal: Move[] }, move: Move): string {
  const { say } = words.value;
  const hint = say.hint(pieceName(rules, move.face), move.to, move.from === null);
  const hasChoice =
    move.from !== null && legal.filter(({ from, to }) => from === move.from && to === move.to).length > 1;
  return hasChoice ? `${hint} ${say.choose(pieceName(rules, move.turnsInto ?? move.face))}` : hint;
}

export function verdictText(rules: Rules, { winner, reason }: Verdict, players: Players): string {
  const { say, play } = words.value;
  return `${winner ? say.wins(players(winner)) : play.draw} ${say.ending(reason, kingName(rules))}`;
}

export function pawns(centipawns: number): string {
  return (Math.abs(centipawns) / 100).toFixed(1);
}

/** Only an estimate has a decimal point. */
export function valueText(value: Value): string {
  if (value.kind === "estimate") return `${value.centipawns < 0 ? "−" : "+"}${pawns(value.centipawns)}`;
  return value.kind === "draw" ? "=" : `${value.kind === "win" ? "+" : "−"}${value.plies}`;
}

/** `raion` is the side that Raion plays against a person, if any. */
export function boardWords(rules: Rules, raion: Side | null): BoardWords {
  const { board, say, cancel } = words.value;
  const owner = (side: Side): Side | "you" | "raion" => (raion === null ? side : side === raion ? "raion" : "you");
  return {
    ...board,
    cancel,
    hand: say.hand,
    checksLeft: say.checksLeft,
    movesAs: (face) => say.movesAs(pieceName(rules, face.id)),
    piece: (side, face) => say.owned(owner(side), pieceName(rules, face.id)),
  };
}
