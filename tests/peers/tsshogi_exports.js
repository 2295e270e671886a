// Checks that tsshogi reads the KIF and CSA of `raion report`, with their dates, clocks and scores.
//
// Usage: node tsshogi_exports.js path/to/raion

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import iconv from "iconv-lite";
import { RecordMetadataKey as Key, importCSA, importKIF } from "tsshogi";

const raion = resolve(process.argv[2]);
const folder = mkdtempSync(join(tmpdir(), "raion-"));
const run = (words) => execFileSync(raion, words.split(" "), { cwd: folder, stdio: "pipe" });
const read = (name, encoding) => iconv.decode(readFileSync(join(folder, name)), encoding);

const engines = "--engine name=a --engine name=b --each cmd=raion depth=2 tc=600+5";
run(`match --variant shogi --openings startpos --games 1 --out out ${engines}`);
run("report out --kif . --csa .");
const game = JSON.parse(read("out", "utf8").split("\n")[1]);
const FILES = [
  [importKIF(read("game-00001.kif", "cp932")), /^\*評価値=(-?\d+)$/m, 1000],
  [importCSA(read("game-00001.csa", "utf8")), /^\* (-?\d+)/m, 1],
];
rmSync(folder, { recursive: true });

for (const [record, scorePattern, tick] of FILES) {
  assert.ok(!(record instanceof Error), record.message);
  const header = (key) => record.metadata.getStandardMetadata(key);
  const started = game.started.slice(0, 19).replaceAll("-", "/").replace("T", " ");
  const keys = [Key.BLACK_NAME, Key.START_DATETIME, Key.TIME_LIMIT];
  assert.deepEqual(keys.map(header), ["a", started, "600+0+5"]);
  game.moves.forEach((usi, ply) => {
    const { move, comment, elapsedMs } = record.moves[ply + 1];
    assert.equal(move.usi, usi);
    assert.ok(Math.abs(elapsedMs - game.times[ply]) < tick + 1, `${elapsedMs} ms`);
    if (game.scores[ply]?.endsWith("cp")) {
      const score = parseInt(game.scores[ply]) * (-1) ** ply;
      assert.equal(Number(comment.match(scorePattern)[1]) - score, 0);
      assert.ok(comment.split("\n").includes(`*深さ=${game.depths[ply]}`), comment);
    }
  });
}
console.log(`tsshogi read ${game.moves.length} moves of a match in KIF and in CSA`);
