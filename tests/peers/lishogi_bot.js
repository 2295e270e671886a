// Raion plays itself as Lishogi-Bot drives it, set up as docs/guis.md says. shogiops, which has
// lishogi's rules, is the referee. Raion's score for the last move must show the game's result.
//
// Usage: node lishogi_bot.js RAION [GAMES [VARIANT…]]

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { initialSfen, makeSfen, parseSfen } from "shogiops/sfen";
import { makeUsi, opposite, parseUsi, squareFile } from "shogiops/util";
import { promotionZone } from "shogiops/variant/util";
import { chooser } from "./random_games.js";

const [raion, games = "2", ...chosen] = process.argv.slice(2);
const VARIANTS = ["minishogi", "kyotoshogi", "checkshogi", "annanshogi"];
const OPENING_PLIES = 2;
const MAX_PLIES = 1000;
const PLIES_WITH_ENTERED_KING = 300;
const COLORS = ["sente", "gote"];

// For Kyoto shogi the site gives a bot the game in Fairy-Stockfish's notation.
const KYOTO_START = "p+nks+l/5/5/5/+LSK+NP b -";
const KYOTO_FACES = { tokin: "+L", bishop: "+S", gold: "+N", rook: "+P" };

function asSentToBots(position, move) {
  const usi = makeUsi(move);
  const face = position.rules === "kyotoshogi" && KYOTO_FACES[move.role ?? position.board.getRole(move.from)];
  if (!face) return usi;
  return move.role ? face + usi.slice(1) : usi.replace("+", "-");
}

function guidesOptions() {
  const guide = readFileSync(new URL("../../docs/guis.md", import.meta.url), "utf8");
  const lines = guide.match(/usi_options:\r?\n((?: {4}.*\r?\n)+)/)[1].trim().split("\n");
  return lines.map((line) => `setoption name ${line.trim().replace(": ", " value ")}`);
}

class Engine {
  process = spawn(raion, { stdio: ["pipe", "pipe", "inherit"] });
  lines = createInterface({ input: this.process.stdout })[Symbol.asyncIterator]();

  async ask(commands, answer) {
    this.process.stdin.write(`${commands.join("\n")}\n`);
    for (;;) {
      const { value: line } = await this.lines.next();
      assert(line !== undefined && !line.startsWith("info string error"), `${line} after ${commands}`);
      this.score = line.match(/ score (\S+ \S+)/)?.[1] ?? this.score;
      if (line.startsWith(answer)) return line.split(" ")[1];
    }
  }
}

function openingMove(position, choose) {
  const steps = [...position.allMoveDests()].flatMap(([from, targets]) =>
    [...targets].flatMap((to) => [false, true].map((promotion) => ({ from, to, promotion }))),
  );
  // In Kyoto shogi the site marks every turn.
  const isMarked = (move) =>
    position.rules !== "kyotoshogi" || move.promotion === (position.board.getRole(move.from) !== "king");
  return choose(steps.filter((move) => isMarked(move) && position.isLegal(move)));
}

// npm's shogiops still bans a pawn-drop mate in check shogi, where the site lets it win.
function isLegal(position, move) {
  if (position.isLegal(move)) return true;
  if (position.rules !== "checkshogi" || move.role !== "pawn") return false;
  const after = position.clone();
  after.play(move);
  const file = [...position.board.pieces(position.turn, "pawn")].map(squareFile);
  const isFree = !position.board.has(move.to) && !file.includes(squareFile(move.to));
  return position.hands[position.turn].get("pawn") > 0 && isFree && after.isCheck();
}

// shogiops has no repetition, so this is the server's rule. `past` has each position so far.
function repetition(variant, past) {
  const visits = past.flatMap(({ key }, ply) => (key === past.at(-1).key ? [ply] : []));
  if (visits.length < (variant === "kyotoshogi" ? 3 : 4)) return undefined;
  const since = past.slice(visits[0] + 1);
  const checked = COLORS.filter((color) => since.every(({ turn, isCheck }) => turn !== color || isCheck));
  if (variant !== "kyotoshogi" && checked.length === 1) return { result: "perpetual check", winner: checked[0] };
  return { result: "repetition", winner: variant === "minishogi" ? opposite(past[0].turn) : undefined };
}

// So short a search may never mate a king that has entered, and shogiops has no impasse.
function impasse(position, plies) {
  const hasEntered = (color) => position.kingsOf(color).intersects(promotionZone(position.rules)(color));
  const isStuck = position.rules === "annanshogi" && plies >= PLIES_WITH_ENTERED_KING && COLORS.some(hasEntered);
  return isStuck ? { result: "entered king", isUndecided: true } : undefined;
}

async function play(variant, number, choose) {
  const engine = new Engine();
  await engine.ask(["usi"], "usiok");
  await engine.ask([...guidesOptions(), "isready"], "readyok");
  await engine.ask([`setoption name USI_Variant value ${variant}`, "isready"], "readyok");

  const isHandicap = variant === "minishogi" && number % 2 === 1;
  const sfen = isHandicap ? initialSfen(variant).replace(" b ", " w ") : initialSfen(variant);
  const position = parseSfen(variant, sfen).unwrap();
  const start = variant === "kyotoshogi" ? `sfen ${KYOTO_START}` : isHandicap ? `sfen ${sfen}` : "startpos";
  const [moves, past] = [[], []];
  let outcome;
  for (;;) {
    past.push({ key: makeSfen(position).split(" ", 3).join(" "), turn: position.turn, isCheck: position.isCheck() });
    if ((outcome = position.outcome() ?? repetition(variant, past) ?? impasse(position, moves.length))) break;
    const command = `position ${start} moves ${moves.join(" ")}`;
    assert(moves.length < MAX_PLIES, `no end to ${command}`);
    // Unequal limits bring a game to its end, and equal ones to a repetition.
    const nodes = moves.length % 2 && number % 4 < 2 ? 50 : 1000;
    const go = `go nodes ${nodes} btime 600000 wtime 600000 byoyomi 10000`;
    const text =
      moves.length < OPENING_PLIES ? makeUsi(openingMove(position, choose)) : await engine.ask([command, go], "bestmove");
    const move = parseUsi(text);
    assert(move && isLegal(position, move), `bestmove ${text} after ${command}`);
    moves.push(asSentToBots(position, move));
    position.play(move);
  }
  const foreseen = outcome.winner === undefined ? "cp 0" : outcome.winner === position.turn ? "mate -1" : "mate 1";
  if (!outcome.isUndecided) {
    assert.equal(engine.score, foreseen, `${outcome.result} after ${start} moves ${moves.join(" ")}`);
  }
  engine.process.stdin.end("gameover\nquit\n");
  return outcome.result;
}

const choose = chooser(1);
for (const variant of chosen.length > 0 ? chosen : VARIANTS) {
  const endings = {};
  for (let game = 0; game < Number(games); game++) {
    const ending = await play(variant, game, choose);
    endings[ending] = (endings[ending] ?? 0) + 1;
  }
  console.log(variant, endings);
}
