// English, which also sets the shape of the other languages.

import type { Harm, Reason } from "../../engine/questions";
import type { Animal, Direction, Phrases, RulePhrases, Threatened } from "./types";

const sides = { first: "First player", second: "Second player" };

/** Shorter than the engine's. */
const TITLES: Record<string, string> = { dobutsu: "Dōbutsu shōgi", gorogoro: "Goro Goro", shogi: "Shogi" };

const moves = (count: number): string => (count === 1 ? "1 move" : `${count} moves`);
const list = (items: string[]): string => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(items);

function ending(reason: Reason, king: string): string {
  return {
    "lion captured": `The ${king} was caught.`,
    try: `The ${king} got all the way to the other side.`,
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
      if (harm.reason === "try") return `Careful! The other ${king} can reach your side and win.`;
      if (harm.reason === "checkmate") return `Careful! Your ${king} can be trapped with the next move.`;
      if (harm.reason === "extinction") return "Careful! A piece can be taken, and then you have too few left.";
      if (harm.reason === "check") return `Careful! Your ${king} can be put in check, and that loses.`;
      return "Careful! The other side can end the game now.";
    case "loses":
      return `Careful! Now the other side can win in ${moves(harm.moves)}.`;
    case "missesWin":
      return harm.moves === 1
        ? "Wait! You could have won right now."
        : `Wait! You had a way to win in ${moves(harm.moves)}.`;
    case "dropsPiece":
      return `Careful! Your ${piece} can be taken.`;
    case "levels":
      return "Wait! You were winning, and now the game is even.";
    case "slips":
      return "Hmm. That move helps the other side.";
  }
}

const say: Phrases = {
  faceName: (face) => face.name,
  crowned: (animal) => `crowned ${animal}`,
  title: (rules) => TITLES[rules.id] ?? rules.title,
  level: (level) => `Level ${level}`,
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
};

const rule: RulePhrases = {
  capture: (king) => `Catch the other ${king}, and you win. Look after your own!`,
  checkmate: (king) =>
    `Attack the other ${king} so that it cannot get away. That is checkmate, and you win. You may never leave your own ${king} under attack.`,
  checks: (king, count) =>
    `Attacking the other ${king} is called check. Give check ${count === 1 ? "once" : `${count} times`}, and you win.`,
  tryAtOnce: (king) => `You also win when your ${king} reaches a square with a star.`,
  trySafe: (king) => `You also win when your ${king} reaches a square with a star, and nobody can catch it there.`,
  tryAfterReply: (king) =>
    `You also win when your ${king} reaches a square with a star, and is not caught on the next move.`,
  steps: (directions) => `Steps ${list(directions)}.`,
  jumps: (directions) => `Jumps ${list(directions)}.`,
  slides: (directions, range) => `Slides ${range === null ? "" : `up to ${range} squares `}${list(directions)}.`,
  extinction: (count, result, king) =>
    `${{ loss: "You also win", draw: "The game is a draw", win: "You lose" }[result]} when the other side has only ${count} pieces left, counting the ${king}.`,
  hops: (directions, range) =>
    `Hops ${list(directions)} over exactly one piece, ${range === null ? "near or far" : `to land at most ${range} squares away`}.`,
  grasshops: (directions) => `Hops ${list(directions)} over the first piece, and lands just behind it.`,
  lameLeaps: (directions) => `Jumps ${list(directions)}, if no piece is in the way.`,
  keepsToPalace: (piece) => `The ${piece} may never leave its own.`,
  borrows: (king) =>
    `A piece with a friend right behind it moves as that friend would alone, and not in its own way. Even the ${king} does. Green marks show the moves that it has now.`,
  turnsInto: (piece) => `Can turn into the ${piece}.`,
  promotes: (isForced) =>
    `When one of these pieces moves to or from a square with a star, it ${isForced ? "turns" : "may turn"} over.`,
  mostPerFile: (piece, count) =>
    `You may not put down your ${piece} in a column that has ${count === 1 ? "one" : count} of yours already.`,
  noDropMate: (piece) => `You may not give checkmate by putting down your ${piece}.`,
  stalemate: (result) =>
    `If you have no move to make, ${{ win: "you win", draw: "the game is a draw", loss: "you lose" }[result]}.`,
  repetition: (count, outcome) =>
    `If the same position comes up ${count} times, ${
      {
        draw: "the game is a draw",
        makerLoses: "whoever brought it about loses",
        makerWins: "whoever brought it about wins",
        first: "the first player wins",
        second: "the second player wins",
      }[outcome]
    }.`,
};

const animals: Record<Animal, string> = {
  "🦁": "lion",
  "🦒": "giraffe",
  "🐘": "elephant",
  "🐤": "chick",
  "🐔": "hen",
  "🐶": "dog",
  "🐱": "cat",
  "🐰": "rabbit",
  "🐗": "boar",
  "🐳": "whale",
  "🐟": "flying fish",
  "🦞": "crayfish",
  "🐢": "turtle",
};

const directions: Record<
  Exclude<Direction, "level"> | "any" | "diagonal" | "forwardBoth" | "levelBoth" | "backBoth",
  string
> = {
  any: "any way",
  diagonal: "diagonally",
  forward: "forward",
  forwardBoth: "diagonally forward",
  forwardLeft: "forward to the left",
  forwardRight: "forward to the right",
  levelBoth: "sideways",
  levelLeft: "left",
  levelRight: "right",
  back: "back",
  backBoth: "diagonally back",
  backLeft: "back to the left",
  backRight: "back to the right",
};

export const en = {
  name: "English",
  say,
  rule,
  animals,
  directions,
  sides,
  you: "You",
  raion: "Raion",
  game: "Game",
  close: "Close",
  cancel: "Cancel",
  flip: "Flip",
  moves: "Moves",
  screens: { play: "Play", learn: "Learn", analyse: "Analyse" },
  board: {
    board: "Board",
    empty: "empty",
    target: "can go here",
    lastMove: "last move",
    inCheck: "in check",
    chooseFace: "Which one do you want?",
  },
  play: {
    firstTurn: "Your turn! Tap a piece, then tap where it should go.",
    yourTurn: "Your turn!",
    thinking: "Raion is thinking…",
    youWin: "You win!",
    draw: "It’s a draw.",
    youResigned: "You gave up.",
    raionResigned: "Raion gave up.",
    mayDeclare: "You can declare a win!",
    newGame: "New",
    again: "Play again",
    undo: "Undo",
    hint: "Hint",
    coach: "Coach",
    resign: "Give up",
    declare: "Declare",
    analyse: "Analyse this game",
    takeBack: "Take it back",
    showMe: "Show me",
    showNext: "And then?",
    playOn: "Play on",
    noMoves: "No moves yet.",
  },
  setup: {
    title: "New game",
    fromHere: "Play from here",
    opponent: "Who plays?",
    withRaion: "Raion and me",
    withFriend: "Two people",
    side: "Your side",
    strength: "Raion’s strength",
    strengths: ["Just starting", "Easy", "Tricky", "Strong", "Full strength"],
    start: "Start",
    replaces: "This replaces the game that you are playing.",
  },
  learn: {
    rules: "Rules",
    puzzles: "Puzzles",
    start: "The start",
    turns: "Two players take turns. On your turn, move one piece. Your pieces point away from you.",
    goal: "How to win",
    pieces: "The pieces",
    marks: "The marks on each piece show where it can go.",
    blocked: "A piece that slides cannot pass another.",
    hopMarks: "A hollow arrowhead is a hop: it needs one piece to hop over, yours or the other player’s.",
    horse: "Goes one step straight, then one diagonally outward. A piece on the first step blocks it.",
    only: { quiet: "Without catching:", capture: "Only to catch:", diagonalLines: "Also, on a palace’s slanting lines:" },
    points: "The pieces stand where the lines meet.",
    palace: "The palace",
    palaces: "Each side has a palace: the coloured box with slanting lines.",
    borrowing: "Borrowing moves",
    leavesGame: "It leaves the game.",
    taking: "Catching",
    takes: "Move onto the other player’s piece to catch it.",
    keeps: "It goes to your hand, and is now yours.",
    turnsBack: "A piece that was turned over turns back.",
    dropping: "Putting a piece down",
    drops: "Instead of moving, you may put a piece from your hand on any empty square.",
    dropsOnStars: "Instead of moving, you may put a piece from your hand on an empty square with a star.",
    eitherFace: "You choose which side of it is up.",
    promotion: "Turning over",
    turnsAlways: "Each time one of these pieces moves, it turns over.",
    turnsOnCapture: "Each time one of these pieces catches another, it turns over.",
    more: "More rules",
    noDeadPieces: "You may not leave a piece where it could never move again.",
    perpetualCheck: "But if one player gave check with every move, that player loses.",
    declaration:
      "If your king is safe in the far camp with ten more of your pieces, and you have points enough, you may declare a win.",
    play: "Play this game",
  },
  puzzle: {
    making: "Raion is thinking of a puzzle…",
    wrong: "Not that one. Try again!",
    solved: "Solved! You get a star.",
    solvedWithHint: "Solved! Do one without a hint to get a star.",
    next: "Next puzzle",
    skip: "Another",
    about:
      "You play the pieces at the bottom. Each puzzle that you solve without a hint earns a star, and with more stars the puzzles get harder.",
  },
  analyse: {
    toStart: "Start",
    back: "Back",
    forward: "Next",
    toEnd: "End",
    open: "Open",
    share: "Share",
    edit: "Edit",
    fresh: "New board",
    searching: "Looking at every move…",
    drawn: "A draw with best play.",
    even: "The game is even.",
    exact: "Exact",
    thinkOn: "Think longer",
    bestLine: "Best line",
    everyMove: "Every move",
    legend:
      "For the player to move: +5 wins in 5 moves, counting both players’, −4 loses in 4, and = is a draw. +1.2 is an estimate, in pawns.",
    graph: "Who is ahead, move by move",
    mistakes: { "?": "A mistake.", "??": "A blunder!" },
    leaveVariation: "Back to the game",
  },
  editor: {
    help: "Pick a piece, then tap a square or a hand.",
    helpWithoutHands: "Pick a piece, then tap the board.",
    palette: "Pieces",
    eraser: "Eraser",
    otherSide: "The other player’s pieces",
    turn: "Turn",
    clear: "Clear",
    reset: "Reset",
    done: "Done",
  },
  records: {
    openTitle: "Open a game",
    paste: "Paste a record (KIF, KI2, CSA, JKF or USI), an SFEN or a link",
    file: "Choose a file",
    shareTitle: "Share this game",
    link: "Link",
    format: "Format",
    record: "Record",
    copy: "Copy",
    copied: "Copied",
    save: "Save file",
  },
  settings: {
    title: "Settings",
    language: "Language",
    look: "Pieces",
    looks: { animals: "Animals", kanji: "Kanji", letters: "Letters" },
    coach: "Coach: warn me when a move throws the game away",
    seconds: "Raion’s longest think",
    solves: "Solve the 3×4 games, for perfect play (needs about 300 MB once)",
    about: "This page works with no network, and keeps your games in this browser.",
    translations: "The Japanese and Korean translations are model-written.",
    licences: "Licences",
  },
  table: { ready: "Raion knows every position of this game." },
  loading: "Waking the lion…",
  failure: "Raion cannot run here. Your game is kept: try reloading the page, or a newer browser.",
  bringBack: "Bring it back",
  notices: {
    badRecord: "That record cannot be read.",
    tooLong: "That record is larger than 8 MiB, so it was not opened.",
    badLink: "That link cannot be read.",
    badPosition: "That position cannot occur.",
    badStore: "Something that this page had saved cannot be read, so that part starts afresh.",
    badTable: "The saved table is damaged, so Raion is working it out again.",
    unsavedTable: "The table cannot be saved, so Raion will work it out again next time.",
    noTable: "There is too little memory to solve this game, so Raion plays by looking ahead.",
    unsaved: "This browser is not saving your games, so a reload will lose them.",
    replaced: "This replaces the game that you were analysing.",
    fault: "Something went wrong.",
  },
};

export type Words = typeof en;
