import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { Client } from "./client.js";
import { createEngine, folder, start, top } from "./installed.js";

const native = (input) => execFileSync(join(top, "target/debug/raion"), { input, encoding: "utf8" }).trim().split("\n");
const untimed = (lines) => lines.map((line) => line.replace(/ (nps|time) \d+| at \d+ a second| \d+ nps$/g, ""));
const withWebOptions = (lines) =>
  lines.filter((line) => !/option( name |=")(Threads|LogFile) /.test(line)).map((line) => line.replace("max 1048576", "max 512"));

test("the package plays a whole game", async () => {
  const client = await start({ variant: "gorogoro" });
  const game = { variant: "gorogoro", start: null, moves: [] };
  let position = await client.engine.ask("position", { game });
  while (!position.verdict) {
    client.send(`position startpos moves ${game.moves.join(" ")}`, `go nodes ${game.moves.length % 2 ? 20 : 5000}`);
    const move = (await client.expect(/^bestmove/)).split(" ")[1];
    assert.ok(position.legal.some(({ text }) => text === move), move);
    game.moves.push(move);
    position = await client.engine.ask("position", { game });
  }
  assert.deepEqual(position.verdict, { winner: "first", reason: "checkmate" });
});

test("each dialect says what the native build says, in every game", async () => {
  const games = await (await start()).engine.ask("games", {});
  const search = (id) => `setoption name USI_Variant value ${id}\ngo perft 2\ngo nodes 20000`;
  for (const [script, last] of [
    [`usi\nsetoption name Tablebase value off\n${games.map(({ id }) => search(id)).join("\n")}\nbench`, / nps$/],
    ["uci\nsetoption name UCI_Variant value minishogi\nposition startpos moves a1b2\ngo depth 7", /^bestmove/],
    ["xboard\nprotover 2\nvariant gorogoro\nsd 5\nusermove c3c4\nping 1", /^pong/],
  ]) {
    const lines = await (await start()).send(script).until(last);
    assert.deepEqual(untimed(lines), untimed(withWebOptions(native(script))));
  }
});

test("info streams and questions are answered, until a stop ends the work", async () => {
  const client = await start({ variant: "shogi" });
  await client.send("go infinite").expect(/^info depth 8 /);
  await client.send("isready").expect(/^readyok/);
  assert.equal((await client.engine.ask("games", {})).length, 16);
  await client.send("stop").expect(/^bestmove \d/);

  const endless = "lr5nl/6k2/6bpp/p1p1S1R2/1P1np2P1/P1P1P3P/3K5/1S3G3/LN5NL b 2G6Pbg2sp 95";
  for (const [command, answer] of [["go perft 9", /stopped/], ["go mate infinite", /^checkmate timeout/]]) {
    client.send(`position sfen ${endless}`, command);
    await sleep(5);
    await client.send("stop").expect(answer);
  }
});

test("nothing is said after quit or terminate, and a listener can leave", async () => {
  for (const end of [(engine) => engine.postMessage("quit"), (engine) => engine.terminate()]) {
    const client = await start({ variant: "shogi" });
    const gone = () => assert.fail("a listener that has left is called");
    client.engine.addMessageListener(gone);
    client.engine.removeMessageListener(gone);
    await client.send("go infinite").expect(/^info depth 5 /);
    await sleep(0);
    end(client.engine);
    const said = client.unread.length;
    client.send("stop", "isready");
    await sleep(100);
    assert.deepEqual(client.unread.slice(said), []);
    await assert.rejects(client.engine.ask("games", {}), /has ended/);
  }
});

test("options name the client's files, and bad input gets its error", async () => {
  const client = await start();
  client.engine.FS.mkdir("/eval");
  client.engine.FS.mkdirTree("/eval");
  client.engine.FS.writeFile("/eval/a.nnue", readFileSync(join(top, "tests/data/release/2131ee6/gorogoro.nnue")));
  client.engine.FS.writeFile("games.ini", "[pawns:minishogi]\nstartFen = 4k/4p/5/P4/K4[-] w\n");
  client.send("setoption name EvalFile value /eval/a.nnue", "setoption name VariantPath value /games.ini");
  const lines = await client.send("setoption name USI_Variant value pawns", "go perft 1").until(/^Nodes/);
  assert.deepEqual(lines.slice(3), ["Nodes searched: 3"]);
  assert.match(await client.send("setoption name EvalFile value none").expect(/./), /error: .*none/);
  assert.match(await client.send("setoption name USI_Hash value 4000").expect(/./), /error: .*from 1 to 512/);
  await assert.rejects(createEngine({ variant: "chess" }), /"chess" is no built-in game/);
});

test("each option that is offered takes its default and its limits", async () => {
  const client = await start({ variant: "shogi" });
  const offers = (await client.send("usi").until(/^usiok/)).join("\n");
  assert.doesNotMatch(offers, /Threads|LogFile/);
  for (const [, name, domain] of offers.matchAll(/^option name (\S+) (.*)/gm)) {
    for (const [, value] of domain.matchAll(/(?:default|min|max) (\S+)/g)) client.send(`setoption name ${name} value ${value}`);
  }
  assert.deepEqual(await client.send("isready").until(/^readyok/), ["readyok"]);
});

test("a site may load its games before the handshake, and send another engine's options", async () => {
  const client = await start({ variant: "shogi" });
  const games = "[house:chess]\npieceDrops = true\n\n[pawns:minishogi]\nstartFen = 4k/4p/5/P4/K4[-] w";
  const offers = await client.send(`load <<END\n${games}\nEND\nuci`).until(/^uciok/);
  assert.match(offers.join("\n"), /^option name UCI_Variant .* var pawns/m);
  for (const option of ["UCI_Variant value pawns", "Use NNUE value false", "Threads value 4"]) client.send(`setoption name ${option}`);
  const lines = await client.send("position startpos", "go movetime 90000 depth 3").until(/^bestmove a/);
  assert.deepEqual(lines.filter((line) => line.includes("error")), []);
  assert.match(lines.join("\n"), /^info depth \d+ seldepth \d+ multipv 1 score /m);
});

test("the folder is one that ShogiHome loads", async () => {
  const engine = join(folder, "node_modules/raion");
  const manifest = JSON.parse(readFileSync(join(engine, "engine.json"), "utf8"));
  assert.equal(manifest.abi, "shogihome-wasm-engine/1");
  const module = pathToFileURL(join(engine, manifest.module));
  const create = (await import(module)).default;
  const client = new Client(await create({ locateFile: (name) => new URL(name, module).href }));
  const lines = await client.send("usi").until(/^usiok/);
  assert.equal(lines[0], `id name ${manifest.name}`);
  assert.deepEqual(manifest.options.map(({ name }) => name), lines.slice(2, -1).map((line) => line.split(" ")[2]));
  for (const { file } of manifest.licenses) {
    assert.match(file, /\.txt$/);
    assert.match(readFileSync(join(engine, file), "utf8"), /Copyright/);
  }
  for (const { values } of manifest.presets[0].mobileGame.levels) {
    Object.entries(values).forEach(([name, value]) => client.send(`setoption name ${name} value ${value}`));
    client.send("isready", "usinewgame", "position startpos", "go btime 0 wtime 0 byoyomi 100");
    const said = await client.until(/^bestmove [1-9][g-i][1-9][f-i]/);
    assert.deepEqual(said.filter((line) => line.includes("error")), []);
  }
});

test("the types serve a strict project", () => {
  const program = `import createEngine, { type Engine, type Position, type Scene } from "raion";
    const engine: Engine = await createEngine();
    export const position: Position = await engine.ask("position", { game: { variant: "shogi", start: null, moves: [] } });
    export const start: Scene = position.start;
    // @ts-expect-error
    export const turn: "neither" = start.turn;
    // @ts-expect-error
    await engine.ask("position", {});`;
  writeFileSync(join(folder, "typed.mts"), program);
  const options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "typed.mts"];
  execFileSync(join(top, "src/web/node_modules/.bin/tsc"), options, { cwd: folder, stdio: "inherit" });
});
