import assert from "node:assert/strict";
import { test } from "node:test";

import { start } from "./installed.js";
import { importSource, randomFrom } from "./source.js";

const { findWithin, lineThrough, pathTo, promoted, treeOf, withMainLine, withMoves, without } = await importSource("page/records/tree.ts");
const { outline } = await importSource("page/records/outline.ts");

const movesTo = (tree, node) => pathTo(tree, node).map((index) => tree.nodes[index].move);
const moveNodes = (tree) => [...tree.nodes.keys()].filter((node) => node === 0 || tree.nodes[node].move);
const linesOf = (tree) => moveNodes(tree).map((node) => movesTo(tree, node).join(" "));
const mainLine = (tree) => lineThrough(tree).game.moves;

test("an edit loses only what it deletes, and the tree goes through a KIF unchanged", async () => {
  const { ask } = (await start()).engine;
  const random = randomFrom(7);
  const game = { variant: "gorogoro", start: null, moves: [] };
  let tree = treeOf(game);
  for (let step = 0; step < 300; step++) {
    const node = moveNodes(tree)[random(moveNodes(tree).length)];
    const path = movesTo(tree, node);
    const { legal } = await ask("position", { game: { ...game, moves: path } });
    if (legal.length === 0) continue;
    const move = legal[random(Math.min(legal.length, 3))].text;
    const kind = node > 0 && step % 20 === 19 ? "delete" : ["try", "try", "play", "promote"][random(4)];
    const edited = {
      try: () => withMoves(tree, node, [move], true),
      play: () => withMainLine(tree, [...path, move], null),
      promote: () => promoted(tree, node),
      delete: () => without(tree, node),
    }[kind]();
    const now = movesTo(edited.tree, edited.node);
    assert.deepEqual(now, { promote: path, delete: path.slice(0, -1) }[kind] ?? [...path, move]);
    const kept = new Set(linesOf(edited.tree));
    const lost = linesOf(tree).filter((line) => !kept.has(line));
    assert.deepEqual(lost, kind === "delete" ? linesOf(tree).filter((line) => `${line} `.startsWith(`${path.join(" ")} `)) : []);
    if (kind === "try") assert.ok(findWithin(edited.tree, tree));
    if (kind === "play") assert.deepEqual(mainLine(edited.tree), now);
    if (kind === "promote") assert.deepEqual(mainLine(edited.tree).slice(0, path.length), path);
    tree = edited.tree;
  }
  const items = outline(tree);
  assert.deepEqual(items.map(({ node }) => node).sort((one, other) => one - other), [...tree.nodes.keys()].slice(1));
  assert.deepEqual(items.filter(({ depth }) => depth === 0).flatMap(({ node }) => tree.nodes[node].move ?? []), mainLine(tree));

  const { bytes } = await ask("writeTrees", { trees: [tree], fileName: "tree.kifu" });
  const [read] = await ask("readTrees", { bytes, variant: null });
  assert.deepEqual([linesOf(read), mainLine(read)], [linesOf(tree), mainLine(tree)]);
});
