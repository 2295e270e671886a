// Checks that tsshogi's random records, with nested variations, comments, bookmarks, times and headers, come back
// the same from `load` and `save` in `raion play`, in KIF, KI2 and JKF.
//
// Usage: node tsshogi_trees.js path/to/raion [records]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as tsshogi from "tsshogi";

import { Board, STARTS, chooser } from "./random_games.js";

const { SpecialMoveType: Special, RecordMetadataKey: Key } = tsshogi;

const FORMATS = {
  kifu: { write: tsshogi.exportKIF, read: tsshogi.importKIF, lacks: [] },
  ki2u: { write: tsshogi.exportKI2, read: tsshogi.importKI2, lacks: ["time"] },
  jkf: { write: tsshogi.exportJKFString, read: tsshogi.importJKFString, lacks: ["bookmark"] },
};
const OMISSIONS = { time: "times", bookmark: "bookmarks" };

const TEXTS = ["好手", "a: b #c *d &e", "▲７六歩, +7776FU", "変化：2手", "まで1手で先手の勝ち", '"<\\>" 𠮷 십이'];
const ENDS = ["RESIGN", "TIMEOUT", "ENTERING_OF_KING", "REPETITION_DRAW", "IMPASS", "INTERRUPT", "MATE", "NO_MATE"];

function randomRecord(start, choose) {
  const record = new tsshogi.Record(tsshogi.Position.newBySFEN(start));
  const keys = Object.values(Key);
  for (let count = 0; count < 8; count++) record.metadata.setStandardMetadata(choose(keys), choose(TEXTS));
  for (const key of ["対局ID", "Engine", "図"]) record.metadata.setCustomMetadata(key, choose(TEXTS));

  const annotate = () => {
    const lines = [[], [], [choose(TEXTS)], [choose(TEXTS), "", `  ${choose(TEXTS)}`]];
    record.current.comment = choose(lines).join("\n");
    record.current.bookmark = choose(["", "", "", choose(TEXTS)]);
    if (record.current.ply > 0) record.current.setElapsedMs(1000 * choose([0, 1, 59, 61, 4000]));
  };
  annotate();
  // Each line leaves the one before it, so the variations nest.
  let line = [];
  for (let count = 0; count < 12; count++) {
    const board = new Board(start);
    line.slice(0, choose([0, 1, 1, 2, 3].map((back) => Math.max(0, line.length - back * back)))).forEach((usi) => board.play(usi));
    record.goto(board.moves.length);
    for (let left = choose([1, 4, 9, 30]); left > 0 && board.legalMoves().length > 0; left--) {
      const usi = choose(board.legalMoves());
      board.play(usi);
      assert(record.append(record.position.createMoveByUSI(usi)), usi);
      annotate();
    }
    if (choose([true, false])) {
      assert(record.append(Special[choose(ENDS)]));
      annotate();
    }
    line = board.moves;
  }
  return record;
}

// All that tsshogi knows of a record. The nodes' order and their plies give the shape of the tree.
function contents(record, without) {
  assert(!(record instanceof Error), String(record));
  const { metadata } = record;
  const nodes = [];
  record.forEach(({ ply, move, comment, bookmark, elapsedMs: time }) => {
    const node = { ply, move: move.usi ?? move.name ?? move.type, comment: comment.trimEnd(), bookmark, time };
    without.forEach((part) => delete node[part]);
    nodes.push(node);
  });
  return {
    start: record.initialPosition.sfen,
    standard: [...metadata.standardMetadataKeys].map((key) => [key, metadata.getStandardMetadata(key)]),
    custom: [...metadata.customMetadataKeys].map((key) => [key, metadata.getCustomMetadata(key)]),
    nodes,
  };
}

function nesting(node) {
  let deepest = 0;
  for (; node; node = node.next) {
    for (let other = node.isFirstBranch && node.branch; other; other = other.branch) {
      deepest = Math.max(deepest, 1 + nesting(other));
    }
  }
  return deepest;
}

const [raion, records, choose] = [process.argv[2], Number(process.argv[3] ?? 2 * STARTS.length), chooser(3)];
const folder = mkdtempSync(join(tmpdir(), "raion-"));
let [nodes, deepest] = [0, 0];
for (let number = 0; number < records; number++) {
  const record = randomRecord(STARTS[number % STARTS.length], choose);
  deepest = Math.max(deepest, nesting(record.first));
  for (const [from, source] of Object.entries(FORMATS)) {
    const [stem, text] = [join(folder, `${number}-${from}`), source.write(record)];
    writeFileSync(stem, text);
    const input = `load ${stem}\n${Object.keys(FORMATS).map((to) => `save ${stem}.${to}\n`).join("")}`;
    const said = execFileSync(raion, ["play", "--variant", "shogi"], { input, encoding: "utf8" });
    for (const [to, target] of Object.entries(FORMATS)) {
      const [path, lost] = [`${stem}.${to}`, target.lacks.filter((part) => !source.lacks.includes(part))];
      const [found, expected] = [target.read(readFileSync(path, "utf8")), source.read(text)];
      assert.deepEqual({ path, ...contents(found, lost) }, { path, ...contents(expected, lost) });
      const named = said.match(new RegExp(`-${from}\\.${to} cannot hold (.*)\\.`))?.[1];
      assert.equal(named, OMISSIONS[lost[0]], path);
      nodes += contents(found, []).nodes.length;
    }
  }
}
assert(deepest >= 4, "the variations hardly nest");
rmSync(folder, { recursive: true });
console.log(`${nodes} nodes of ${records} of tsshogi's records, nested ${deepest} deep, came back through Raion the same`);
