// Generated from the Rust by `npm --prefix src/web run types`. Do not edit.

export const REASONS = [
  "lion captured",
  "try",
  "checkmate",
  "no legal move",
  "repetition",
  "perpetual check",
  "check",
  "no progress",
  "extinction",
  "false claim of checkmate",
  "false claim of try",
  "resignation",
  "time",
  "illegal move",
  "declaration",
  "impasse",
  "adjudication",
  "forfeit"
] as const;

/** With a false claim, the record claims that end, and its last position does not show it. */
export type Reason = (typeof REASONS)[number];

export type Mark = "?" | "??";

export type BySide<T> = { first: T, second: T, };

export type Choice = { move: Move, value: Value, };

/**
 * What a `variants.ini` holds.
 */
export type DefinitionFile = { games: Array<Rules>,
/**
 * For each section that cannot be played: its name, its line and the cause.
 */
refusals: Array<string>, };

export type Drops = { squares: BySide<Array<Square>>, ofCaptures: boolean, withEitherFace: boolean, };

export type End = {
/**
 * `null` if play only stopped.
 */
verdict: Verdict | null,
/**
 * The file's word, where that is not the usual one for the verdict.
 */
word?: string, };

/**
 * The game ends when a player has too few pieces, on the board and in the hand together.
 */
export type Extinction = {
/**
 * The faces that count.
 */
faces: Array<FaceId>,
/**
 * So many are too few.
 */
count: number,
/**
 * For that player.
 */
result: Result, };

export type Face = { id: FaceId,
/**
 * In English, in lower case.
 */
name: string,
/**
 * As in a KIF move, and as in a KIF diagram, where it is one character.
 */
japanese: [string, string] | null,
/**
 * An emoji.
 */
animal: string | null, isKing: boolean,
/**
 * The other face, if a move can turn the piece to it.
 */
turnsInto: FaceId | null,
/**
 * Whether no move may leave it in the promotion zone as it is, though others have the choice.
 */
mustPromote: boolean,
/**
 * How many of this kind the two players have together, with either face up.
 */
supply: number,
/**
 * The squares that it must keep to, or `null` for the whole board.
 */
region: BySide<Array<Square>> | null,
/**
 * No drop may bring a player more than so many on one file.
 */
mostPerFile: number | null, mayDropToMate: boolean,
/**
 * Steps and jumps that move or capture, whatever is in the way.
 */
leaps: Array<Offset>,
/**
 * Slides that move or capture.
 */
slides: Array<Slide>,
/**
 * Every other move.
 */
specialMoves: Array<SpecialMove>, };

/**
 * One face of a kind of piece, by the first player's letter, such as `C` or `+C`.
 */
export type FaceId = string;

export type Frame = { scene: View, caption: string, advice: string, played: Move | null,
/**
 * A move of the position before `played`.
 */
better: Move | null,
/**
 * From -1, lost for the first player, to 1.
 */
height: number,
/**
 * After a marked move, one for each of the first moves of the line that punishes it.
 */
refutation: Array<Frame>, };

export type Game = {
/**
 * An SFEN, or `null` for the game's own start.
 */
start: string | null,
/**
 * In USI.
 */
moves: Array<string>,
/**
 * The game's name.
 */
variant: string,
/**
 * The text of a `variants.ini` in which to look it up, in place of the loaded games.
 * An answer has it for every game that is not built in.
 */
definition?: string, };

/**
 * The main line of a record. Names and comments are anybody's text.
 */
export type GameRecord = { game: Game, names: BySide<string>, verdict: Verdict | null,
/**
 * By the number of moves before the comment.
 */
comments: { [key in number]: string },
/**
 * All of the record. Where the fields above differ from it they overrule it, and the line
 * that they leave becomes a variation.
 */
tree?: RecordTree, };

export type Goal = "capture" | "checkmate" | "checks";

export type Handicap = {
/**
 * As in KIF, such as `二枚落ち`. Only shogi's have names.
 */
name: string | null,
/**
 * The pieces that are left out.
 */
without: Array<FaceId>,
/**
 * An SFEN.
 */
start: string, };

/**
 * Why a move throws the game away.
 * - `ends`: the move or else the reply ends the game, by `lion captured`, `try`, `checkmate` or a rarer rule.
 * - `loses`: the opponent wins by force with so many moves of its own. One move is a declaration.
 * - `missesWin`: the player had a win with so many moves of its own, and `best` starts it.
 * - `dropsPiece`: the reply takes this piece, and too little is had for it.
 * - `levels`: a won game is now level.
 * - `slips`: the opponent now has the better game, for no reason that is soon seen.
 */
export type Harm = { "kind": "ends", reason: Reason, } | { "kind": "loses", moves: number, } | { "kind": "missesWin", moves: number, } | { "kind": "dropsPiece", face: FaceId, } | { "kind": "levels" } | { "kind": "slips" };

/**
 * What a move was worth to the player who made it.
 */
export type Judgement = { value: Value,
/**
 * For a graph: from -1, lost for the first player, to 1. Before the move, and after it.
 */
heights: [number, number],
/**
 * Whether the values are a table's.
 */
isExact: boolean,
/**
 * Whether the move turns a game that was not lost into one that is.
 */
losesGame: boolean, mark: Mark | null,
/**
 * A better move, if there is one.
 */
best: Choice | null,
/**
 * What a coach would say. `null` for a move that needs no word.
 */
harm: Harm | null,
/**
 * The best play after the move, from the reply on. It may be empty. Where `harm` tells of a
 * loss, it goes to the end of the game.
 */
punishment: Array<Step>,
/**
 * The win that `harm` says was missed, from the position before the move to the end.
 */
missedWin: Array<Step>, };

export type Move = {
/**
 * In USI.
 */
text: string,
/**
 * As in KI2, such as `▲７六歩`.
 */
japanese: string, side: Side,
/**
 * The face that is up before a step, or as it is dropped.
 */
face: FaceId,
/**
 * `null` for a drop.
 */
from: Square | null, to: Square,
/**
 * The face that is up after a step, if it is another.
 */
turnsInto: FaceId | null, captures: FaceId | null, };

/**
 * - `quiet`: it never captures.
 * - `capture`: it must capture.
 * - `diagonalLines`: it moves or captures, but keeps to `Rules.diagonalLines`.
 */
export type MoveCondition = "quiet" | "capture" | "diagonalLines";

/**
 * - `leap`: goes there whatever is in the way.
 * - `lameLeap`: a piece on its path blocks it. The path goes straight first, and then diagonally.
 * - `slide`: passes only empty squares.
 * - `hop`: passes exactly one piece, of either side.
 * - `grasshop`: a hop that ends just behind that piece.
 */
export type MoveKind = "leap" | "lameLeap" | "slide" | "hop" | "grasshop";

/**
 * As the piece's owner sees it.
 */
export type Offset = { forward: number, right: number, };

export type PieceOnBoard = { square: Square, side: Side, face: FaceId, };

export type PiecesInHand = { face: FaceId, count: number, };

export type Position = { start: View,
/**
 * One for each move of the game.
 */
steps: Array<Step>, sfen: string,
/**
 * None once the game is over.
 */
legal: Array<Move>, verdict: Verdict | null,
/**
 * Whether the mover may declare a win.
 */
canDeclare: boolean, };

export type Promotion = { zone: BySide<Array<Square>>, isForced: boolean, needsCapture: boolean, isReversible: boolean, };

/**
 * The player to move in `game` wins by force.
 */
export type Puzzle = { game: Game,
/**
 * In USI, with the longest defence. Its first move is the hint, and half its length, rounded
 * up, the task.
 */
solution: Array<string>, };

export type RecordFile = { bytes: Array<number>,
/**
 * What the format could not hold, in English: `variations`, `times`, `bookmarks` and so on.
 */
omissions: Array<string>, };

/**
 * Every node but the start has exactly one of `move`, `unplayed` and `end`.
 */
export type RecordNode = {
/**
 * An index into `nodes`, or `null` for the start.
 */
parent: number | null,
/**
 * In USI.
 */
move?: string,
/**
 * An illegal move, or a move after one, as in KIF: `▲３五歩(33)`.
 */
unplayed?: string, end?: End, comment?: string, bookmarks?: Array<string>,
/**
 * Lines that programs do not show: `#` in KIF, and `'` in CSA.
 */
remarks?: Array<string>,
/**
 * What the move or the end took.
 */
milliseconds?: number, };

/**
 * A record with its variations. All its text is anybody's.
 */
export type RecordTree = {
/**
 * An SFEN, or `null` for the game's own start.
 */
start: string | null,
/**
 * Keys and values in the order of the file, by KIF's keys: `先手` and `後手` are the players,
 * or `下手` and `上手` with a handicap.
 */
headers: Array<[string, string]>,
/**
 * The start comes first, and each node after its parent. A node's first child goes on with its
 * line, and the others are variations.
 */
nodes: Array<RecordNode>,
/**
 * The game's name.
 */
variant: string,
/**
 * The text of a `variants.ini` in which to look it up, in place of the loaded games.
 * An answer has it for every game that is not built in.
 */
definition?: string, };

export type Repetition = { count: number,
/**
 * By the side to move at the last occurrence.
 */
results: BySide<Result>, punishesPerpetualCheck: boolean, };

/**
 * For the player to move, unless its field names another.
 */
export type Result = "win" | "draw" | "loss";

/**
 * What `raion review --json` prints. Names and comments are anybody's text.
 */
export type Review = { format: string, version: number, variant: string, start: string, first: string, second: string, result: Verdict | null, exact: boolean, ignored_rules: Array<string>, comment: string | null, moves: Array<ReviewedMove>, lost_at: number | null, };

/**
 * The data of the page that `raion review --html` writes.
 */
export type ReviewPage = { review: Review, title: string, result: string, method: string, summary: string, rules: Rules,
/**
 * The start, then one after each move.
 */
frames: [Frame, ...Frame[]], };

export type ReviewedMove = { number: number, player: Side, move: string, value: string, best: string, best_value: string, chance: number, best_chance: number, mark: Mark | null, changed_result: boolean, refutation: Array<string>, comment: string | null, };

export type Rules = { id: string,
/**
 * The sections of a `variants.ini` that define it, or `null` for a built-in game.
 */
definition: string | null, title: string, japaneseTitle: string | null, files: number, ranks: number,
/**
 * Whether a table gives its exact values.
 */
isSolved: boolean,
/**
 * The unpromoted faces, and then the promoted ones.
 */
faces: Array<Face>,
/**
 * The squares of the palaces that lines join, each to its diagonal neighbours among them.
 */
diagonalLines: Array<Square>,
/**
 * Whether a piece with one of its own side directly behind it has that face's moves instead.
 */
borrowsMoves: boolean,
/**
 * Under `checks` a player wins by checkmate, or by the checks that `View.checksLeft` counts.
 */
goal: Goal,
/**
 * With neither flag, a king wins as it arrives.
 */
try: Try | null, extinction: Extinction | null, promotion: Promotion, drops: Drops,
/**
 * Whether no drop or unpromoted move may leave a piece where it could never move again.
 */
forbidsDeadPieces: boolean,
/**
 * For a player who has no legal move, and is not in check.
 */
stalemate: Result, repetition: Repetition | null,
/**
 * So many plies with no capture, drop or lasting promotion draw the game.
 */
quietPlies: number | null,
/**
 * Whether an entering king may declare a win.
 */
declaration: boolean, };

/**
 * All that can be set up.
 */
export type Setup = { turn: Side, pieces: Array<PieceOnBoard>, hands: BySide<Array<PiecesInHand>>, };

/**
 * One of the two players.
 */
export type Side = "first" | "second";

export type Slide = {
/**
 * `null` for no limit.
 */
range: number | null, forward: number, right: number, };

/**
 * Its offset is the whole of a leap, and one step of any other move.
 */
export type SpecialMove = { kind: MoveKind,
/**
 * The most steps of a slide or a hop. `null` for no limit, and for the other kinds.
 */
range: number | null,
/**
 * `null` if it moves and captures, from any square.
 */
only: MoveCondition | null, forward: number, right: number, };

/**
 * As in USI, such as `2c`: files count from the first player's right, and ranks from the top.
 */
export type Square = string;

/**
 * A move, and the position after it.
 */
export type Step = { move: Move, scene: View, };

/**
 * - `ready`: `value` is for the player to move, in the game without the keys in `ignoredRules`.
 * - `solving`: ask again later.
 * - `searched`: solving takes more time or memory than the engine may spend, or `Tablebase` is `off`.
 *   `positions` is about how many there are.
 * - `unsolvable`: a rule keeps it from having a table.
 */
export type Table = { "state": "ready", value: Value, ignoredRules: Array<string>, } | { "state": "solving", percent: number, } | { "state": "searched", positions: number, } | { "state": "unsolvable", cause: string, };

export type Try = { squares: BySide<Array<Square>>, winsWhenSafe: boolean, winsAfterReply: boolean, };

/**
 * `plies` counts both players' moves, up to and including the deciding one. An estimate of
 * 26,000 either way is a table's win or loss that has no distance.
 */
export type Value = { "kind": "win", plies: number, } | { "kind": "loss", plies: number, } | { "kind": "draw" } | { "kind": "estimate", centipawns: number, };

/**
 * A built-in game, one that the engine has loaded, or one that brings its own rules.
 */
export type Variant = {
/**
 * The game's name.
 */
variant: string,
/**
 * The text of a `variants.ini` in which to look it up, in place of the loaded games.
 * An answer has it for every game that is not built in.
 */
definition?: string, };

export type Verdict = {
/**
 * `null` for a draw.
 */
winner: Side | null, reason: Reason, };

/**
 * All that a board draws of a position.
 */
export type View = {
/**
 * The square of the mover's king, if it is attacked.
 */
check: Square | null, checksLeft: BySide<number> | null, turn: Side, pieces: Array<PieceOnBoard>, hands: BySide<Array<PiecesInHand>>, };
