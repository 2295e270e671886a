// What a board may ask the engine, so that it needs no rules of its own.

import type {
  DefinitionFile,
  Game,
  GameRecord,
  Handicap,
  Judgement,
  Move,
  Position,
  Puzzle,
  RecordFile,
  RecordTree,
  Rules,
  Setup,
  Table,
  Variant,
} from "./json.generated.js";

// The package's names. The other generated types are parts of these, or the review page's.
export type {
  BySide,
  DefinitionFile,
  Face,
  FaceId,
  Game,
  GameRecord,
  Handicap,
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
  Table,
  Value,
  Variant,
  Verdict,
  View,
  View as Scene,
} from "./json.generated.js";

/** A file or pasted text. `variant` serves where the text fits it and names no other. */
export interface Pasted {
  bytes: number[];
  variant: string | null;
  definition?: string;
}

/** Each question, with what it takes and what it gives. One that cannot be answered is rejected with the cause. */
export interface Questions {
  /** The built-in games, and then those that the engine has loaded. */
  games: [Record<string, never>, Rules[]];
  rules: [Variant, Rules];
  /** The games of a `variants.ini`, in any encoding. They are not loaded: each has its `definition`. */
  readGames: [{ bytes: number[] }, DefinitionFile];
  /** Starts in which the second player gives up pieces and moves first, the smallest first. */
  handicaps: [Variant, Handicap[]];
  position: [{ game: Game }, Position];
  /** The SFEN of a position that can occur. */
  sfen: [Variant & { setup: Setup }, string];
  /** The state of the table for a game's position. Asking opens it or starts solving it, as a search does. */
  table: [{ game: Game }, Table];
  /**
   * The first game of a KIF, KI2, CSA or JKF file, of USI `position` lines, or of a bare SFEN, in any encoding.
   * `furtherGames` counts the games after the first.
   */
  readRecord: [Pasted, Required<GameRecord> & { furtherGames: number }];
  /** A file in the format that its name asks for: `.kifu` and `.ki2u` are UTF-8, as `.csa` and `.jkf` are. */
  writeRecord: [{ record: GameRecord; fileName: string }, number[]];
  /** Every game of what `readRecord` reads. */
  readTrees: [Pasted, RecordTree[]];
  /** As `writeRecord`, for any number of games, and with what the format leaves out. */
  writeTrees: [{ trees: RecordTree[]; fileName: string }, RecordFile];
  /** For each node of a tree, its move, if it has one that can be played. */
  moves: [{ tree: RecordTree }, (Move | null)[]];
  /** Judges the last move of a game: by the table if that is ready, and else by a short search. */
  judge: [{ game: Game }, Judgement];
  /**
   * A puzzle for one who has solved so many, or else of so many `moves`. It may be easier, and starts from no SFEN in
   * `seen`. The same seed may give another once there is a table.
   */
  puzzle: [Variant & { solved: number; seed: number; moves?: number; seen?: string[] }, Puzzle];
  /**
   * The puzzle after `move` and the defence, or `null` if the move does not win in time.
   * It is solved when no solution is left.
   */
  attempt: [{ puzzle: Puzzle; move: string }, Puzzle | null];
}
