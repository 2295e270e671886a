import assert from "node:assert/strict";
import { test } from "node:test";

import { start } from "./installed.js";
import { importSource, randomFrom } from "./source.js";

const { define } = await importSource("page/maker/definition.ts");
const { ANIMALS, dotsOf, facesInPlay, firstDesign, resized, withDotTapped, withPiece } = await importSource("page/maker/design.ts");

const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
const offsets = (moves) => sorted(moves.map(({ forward, right }) => [forward, right]));
const placed = (pieces) => sorted(pieces.map(({ square, side, face }) => [square, side, face]));

function randomEdit(design, random) {
  const pick = (items) => items[random(items.length)];
  const square = `${1 + random(design.files)}${"abcdefghi"[random(design.ranks)]}`;
  const offset = { forward: random(5) - 2, right: random(5) - 2 };
  const flag = pick(["hasTry", "hasDrops", "hasHens", "isSymmetric"]);
  return pick([
    () => resized(design, 2 + random(8), 3 + random(7)),
    () => withPiece(design, square, pick(["first", "second"]), pick([null, ...Object.keys(ANIMALS).slice(0, -1)])),
    () => (offset.forward || offset.right ? withDotTapped(design, pick(facesInPlay(design)), offset) : design),
    () => ({ ...design, [flag]: !design[flag], goal: pick(["capture", "checkmate", "checks"]) }),
  ])();
}

test("the engine reads a design as it was drawn, or refuses only its start", async () => {
  const { ask } = (await start()).engine;
  const random = randomFrom(1);
  let accepted = 0;
  for (let round = 0; round < 60; round++) {
    let design = firstDesign(["", "shogi", "ねこ #1; ]", "x".repeat(40)][round % 4]);
    for (let edit = 0; edit < 40; edit++) design = randomEdit(design, random);
    assert.deepEqual(design.pieces.filter(({ face }) => face === "L").map(({ side }) => side).sort(), ["first", "second"]);
    const game = define(design);
    const rules = await ask("rules", game).catch(({ message }) => assert.match(message, /startFen|no moves/, game.definition));
    if (!rules) continue;
    accepted++;
    assert.deepEqual([rules.goal, rules.try !== null, rules.drops.ofCaptures], [design.goal, design.hasTry, design.hasDrops]);
    assert.deepEqual(rules.faces.map(({ id }) => id).sort(), facesInPlay(design).sort());
    for (const { id, leaps, slides, animal } of rules.faces) {
      const dots = dotsOf(design, id);
      // A jump along a slide is still a move of its own, since it passes a piece.
      assert.deepEqual(offsets(leaps), offsets(dots.filter((dot) => !dot.slides)), game.definition);
      assert.deepEqual(offsets(slides), offsets(dots.filter((dot) => dot.slides)), game.definition);
      assert.equal(animal, ANIMALS[id].emoji);
    }
    const position = await ask("position", { game: { ...game, start: null, moves: [] } });
    assert.deepEqual(placed(position.start.pieces), placed(design.pieces));
  }
  assert.ok(accepted >= 25, `${accepted}`);
});

test("a symmetric design stays so on any board", () => {
  for (const [files, ranks] of [[5, 6], [3, 9], [9, 4], [4, 5]]) {
    const { pieces } = resized(firstDesign(""), files, ranks);
    const turned = ({ square, side, face }) => ({
      square: `${files + 1 - square[0]}${"abcdefghi"[ranks - 1 - "abcdefghi".indexOf(square[1])]}`,
      side: side === "first" ? "second" : "first",
      face,
    });
    assert.equal(pieces.length, 8);
    assert.deepEqual(placed(pieces.map(turned)), placed(pieces));
  }
});
