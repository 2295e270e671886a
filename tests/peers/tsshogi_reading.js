// Checks that Raion reads the games that tsshogi writes, in each format and encoding.
//
// Usage: node tsshogi_reading.js path/to/raion

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import iconv from "iconv-lite";
import * as tsshogi from "tsshogi";

import { Board, STARTS, canonical, chooser, review } from "./random_games.js";

const { SpecialMoveType: Special, RecordMetadataKey: Key } = tsshogi;
const NAMES = ["先手さん", "表 ソフト"];

const FORMATS = {
  KIF: (record) => tsshogi.exportKIF(record, { returnCode: "\r\n" }),
  KI2: (record) => tsshogi.exportKI2(record),
  CSA2: (record) => tsshogi.exportCSA(record),
  CSA3: (record) => tsshogi.exportCSA(record, { v3: { milliseconds: true } }),
  JKF: (record) => tsshogi.exportJKFString(record),
};

const ENCODINGS = Object.entries({
  "UTF-8": (text) => Buffer.from(text),
  BOM: (text) => Buffer.from(`\ufeff${text}`),
  "Shift-JIS": (text) => iconv.encode(text, "cp932"),
});

// Each end, whom it gives the game to, and Raion's reason.
const ENDINGS = [
  [Special.RESIGN, "waiting", "resignation"],
  [Special.TIMEOUT, "waiting", "time"],
  [Special.FOUL_WIN, "turn", "illegal move"],
  [Special.FOUL_LOSE, "waiting", "illegal move"],
  [Special.ENTERING_OF_KING, "turn", "declaration"],
  [Special.WIN_BY_DEFAULT, "turn", "forfeit"],
  [Special.LOSE_BY_DEFAULT, "waiting", "forfeit"],
  [Special.REPETITION_DRAW, null, "repetition"],
  [Special.IMPASS, null, "impasse"],
  [Special.DRAW, null, "adjudication"],
  [Special.MAX_MOVES, null, "adjudication"],
  [Special.INTERRUPT],
  [],
];
const MATE = [Special.MATE, "waiting", "checkmate"];

function expectedResult(format, board, [, winner, reason]) {
  const isKakinoki = format.startsWith("KI");
  // tsshogi writes every such draw as 持将棋, and has no forfeit in CSA or JKF.
  if (reason === "adjudication" && isKakinoki) reason = "impasse";
  if (!reason || (reason === "forfeit" && !isKakinoki)) return null;
  return { winner: winner && board[winner], reason };
}

function randomGame(start, plies, ending, choose) {
  const board = new Board(start);
  const record = new tsshogi.Record(tsshogi.Position.newBySFEN(start));
  record.metadata.setStandardMetadata(Key.BLACK_NAME, NAMES[0]);
  record.metadata.setStandardMetadata(Key.WHITE_NAME, NAMES[1]);
  let moves = board.legalMoves();
  for (; moves.length > 0 && board.moves.length < plies; moves = board.legalMoves()) {
    const usi = choose(moves);
    board.play(usi);
    assert(record.append(record.position.createMoveByUSI(usi)), usi);
    record.current.setElapsedMs(choose([0, 1500, 61000]));
    record.current.comment = choose(["", "", "", "▲７六歩, +7776FU\nまで1手で先手の勝ち"]);
  }
  if (moves.length === 0) ending = MATE;
  if (ending[0]) record.append(ending[0]);
  // A variation, which is no part of the game.
  record.goto(0);
  const other = new Board(start).legalMoves().find((usi) => usi !== board.moves[0]);
  record.append(record.position.createMoveByUSI(other));
  record.goto(0);
  record.resetAllBranchSelection();
  return { board, record, ending };
}

const [raion, choose] = [process.argv[2], chooser(1)];
const folder = mkdtempSync(join(tmpdir(), "raion-"));
let [files, moves] = [0, 0];
for (let number = 0; number < 2 * STARTS.length; number++) {
  const start = STARTS[number % STARTS.length];
  const plies = choose([1, 30, 61, 150]);
  const { board, record, ending } = randomGame(start, plies, ENDINGS[number % ENDINGS.length], choose);
  for (const [index, [format, write]] of Object.entries(FORMATS).entries()) {
    const result = expectedResult(format, board, ending);
    // The encodings take turns, and a start that comes again meets others.
    const turn = number + index + Math.floor(number / STARTS.length);
    const [encoding, encode] = ENCODINGS[turn % ENCODINGS.length];
    // The name says nothing of the format.
    const path = join(folder, `game-${files++}`);
    writeFileSync(path, encode(write(record)));
    assert.deepEqual(
      { path, format, encoding, ...review(raion, path) },
      { path, format, encoding, start: canonical(start), moves: board.moves, names: NAMES, result },
    );
    moves += board.moves.length;
  }
}
rmSync(folder, { recursive: true });
console.log(`Raion read ${moves} moves in ${files} of tsshogi's files`);
