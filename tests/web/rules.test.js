// The rules as data, against what the engine plays.

import assert from "node:assert/strict";
import { test } from "node:test";

import { start } from "./installed.js";

const NEW_GAMES = ["kkomajanggi", "annanshogi", "cannonshogi", "yarishogi"];

async function engine() {
  const { ask } = (await start()).send("setoption name Tablebase value off").engine;
  return { ask, games: Object.fromEntries((await ask("games", {})).map((rules) => [rules.id, rules])) };
}

const faceOf = (rules, id) => rules.faces.find((face) => face.id === id);

/** The squares that a piece reaches, by what the types say of each field, and with no regard for check. */
function targets(rules, pieces, { square, side, face }) {
  const sign = side === "first" ? -1 : 1;
  const shift = (forward, right) =>
    `${Number(square[0]) + sign * right}${String.fromCharCode(square.charCodeAt(1) + sign * forward)}`;
  const at = (name) => pieces.find((piece) => piece.square === name);
  const exists = new RegExp(`^[1-${rules.files}][a-${"abcdefghi"[rules.ranks - 1]}]$`);
  const behind = rules.borrowsMoves && at(shift(-1, 0));
  const { leaps, slides, specialMoves } = faceOf(rules, behind?.side === side ? behind.face : face);
  const moves = [
    ...leaps.map((leap) => ({ ...leap, kind: "leap" })),
    ...slides.map((slide) => ({ ...slide, kind: "slide" })),
    ...specialMoves,
  ];
  return moves.flatMap(({ kind, forward, right, range, only }) => {
    const ray = Array.from({ length: /leap/i.test(kind) ? 1 : (range ?? 8) }, (_, index) =>
      shift(forward * (index + 1), right * (index + 1)),
    );
    return ray.filter((to, index) => {
      const path = kind === "lameLeap" ? [shift(Math.trunc(forward / 2), Math.trunc(right / 2))] : ray.slice(0, index);
      return (
        exists.test(to) &&
        at(to)?.side !== side &&
        path.filter(at).length === (kind === "hop" ? 1 : 0) &&
        only !== (at(to) ? "quiet" : "capture") &&
        (only !== "diagonalLines" || [square, ...path, to].every((name) => rules.diagonalLines.includes(name))) &&
        (faceOf(rules, face).region?.[side].includes(to) ?? true)
      );
    });
  });
}

test("the moves in the rules are those that the engine plays", async () => {
  const { ask, games } = await engine();
  for (const variant of NEW_GAMES) {
    const [rules, game] = [games[variant], { variant, start: null, moves: [] }];
    for (let ply = 0; ply < 150; ply++) {
      const { start, steps, legal, verdict } = await ask("position", { game });
      if (verdict) {
        game.moves = [];
        continue;
      }
      const { pieces, turn } = steps.at(-1)?.scene ?? start;
      const isSafe = (piece, to) => {
        const after = [...pieces.filter((it) => it !== piece && it.square !== to), { ...piece, square: to }];
        const king = after.find(({ side, face }) => side === turn && faceOf(rules, face).isKing);
        return after.every((it) => it.side === turn || !targets(rules, after, it).includes(king.square));
      };
      const described = pieces
        .filter(({ side }) => side === turn)
        .flatMap((piece) => targets(rules, pieces, piece).flatMap((to) => (isSafe(piece, to) ? [piece.square + to] : [])));
      const played = legal.filter(({ from }) => from).map(({ from, to }) => from + to);
      assert.deepEqual(new Set(described), new Set(played), `${variant}: ${game.moves.join(" ")}`);
      game.moves.push(legal[(31 * ply * ply + 7 * ply + 3) % legal.length].text);
    }
  }
});

test("only the games that have them use the fields for irregular rules", async () => {
  const { games } = await engine();
  const having = (holds) => Object.keys(games).filter((id) => holds(games[id]));
  assert.deepEqual(having(({ borrowsMoves }) => borrowsMoves), ["annanshogi"]);
  assert.deepEqual(having(({ extinction }) => extinction !== null), ["kkomajanggi"]);
  assert.deepEqual(having(({ diagonalLines }) => diagonalLines.length > 0), ["kkomajanggi"]);
  assert.deepEqual(having(({ faces }) => faces.some(({ region }) => region !== null)), ["kkomajanggi"]);
  assert.deepEqual(having(({ faces }) => faces.some((it) => it.specialMoves.length > 0)), ["kkomajanggi", "cannonshogi"]);

  const { faces, count, result } = games.kkomajanggi.extinction;
  assert.deepEqual([faces.toSorted(), count, result], [["K", "N", "P", "R"], 2, "loss"]);
  const { leaps, slides, specialMoves } = faceOf(games.cannonshogi, "U");
  assert.deepEqual([leaps, slides], [[], []]);
  assert.deepEqual(specialMoves.filter(({ forward }) => forward === 1), [
    { kind: "slide", forward: 1, right: 0, range: null, only: "quiet" },
    { kind: "hop", forward: 1, right: 0, range: null, only: "capture" },
  ]);
});

test("extinction ends a game, and the coach sees it coming", async () => {
  const { ask } = await engine();
  const game = { variant: "kkomajanggi", start: "r3r/2k2/5/5/1P3/2K2/2R2 b - 1", moves: ["4e5e"] };
  assert.deepEqual((await ask("judge", { game })).harm, { kind: "ends", reason: "extinction" });
  game.moves.push("5a5e");
  const { verdict, legal } = await ask("position", { game });
  assert.deepEqual([verdict, legal], [{ winner: "second", reason: "extinction" }, []]);
  for (const fileName of ["a.kif", "a.kifu"]) {
    const record = { game, names: { first: "", second: "" }, verdict, comments: {} };
    const read = await ask("readRecord", { bytes: await ask("writeRecord", { record, fileName }), variant: null });
    assert.deepEqual([read.game, read.verdict], [game, verdict], fileName);
  }
});
