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

export type Topic = "move" | "capture" | "drop" | "promotion" | "lion" | "try";

/** The sentences that have values in them. */
export interface Phrases {
  /** The name for a piece that is not drawn as an animal. */
  faceName(face: Face, kanji: string | undefined): string;
  crowned(animal: string): string;
  /** Of a built-in game. */
  title(rules: Rules): string;
  hand(side: Side): string;
  owned(owner: Side | "you" | "raion", piece: string): string;
  movesAs(piece: string): string;
  checksLeft(count: number): string;
  move(move: NamedMove): string;
  turnOf(player: string): string;
  inCheck(king: string): string;
  goalOf(side: Side): string;
  /** The other king stands on the squares of a try. */
  hasArrived(king: string): string;
  canCatch(piece: string): string;
  lookAt(piece: string, isInHand: boolean): string;
  hint(piece: string, to: string, isDrop: boolean): string;
  choose(piece: string): string;
  faceUp(piece: string): string;
  wins(player: string): string;
  ending(reason: Reason, king: string): string;
  harm(harm: Harm, threatened: Threatened): string;
  /** Of a move that itself ends the game, in a loss or a draw for its player. */
  lostBy(reason: Reason, king: string): string;
  drawnBy(reason: Reason): string;
  lesson(topic: Topic, piece: string, king: string): string;
  winIn(moves: number): string;
  task(moves: number): string;
  goOn(moves: number): string;
  stars(count: number): string;
  forced(player: string, moves: number): string;
  winsInTheEnd(player: string): string;
  better(player: string, pawns: string): string;
  betterWas(move: string): string;
  depth(plies: number): string;
  solving(percent: number): string;
  tooLarge(positions: number): string;
  seconds(count: number): string;
  timeControl(minutes: number, byoyomi: number, increment: number): string;
  without(pieces: string[]): string;
  moves(count: number): string;
  reviewing(done: number, all: number): string;
  lostAt(number: number): string;
  whichGame(count: number): string;
  omitted(format: string, parts: string[]): string;
  /** A square as a piece's owner sees it. */
  offset(forward: number, right: number): string;
  cannotMove(piece: string): string;
}

/** The rules, in sentences that are true of any game whose `Rules` call for them. */
export interface RulePhrases {
  capture(king: string): string;
  checkmate(king: string): string;
  checks(king: string, count: number): string;
  /** What a try is. One of the next four follows it. */
  try(king: string): string;
  tryAtOnce: string;
  trySafe: string;
  tryAfterReply: string;
  trySafeOrAfterReply: string;
  /** `result` is for the player who has too few. Without `pieces`, every piece counts. */
  extinction(count: number, result: Result, king: string, pieces?: string[]): string;
  steps(directions: string[]): string;
  /** Along a rank, a file or a diagonal. */
  jumps(directions: string[], squares: number): string;
  /** Like a knight. `sides` is 0 for both, and else the sign of the squares to the right. */
  turningJumps(forward: number, across: number, sides: number): string;
  allTurningJumps(long: number, short: number): string;
  slides(directions: string[], range: number | null): string;
  hops(directions: string[], range: number | null): string;
  grasshops(directions: string[]): string;
  /** Follows the sentences of leaps that can be blocked. */
  lame: string;
  keepsToPalace(piece: string): string;
  keepsToStars(piece: string): string;
  borrows(king: string): string;
  turnsInto(piece: string): string;
  /** `where` is the star squares that a move must touch, if any: its last, or its first or last. */
  promotes(where: "to" | "toOrFrom" | null, needsCapture: boolean, isForced: boolean): string;
  mustPromote(piece: string): string;
  staysPromoted(piece: string | undefined): string;
  stuck(piece: string): string;
  declaration(king: string, bigPieces: string[]): string;
  moveLimit(moves: number): string;
  mostPerFile(piece: string, count: number): string;
  noDropMate(piece: string, king: string): string;
  stalemate(result: Result, hasChecks: boolean): string;
  repetition(count: number, outcome: "draw" | "makerLoses" | "makerWins" | Side): string;
}
