// What the three languages share.

import type { Face, Harm, Reason, Result, Rules, Side } from "../../engine/questions";

export type Animal = "🦁" | "🦒" | "🐘" | "🐤" | "🐔" | "🐶" | "🐱" | "🐰" | "🐗" | "🐳" | "🐟" | "🦞" | "🐢";

/** As the piece's owner sees it. */
export type Direction = `${"forward" | "level" | "back"}${"Left" | "" | "Right"}`;

/** A move, with its pieces named. */
export interface NamedMove {
  player: string;
  piece: string;
  from: string | null;
  to: string;
  captures: string | null;
  turnsInto: string | null;
}

/** The pieces that a coach's warning speaks of. */
export interface Threatened {
  king: string;
  piece: string;
}

/** The sentences that have values in them. */
export interface Phrases {
  /** The name for a piece that is not drawn as an animal. */
  faceName(face: Face): string;
  /** The same in a list of moves, if the language has a shorter form. */
  recordName?(face: Face): string | undefined;
  crowned(animal: string): string;
  title(rules: Rules): string;
  level(level: number): string;
  hand(side: Side): string;
  owned(owner: Side | "you" | "raion", piece: string): string;
  movesAs(piece: string): string;
  checksLeft(count: number): string;
  move(move: NamedMove): string;
  turnOf(player: string): string;
  inCheck(king: string): string;
  hint(piece: string, to: string, isDrop: boolean): string;
  choose(piece: string): string;
  wins(player: string): string;
  ending(reason: Reason, king: string): string;
  harm(harm: Harm, threatened: Threatened): string;
  task(moves: number): string;
  goOn(moves: number): string;
  stars(count: number): string;
  forced(player: string, moves: number): string;
  better(player: string, pawns: string): string;
  betterWas(move: string): string;
  depth(plies: number): string;
  solving(percent: number): string;
  seconds(count: number): string;
}

/** The rules, in sentences that are true of any game whose `Rules` call for them. */
export interface RulePhrases {
  capture(king: string): string;
  checkmate(king: string): string;
  checks(king: string, count: number): string;
  tryAtOnce(king: string): string;
  trySafe(king: string): string;
  tryAfterReply(king: string): string;
  /** For a game in which every piece counts. `result` is for the player who has too few. */
  extinction(count: number, result: Result, king: string): string;
  steps(directions: string[]): string;
  jumps(directions: string[]): string;
  slides(directions: string[], range: number | null): string;
  hops(directions: string[], range: number | null): string;
  grasshops(directions: string[]): string;
  lameLeaps(directions: string[]): string;
  keepsToPalace(piece: string): string;
  borrows(king: string): string;
  turnsInto(piece: string): string;
  promotes(isForced: boolean): string;
  mostPerFile(piece: string, count: number): string;
  noDropMate(piece: string): string;
  stalemate(result: Result): string;
  repetition(count: number, outcome: "draw" | "makerLoses" | "makerWins" | Side): string;
}
