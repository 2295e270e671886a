// What is said before a move: threats, chances and hints. And the puzzles that the hints also serve.

import assert from "node:assert/strict";
import { test } from "node:test";

import { GAMES } from "./sentences/games.js";
import { Laboratory } from "./sentences/laboratory.js";
import { builtIn, chanceIn, engine, page, resolve } from "./sentences/page.js";
import { other, unturned } from "./sentences/referee.js";
import { kindsOf, reader } from "./sentences/templates.js";

const CHECK = "Check! The <king> is in danger.";
const ARRIVAL = "The other <king> has reached your side!";
const CHANCE = "You can catch the <piece>!";

const isHeld = (move, face) => move.from === null && unturned(move.face) === face;

/** Whether a move is one that the sentence suggests. */
const HINTS = {
  "Look at the <piece> that glows. Where could it go?": (move, face) => move.from !== null && move.face === face,
  "Look at the <piece> in your hand. Where could it go?": isHeld,
  "Try moving your <piece> to <square>.": (move, face, to) =>
    move.from !== null && move.face === face && move.to === to,
  "Try putting your <piece> down on <square>.": (move, face, to) => isHeld(move, face) && move.to === to,
  "Choose the <piece>.": (move, face) => move.from !== null && (move.turnsInto ?? move.face) === face,
  "Choose the side with the <piece>.": (move, face) => move.from === null && move.face === face,
};

const TEMPLATES = [CHECK, ARRIVAL, CHANCE, ...Object.keys(HINTS)];
const untried = new Set(TEMPLATES.flatMap(kindsOf));

/** A whole hint must leave one move of the piece that glows, and a first hint at least that one. */
function tryHint({ legal }, move, parts, isWhole) {
  const fits = (it) => it.from === move.from && parts.every(({ template, values }) => HINTS[template](it, ...values));
  if (isWhole) assert.deepEqual(legal.filter(fits), [move]);
  else assert.ok(fits(move));
}

function threatIn({ referee, game }, position) {
  const homeRank = game.squares.at(position.turn === "first" ? -1 : 0)[1];
  if (game.goal && referee.kingOf(position, other(position.turn))[1] === homeRank) return [ARRIVAL];
  return referee.isAttacked(position, position.turn) ? [CHECK] : [];
}

async function tryChance({ game, view, legal }, face) {
  const count = ({ pieces }) => pieces.filter((piece) => piece.side !== view.turn && piece.face === face).length;
  const { text } = legal.find(({ to }) => view.pieces.some((piece) => piece.square === to && piece.face === face));
  assert.equal(count((await resolve(game, game.start, [...game.moves, text])).view), count(view) - 1);
}

for (const rules of builtIn) {
  test(`the threats, chances and hints in ${rules.id} are true`, async () => {
    const [lab, read] = [await Laboratory.of(rules), reader(TEMPLATES, rules)];
    const { checks, goal, dropSquares, dropsEitherFace, turning } = lab.game;
    const unsaid = new Set(TEMPLATES);
    const hear = (text) =>
      read(text ?? "").map((part) => (unsaid.delete(part.template), untried.delete(part.template), part));
    for await (const position of lab.find(40, () => [lab.scattered(6, 1)].find((it) => !lab.referee.verdict(it)))) {
      const resolved = await lab.resolve(position);
      assert.deepEqual(
        hear(page.threatText(resolved)).map(({ template }) => template),
        threatIn(lab, position),
      );
      for (const move of resolved.legal.filter(({ from }) => from || lab.below(4) === 0)) {
        for (const isWhole of [false, true])
          tryHint(resolved, move, hear(page.hintText(resolved, move, isWhole)), isWhole);
      }
      const move = resolved.legal.find(({ captures }) => captures) ?? resolved.legal[0];
      for (const { values } of hear(page.chanceText(rules, move))) await tryChance(resolved, ...values);
    }
    const impossible = [
      checks === 1 && /Check/,
      !goal && /reached/,
      !dropSquares && /hand|putting/,
      !dropsEitherFace && /the side/,
      (!turning || turning.isForced) && /Choose the </,
    ].filter(Boolean);
    assert.deepEqual(
      [...unsaid].filter((it) => !impossible.some((pattern) => pattern.test(it))),
      [],
    );
  });
}

test("every kind of threat, chance and hint has been tried in some game", () => assert.deepEqual([...untried], []));

test("the coach points out the free chick, and not the giraffe that costs the lion", { timeout: 60_000 }, async () => {
  const resolved = await resolve(GAMES.dobutsu, "l2/1ge/3/L1c b GE 1", ["3d2d", "2b2c"]);
  assert.equal(page.chanceText(GAMES.dobutsu, await chanceIn(resolved)), "You can catch the chick!");
});

test("in Kyoto shogi a hint names the chick in the hand and its other face, and a turn back is written -", async () => {
  const rules = GAMES.kyotoshogi;
  const resolved = await resolve(rules, "2k2/5/2K2/5/5 b P 1");
  const drop = resolved.legal.find(({ text }) => text === "+P*1a");
  assert.equal(page.hintText(resolved, drop, false), "Look at the chick in your hand. Where could it go?");
  const hint = page.hintText(resolved, drop, true);
  assert.equal(hint, "Try putting your chick down on 1a. Choose the side with the giraffe.");
  const read = reader(TEMPLATES, rules);
  assert.throws(() => tryHint(resolved, drop, read(hint.replace("giraffe", "chick")), true));
  assert.throws(() => tryHint(resolved, drop, read(hint.replace(/ Choose.*/, "")), true));

  const { lastMove } = await resolve(rules, resolved.game.start, ["+P*1c", "3a4a", "1c1b"]);
  assert.equal(page.writtenMove(rules, lastMove), "Giraffe 1c–1b-");
});

async function puzzleStart(seed, seen) {
  const { game } = await engine.ask("puzzle", { variant: "dobutsu", solved: 0, seed, seen });
  return (await engine.ask("position", { game })).sfen.replace(/\d+$/, "1");
}

test("Dōbutsu's first puzzles vary with the seed, and none that has been seen comes again", async (context) => {
  const [counts, seen] = [new Map(), []];
  for (let seed = 1; seed <= 100; seed++) {
    const start = await puzzleStart(seed, []);
    counts.set(start, (counts.get(start) ?? 0) + 1);
    seen.push(await puzzleStart(seed, seen));
  }
  const commonest = Math.max(...counts.values());
  context.diagnostic(`${counts.size} positions in 100 seeds, and the commonest comes ${commonest} times`);
  assert.ok(commonest <= 10);
  assert.equal(new Set(seen).size, 100);
});
