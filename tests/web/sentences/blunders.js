// Seeded attempts at each kind of bad move. Each gives the position after the move, or nothing.

import { other } from "./referee.js";
import { forces } from "./warnings.js";

const besieged = (lab) => lab.cornered(true);
const besieging = (lab) => lab.cornered(false);
const sparse = (lab) => lab.scattered(4 + lab.below(3));
const anyOf =
  (...setUps) =>
  (lab) =>
    lab.pick(setUps)(lab);

/** On an open board there is always a check, so where that wins, these keep near the start. */
const undecided = (setUp) => (lab) => (lab.game.checks ? wandering(lab, lab.opening) : setUp(lab));

const canWin = (lab, position) => forces(lab, position, position.turn, 1);
const goesOn = (lab, position) => !lab.referee.verdict(position) && !canWin(lab, position);

/** A move that `isWanted`, where another would not have lost at once. */
const move = (setUp, isWanted) => (lab) => {
  const start = setUp(lab);
  if (!start || lab.referee.verdict(start)) return null;
  if (lab.game.guardsKing && lab.referee.isAttacked(start, other(start.turn))) return null;
  const children = lab.children(start);
  const chosen = lab.pick(children);
  return isWanted(lab, chosen) && children.some((it) => it !== chosen && !canWin(lab, it)) && chosen;
};

/** The reply can win, and only for that `reason`. A try may have to last one more move. */
export const allowing = (reason) =>
  move(["checkmate", "no legal move"].includes(reason) ? besieged : sparse, (lab, position) => {
    if (lab.referee.verdict(position)) return false;
    const wins = lab.children(position).filter((it) => forces(lab, it, position.turn, 0));
    return wins.length > 0 && wins.every((it) => (lab.referee.verdict(it)?.reason ?? "try") === reason);
  });

/** The move itself ends the game, and does not win it. */
export const ending = (reason) =>
  move(anyOf(besieging, sparse), (lab, position) => {
    const verdict = lab.referee.verdict(position);
    return verdict?.reason === reason && verdict.winner !== position.move.side;
  });

/** Any move that does not lose at once, where both players have pieces to drop. */
export const drifting = move(
  undecided((lab) => lab.scattered(6, 3)),
  goesOn,
);

/** A move that puts a piece where it can be taken. */
export const hanging = move(
  undecided(sparse),
  (lab, position) => lab.referee.moves(position).some(({ to }) => to === position.move.to) && goesOn(lab, position),
);

/** A quiet move that leaves nothing to be taken, where there was something to take. */
export const overlooking = move(undecided(sparse), (lab, position) => {
  const canTake = (it) => lab.referee.moves(it).some(({ captures }) => captures);
  const isQuiet = !position.move.captures && lab.isCalm(position.before) && lab.isCalm(position);
  return (
    isQuiet && canTake(position.before) && !canTake(position) && goesOn(lab, position) && !canWin(lab, position.before)
  );
});

/** The last move of a repetition that does not win, by a player who `hasWin` with one move or has not. */
export const repeating = (hasWin) => (lab) => {
  const end = lab.repeated(lab.game.checks && !hasWin ? sparse(lab) : besieged(lab));
  return end && lab.referee.verdict(end).winner !== end.move.side && canWin(lab, end.before) === hasWin && end;
};

/** Another move would have won at once. */
export const squandering = move((lab) => [lab.scattered(8, 1)].find((it) => lab.isCalm(it) && canWin(lab, it)), goesOn);

/** The last check of a perpetual check. With `isEarly` it is the reply that ends the game. */
export const hounding = (isEarly) => (lab) => {
  const start = sparse(lab);
  const end = lab.repeated(start, isEarly ? other(start.turn) : start.turn);
  return isEarly ? end?.before : end;
};

/** The end of a random game from `start`, in which no king was left to be taken and no winning check given. */
export function wandering(lab, start) {
  const isSafe = (it) => !lab.referee.isAttacked(it, lab.game.checks ? it.turn : it.move.side);
  let position = start;
  for (let plies = 1 + lab.below(20); plies > 0 && position && !lab.referee.verdict(position); plies--) {
    position = lab.pick(lab.children(position).filter(isSafe));
  }
  return position;
}
