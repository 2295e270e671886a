import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { start, top } from "./installed.js";

/** With so few pieces the table takes a moment. */
const SMALL = "position sfen gl1/1c1/1C1/1LG b - 1";

/** What the board's worker allows its solver. */
const BOARD_MEGABYTES = 135;

/** Of those, what it may write to in its own instance. JavaScript holds a part of its log. */
const WRITTEN_MEGABYTES = 100;

/** A page that was never written to takes no memory. */
function writtenMegabytes({ buffer }) {
  const [bytes, zeros] = [Buffer.from(buffer), Buffer.alloc(2 ** 16)];
  let written = 0;
  for (let at = 0; at < bytes.length; at += zeros.length) {
    if (!zeros.equals(bytes.subarray(at, at + zeros.length))) written += zeros.length;
  }
  return written / 2 ** 20;
}

/** The first exact score, and the news on the way to it. */
async function solve(storage, position = SMALL) {
  const news = [];
  const client = await start({ storage, onTable: (item) => news.push(item) });
  const line = await client.send(position, "isready", "go depth 1").expect(/tbhits/);
  await client.send("isready").expect(/^readyok/);
  return { client, score: / score (\w+ \S+)/.exec(line)[1], states: [...new Set(news.map(({ state }) => state))] };
}

function storageIn(tables) {
  return { get: async (name) => tables.get(name), set: async (name, bytes) => void tables.set(name, bytes) };
}

test("a table is solved once, and again if it is damaged", async () => {
  const tables = new Map();
  const first = await solve(storageIn(tables));
  assert.deepEqual(first.states, ["solving", "ready"]);
  const [[name, bytes]] = tables;
  const later = await solve(storageIn(tables));
  assert.deepEqual([later.states, later.score], [["ready"], first.score]);

  for (const damaged of [bytes.slice(0, 999), bytes.map((byte, at) => (at === bytes.length - 9 ? ~byte : byte)), "text"]) {
    tables.set(name, damaged);
    const again = await solve(storageIn(tables));
    assert.deepEqual([again.states, again.score], [["damaged", "solving", "ready"], first.score]);
    assert.deepEqual(tables.get(name), bytes);
  }
});

test("a stored table of version 1 is used as it is, unless it is damaged", async () => {
  const [name, handicap] = ["dobutsu-g1e1c2-v1.tb", "position sfen 1l1/1c1/1C1/ELG b - 1"];
  const tables = new Map([[name, readFileSync(join(top, "tests/data/release/2131ee6/handicap.tb"))]]);
  const { states, score } = await solve(storageIn(tables), handicap);
  assert.deepEqual([states, score, [...tables.keys()]], [["ready"], "mate 11", [name]]);
  tables.set(name, new Uint8Array(9));
  assert.deepEqual((await solve(storageIn(tables), handicap)).states, ["damaged", "solving", "ready"]);
});

test("a user's small game is solved at first use, and a larger one is searched", async () => {
  const tables = new Map();
  const rows = readFileSync(join(top, "tests/data/values-small.tsv"), "utf8").split("\n").map((row) => row.split("\t"));
  const [, sfen, value] = rows.find(([game, , value]) => game === "nine_lance" && /^\+\d\d/.test(value));
  async function search(game, position) {
    const news = new Set();
    const client = await start({ storage: storageIn(tables), onTable: ({ variant, state }) => news.add(`${variant} ${state}`) });
    client.engine.FS.writeFile("games.ini", readFileSync(join(top, "tests/data/small-games.ini")));
    client.send("setoption name VariantPath value games.ini", `setoption name USI_Variant value ${game}`);
    const lines = await client.send(`position ${position}`, "go depth 1").until(/^bestmove/);
    await client.send("isready").expect(/^readyok/);
    return [[...news], / score (\w+ \S+).* tbhits/.exec(lines.at(-2))?.[1]];
  }
  const score = `mate ${Number(value)}`;
  assert.deepEqual(await search("nine_lance", `sfen ${sfen}`), [["nine_lance solving", "nine_lance ready"], score]);
  assert.deepEqual(await search("nine_lance", `sfen ${sfen}`), [["nine_lance ready"], score]);
  assert.deepEqual(await search("long5", "startpos"), [[], undefined]);
  const { engine } = await start();
  const solved = (await engine.ask("games", {})).filter(({ isSolved }) => isSolved);
  assert.deepEqual(solved.map(({ id }) => id), ["dobutsu", "twelvejanggi"]);
});

test("the storage may say null for none, give any buffer, and use the bytes again", async () => {
  let kept = null;
  const set = async (_, bytes) => void (kept = structuredClone(bytes.buffer, { transfer: [bytes.buffer] }));
  const first = await solve({ get: async () => kept, set });
  const later = await solve({ get: async () => kept, set });
  assert.deepEqual([first.states, later.states], [["solving", "ready"], ["ready"]]);
  new Uint8Array(kept).fill(0);
  const next = ({ client }) => client.send(`${SMALL} moves 2c2b`, "go depth 1").expect(/tbhits/);
  const [solved, read] = await Promise.all([first, later].map(next));
  assert.equal(/ score \w+ \S+/.exec(read)[0], / score \w+ \S+/.exec(solved)[0]);
});

test("a table that cannot be stored still serves", async () => {
  const refuse = async () => Promise.reject(new Error("no room"));
  assert.deepEqual((await solve({ get: refuse, set: refuse })).states.sort(), ["ready", "solving", "unsaved"]);
});

test("another game's solver displaces a stored table, which is then read again", async () => {
  const [tables, reads, news] = [new Map(), [], []];
  const storage = { ...storageIn(tables), get: async (name) => (tables.has(name) && reads.push(name), tables.get(name)) };
  const client = await start({ storage, onTable: ({ variant, state }) => news.push(`${variant} ${state}`) });
  client.engine.FS.writeFile("games.ini", readFileSync(join(top, "tests/data/small-games.ini")));
  client.send("setoption name VariantPath value games.ini");
  for (const game of ["nine_lance", "cats", "nine_lance"]) {
    await client.send(`setoption name USI_Variant value ${game}`, "position startpos", "go depth 1").expect(/tbhits/);
    await client.expect(/^bestmove/);
  }
  assert.deepEqual(reads, [[...tables.keys()][0]]);
  assert.ok(!news.slice(news.indexOf("cats ready")).includes("nine_lance solving"));
});

test("without memory for the solver the game is played by search", async (context) => {
  const news = [];
  const client = await start({ onTable: ({ state }) => news.push(state) });
  context.mock.method(WebAssembly, "instantiate", async () => Promise.reject(new RangeError("out of memory")));
  const lines = await client.send(SMALL, "go depth 5").until(/^bestmove \d/);
  assert.deepEqual(news, ["solving", "failed"]);
  assert.ok(!lines.some((line) => line.includes("tbhits")));
});

test("a game that would not fit the solver's memory is refused at once, and once", async (context) => {
  const news = [];
  const client = await start({ solverMemory: 100, onTable: (item) => news.push(item) });
  const instantiate = context.mock.method(WebAssembly, "instantiate");
  for (let turn = 0; turn < 2; turn++) await client.send("position startpos", "go depth 5").expect(/^bestmove \d/);
  assert.deepEqual([news.map(({ state }) => state), instantiate.mock.callCount()], [["failed"], 0]);
  assert.match(news[0].cause, /would need about 1\d\d MB of memory/);
});

test("a timed search does not wait for the whole game's table, which takes a phone's memory and is right", async (context) => {
  const client = await start({ solverMemory: BOARD_MEGABYTES });
  const instantiate = context.mock.method(WebAssembly, "instantiate");
  const lines = await client.send("go movetime 50").until(/^bestmove \d/);
  assert.ok(!lines.some((line) => line.includes("tbhits")));
  const rows = readFileSync(join(top, "tests/data/values-dobutsu.tsv"), "utf8").split("\n");
  const cases = rows.map((row) => row.split("\t")).filter(([, value]) => /^([+-][1-9]\d*|draw)$/.test(value));
  assert.ok(cases.length > 500);
  for (const [sfen, value] of cases) {
    const said = await client.send(`position sfen ${sfen}`, "go depth 1").until(/^bestmove/);
    assert.ok(said.at(-2).includes(value === "draw" ? " cp 0 " : ` mate ${Number(value)} `), `${sfen}: ${said}`);
  }
  const { exports } = await instantiate.mock.calls[0].result;
  const megabytes = writtenMegabytes(exports.memory);
  context.diagnostic(`${megabytes.toFixed()} MB`);
  assert.ok(megabytes < WRITTEN_MEGABYTES);
});
