// The sentences that have values in them.

import type { Harm, Reason } from "../../../engine/questions";
import { roughly } from "../numbers";
import type { Phrases, Threatened } from "../types";

export const sides = { first: "First player", second: "Second player" };

/** Shorter than the engine's. */
const TITLES: Record<string, string> = { dobutsu: "Dōbutsu shōgi", gorogoro: "Goro Goro", shogi: "Shogi" };

const moves = (count: number): string => (count === 1 ? "1 move" : `${count} moves`);

function ending(reason: Reason, king: string): string {
  return {
    "lion captured": `The ${king} was caught.`,
    try: `A try: the ${king} got all the way to the other side.`,
    checkmate: `Checkmate: the ${king} cannot get away.`,
    "no legal move": "There was no move left to make.",
    repetition: "The same position came up again and again.",
    "perpetual check": "Giving check again and again is not allowed.",
    check: `The ${king} was put in check.`,
    "no progress": "Nothing happened for too long.",
    extinction: "Too few pieces are left to play on.",
    "false claim of checkmate": "The record claims a checkmate, but there is none.",
    "false claim of try": "The record claims a try, but there is none.",
    resignation: "The other side gave up.",
    time: "The other side ran out of time.",
    "illegal move": "The other side broke a rule.",
    declaration: `The ${king} reached the far camp with enough pieces.`,
    impasse: "Neither side could be caught.",
    adjudication: "The referee decided it.",
    forfeit: "The other side did not play on.",
  }[reason];
}

function harm(harm: Harm, { king, piece }: Threatened): string {
  switch (harm.kind) {
    case "ends":
      if (harm.reason === "lion captured") return `Careful! Your ${king} can be taken.`;
      if (harm.reason === "try") return `Careful! The other ${king} can reach your side, and win by a try.`;
      if (harm.reason === "checkmate") return `Careful! Your ${king} can be trapped with the next move.`;
      if (harm.reason === "extinction") return "Careful! A piece can be taken, and then you have too few left.";
      if (harm.reason === "check") return `Careful! Your ${king} can be put in check, and that loses.`;
      if (harm.reason === "no legal move") return "Careful! You can be left with no move to make.";
      return "Careful! The other side can win with the next move.";
    case "loses":
      return `Careful! Now the other side can win in ${moves(harm.moves)}.`;
    case "missesWin":
      return harm.moves === 1
        ? "Wait! You could have won with one move."
        : `Wait! You had a way to win in ${moves(harm.moves)}.`;
    case "dropsPiece":
      return `Careful! Your ${piece} can be taken.`;
    case "levels":
      return "Wait! You were winning, and now the game is even.";
    case "slips":
      return "Hmm. That move helps the other side.";
  }
}

function lostBy(reason: Reason, king: string): string {
  if (reason === "try") return `Careful! The other ${king} is on your side, and you left it there. It wins by a try.`;
  if (reason === "repetition") return "Careful! That move repeats a position too often, and you lose.";
  if (reason === "perpetual check") return "Careful! That move gives the same checks too often, and you lose.";
  if (reason === "no legal move") return "Careful! That leaves the other side no move, and then they win.";
  if (reason === "extinction") return "Careful! That leaves the other side so few pieces that they win.";
  return "Careful! That move loses the game.";
}

export const say: Phrases = {
  faceName: (face) => face.name,
  crowned: (animal) => `crowned ${animal}`,
  title: (rules) => TITLES[rules.id] ?? rules.title,
  hand: (side) => `${sides[side]}’s hand`,
  owned: (owner, piece) =>
    `${{ you: "your", raion: "Raion’s", first: "first player’s", second: "second player’s" }[owner]} ${piece}`,
  movesAs: (piece) => `moves as the ${piece}`,
  checksLeft: (count) => `Checks still to give: ${count}`,
  move: ({ player, piece, from, to, captures, turnsInto }) =>
    `${player}: ${piece} ${from ? `from ${from} to` : "put down on"} ${to}` +
    `${captures ? `, takes the ${captures}` : ""}${turnsInto ? `, turns into the ${turnsInto}` : ""}.`,
  turnOf: (player) => `${player} to move.`,
  inCheck: (king) => `Check! The ${king} is in danger.`,
  hint: (piece, to, isDrop) =>
    isDrop ? `Try putting your ${piece} down on ${to}.` : `Try moving your ${piece} to ${to}.`,
  choose: (piece) => `Choose the ${piece}.`,
  faceUp: (piece) => `Choose the side with the ${piece}.`,
  wins: (player) => `${player} wins!`,
  ending,
  harm,
  task: (count) => (count === 1 ? "Find the move that wins!" : `You can win in ${moves(count)}. Find the first!`),
  goOn: (count) => `That’s it! ${moves(count)} to go.`,
  stars: (count) => `Puzzles solved: ${count}`,
  forced: (player, count) => `${player} wins in ${moves(count)}.`,
  better: (player, pawns) => `${player} is ahead by ${pawns}.`,
  betterWas: (move) => `Better: ${move}.`,
  depth: (plies) => `Depth ${plies}`,
  solving: (percent) => `Raion is working out every position: ${percent}%. You can play meanwhile.`,
  seconds: (count) => `${count} s`,
  goalOf: (side) => `${side} player’s goal`,
  hasArrived: (king) => `The other ${king} has reached your side!`,
  canCatch: (piece) => `You can catch the ${piece}!`,
  lookAt: (piece, isInHand) => `Look at the ${piece} ${isInHand ? "in your hand" : "that glows"}. Where could it go?`,
  lostBy,
  drawnBy: (reason) => `Wait! That move ends the game in a draw. ${ending(reason, "")}`,
  lesson: (topic, piece, king) =>
    ({
      move: `Take the ${piece} to the star.`,
      capture: `Take the ${piece} to the star. What it catches is yours!`,
      drop: `Put the ${piece} from your hand on the star.`,
      promotion: `Take the ${piece} to the star. A chick becomes a hen at the far side!`,
      lion: `Catch the other ${king}, and you win!`,
      try: `Take your ${king} to the far side. That is a try, and it wins!`,
    })[topic],
  winIn: (count) => `Win in ${moves(count)}`,
  winsInTheEnd: (player) => `${player} wins in the end.`,
  tooLarge: (positions) =>
    `This game has about ${roughly(positions, "en")} positions. That is too many to solve in a browser, so Raion plays it by looking ahead.`,
  timeControl: (minutes, byoyomi, increment) =>
    [minutes && `${minutes} min`, byoyomi && `${byoyomi} s a move`].filter(Boolean).join(", then ") +
    (increment ? ` + ${increment} s` : ""),
  without: (pieces) => (pieces.length > 2 ? `Without ${pieces.length} pieces` : `Without ${pieces.join(" and ")}`),
  moves,
  reviewing: (done, all) => `Looking for mistakes: ${done} of ${all}`,
  lostAt: (number) => `Lost at move ${number}`,
  whichGame: (count) => `Which of the ${count}?`,
  omitted: (format, parts) => `${format} leaves out: ${parts.join(", ")}. The link has everything.`,
  offset: (forward, right) =>
    [
      forward && `${Math.abs(forward)} ${forward > 0 ? "forward" : "back"}`,
      right && `${Math.abs(right)} ${right > 0 ? "right" : "left"}`,
    ]
      .filter(Boolean)
      .join(", "),
  cannotMove: (piece) => `The ${piece} cannot move at all. Give it a dot!`,
};
