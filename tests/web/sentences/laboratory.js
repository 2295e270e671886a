// Makes seeded positions of one game, and puts them to the engine.

import { engine, page, resolve, ruleBook } from "./page.js";
import { readRuleBook } from "./reading.js";
import { keyOf, other, Referee, unturned } from "./referee.js";

export const SIDES = ["first", "second"];

export const distance = (one, other) =>
  Math.max(...[0, 1].map((at) => Math.abs(one.charCodeAt(at) - other.charCodeAt(at))));

/** The engine's view of a position, in the referee's form. */
export function positionOf({ pieces, hands, turn }) {
  const hand = (side) => [side, hands[side].flatMap(({ face, count }) => Array(count).fill(face))];
  const board = new Map(pieces.map(({ square, side, face }) => [square, { side, face }]));
  return { board, hands: Object.fromEntries(SIDES.map(hand)), turn };
}

function usi({ face, from, to, turnsInto }) {
  return from ? `${from}${to}${!turnsInto ? "" : turnsInto.startsWith("+") ? "+" : "-"}` : `${face}*${to}`;
}

export class Laboratory {
  #seed = 1;
  #starts = new WeakMap();

  /** `edit` may change each paragraph of the rule book before it is read. */
  static async of(rules, edit = (text) => text) {
    const passages = (await ruleBook(rules)).map((passage) => ({ ...passage, text: edit(passage.text) }));
    return new Laboratory(rules, readRuleBook(rules, passages), (await resolve(rules)).view);
  }

  constructor(rules, { game, sentences }, view) {
    Object.assign(this, { rules, game, sentences, referee: new Referee(game), opening: positionOf(view) });
  }

  below(limit) {
    this.#seed = (this.#seed * 48271) % 0x7fffffff;
    return this.#seed % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Draws from `items` until one is wanted. */
  #any(items, isWanted) {
    while (items.length > 0) {
      const [item] = items.splice(this.below(items.length), 1);
      if (isWanted(item)) return item;
    }
  }

  /** A board to fill from the game's box of pieces. What does not fit is left out. */
  bench(turn = this.pick(SIDES)) {
    const { rules, game, referee } = this;
    const position = { board: new Map(), hands: { first: [], second: [] }, turn };
    const box = rules.faces.flatMap(({ id, isKing, supply }) =>
      isKing || id !== unturned(id) ? [] : Array(supply).fill(id),
    );
    const take = (face) => box.includes(unturned(face)) && box.splice(box.indexOf(unturned(face)), 1);
    const anyFace = () => this.#any([...rules.faces], ({ id }) => box.includes(unturned(id)))?.id;
    const fits = (face, side, at) =>
      !position.board.has(at) &&
      game.regions[face]?.[side].has(at) !== false &&
      !(game.bansDeadDrops && referee.isDead(face, side, at));
    const put = (side, isWanted = () => true, face = anyFace()) => {
      const square = face && this.#any(game.squares.filter(isWanted), (at) => fits(face, side, at));
      if (square && (face === game.king || take(face))) position.board.set(square, { side, face });
      return square;
    };
    const give = (side, face = anyFace()) =>
      game.dropSquares && face && take(face) && position.hands[side].push(unturned(face));
    return { position, put, give, crown: (side, isWanted) => put(side, isWanted, game.king) };
  }

  /** The kings and so many more pieces, anywhere. */
  scattered(placed, held = 0) {
    const { position, put, give, crown } = this.bench();
    SIDES.forEach((side) => crown(side));
    for (let count = 0; count < held; count++) give(this.pick(SIDES));
    for (let count = 0; count < placed; count++) put(SIDES[count % 2]);
    return position;
  }

  /** The king of the player to move, or of the other one, at its own edge and with enemies near. */
  cornered(isMover, held) {
    const { position, put, give, crown } = this.bench();
    const side = isMover ? position.turn : other(position.turn);
    const king = crown(side, (at) => at[1] === this.game.squares.at(side === "first" ? -1 : 0)[1]);
    crown(other(side));
    if (held) give(other(side), held);
    for (let count = 0; count < 4; count++) put(other(side), (at) => distance(at, king) <= 2);
    for (let count = this.game.extinction?.count ?? 0; count > 0; count--) put(side);
    return position;
  }

  /** The game that leads to `position`, as the page holds it, or `null` if the engine refuses its start. */
  async resolve(position) {
    const moves = [];
    let start = position;
    for (; start.before; start = start.before) moves.unshift(usi(start.move));
    if (!this.#starts.has(start)) this.#starts.set(start, await this.#sfen(start));
    const sfen = this.#starts.get(start);
    return sfen && resolve(this.rules, sfen, moves);
  }

  #sfen({ board, hands, turn }) {
    const hand = (side) => [side, hands[side].map((face) => ({ face, count: 1 }))];
    const pieces = [...board].map(([square, piece]) => ({ square, ...piece }));
    const { variant, definition } = page.newGame(this.rules);
    const setup = { turn, pieces, hands: Object.fromEntries(SIDES.map(hand)) };
    return engine.ask("sfen", { variant, definition, setup }).catch(() => null);
  }

  /** Up to `count` of the positions that `attempt` makes, of those whose start can occur. */
  async *find(count, attempt, attempts = 3000) {
    while (count > 0 && attempts-- > 0) {
      const position = attempt();
      if (position && (await this.resolve(position))) yield (count--, position);
    }
  }

  /** Whether a game can go on from there, with no king attacked. */
  isCalm(position) {
    return !SIDES.some((side) => this.referee.isAttacked(position, side)) && !this.referee.verdict(position);
  }

  /** Each position that one move leads to. */
  children(position) {
    return this.referee.moves(position).map((move) => this.referee.after(position, move));
  }

  /** Plays two moves and takes them back, until that ends the game. Only the `hounded` side is checked, every time. */
  repeated(start, hounded) {
    const { referee } = this;
    const fits = (it) => referee.isAttacked(it, it.turn) === (it.turn === hounded);
    const options = (position) => this.children(position).filter((it) => it.move.from && !it.move.captures && fits(it));
    const undoing = (position, { from, to }) =>
      options(position).find(({ move }) => move.from === to && move.to === from);
    if (!fits(start) || referee.isAttacked(start, other(start.turn)) || referee.verdict(start)) return null;
    const line = [start, this.pick(options(start))];
    line.push(line[1] && this.pick(options(line[1])));
    while (line.at(-1) && line.length < 20) {
      const verdict = referee.verdict(line.at(-1));
      if (verdict) return keyOf(line.at(-1)) === keyOf(start) ? line.at(-1) : null;
      line.push(undoing(line.at(-1), line.at(-2).move));
    }
    return line.at(-1);
  }
}
