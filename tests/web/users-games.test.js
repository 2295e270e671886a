import assert from "node:assert/strict";
import { test } from "node:test";

import { start } from "./installed.js";

const utf8 = (text) => [...Buffer.from(text)];
const cats = (moves) => `[cats:dobutsu]\ncustomPiece1 = s:${moves}\npieceNames = s:cat\nstartFen = sl1/3/3/1LS[-] w\n`;

async function solved(ask, game) {
  for (;;) {
    const table = await ask("table", { game });
    if (table.state !== "solving") return table;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

test("every question is answered for a loaded game", async () => {
  const client = await start({ storage: null });
  const { ask, FS } = client.engine;
  FS.writeFile("games.ini", cats("FfW"));
  client.send("setoption name VariantPath value games.ini");
  const rules = (await ask("games", {})).at(-1);
  assert.deepEqual([rules.id, rules.isSolved], ["cats", true]);

  const game = { variant: "cats", start: null, moves: ["1d1c"] };
  const { steps, sfen } = await ask("position", { game });
  assert.equal(await ask("sfen", { variant: "cats", setup: steps[0].scene }), sfen.replace(/\d+$/, "1"));
  assert.equal((await solved(ask, game)).state, "ready");
  assert.equal((await ask("judge", { game })).isExact, true);
  const puzzle = await ask("puzzle", { variant: "cats", solved: 0, seed: 1, moves: 2 });
  assert.equal((await ask("attempt", { puzzle, move: puzzle.solution[0] })).solution.length, 1);
  const pasted = utf8("setoption name USI_Variant value cats\nposition startpos moves 1d1c");
  const record = await ask("readRecord", { bytes: pasted, variant: "shogi" });
  assert.deepEqual(record.game, { ...game, definition: rules.definition });

  // The record brings its rules to an engine that has no others.
  const bytes = await ask("writeRecord", { record, fileName: "cats.kifu" });
  client.send("setoption name VariantPath value <empty>");
  await assert.rejects(ask("position", { game }), /"cats" is no built-in game/);
  await assert.rejects(ask("readRecord", { bytes: pasted, variant: null }), /"cats" is not a game/);
  assert.equal((await ask("position", await ask("readRecord", { bytes, variant: null }))).sfen, sfen);
});

test("two games of one name are told apart by their definitions", async () => {
  const { ask } = (await start({ storage: null })).engine;
  const count = async (moves) => {
    const { legal } = await ask("position", { game: { variant: "cats", definition: cats(moves), start: null, moves: [] } });
    return legal.filter(({ face }) => face === "S").length;
  };
  assert.deepEqual([await count("FfW"), await count("fR")], [2, 3]);
});

test("a file's games are read as it was saved, each with its refusal or its rules", async () => {
  const { ask } = (await start()).engine;
  const text = `${cats("FfW")}title = ねこ\n[castles:minishogi]\ncastling = true\n`.replaceAll("\n", "\r\n");
  const { games, refusals } = await ask("readGames", { bytes: [...Buffer.from(`\uFEFF${text}`, "utf16le")] });
  assert.deepEqual(games.map(({ title }) => title), ["ねこ"]);
  assert.match(refusals.join(), /castles.*line 7, castling/);
  assert.deepEqual(await ask("rules", { variant: "cats", definition: games[0].definition }), games[0]);
});

test("a game with no table says why", async () => {
  const { ask } = (await start({ storage: null })).engine;
  const table = (variant) => ask("table", { game: { variant, start: null, moves: [] } });
  assert.ok((await table("minishogi")).positions > 1e15);
  assert.equal((await table("shogi")).state, "unsolvable");
});

test("every game has handicaps that can be played, and shogi's have their names", async () => {
  const { ask } = (await start()).engine;
  for (const { id: variant } of await ask("games", {})) {
    const handicaps = await ask("handicaps", { variant });
    const even = await ask("position", { game: { variant, start: null, moves: [] } });
    assert.ok(handicaps.length >= 3, variant);
    for (const { name, without, start } of handicaps) {
      const position = await ask("position", { game: { variant, start, moves: [] } });
      assert.equal(position.start.pieces.length + without.length, even.start.pieces.length);
      assert.equal(position.legal[0].side, "second");
      assert.equal(name !== null, variant === "shogi");
    }
  }
});
