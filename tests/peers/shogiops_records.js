// Checks the KIF of lishogi's other games against shogiops, its library: Raion reads what that
// writes, and that reads what `raion play` saves.
//
// Usage: node shogiops_records.js path/to/raion

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { makeKifHeader, makeKifMoveOrDrop, parseKifHeader, parseKifMoveOrDrop } from "shogiops/notation/kif";
import { initialSfen, makeSfen, parseSfen } from "shogiops/sfen";
import { makeUsi, parseUsi } from "shogiops/util";

import { chooser } from "./random_games.js";

const GAMES = [
  ...["minishogi", "kyotoshogi", "checkshogi", "annanshogi"].map((rules) => [rules, initialSfen(rules)]),
  ["minishogi", "2sgk/4p/5/P4/KGSBR w - 1"],
  ["minishogi", "4k/+r4/5/5/K3+S b 2GPbsp 1"],
  ["kyotoshogi", "1gks1/5/5/5/TSKGP w - 1"],
  ["kyotoshogi", "2k1l/5/5/5/N1K1R b TSgsp 1"],
  ["checkshogi", "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w RB 1"],
  // Pieces that only a borrowed move could bring there, or take away.
  ["annanshogi", "N1P1k3L/2S6/9/4p4/4p4/9/9/6g2/l3K1p1n w GNLPsnl2p 1"],
];
const KYOTO_FACES = { "+L": "T", "+S": "B", "+N": "G", "+P": "R" };

// Raion's moves and positions, in lishogi's letters.
function translate(rules, text) {
  if (rules !== "kyotoshogi") return text;
  const face = (own) => (own === own.toUpperCase() ? KYOTO_FACES[own] : KYOTO_FACES[own.toUpperCase()].toLowerCase());
  // lishogi holds a lance as a tokin, and a knight as a gold.
  const held = text.replace(/(?<= [bw] \S*)[LNln]/g, "+$&");
  return held.replace(/\+[lsnp]/gi, face).replace(/(?<=[a-e])-$/, "+");
}

// Plays at random among the moves that `raion play` lists, and saves the game.
async function playAndSave(raion, rules, start, path, choose) {
  const options = ["play", "--variant", rules, "--level", "0", "--movetime", "2", "--sfen", start];
  const game = spawn(raion, options, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(game.stdout)[Symbol.asyncIterator]();
  const played = [];
  for (let move = ""; move !== undefined && played.length < 60; ) {
    game.stdin.write(`${move}\nmoves\nboard\n`);
    const legal = [];
    for (let line = ""; !line.startsWith("SFEN"); ) {
      ({ value: line } = await lines.next());
      assert.notEqual(line, undefined, "raion play has stopped");
      played.push(...(line.match(/(?<=You play |Raion plays )\S+/) ?? []));
      if (/^ {2}(\d[a-i]|\+?[A-Z]\*)\d/.test(line)) legal.push(...line.trim().split(" "));
    }
    move = choose(legal);
  }
  game.stdin.end(`save ${path}\n`);
  await once(game, "close");
  return played;
}

const [raion, choose] = [process.argv[2], chooser(3)];
const folder = mkdtempSync(join(tmpdir(), "raion-"));
let count = 0;
for (const [number, [rules, start]] of [...GAMES, ...GAMES].entries()) {
  const path = join(folder, `game-${number}.kif`);
  const played = await playAndSave(raion, rules, start, path, choose);
  const text = readFileSync(path, "utf8");
  const position = parseSfen(rules, start).unwrap();
  const header = parseKifHeader(text).unwrap();
  assert.deepEqual([header.rules, makeSfen(header)], [rules, makeSfen(position)], path);

  const theirs = [makeKifHeader(position), "手数----指手---------消費時間--"];
  const ours = text.match(/(?<=^ *\d+ ).*(\)|打)$/gm);
  assert.equal(ours.length, played.length, path);
  let last;
  for (const [index, usi] of played.map((move) => translate(rules, move)).entries()) {
    const move = parseUsi(usi);
    assert(position.isLegal(move), `${path}: ${usi}`);
    const written = makeKifMoveOrDrop(position, move, last);
    assert.equal(ours[index], written, path);
    // shogiops cannot read its own drop of a tokin.
    if (!usi.startsWith("T*")) assert.equal(makeUsi(parseKifMoveOrDrop(ours[index], last)), usi, path);
    theirs.push(`${index + 1} ${written}`);
    position.play(move);
    last = move.to;
  }

  const options = { input: theirs.join("\n"), encoding: "utf8" };
  const read = JSON.parse(execFileSync(raion, ["review", "--json", "--nodes", "1", "-"], options));
  const sfen = makeSfen(parseSfen(rules, translate(rules, read.start).replace(/ \d\+\d/, "")).unwrap());
  assert.deepEqual([read.variant, sfen, read.moves.map((it) => it.move)], [rules, makeSfen(header), played], path);
  count += played.length;
}
rmSync(folder, { recursive: true });
console.log(`Raion and shogiops agree on the KIF of ${count} moves in ${2 * GAMES.length} games`);
