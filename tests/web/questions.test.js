import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { start, top } from "./installed.js";

const utf8 = (text) => [...Buffer.from(text)];

async function engine() {
  return (await start()).send("setoption name Tablebase value off").engine;
}

test("every game goes through the editor and through a record unchanged", async () => {
  const { ask } = await engine();
  for (const { id: variant } of await ask("games", {})) {
    const game = { variant, start: null, moves: [] };
    let position = await ask("position", { game });
    for (let ply = 0; ply < 30 && !position.verdict; ply++) {
      const setup = position.steps.at(-1)?.scene ?? position.start;
      assert.equal(await ask("sfen", { variant, setup }), position.sfen.replace(/\d+$/, "1"));
      game.moves.push(position.legal[(7 * ply + 3) % position.legal.length].text);
      position = await ask("position", { game });
    }
    const record = {
      game,
      names: { first: "<b>ひよこ</b>", second: "" },
      verdict: position.verdict ?? { winner: "first", reason: "resignation" },
      comments: { 1: "=1+1" },
    };
    const bytes = await ask("writeRecord", { record, fileName: "game.kif" });
    const read = await ask("readRecord", { bytes, variant: "dobutsu" });
    assert.deepEqual([read.game, read.names, read.comments], [record.game, record.names, record.comments]);
    assert.equal(read.verdict.winner, record.verdict.winner);
  }
});

const sample = (name) => readFileSync(join(top, "tests/data/records", name), "utf8");
const file = (text) => ({ bytes: utf8(text), variant: null });

test("a record is read as a tree, and written from one", async () => {
  const { ask } = await engine();
  const trees = await ask("readTrees", file(sample("study.kifu") + sample("foul.kifu")));
  const [{ headers, nodes }, foul] = trees;
  assert.deepEqual(headers.slice(1), [["棋戦", "例会"], ["先手", "A"], ["後手", "B"]]);
  assert.deepEqual(nodes.slice(5), [
    { parent: 4, end: { verdict: { winner: "second", reason: "resignation" } } },
    { parent: 1, move: "8c8d", comment: "my own analysis", milliseconds: 2000 },
  ]);
  assert.equal(foul.nodes[4].unplayed, "△８四歩(83)");

  nodes.push({ parent: 6, move: "2g2f", bookmarks: ["new"] });
  const { bytes, omissions } = await ask("writeTrees", { trees, fileName: "a.kif" });
  assert.deepEqual([await ask("readTrees", { bytes, variant: null }), omissions], [trees, []]);
  assert.deepEqual((await ask("writeTrees", { trees, fileName: "a.csa" })).omissions, ["variations"]);

  for (const [node, cause] of [
    [{ parent: 8, move: "2g2f" }, /node 8 needs an earlier parent/],
    [{ parent: 5, move: "2g2f" }, /node 8 needs an earlier parent, not an end/],
    [{ parent: 0, move: "2g2e" }, /node 8: "2g2e" is illegal: a pawn/],
    [{ parent: 0 }, /exactly one of/],
  ]) {
    await assert.rejects(ask("writeTrees", { trees: [{ ...trees[0], nodes: [...nodes, node] }], fileName: "a" }), cause);
  }
});

test("a program that knows only the main line loses nothing, and its edits hold", async () => {
  const { ask } = await engine();
  const record = await ask("readRecord", file(sample("study.kifu").replace("まで", "*resigns\nまで").repeat(2)));
  assert.equal(record.furtherGames, 1);
  const saved = async (changes) => {
    const bytes = await ask("writeRecord", { record: { ...record, ...changes }, fileName: "a.kifu" });
    return ask("readRecord", { bytes, variant: null });
  };
  assert.deepEqual(await saved({}), { ...record, furtherGames: 0 });

  const game = { ...record.game, moves: ["7g7f", "8c8d", "2g2f"] };
  const edits = { game, names: { first: "C", second: "B" }, verdict: null, comments: { 2: "new" } };
  const { tree, ...edited } = await saved(edits);
  assert.deepEqual(edited, { ...edits, furtherGames: 0 });
  assert.deepEqual([tree.nodes.at(-1).comment, tree.headers[1]], ["resigns", ["棋戦", "例会"]]);

  const other = { variant: "dobutsu", start: null, moves: ["2c2b"] };
  assert.deepEqual((await saved({ game: other })).game, other);
});

test("pasted text takes the board's game where it fits and names no other", async () => {
  const { ask } = await engine();
  for (const [text, variant] of [
    ["gle/1c1/1C1/ELG w - 1", "twelvejanggi"],
    ["position startpos moves 2c2b", "twelvejanggi"],
    ["setoption name USI_Variant value dobutsu\nposition startpos moves 2c2b", "dobutsu"],
    ["position startpos moves 7g7f", "shogi"],
  ]) {
    assert.equal((await ask("readRecord", { bytes: utf8(text), variant: "twelvejanggi" })).game.variant, variant, text);
  }
});

test("a bad question is rejected with its cause, and the engine goes on", async () => {
  const { ask } = await engine();
  const game = { variant: "dobutsu", start: null, moves: [] };
  const { start: setup } = await ask("position", { game });
  const hands = (face, count) => ({ first: [{ face, count }, { face, count }], second: [] });
  const record = sample("blunder.kif");
  for (const [name, question, cause] of [
    ["position", { game: { ...game, variant: "chess" } }, /"chess" is no built-in game/],
    ["position", { game: { ...game, moves: ["2c2b", "1a1b"] } }, /move 2, "1a1b", is illegal: an elephant/],
    ["position", { game: { ...game, start: "gle/1c1" } }, /./],
    ["position", { game: { ...game, moves: Array(10_001).fill("2c2b") } }, /10000 moves/],
    ["position", {}, /missing field `game`/],
    ["weather", {}, /unknown variant `weather`/],
    ["sfen", { variant: "dobutsu", setup: { ...setup, pieces: [] } }, /no lion/],
    ["sfen", { variant: "dobutsu", setup: { ...setup, hands: hands("C", 128) } }, /chick/],
    ["sfen", { variant: "dobutsu", setup: { ...setup, hands: hands("L", 1) } }, /cannot be in a hand/],
    ["readRecord", { bytes: utf8(record.replace("(24)", "(11)")), variant: null }, /line \d+/],
    ["readRecord", { bytes: [], variant: null }, /./],
    ["judge", { game }, /no move/],
    ["attempt", { puzzle: { game, solution: ["2c2a"] }, move: "2c2b" }, /chick/],
  ]) {
    await assert.rejects(ask(name, question), cause);
  }
  assert.equal((await ask("position", { game })).legal.length, 4);
});

test("the coach shows the reply that takes the lion", async () => {
  const { ask } = await engine();
  const game = { variant: "dobutsu", start: "1le/gc1/1C1/ELG b - 1", moves: ["2d3c"] };
  const { harm, punishment, value } = await ask("judge", { game });
  assert.deepEqual([harm, value], [{ kind: "ends", reason: "lion captured" }, { kind: "loss", plies: 2 }]);
  assert.deepEqual(punishment.map(({ move }) => [move.text, move.captures]), [["3b3c", "L"]]);
});

test("every game has puzzles, whose solutions win", async () => {
  const { ask } = await engine();
  for (const { id: variant } of await ask("games", {})) {
    for (const [solved, plies] of [[0, 1], [3, 3]]) {
      // With an unlucky seed the composer gives up, and sets an easier puzzle.
      let puzzle;
      for (let seed = 1; seed <= 3 && puzzle?.solution.length !== plies; seed++) {
        puzzle = await ask("puzzle", { variant, solved, seed });
      }
      assert.equal(puzzle.solution.length, plies, variant);
      const { start, legal } = await ask("position", { game: puzzle.game });
      const wrong = legal.find(({ text }) => text !== puzzle.solution[0]);
      assert.equal(await ask("attempt", { puzzle, move: wrong.text }), null, variant);
      while (puzzle.solution.length > 0) puzzle = await ask("attempt", { puzzle, move: puzzle.solution[0] });
      const end = await ask("position", { game: puzzle.game });
      // A try in Twelve Janggi must outlast one more move, which cannot stop it.
      const moves = [...puzzle.game.moves, ...end.legal.slice(0, 1).map(({ text }) => text)];
      assert.equal((await ask("position", { game: { ...puzzle.game, moves } })).verdict.winner, start.turn, variant);
    }
  }
});
