// What a board may ask the engine, so that it needs no rules of its own.

export type Side = "first" | "second";
export type BySide<T> = Record<Side, T>;

/** As in USI, such as `2c`: files count from the first player's right, and ranks from the top. */
export type Square = string;

/** One face of a kind of piece, by the first player's letter, such as `C` or `+C`. */
export type FaceId = string;

export interface Game {
  variant: string;
  /** An SFEN, or `null` for the game's own start. */
  start: string | null;
  /** In USI. */
  moves: string[];
}

/** As the piece's owner sees it. */
export interface Offset {
  forward: number;
  right: number;
}

export interface Face {
  id: FaceId;
  /** In English, in lower case. */
  name: string;
  /** As in a KIF move, and as in a KIF diagram, where it is one character. */
  japanese: [full: string, short: string] | null;
  /** An emoji. */
  animal: string | null;
  isKing: boolean;
  /** The other face, if a move can turn the piece to it. */
  turnsInto: FaceId | null;
  /** How many of this kind the two players have together, with either face up. */
  supply: number;
  /** Steps and jumps. */
  leaps: Offset[];
  /** A `range` of `null` has no limit. */
  slides: (Offset & { range: number | null })[];
  /** No drop may bring a player more than so many on one file. */
  mostPerFile: number | null;
  mayDropToMate: boolean;
}

/** For the player to move. */
export type Result = "win" | "draw" | "loss";

export interface Rules {
  id: string;
  title: string;
  japaneseTitle: string | null;
  files: number;
  ranks: number;
  /** Whether a table gives its exact values. */
  isSolved: boolean;
  /** The unpromoted faces, and then the promoted ones. */
  faces: Face[];
  /** Under `checks` a player wins by checkmate, or by the checks that `Scene.checksLeft` counts. */
  goal: "capture" | "checkmate" | "checks";
  /** With neither flag, a king wins as it arrives. */
  try: { squares: BySide<Square[]>; winsWhenSafe: boolean; winsAfterReply: boolean } | null;
  promotion: { zone: BySide<Square[]>; isForced: boolean; needsCapture: boolean; isReversible: boolean };
  drops: { squares: BySide<Square[]>; ofCaptures: boolean; withEitherFace: boolean };
  /** Whether no drop or unpromoted move may leave a piece where it could never move again. */
  forbidsDeadPieces: boolean;
  /** For a player who has no legal move, and is not in check. */
  stalemate: Result;
  /** `results` is by the side to move at the last occurrence. */
  repetition: { count: number; results: BySide<Result>; punishesPerpetualCheck: boolean } | null;
  /** Whether an entering king may declare a win. */
  declaration: boolean;
}

/** All that can be set up. */
export interface Setup {
  turn: Side;
  pieces: { square: Square; side: Side; face: FaceId }[];
  hands: BySide<{ face: FaceId; count: number }[]>;
}

/** All that a board draws. */
export interface Scene extends Setup {
  /** The square of the mover's king, if it is attacked. */
  check: Square | null;
  checksLeft: BySide<number> | null;
}

export interface Move {
  /** In USI. */
  text: string;
  side: Side;
  /** The face that is up before a step, or as it is dropped. */
  face: FaceId;
  /** `null` for a drop. */
  from: Square | null;
  to: Square;
  /** The face that is up after a step, if it is another. */
  turnsInto: FaceId | null;
  captures: FaceId | null;
}

/** A move, and the scene after it. */
export interface Step {
  move: Move;
  scene: Scene;
}

export type Reason =
  | "lion captured"
  | "try"
  | "checkmate"
  | "no legal move"
  | "repetition"
  | "perpetual check"
  | "check"
  | "no progress"
  /** The record claims this end, and its last position does not show it. */
  | "false claim of checkmate"
  | "false claim of try"
  | "resignation"
  | "time"
  | "illegal move"
  | "declaration"
  | "impasse"
  | "adjudication"
  | "forfeit";

export interface Verdict {
  /** `null` for a draw. */
  winner: Side | null;
  reason: Reason;
}

export interface Position {
  start: Scene;
  /** One for each move of the game. */
  steps: Step[];
  sfen: string;
  /** None once the game is over. */
  legal: Move[];
  verdict: Verdict | null;
  /** Whether the mover may declare a win. */
  canDeclare: boolean;
}

/** The main line of a record. Names and comments are anybody's text. */
export interface GameRecord {
  game: Game;
  names: BySide<string>;
  verdict: Verdict | null;
  /** By the number of moves before the comment. */
  comments: Record<number, string>;
  /** All of the record. Where the fields above differ from it they overrule it, and the line that they leave becomes a variation. */
  tree?: RecordTree;
}

/** A record with its variations. All its text is anybody's. */
export interface RecordTree {
  variant: string;
  /** An SFEN, or `null` for the game's own start. */
  start: string | null;
  /** In the order of the file, by KIF's keys: `先手` and `後手` are the players, or `下手` and `上手` with a handicap. */
  headers: [key: string, value: string][];
  /** The start comes first, and each node after its parent. A node's first child goes on with its line, and the others are variations. */
  nodes: RecordNode[];
}

/** Every node but the start has exactly one of `move`, `unplayed` and `end`. */
export interface RecordNode {
  /** An index into `nodes`, or `null` for the start. */
  parent: number | null;
  /** In USI. */
  move?: string;
  /** An illegal move, or a move after one, as in KIF: `▲３五歩(33)`. */
  unplayed?: string;
  /** `verdict` is `null` if play only stopped. `word` is the file's, where that is not the usual one for the verdict. */
  end?: { verdict: Verdict | null; word?: string };
  comment?: string;
  bookmarks?: string[];
  /** Lines that programs do not show: `#` in KIF, and `'` in CSA. */
  remarks?: string[];
  /** What the move or the end took. */
  milliseconds?: number;
}

export interface RecordFile {
  bytes: number[];
  /** What the format could not hold, in English: `variations`, `times`, `bookmarks` and so on. */
  omissions: string[];
}

/** `plies` counts both players' moves, up to and including the deciding one. */
export type Value =
  | { kind: "win" | "loss"; plies: number }
  | { kind: "draw" }
  | { kind: "estimate"; centipawns: number };

/** Why a move throws the game away. */
export type Harm =
  /** The reply ends the game: by `lion captured`, `try`, `checkmate` or `check`, or by a rarer rule. */
  | { kind: "ends"; reason: Reason }
  /** The opponent wins by force with so many moves of its own, from 2. */
  | { kind: "loses"; moves: number }
  /** The player had a win with so many moves of its own, and `best` starts it. */
  | { kind: "missesWin"; moves: number }
  /** The reply takes this piece, and too little is had for it. */
  | { kind: "dropsPiece"; face: FaceId }
  /** A won game is now level. */
  | { kind: "levels" }
  /** The opponent now has the better game, for no reason that is soon seen. */
  | { kind: "slips" };

/** What a move was worth to the player who made it. */
export interface Judgement {
  value: Value;
  /** For a graph: from -1, lost for the first player, to 1. Before the move, and after it. */
  heights: [before: number, after: number];
  /** Whether the values are a table's. */
  isExact: boolean;
  mark: "?" | "??" | null;
  /** A better move, if there is one. */
  best: { move: Move; value: Value } | null;
  /** What a coach would say. `null` for a move that needs no word. */
  harm: Harm | null;
  /** The best play after the move, from the reply on. It may be empty. */
  punishment: Step[];
}

/** The player to move in `game` wins by force. */
export interface Puzzle {
  game: Game;
  /** In USI, with the longest defence. Its first move is the hint, and half its length, rounded up, the task. */
  solution: string[];
}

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
