// What a board may ask the engine, so that it needs no rules of its own.

import type { Game, GameRecord, Judgement, Position, Puzzle, RecordFile, RecordTree, Rules, Setup } from "./json.generated.js";

// The package's names. The other generated types are parts of these, or the review page's.
export type {
  BySide,
  Face,
  FaceId,
  Game,
  GameRecord,
  Harm,
  Judgement,
  Move,
  Offset,
  PieceOnBoard,
  Position,
  Puzzle,
  Reason,
  RecordFile,
  RecordNode,
  RecordTree,
  Result,
  Rules,
  Setup,
  Side,
  SpecialMove,
  Square,
  Step,
  Value,
  Verdict,
  View,
  View as Scene,
} from "./json.generated.js";

/** Each question, with what it takes and what it gives. One that cannot be answered is rejected with the cause. */
export interface Questions {
  /** The built-in games. */
  games: [Record<string, never>, Rules[]];
  position: [{ game: Game }, Position];
  /** The SFEN of a position that can occur. */
  sfen: [{ variant: string; setup: Setup }, string];
  /**
   * The first game of a KIF, KI2, CSA or JKF file, of USI `position` lines, or of a bare SFEN, in any encoding.
   * `variant` serves where the text fits it and names no other. `furtherGames` counts the games after the first.
   */
  readRecord: [{ bytes: number[]; variant: string | null }, Required<GameRecord> & { furtherGames: number }];
  /** A file in the format that its name asks for: `.kifu` and `.ki2u` are UTF-8, as `.csa` and `.jkf` are. */
  writeRecord: [{ record: GameRecord; fileName: string }, number[]];
  /** Every game of what `readRecord` reads. */
  readTrees: [{ bytes: number[]; variant: string | null }, RecordTree[]];
  /** As `writeRecord`, for any number of games, and with what the format leaves out. */
  writeTrees: [{ trees: RecordTree[]; fileName: string }, RecordFile];
  /** Judges the last move of a game: by the table if that is ready, and else by a short search. */
  judge: [{ game: Game }, Judgement];
  /** A puzzle for one who has solved so many. The same seed may give another once there is a table. */
  puzzle: [{ variant: string; solved: number; seed: number }, Puzzle];
  /**
   * The puzzle after `move` and the defence, or `null` if the move does not win in time.
   * It is solved when no solution is left.
   */
  attempt: [{ puzzle: Puzzle; move: string }, Puzzle | null];
}
