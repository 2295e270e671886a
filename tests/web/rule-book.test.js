// The rules that the page shows are read as a player would, and then played against the engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ENDINGS, tryRuleBook } from "./sentences/experiments.js";
import { GAMES } from "./sentences/games.js";
import { Laboratory } from "./sentences/laboratory.js";
import { page, ruleBook } from "./sentences/page.js";
import { CLAIMS } from "./sentences/reading.js";
import { kindsOf } from "./sentences/templates.js";

const english = page.words.value;
const unsaid = new Set(Object.keys(english.rule));
english.rule = new Proxy(english.rule, { get: (phrases, name) => (unsaid.delete(name), phrases[name]) });

const untried = new Set([...Object.keys(CLAIMS).flatMap(kindsOf), ...Object.values(ENDINGS)]);

/** All of a built-in game's sentences, and those of another that are of a new kind. */
const isWanted = (rules) => (sentence) => rules.definition === null || sentence.kinds.some((kind) => untried.has(kind));

for (const rules of Object.values(GAMES)) {
  test(`the rules of ${rules.id} are true and whole`, async () => {
    const lab = await Laboratory.of(rules);
    const { used, unused } = await tryRuleBook(lab, isWanted(rules));
    assert.deepEqual(unused, []);
    const tried = lab.sentences.filter(isWanted(rules)).flatMap(({ kinds }) => kinds);
    for (const kind of [...used, ...tried]) untried.delete(kind);
  });
}

test("every kind of sentence has been tried in some game", () => {
  assert.deepEqual([...unsaid, ...untried], []);
});

test("without the animals the rules are the same, and mix no king with a lion", async (context) => {
  context.after(() => page.settings.update({ look: "animals" }));
  for (const rules of Object.values(GAMES)) {
    const readings = [];
    for (const look of ["animals", "kanji"]) {
      page.settings.update({ look });
      readings.push((await Laboratory.of(rules)).game);
      const text = (await ruleBook(rules)).map(({ text }) => text).join(" ");
      assert.deepEqual(new Set(text.match(/\b(king|lion|phoenix|whale)\b/g)), new Set([page.kingName(rules)]));
    }
    assert.deepEqual(...readings);
  }
});

async function textOf(game, heading) {
  const passages = (await ruleBook(GAMES[game])).filter((passage) => passage.heading === heading);
  return passages.map(({ text }) => text).join(" ");
}

test("Dōbutsu's rules name the try, and say that an attacked lion wins unless it is taken at once", async () => {
  assert.match(await textOf("dobutsu"), /win by a try.*still wins unless it is caught on the very next move/);
});

test("in Dōbutsu a hen stays a hen, and a chick that is dropped on the far rank is stuck", async () => {
  const text = await textOf("dobutsu");
  assert.match(text, /A chick that is put down where it has no move is stuck.*A hen stays a hen/);
  assert.doesNotMatch(text, /to or from/);
});

test("check, the far camp and the points are explained", async () => {
  assert.match(await textOf("shogi"), /is called check.*are the far camp.*5 points for each elephant or giraffe/);
});

test("the rabbit, the goose and the eagle move as they should", async () => {
  assert.match(await textOf("gorogoroplus", "Rabbit"), /^Jumps 2 squares forward and 1 to either side\. Can turn/);
  assert.equal(await textOf("torishogi", "Goose"), "Jumps 2 squares diagonally forward or straight back.");
  assert.match(await textOf("torishogi", "Eagle"), /Slides diagonally forward or straight back\./);
  assert.match(await textOf("torishogi", "Eagle"), /Slides up to 2 squares diagonally back\./);
});

for (const [game, right, wrong, complaint] of [
  ["dobutsu", "Steps diagonally.", "Steps diagonally forward.", /the moves that differ/],
  ["dobutsu", "Steps diagonally.", "Flies about.", /no known claim/],
  ["dobutsu", "moves to a square", "moves to or from a square", /turns on leaving/],
  ["dobutsu", / If it can be caught, .*/, "", /the result/],
  ["dobutsu", / A chick that is put down .*/, "", /the moves that differ/],
  ["dobutsu", "3 times", "4 times", /the result|allows too much/],
  ["gorogoro", /You may not give checkmate .*/, "", /the moves that differ|allows too much/],
  ["gorogoro", / But if one player .*/, "", /the result/],
  ["minishogi", "the second player wins", "whoever brought it about loses", /the result/],
  ["torishogi", "up to 2 squares", "up to 3 squares", /the moves that differ/],
  ["shogi", "28 points", "27 points", /the right to declare/],
]) {
  test(`a false rule of ${game} is found out: "${wrong}" for ${right}`, async () => {
    await assert.rejects(async () => {
      const lab = await Laboratory.of(GAMES[game], (text) => text.replace(right, wrong));
      assert.fail((await tryRuleBook(lab, isWanted(lab.rules))).unused.join());
    }, complaint);
  });
}
