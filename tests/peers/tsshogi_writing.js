// Checks that tsshogi and shogiops read the games that `raion play` saves, in each format.
//
// Usage: node tsshogi_writing.js path/to/raion

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import iconv from "iconv-lite";
import { parseCsaHeader, parseCsaMovesOrDrops } from "shogiops/notation/csa";
import { parseKifHeader, parseKifMovesOrDrops } from "shogiops/notation/kif";
import { makeSfen } from "shogiops/sfen";
import { makeUsi } from "shogiops/util";
import * as tsshogi from "tsshogi";

import { Board, STARTS, canonical, chooser } from "./random_games.js";

const { RecordFormatType: Type } = tsshogi;
const linesLike = (text, pattern) => text.split("\n").filter((line) => pattern.test(line));

function shogiopsKif(text) {
  const moves = parseKifMovesOrDrops(linesLike(text, /^ *\d+ .*(\)|打)/));
  return { start: makeSfen(parseKifHeader(text).unwrap()), moves: moves.map(makeUsi) };
}

function shogiopsCsa(text) {
  const start = parseCsaHeader(text).unwrap();
  const moves = parseCsaMovesOrDrops(start, linesLike(text, /^[+-]\d/));
  return { start: makeSfen(start), moves: moves.map(makeUsi) };
}

// shogiops reads neither KI2 nor JKF.
const FILES = [
  ["kif", "cp932", Type.KIF, tsshogi.importKIF, shogiopsKif],
  ["kifu", "utf8", Type.KIF, tsshogi.importKIF, shogiopsKif],
  ["ki2", "cp932", Type.KI2, tsshogi.importKI2],
  ["ki2u", "utf8", Type.KI2, tsshogi.importKI2],
  ["csa", "utf8", Type.CSA, tsshogi.importCSA, shogiopsCsa],
  ["jkf", "utf8", Type.JKF, tsshogi.importJKFString],
];

// Plays at random against `raion play`, resigns if it lasts, and saves the game under each name.
async function playAndSave(raion, start, stem, choose) {
  const options = ["play", "--level", "0", "--movetime", "2", "--sfen", start];
  const game = spawn(raion, options, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(game.stdout)[Symbol.asyncIterator]();
  const board = new Board(start);
  while (board.moves.length < 120 && board.legalMoves().length > 0) {
    game.stdin.write(`${choose(board.legalMoves())}\nboard\n`);
    const before = board.moves.length;
    for (let line = ""; !line.startsWith("SFEN"); ) {
      ({ value: line } = await lines.next());
      assert.notEqual(line, undefined, "raion play has stopped");
      const played = line.match(/(?:You play|Raion plays) ([\w*+]+)/);
      if (played) board.play(played[1]);
    }
    assert(board.moves.length > before, "raion play has refused a move");
  }
  game.stdin.end(`resign\n${FILES.map(([extension]) => `save ${stem}.${extension}\n`).join("")}`);
  await once(game, "close");
  return board;
}

const [raion, choose] = [process.argv[2], chooser(2)];
const folder = mkdtempSync(join(tmpdir(), "raion-"));
let moves = 0;
for (const [number, start] of STARTS.entries()) {
  const stem = join(folder, `game-${number}`);
  const board = await playAndSave(raion, start, stem, choose);
  const expected = { start: canonical(start), moves: board.moves };
  for (const [extension, encoding, type, readInTsshogi, readInShogiops] of FILES) {
    const path = `${stem}.${extension}`;
    const text = iconv.decode(readFileSync(path), encoding);
    assert.equal(tsshogi.detectRecordFormat(text), type, path);
    const record = readInTsshogi(text);
    assert(!(record instanceof Error), `${path}: ${record}`);
    const played = record.moves.slice(1, -1).map((node) => node.move.usi);
    const found = { start: canonical(record.initialPosition.sfen), moves: played };
    assert.deepEqual({ path, ...found }, { path, ...expected });
    const isMate = board.legalMoves().length === 0;
    assert.equal(record.moves.at(-1).move.type, isMate ? "mate" : "resign", path);
    const names = [tsshogi.getBlackPlayerName, tsshogi.getWhitePlayerName];
    assert.deepEqual(names.map((name) => name(record.metadata)).sort(), ["Player", "Raion level 0"]);
    if (readInShogiops) assert.deepEqual({ path, ...readInShogiops(text) }, { path, ...expected });
  }
  moves += board.moves.length;
}
rmSync(folder, { recursive: true });
console.log(`tsshogi and shogiops read ${moves} moves in ${STARTS.length} of Raion's games`);
