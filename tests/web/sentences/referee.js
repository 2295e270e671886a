// A referee who knows a game only from its rule book. Each method tells `note` the grounds that decided something.
//
// A position is `{ board, hands, turn }`: a map from squares to pieces, and a list of faces for each side.

export const other = (side) => (side === "first" ? "second" : "first");
export const unturned = (face) => face.replace("+", "");

const ignore = () => {};

function shifted(square, side, forward, right) {
  const sign = side === "first" ? -1 : 1;
  return String.fromCharCode(square.charCodeAt(0) + sign * right, square.charCodeAt(1) + sign * forward);
}

/** The squares that a move passes: straight first, and then diagonally. */
function wayOf(square, side, forward, right) {
  const [along, across] = [Math.abs(forward), Math.abs(right)];
  if (along <= 1 && across <= 1) return [];
  const step = [along >= across ? Math.sign(forward) : 0, across >= along ? Math.sign(right) : 0];
  const next = shifted(square, side, ...step);
  return [next, ...wayOf(next, side, forward - step[0], right - step[1])];
}

export function keyOf({ board, hands, turn }) {
  const pieces = [...board].map(([square, { side, face }]) => `${square} ${side} ${face}`);
  return [turn, ...[pieces, hands.first, hands.second].map((list) => list.toSorted())].join("; ");
}

export function textOf({ face, from, to, turnsInto }) {
  return `${face} ${from ?? "*"}${to}${turnsInto ? ` ${turnsInto}` : ""}`;
}

export class Referee {
  constructor(game) {
    this.game = game;
  }

  kingOf({ board }, side) {
    for (const [square, piece] of board) if (piece.side === side && piece.face === this.game.king) return square;
  }

  isAttacked(position, side) {
    const king = this.kingOf(position, side);
    for (const [from, piece] of king ? position.board : []) {
      if (piece.side !== side && this.#reaches(position.board, from, king)) return true;
    }
    return false;
  }

  /** Whether the piece could never move from there by itself. */
  isDead(face, side, square) {
    const { gaits, anywhere } = this.game;
    return !gaits[face].some(({ offset }) => anywhere.first.has(shifted(square, side, ...offset)));
  }

  #reaches(board, from, to, note = ignore) {
    const { gaits, borrows, kingBorrows, king, regions } = this.game;
    const { side, face } = board.get(from);
    const behind = (face === king ? kingBorrows : borrows) && board.get(shifted(from, side, -1, 0));
    const model = behind?.side === side ? behind.face : face;
    const sign = side === "first" ? -1 : 1;
    const forward = sign * (to.charCodeAt(1) - from.charCodeAt(1));
    const right = sign * (to.charCodeAt(0) - from.charCodeAt(0));
    const distance = Math.max(Math.abs(forward), Math.abs(right));
    let reaches = false;
    for (const gait of gaits[model]) {
      const times = gait.kind === "leap" || gait.kind === "lame" ? 1 : distance;
      if (forward !== times * gait.offset[0] || right !== times * gait.offset[1] || times > gait.range) continue;
      if (!this.#passes(board, gait, from, wayOf(from, side, forward, right), to, note)) continue;
      if (regions[face]?.[side].has(to) === false) return (note(`region ${face}`), false);
      note(model === face ? gait.ground : face === king ? "king borrowed" : "borrowed");
      reaches = true;
    }
    return reaches;
  }

  #passes(board, { kind, only }, from, way, to, note) {
    const { lines, blocksSlides } = this.game;
    const screens = way.filter((square) => board.has(square));
    const isHop = kind.endsWith("hop");
    const isClear = isHop
      ? screens.length === 1 && (kind === "hop" || screens[0] === way.at(-1))
      : screens.length === 0 || kind === "leap" || (kind === "slide" && !blocksSlides);
    if (!isClear) return (note(`${isHop ? "hop" : kind} stopped`), false);
    const meets =
      only === "lines" ? [from, ...way, to].every((at) => lines.includes(at)) : board.has(to) === (only === "capture");
    if (only && !meets) return (note(`only ${only}`), false);
    if (isHop) note(board.get(screens[0]).side === board.get(from).side ? "over a friend" : "over an enemy");
    return true;
  }

  /** What a move may turn its piece into, with `null` for leaving it as it is. */
  #turnings({ side, face, from, to, captures }, note) {
    const { turning, turnsInto, turnsBack, mustTurn } = this.game;
    const [enters, leaves] = [turning?.zone[side].has(to), turning?.onLeaving && turning.zone[side].has(from)];
    if (!(enters || leaves) || (turning.needsCapture && !captures)) return [null];
    if (face !== unturned(face) && !turnsBack) return (note("stays"), note(`stays ${face}`), [null]);
    if (!turnsInto[face]) return [null];
    note(`turns ${face}`);
    if (!enters) note("turns on leaving");
    if (enters && mustTurn.includes(face)) return (note(`must ${face}`), [turnsInto[face]]);
    return turning.isForced ? [turnsInto[face]] : [turnsInto[face], null];
  }

  *#candidates({ board, hands, turn: side }, note) {
    const { squares, dropSquares, dropsEitherFace, turnsInto } = this.game;
    for (const [from, { side: owner, face }] of board) {
      if (owner !== side) continue;
      if (this.isDead(face, side, from)) note(`stuck ${face}`);
      for (const to of squares) {
        if (board.get(to)?.side === side || !this.#reaches(board, from, to, note)) continue;
        const move = { side, face, from, to, captures: board.get(to)?.face };
        for (const turnsInto of this.#turnings(move, note)) yield { ...move, turnsInto };
      }
    }
    for (const held of new Set(hands[side])) {
      for (const face of dropsEitherFace && turnsInto[held] ? [held, turnsInto[held]] : [held]) {
        for (const to of dropSquares?.[side] ?? []) if (!board.has(to)) yield { side, face, from: null, to };
      }
    }
  }

  #dropBans(position, move) {
    const { limitsDrops, bansDeadDrops, mostPerFile, mayNotMate, regions } = this.game;
    const { side, face, to } = move;
    const isOnFile = ([at, piece]) => at[0] === to[0] && piece.side === side && piece.face === face;
    const bans = limitsDrops && [
      bansDeadDrops && this.isDead(face, side, to) && "dead drop",
      regions[face]?.[side].has(to) === false && `region ${face}`,
      face in mostPerFile && [...position.board].filter(isOnFile).length >= mostPerFile[face] && `file ${face}`,
      mayNotMate.includes(face) && this.matesFromInFront(position, move) && `drop mate ${face}`,
    ];
    return bans || [];
  }

  matesFromInFront(position, move) {
    const defender = other(move.side);
    if (move.to !== shifted(this.kingOf(position, defender), defender, 1, 0)) return false;
    const next = this.after(position, move);
    return this.isAttacked(next, defender) && !this.canMove(next);
  }

  #isLegal(position, move, note = ignore) {
    const { guardsKing, bansDeadMoves, mayBeStuck, borrows } = this.game;
    const { side, face, from, to, turnsInto } = move;
    const isDead = this.isDead(turnsInto ?? face, side, to);
    const bans = [
      guardsKing && this.isAttacked(this.after(position, move), side) && "own king",
      ...(from ? [bansDeadMoves && isDead && "dead move"] : this.#dropBans(position, move)),
    ].filter(Boolean);
    if (bans.length === 1) note(bans[0]);
    if (bans.length === 1 && !from && bans[0] !== "own king") note("drop refused");
    if (bans.length > 0) return false;
    if (turnsInto && this.isDead(face, side, to)) note("dead move");
    if (from) return true;
    if (face !== unturned(face)) note("dropped turned");
    if (isDead) note(`dropped stuck ${face}`);
    // No reader expects a piece to be stuck for good, unless the book says so.
    return !isDead || borrows || mayBeStuck.includes(face);
  }

  moves(position, note = ignore) {
    return [...this.#candidates(position, note)].filter((move) => this.#isLegal(position, move, note));
  }

  canMove(position) {
    for (const move of this.#candidates(position, ignore)) if (this.#isLegal(position, move)) return true;
    return false;
  }

  after(position, move) {
    const { keeps, keepsUnturned, turnsBack } = this.game;
    const { side, face, from, to, captures, turnsInto } = move;
    const [board, hand] = [new Map(position.board), [...position.hands[side]]];
    if (from) board.delete(from);
    else hand.splice(hand.indexOf(unturned(face)), 1);
    board.set(to, { side, face: turnsInto ?? face });
    if (captures && keeps) hand.push(keepsUnturned ? unturned(captures) : captures);
    const quietPlies = !from || captures || (turnsInto && !turnsBack) ? 0 : (position.quietPlies ?? 0) + 1;
    return { board, hands: { ...position.hands, [side]: hand }, turn: other(side), quietPlies, before: position, move };
  }

  #winner(result, side) {
    return { win: side, loss: other(side) }[result] ?? null;
  }

  /** A try's winner, if there is one yet. */
  #tryWinner(position, note) {
    const { goal, tryAtOnce, trySafe, tryLasts } = this.game;
    for (const side of [position.turn, other(position.turn)]) {
      if (!goal?.[side].has(this.kingOf(position, side))) continue;
      if (tryLasts && side === position.turn) return (note("lasting try"), side);
      if (tryAtOnce) return (note("try at once"), side);
      if (trySafe && !this.isAttacked(position, side)) return (note("safe try"), side);
      note("open try");
    }
  }

  #repetition(past, note) {
    const { repetition, bansPerpetual } = this.game;
    if (!repetition || past.length <= 4 * (repetition.count - 1)) return null;
    const [key, mover] = [keyOf(past[0]), past[0].turn];
    const plies = past.flatMap((position, ago) => (keyOf(position) === key ? [ago] : []))[repetition.count - 1];
    if (!plies) return null;
    const isHounded = (side) => past.slice(0, plies).every((it) => it.turn !== side || this.isAttacked(it, side));
    const hounded = bansPerpetual && [mover, other(mover)].find(isHounded);
    if (hounded) return { winner: hounded, reason: "perpetual check" };
    note(`${other(mover)} repeats`);
    const winners = {
      "whoever brought it about loses": mover,
      "whoever brought it about wins": other(mover),
      "the first player wins": "first",
      "the second player wins": "second",
    };
    return { winner: winners[repetition.outcome] ?? null, reason: "repetition" };
  }

  verdict(position, note = ignore) {
    const { extinction, catchWins, mateWins, checks, quietPlies, stalemate } = this.game;
    const [mover, waiter] = [position.turn, other(position.turn)];
    const past = [];
    for (let it = position; it; it = it.before) past.push(it);

    const isExtinct = (side) =>
      this.facesOf(position, side).filter((face) => extinction.faces?.includes(face) ?? true).length <=
      extinction.count;
    const extinct = extinction && [waiter, mover].find(isExtinct);
    if (extinct) return { winner: this.#winner(extinction.result, other(extinct)), reason: "extinction" };
    if (catchWins && !this.kingOf(position, mover)) return { winner: waiter, reason: "lion captured" };
    if (checks && past.filter((it) => it.turn === mover && this.isAttacked(it, mover)).length >= checks) {
      return { winner: waiter, reason: "check" };
    }
    const tryWinner = this.#tryWinner(position, note);
    if (tryWinner) return { winner: tryWinner, reason: "try" };
    const isStuck = !this.canMove(position);
    if (isStuck && mateWins && this.isAttacked(position, mover)) return { winner: waiter, reason: "checkmate" };
    if (position.quietPlies >= quietPlies) return { winner: null, reason: "no progress" };
    if (isStuck && stalemate) return { winner: this.#winner(stalemate.result, mover), reason: "no legal move" };
    return this.#repetition(past, note);
  }

  /** A player's pieces in the hand, and on the board or on some of its `squares`. */
  facesOf({ board, hands }, side, squares = this.game.anywhere) {
    const placed = [...board].filter(([at, piece]) => piece.side === side && squares[side].has(at));
    return [...placed.map(([, { face }]) => face), ...hands[side]];
  }

  points(position) {
    const { points, camp, king } = this.game;
    const worth = (face) => (face === king ? 0 : points.faces.includes(unturned(face)) ? points.big : points.small);
    return this.facesOf(position, position.turn, camp).reduce((sum, face) => sum + worth(face), 0);
  }

  canDeclare(position, note = ignore) {
    const { declaration, camp, king } = this.game;
    if (!declaration) return false;
    const side = position.turn;
    const entered = this.facesOf({ ...position, hands: { [side]: [] } }, side, camp);
    const sparePieces = entered.filter((face) => face !== king).length - declaration.pieces;
    const sparePoints = this.points(position) - declaration.points[side];
    const lacks = [
      !entered.includes(king) && "king",
      this.isAttacked(position, side) && "safety",
      sparePieces < 0 && (sparePieces === -1 ? "piece" : "pieces"),
      sparePoints < 0 && (sparePoints === -1 ? `${side}'s point` : "points"),
    ].filter(Boolean);
    if (lacks.length === 1) note(`lacks ${lacks[0]}`);
    if (lacks.length === 0 && sparePieces === 0 && sparePoints === 0) note(`${side} just declares`);
    return lacks.length === 0;
  }
}
