// Measures the npm package beside the native build and Fairy-Stockfish's WebAssembly build, in one run.
//
//     node tests/bench/wasm.js target/release/raion FOLDER_OF_THE_PACKAGE_fairy-stockfish-nnue.wasm

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import createEngine from "../../target/web/package/raion.js";
import { Client } from "../web/client.js";

const [native, peerFolder] = process.argv.slice(2).map((path) => resolve(path));
const ROUNDS = 5;
const SEARCHED = {
  dobutsu: ["gle/1c1/1C1/ELG b - 1", "g1e/lC1/1C1/ELG w - 1"],
  gorogoro: ["sgkgs/5/1ppp1/1PPP1/5/SGKGS b - 1", "1p1s1/sk3/g1p2/p2p1/3SG/S1PK1 b Ggp 1"],
  shogi: [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
  ],
};

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
const field = (line, name) => Number(new RegExp(` ${name} (\\d+)`).exec(line)[1]);

/** The two take turns, and each gets the median of its values. */
async function compare(title, unit, one, other) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push([await one(), await other()]);
  const [ours, theirs] = [0, 1].map((index) => median(rounds.map((round) => round[index])) / unit);
  console.log(`| ${title} | ${ours.toFixed(2)} | ${theirs.toFixed(2)} | ${(ours / theirs).toFixed(2)} |`);
}

async function millisOf(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function searchSpeed(client, variant) {
  let [nodes, millis] = [0, 0];
  for (const sfen of SEARCHED[variant]) {
    await client.send(`setoption name UCI_Variant value ${variant}`, "usinewgame", "isready").expect(/^readyok/);
    const lines = await client.send(`position sfen ${sfen}`, "go movetime 500").until(/^bestmove/);
    const last = lines.findLast((line) => line.includes(" nodes "));
    [nodes, millis] = [nodes + field(last, "nodes"), millis + field(last, "time")];
  }
  return (1000 * nodes) / millis;
}

/** From when the stop is due, so that the wait for the engine's turn to end counts. */
async function slowestStop(client) {
  const waits = [];
  for (let trial = 0; trial < 21; trial++) {
    client.send("go infinite");
    const delay = 100 + 3 * trial;
    waits.push((await millisOf(() => sleep(delay).then(() => client.send("stop").expect(/^bestmove/)))) - delay);
  }
  return `${median(waits).toFixed(0)} ms, at most ${Math.max(...waits).toFixed(0)} ms`;
}

const raion = new Client(await createEngine()).send("setoption name Tablebase value off");
const wasmBinary = readFileSync(join(peerFolder, "stockfish.wasm"));
const peer = new Client(await createRequire(import.meta.url)(join(peerFolder, "stockfish.js"))({ wasmBinary }));
await peer.send("usi", "setoption name Threads value 1").expect(/^usiok/);

console.log("| | Package | Other | Ratio |\n|---|---|---|---|");
const counts = new Set();
const benchSpeed = (line) => {
  const [nodes, speed] = line.match(/\d+/g).map(Number);
  counts.add(nodes);
  return speed;
};
await compare(
  "`bench`, against the native build",
  1e6,
  async () => benchSpeed(await raion.send("bench").expect(/ nps$/)),
  () => benchSpeed(execFileSync(native, { input: "bench", encoding: "utf8" }).trim().split("\n").at(-1)),
);
for (const variant of Object.keys(SEARCHED)) {
  const [ours, theirs] = [raion, peer].map((client) => () => searchSpeed(client, variant));
  await compare(`Search, ${variant}, against the peer`, 1e6, ours, theirs);
}

const cache = mkdtempSync(join(tmpdir(), "raion-"));
const solveNatively = () => execFileSync(native, ["solve", "--threads", "1", "--out", join(cache, "table")], { stdio: "ignore" });
await compare(
  "Seconds to solve Dōbutsu shōgi, against one native thread",
  1000,
  () => millisOf(async () => new Client(await createEngine()).send("go depth 1").expect(/^bestmove/)),
  () => millisOf(solveNatively),
);
rmSync(cache, { recursive: true });

console.log(`\nNodes of \`bench\`: ${[...counts].join(" and ")}`);
console.log(`From \`stop\` to \`bestmove\` in shogi: ${await slowestStop(raion)}`);
console.log(`The same while a table is being solved: ${await slowestStop(new Client(await createEngine()))}`);
process.exit(counts.size === 1 ? 0 : 1);
