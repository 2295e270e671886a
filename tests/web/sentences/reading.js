// What a reader learns from a rule book. It knows the game only by the sentences and the pictures beside them.

import assert from "node:assert/strict";

import { page } from "./page.js";
import { facesByName, reader } from "./templates.js";

/** As [forward, right]. */
const WAYS = {
  "straight forward": [[1, 0]],
  "straight back": [[-1, 0]],
  left: [[0, -1]],
  right: [[0, 1]],
  "forward to the left": [[1, -1]],
  "forward to the right": [[1, 1]],
  "back to the left": [[-1, -1]],
  "back to the right": [[-1, 1]],
};
const union = (...ways) => ways.flatMap((way) => WAYS[way] ?? assert.fail(`no known direction: ${way}`));
WAYS.sideways = union("left", "right");
WAYS["diagonally forward"] = union("forward to the left", "forward to the right");
WAYS["diagonally back"] = union("back to the left", "back to the right");
WAYS.diagonally = union("diagonally forward", "diagonally back");
WAYS["any way"] = union("straight forward", "straight back", "sideways", "diagonally");

const RESULTS = { "you win": "win", "You also win": "win", "you lose": "loss", "You lose": "loss" };

const everyTurn = (long, short) =>
  WAYS.diagonally.flatMap(([forward, right]) => [
    [forward * long, right * short],
    [forward * short, right * long],
  ]);

/** Gives the piece more ways to move, each of which an experiment must show. */
function moves({ game, face, only }, kind, offsets, range = Infinity) {
  const ground = (offset) => `${face} ${kind} ${offset} ${only ?? ""}`;
  const gaits = offsets.map((offset) => ({ kind, offset, range, only, ground: ground(offset) }));
  game.gaits[face].push(...gaits);
  return gaits.map(({ ground }) => ground);
}

/** A sentence that states facts, and is shown to be true where its `grounds` decide something. */
const states =
  (facts, ...grounds) =>
  ({ game }) => (Object.assign(game, facts), grounds);

const ofThePicture = states({});

/** For each template, a function that notes what it says, and returns the grounds that the referee must use. */
export const CLAIMS = {
  "Two players take turns. On your turn, move one piece.": states({}, "played"),
  "Your pieces point away from you.": ofThePicture,
  "The pieces stand where the lines meet.": ofThePicture,
  "The marks on each piece show where it can go.": ofThePicture,
  "Green marks show the moves that it has now.": ofThePicture,

  "Catch the other <king>, and you win. Look after your own!": states({ catchWins: true }, "lion captured"),
  "Attacking the other <king> is called check.": states({}, "in check"),
  "If no move can save it, that is checkmate, and you win.": states({ mateWins: true }, "checkmate"),
  "So does a check from which no move can save it.": states({ mateWins: true }, "checkmate"),
  "Give check {once|<n> times}, and you win.": ({ game }, _, count = 1) => ((game.checks = count), ["check"]),
  "You may never put or leave your own <king> in check.": states({ guardsKing: true }, "own king"),
  "You also win by a try: take your <king> to a square with a star.": ({ game, stars }) => ((game.goal = stars), []),
  "It wins as soon as it arrives.": states({ tryAtOnce: true }, "try at once"),
  "It wins once it stands there and nobody can catch it.": states({ trySafe: true }, "safe try", "open try"),
  "It wins if it is not caught on the next move.": states({ tryLasts: true }, "lasting try", "open try"),
  "If nobody can catch it there, it wins at once.": states({ trySafe: true }, "safe try"),
  "If it can be caught, it still wins unless it is caught on the very next move.": states(
    { tryLasts: true },
    "lasting try",
    "open try",
  ),
  "{You also win|The game is a draw|You lose} when the other side has only <n> pieces left, counting the <king>.": (
    { game },
    result,
    count,
  ) => ((game.extinction = { result: RESULTS[result], count }), ["extinction"]),
  "You also win when the other side has {none|only <n>} of these left: <pieces>.": ({ game }, _, ...rest) => {
    game.extinction = { result: "win", faces: rest.pop(), count: rest[0] ?? 0 };
    return ["extinction"];
  },

  "A piece that slides cannot pass another.": states({ blocksSlides: true }, "slide stopped"),
  "A hollow arrowhead is a hop: it needs one piece to hop over, yours or the other player’s.": states(
    {},
    "hop stopped",
    "over a friend",
    "over an enemy",
  ),
  "{Without catching|Only to catch|Also, on a palace’s slanting lines}:": (passage, condition) => {
    passage.only = { "Without catching": "quiet", "Only to catch": "capture" }[condition] ?? "lines";
    return [`only ${passage.only}`];
  },
  "Steps <ways>.": (passage, ways) => moves(passage, "leap", union(...ways)),
  "Slides up to <n> squares <ways>.": (passage, range, ways) => moves(passage, "slide", union(...ways), range),
  "Slides <ways>.": (passage, ways) => moves(passage, "slide", union(...ways)),
  "Hops <ways> over exactly one piece, {near or far|to land at most <n> squares away}.": (passage, ways, _, range) =>
    moves(passage, "hop", union(...ways), range),
  "Hops <ways> over the first piece, and lands just behind it.": (passage, ways) =>
    moves(passage, "grasshop", union(...ways)),
  "Jumps <n> squares any straight way and <n> to either side.": (passage, long, short) =>
    moves(passage, "leap", everyTurn(long, short)),
  "Jumps <n> {square|squares} {forward|back} and <n> to {either side|the left|the right}.": (passage, ...values) => {
    const [along, , way, across, side] = values;
    const signs = { "either side": [-1, 1], "the left": [-1], "the right": [1] }[side];
    return moves(
      passage,
      "leap",
      signs.map((sign) => [way === "back" ? -along : along, sign * across]),
    );
  },
  "Jumps <n> squares <ways>.": (passage, length, ways) =>
    moves(
      passage,
      "leap",
      union(...ways).map((offset) => offset.map((part) => part * length)),
    ),
  "A piece in the way blocks that.": ({ game, face, only }) => {
    for (const gait of game.gaits[face]) if (gait.only === only) gait.kind = "lame";
    return ["lame stopped"];
  },
  "Goes one step straight, then one diagonally outward. A piece on the first step blocks it.": (passage) => [
    ...moves(passage, "lame", everyTurn(2, 1)),
    "lame stopped",
  ],
  "A piece with a friend right behind it moves as that friend would alone, and not in its own way.": states(
    { borrows: true },
    "borrowed",
  ),
  "Even the <king> does.": states({ kingBorrows: true }, "king borrowed"),
  "Each side has a palace: the coloured box with slanting lines.": states({}, "only lines"),
  "The <piece> may never leave its own.": ({ game }, face) => ((game.regions[face] = game.palace), [`region ${face}`]),
  "The <piece> may go only to the squares with a star.": ({ game, stars }, face) => {
    game.regions[face] = stars;
    return [`region ${face}`];
  },

  "Move onto the other player’s piece to catch it.": states({}, "caught"),
  "It leaves the game.": states({ keeps: false }, "caught"),
  "It goes to your hand, and is now yours.": states({ keeps: true }, "caught"),
  "A piece that was turned over turns back.": states({ keepsUnturned: true }, "caught turned"),
  "Instead of moving, you may put a piece from your hand on {any empty square|an empty square with a star}.": (
    { game, stars },
    where,
  ) => ((game.dropSquares = where.endsWith("star") ? stars : game.anywhere), ["dropped"]),
  "More rules, below, has the exceptions.": states({ limitsDrops: true }, "drop refused"),
  "You choose which side of it is up.": states({ dropsEitherFace: true }, "dropped turned"),
  "Putting a piece down never turns it over.": states({ dropsEitherFace: false }, "dropped"),
  "<a piece> that is put down where it has no move is stuck there.": ({ game }, face) => {
    game.mayBeStuck.push(face);
    return [`dropped stuck ${face}`, `stuck ${face}`];
  },

  "Can turn into the <piece>.": ({ game, face }, other) => ((game.turnsInto[face] = other), [`turns ${face}`]),
  "Each time one of these pieces {moves|catches another|catches another by a move}{| to a square with a star| to or from a square with a star}, it {turns|may turn} over.":
    ({ game, stars }, act, where, turns) => {
      const [needsCapture, onLeaving] = [act !== "moves", where.includes("from")];
      game.turning = { needsCapture, onLeaving, zone: where ? stars : game.anywhere, isForced: turns === "turns" };
      return ["turned", ...(onLeaving ? ["turns on leaving"] : [])];
    },
  "The <piece> must turn over when it moves to a star.": ({ game }, face) => (
    game.mustTurn.push(face),
    [`must ${face}`]
  ),
  "<a piece> stays <a piece> until it is caught.": (_, ...faces) => faces.map((face) => `stays ${face}`),
  "It then stays that way until it is caught.": states({}, "stays"),
  "It turns back in the same way.": states({ turnsBack: true }, "turned back"),

  "The squares with a star are the far camp.": ({ game, stars }) => ((game.camp = stars), []),
  "You may declare a win when your <king> is there and not in check, with at least <n> more of your pieces, and you have <n> points, or <n> as the second player.":
    ({ game }, pieces, first, second) => {
      game.declaration = { pieces, points: { first, second } };
      const lacks = ["king", "safety", "piece", "first's point", "second's point"].map((what) => `lacks ${what}`);
      return ["first just declares", "second just declares", ...lacks];
    },
  "Count your pieces in the far camp and in your hand: <n> points for each <pieces>, turned over or not, and <n> for any other but the <king>.":
    ({ game }, big, faces, small) => ((game.points = { big, faces, small }), ["first just declares"]),

  "You may not put down your <piece> in a column that has {one|<n>} of yours already.": (
    { game },
    face,
    _,
    most = 1,
  ) => {
    game.mostPerFile[face] = most;
    return [`file ${face}`];
  },
  "You may not give checkmate by putting down your <piece> right in front of the other <king>.": ({ game }, face) => {
    game.mayNotMate.push(face);
    return [`drop mate ${face}`];
  },
  "You may not put a piece down where it could never move again.": states({ bansDeadDrops: true }, "dead drop"),
  "It may move there only if it turns over.": states({ bansDeadMoves: true }, "dead move"),
  "If you have no move to make{| and are not in check}, {you win|the game is a draw|you lose}.": (
    { game },
    _,
    result,
  ) => {
    game.stalemate = { result: RESULTS[result] };
    return ["no legal move"];
  },
  "If the same position comes up <n> times, {the game is a draw|whoever brought it about loses|whoever brought it about wins|the first player wins|the second player wins}.":
    ({ game }, count, outcome) => {
      game.repetition = { count, outcome };
      return ["first repeats", "second repeats"];
    },
  "But if one player gave check with every move, that player loses.": states(
    { bansPerpetual: true },
    "perpetual check",
  ),
  "The game is a draw after <n> moves each in which no piece is caught, put down or turned over for good.": (
    { game },
    count,
  ) => ((game.quietPlies = 2 * count), ["no progress"]),
};

/** The game that `passages` describe, and their sentences. Of `rules` it takes only the names and what is drawn. */
export function readRuleBook(rules, passages) {
  const { files, ranks, faces, diagonalLines } = rules;
  const squares = [..."abcdefghi".slice(0, ranks)].flatMap((rank) =>
    [..."123456789".slice(0, files)].map((file) => file + rank),
  );
  // The pictures are drawn for the first player.
  const forBoth = (first) => ({
    first: new Set(first),
    second: new Set(first.map((at) => squares.at(-1 - squares.indexOf(at)))),
  });
  const king = faces.find(({ isKing }) => isKing);
  const game = {
    squares,
    king: king.id,
    anywhere: forBoth(squares),
    lines: diagonalLines,
    palace: forBoth(king.region?.first ?? []),
    gaits: Object.fromEntries(faces.map(({ id }) => [id, []])),
    ...{ regions: {}, turnsInto: {}, mostPerFile: {}, mustTurn: [], mayBeStuck: [], mayNotMate: [] },
  };
  const read = reader(Object.keys(CLAIMS), rules);
  const byHeading = new Map([...facesByName(rules)].map(([name, face]) => [page.capitalised(name), face]));
  const sentences = passages.flatMap(({ text, heading, stars }) => {
    const passage = { game, face: byHeading.get(heading), stars: stars && forBoth(stars) };
    return read(text).map((part) => ({ ...part, grounds: CLAIMS[part.template](passage, ...part.values) }));
  });
  return { game, sentences };
}
