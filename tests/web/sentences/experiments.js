// Holds a rule book against the engine: wherever they are tried, its referee and the engine must agree.

import assert from "node:assert/strict";

import { distance, positionOf, SIDES } from "./laboratory.js";
import { page, resolve } from "./page.js";
import { keyOf, other, textOf, unturned } from "./referee.js";
import { reader } from "./templates.js";

/** What is said when a game has ended, with the cause that the referee must have found. */
export const ENDINGS = {
  "The <king> was caught.": "lion captured",
  "A try: the <king> got all the way to the other side.": "try",
  "Checkmate: the <king> cannot get away.": "checkmate",
  "There was no move left to make.": "no legal move",
  "The same position came up again and again.": "repetition",
  "Giving check again and again is not allowed.": "perpetual check",
  "The <king> was put in check.": "check",
  "Nothing happened for too long.": "no progress",
  "Too few pieces are left to play on.": "extinction",
  "The <king> reached the far camp with enough pieces.": "declaration",
};

const MOST_ROUNDS = 40;

/** Too rare to be found by chance. */
const COMPOSED = {
  dobutsu: ["GE1/LGE/CCl/3 b - 1"],
  twelvejanggi: ["GE1/LGE/CCl/3 b - 1"],
  kkomajanggi: ["nknP1/P1N2/5/2R2/5/2K2/5 w - 1"],
};

/** A random game, which prefers the moves that change most. Of a long one, only some positions are given. */
function* playout(lab, position, plies) {
  for (let ply = 0; ply < plies && !lab.referee.verdict(position); ply++) {
    if (ply < 6 || ply % 12 === 0) yield position;
    const moves = lab.referee.moves(position);
    const loud = moves.filter(({ captures, turnsInto }) => captures || turnsInto);
    if (moves.length === 0) break;
    position = lab.referee.after(position, lab.pick(loud.length > 0 && lab.below(2) ? loud : moves));
  }
  yield position;
}

/** Each piece in the middle of an open board, among others, and in the hand. */
async function* pieces(lab, faces) {
  const { squares, king, dropSquares } = lab.game;
  const middle = String.fromCharCode(48 + Math.ceil(lab.rules.files / 2), 96 + Math.ceil(lab.rules.ranks / 2));
  for (const { id: face } of faces) {
    const staged = (isWanted, neighbours) => () => {
      const { position, put, give, crown } = lab.bench();
      const square = put(position.turn, isWanted, face);
      SIDES.filter((side) => face !== king || side !== position.turn).forEach((side) => crown(side));
      if (dropSquares && face !== king && neighbours > 0) give(position.turn, face);
      for (let count = 0; square && count < neighbours; count++)
        put(lab.pick(SIDES), (at) => distance(at, square) <= 2);
      for (let count = 2 * (lab.game.extinction?.count ?? 0); count > 0; count--) put(SIDES[count % 2]);
      return square && lab.isCalm(position) && position;
    };
    yield* lab.find(
      1,
      staged((at) => at === middle, 0),
      30,
    );
    yield* lab.find(
      1,
      staged(() => true, 0),
      30,
    );
    yield* lab.find(
      2,
      staged(() => true, Math.min(6, squares.length / 4)),
      30,
    );
  }
}

/** Within one piece or one point of a declaration, on either side of it. */
function nearDeclaration(lab) {
  const { position, put, give, crown } = lab.bench();
  const { camp, declaration } = lab.game;
  const side = position.turn;
  const hasEntered = lab.below(6) > 0;
  const king = crown(side, (at) => camp[side].has(at) === hasEntered);
  crown(other(side), (at) => camp[other(side)].has(at));
  for (let count = declaration.pieces - lab.below(2); count > 0; count--) put(side, (at) => camp[side].has(at));
  put(side, (at) => !camp[side].has(at));
  put(other(side), (at) => distance(at, king) <= 2);
  const points = declaration.points[side] - lab.below(2);
  while (lab.referee.points(position) < points && give(side));
  return lab.referee.points(position) === points && position;
}

/** The rare positions, which are sought whether or not the book has a rule for them. */
async function* rarities(lab) {
  const { referee, rules } = lab;
  const where = (make, isWanted) => () => [make()].find(isWanted);
  const isStuck = (isAttacked) => (it) => referee.isAttacked(it, it.turn) === isAttacked && !referee.canMove(it);

  for (const sfen of COMPOSED[rules.id] ?? []) yield positionOf((await resolve(rules, sfen)).view);

  for (const isAttacked of [false, true])
    yield* lab.find(
      2,
      where(() => lab.cornered(true), isStuck(isAttacked)),
      400,
    );
  const pawn = rules.faces[0].id;
  const hasDropMate = (it) =>
    it.hands[it.turn].includes(pawn) &&
    lab.isCalm(it) &&
    lab.game.squares.some((to) => !it.board.has(to) && referee.matesFromInFront(it, { side: it.turn, face: pawn, to }));
  yield* lab.find(
    2,
    where(() => lab.cornered(false, pawn), hasDropMate),
    600,
  );

  for (const [turn, hounded] of [["first"], ["second"], ["first", "first"], ["first", "second"]]) {
    for await (const end of lab.find(1, () => lab.repeated({ ...lab.scattered(5), turn }, hounded), 150)) {
      yield* [end.before, end];
    }
  }
}

async function* scatteredGames(lab, count) {
  const most = Math.min(14, lab.game.squares.length >> 1);
  const start = () => [lab.scattered(2 + lab.below(most), lab.below(3))].find((it) => !lab.referee.verdict(it));
  for await (const position of lab.find(count, start)) yield* playout(lab, position, 5);
}

function groundsOf({ from, captures, turnsInto }) {
  return [
    "played",
    !from && "dropped",
    captures && "caught",
    captures && captures !== unturned(captures) && "caught turned",
    turnsInto && (turnsInto === unturned(turnsInto) ? "turned back" : "turned"),
  ];
}

async function compare(lab, position, note) {
  const { referee, rules } = lab;
  const actual = await lab
    .resolve(position)
    .catch((error) => assert.fail(`the book allows too much: ${error.message}`));
  const agree = (what, byBook, byEngine) =>
    assert.deepEqual(
      byBook,
      byEngine,
      `${what} after ${actual.game.start} ${actual.game.moves.join(" ")}: ` +
        `${JSON.stringify(byBook)} by the book, but ${JSON.stringify(byEngine)} by the engine`,
    );
  const verdict = referee.verdict(position, note);
  agree("the result", verdict, actual.verdict);
  if (verdict?.reason !== "lion captured") agree("the position", keyOf(position), keyOf(positionOf(actual.view)));
  if (position.move) groundsOf(position.move).forEach(note);
  if (!verdict) {
    const [byBook, byEngine] = [referee.moves(position, note), actual.legal].map((moves) => new Set(moves.map(textOf)));
    const only = (one, other) => [...one].filter((move) => !other.has(move));
    agree("the moves that differ", only(byBook, byEngine), only(byEngine, byBook));
    agree("the right to declare", referee.canDeclare(position, note), actual.canDeclare);
  }
  if (referee.isAttacked(position, position.turn) && actual.view.check) note("in check");

  const reason = verdict?.reason ?? (actual.canDeclare && "declaration");
  if (!reason) return;
  lab.readEnding ??= reader(Object.keys(ENDINGS), rules);
  const [{ template }] = lab.readEnding(page.words.value.say.ending(reason, page.kingName(rules)));
  assert.equal(ENDINGS[template], reason, template);
  note(reason);
}

/**
 * Throws where the book and the engine differ. It goes on until each sentence that `isWanted` has decided something,
 * and returns the grounds that were used, and those that were not.
 */
export async function tryRuleBook(lab, isWanted = () => true) {
  const { rules, sentences } = lab;
  const used = new Set();
  const unused = () => sentences.filter(isWanted).flatMap(({ grounds }) => grounds.filter((it) => !used.has(it)));
  const lacks = (pattern) => unused().some((ground) => pattern.test(ground));
  async function run(positions) {
    for await (const position of positions) await compare(lab, position, (ground) => used.add(ground));
  }

  await run(pieces(lab, rules.faces));
  await run(playout(lab, lab.opening, 120));
  await run(rarities(lab));
  await run(scatteredGames(lab, 12));
  for (let round = 0; round < MOST_ROUNDS && unused().length > 0; round++) {
    await run(
      pieces(
        lab,
        rules.faces.filter(({ id }) => unused().some((ground) => ground.split(" ").includes(id))),
      ),
    );
    if (lacks(/declares|lacks/)) await run(lab.find(20, () => nearDeclaration(lab)));
    if (lacks(/repeats|perpetual|mate|no legal/)) await run(rarities(lab));
    await run(scatteredGames(lab, 3));
  }
  return { used, unused: unused() };
}
