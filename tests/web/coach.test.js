// The coach is shown bad moves, and what it says of each is then tried on the engine.
//
// The warnings that take long searches are sought in one game. With THOROUGH=1 they are sought in all.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as blunders from "./sentences/blunders.js";
import { ENDINGS } from "./sentences/experiments.js";
import { GAMES } from "./sentences/games.js";
import { Laboratory, positionOf } from "./sentences/laboratory.js";
import { builtIn, engine, page, resolve, warningOf } from "./sentences/page.js";
import { kindsOf, reader } from "./sentences/templates.js";
import { tryWarning, WARNINGS } from "./sentences/warnings.js";

const { allowing, drifting, ending, hanging, hounding, overlooking, repeating, squandering, wandering } = blunders;

const untried = new Set(Object.keys(WARNINGS).flatMap(kindsOf));

async function tried(lab, resolved) {
  const warning = await warningOf(resolved);
  for (const kind of warning ? await tryWarning(lab, warning) : []) untried.delete(kind);
  return warning;
}

/** Every warning on the way must be true as well. */
async function provoke(lab, blunder, wanted) {
  for await (const position of lab.find(60, () => blunder(lab), 5000)) {
    if (wanted.test((await tried(lab, await lab.resolve(position)))?.text)) return;
  }
  assert.fail(`the coach never said ${wanted}`);
}

/** The bad moves that a game's rules allow, each with what the coach should say. */
function occasions({ rules, game }) {
  const losesByRepeating = game.repetition.outcome !== "the game is a draw";
  const quick = [
    game.catchWins && [allowing("lion captured"), /lion can be taken/],
    game.goal && [allowing("try"), /can reach your side/],
    game.goal && [ending("try"), /you left it there/],
    game.mateWins && [allowing("checkmate"), /can be trapped/],
    game.checks && [allowing("check"), /can be put in check/],
    game.extinction && [allowing("extinction"), /too few left/],
    [losesByRepeating ? squandering : repeating(true), /could have won/],
    [repeating(false), losesByRepeating ? /repeats a position/ : /in a draw/],
  ];
  const slow = [
    game.bansPerpetual && [hounding(false), /the same checks/],
    game.bansPerpetual && [hounding(true), /with the next move/],
    !losesByRepeating && [repeating(false), /had a way to win/],
    [drifting, /can win in \d moves/],
    [hanging, /Your (?!lion|whale|phoenix).* can be taken/],
    // On the smallest board a search sees too far for these, and the table has them.
    game.squares.length > 12 && [overlooking, /game is even/],
    game.squares.length > 12 && [overlooking, /helps the other side/],
  ];
  const isThorough = process.env.THOROUGH || rules.id === "twelvejanggi";
  return [...quick, ...(isThorough ? slow : [])].filter(Boolean);
}

for (const rules of builtIn) {
  test(`the coach's warnings in ${rules.id} are true`, async (context) => {
    const lab = await Laboratory.of(rules);
    for (const [blunder, wanted] of occasions(lab))
      await context.test(`${wanted}`, () => provoke(lab, blunder, wanted));
  });
}

for (const [game, blunder, wanted] of [
  ["twelvejanggi", overlooking, /game is even/],
  ["kyotoshogi", hounding(false), /the same checks/],
  ["kyotoshogi", hounding(true), /with the next move/],
  ["gorogoro", allowing("no legal move"), /left with no move/],
  ["leapers", ending("no legal move"), /no move, and then they win/],
  ["giveaway", ending("extinction"), /so few pieces that they win/],
  ["fenced", ending("no legal move"), /draw. There was no move/],
  ["truce", ending("extinction"), /draw. Too few/],
  ["truce", repeating(false), /draw. Nothing happened/],
]) {
  test(`the warning ${wanted} is true in ${game}`, async () =>
    provoke(await Laboratory.of(GAMES[game]), blunder, wanted));
}

async function warningAfter(game, start, moves) {
  return tried(await Laboratory.of(GAMES[game]), await resolve(GAMES[game], start, moves.split(" ")));
}

test("a declaration counts as the last move of a win", async () => {
  const [now, next] = [
    "+R+R+B+B4K/GGGGSS3/9/9/9/9/9/9/k8 w 2P2l 1",
    "+R+R+B+B4K/GGGG1S3/4p4/4S4/9/9/9/9/k8 w 2P2l2n 1",
  ];
  assert.match((await warningAfter("shogi", now, "9i8i")).text, /can win in 1 move/);
  assert.match((await warningAfter("shogi", next, "9i8i")).text, /can win in 2 moves/);
});

for (const game of ["dobutsu", "twelvejanggi"]) {
  test(`the warnings that come from a table are true in ${game}`, async (context) => {
    engine.postMessage("setoption name Tablebase value auto");
    context.after(() => engine.postMessage("setoption name Tablebase value off"));
    const lab = await Laboratory.of(GAMES[game]);
    const start = await resolve(lab.rules, "gl1/1c1/3/1LE b - 1");
    while ((await engine.ask("table", { game: start.game })).state === "solving")
      await new Promise((wake) => setTimeout(wake, 20));
    assert.equal((await engine.ask("table", { game: start.game })).state, "ready");
    let unsaid = [/game is even/, /helps the other side/, /can win in/, /had a way/, /can reach/, /chick can be taken/];
    for await (const position of lab.find(1500, () => wandering(lab, positionOf(start.view)))) {
      const { text } = (await tried(lab, await lab.resolve(position))) ?? {};
      unsaid = unsaid.filter((wanted) => !wanted.test(text));
      if (unsaid.length === 0) break;
    }
    assert.deepEqual(unsaid, []);
  });
}

test("of a lion that is already on the far rank, the coach does not say that it can reach it", async () => {
  const { text } = await warningAfter("dobutsu", null, "2d1c 2a3b 1c1b 3a2a 1b2a 3b3a");
  assert.match(text, /is on your side/);
  assert.doesNotMatch(text, /can reach/);
});

test("the move that loses Tori shogi by repetition is named as that", async () => {
  const { text } = await warningAfter("torishogi", null, Array(3).fill("4f5f 4b3b 5f4f 3b4b").join(" "));
  assert.match(text, /That move repeats a position too often, and you lose/);
});

test("a missed win is shown to its end, and a false warning is found out", async () => {
  const lab = await Laboratory.of(GAMES.dobutsu);
  const warning = await warningAfter("dobutsu", null, "2d1c 2b2c 1c2d C*1c");
  assert.equal(warning.text, "Wait! You could have won with one move.");
  assert.deepEqual(
    warning.proof.map(({ move }) => move.captures),
    ["L"],
  );
  for (const [change, complaint] of [
    [{ text: "Wait! You had a way to win in 4 moves." }, /the length is another/],
    [{ text: "Careful! Your lion can be taken." }, /illegal/],
    [{ text: "Oops!" }, /no known claim/],
    [{ proof: warning.proof.slice(0, -1) }, /ends in no win/],
  ]) {
    await assert.rejects(tryWarning(lab, { ...warning, ...change }), complaint);
  }
});

test("the coach has no warning but the known ones", () => {
  const { say } = page.words.value;
  const names = { king: "lion", piece: "chick" };
  const reasons = Object.values(ENDINGS);
  const harms = [
    ...reasons.map((reason) => ({ kind: "ends", reason })),
    ...["loses", "missesWin"].flatMap((kind) => [1, 2, 3].map((moves) => ({ kind, moves }))),
    ...["dropsPiece", "levels", "slips"].map((kind) => ({ kind })),
  ];
  // For the endings that no player can bring upon themselves.
  const fallback = "Careful! That move loses the game.";
  const losses = reasons.map((reason) => say.lostBy(reason, names.king)).filter((text) => text !== fallback);
  const read = reader(Object.keys(WARNINGS), GAMES.dobutsu);
  for (const text of [...harms.map((harm) => say.harm(harm, names)), ...losses]) assert.equal(read(text).length, 1);
});

test("every kind of warning has been tried in some game", () => assert.deepEqual([...untried], []));
