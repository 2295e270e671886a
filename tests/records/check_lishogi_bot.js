// Raion plays itself as Lishogi-Bot drives it, set up as docs/guis.md says. shogiops, which has
// lishogi's rules, is the referee.
//
// Usage: node check_lishogi_bot.js RAION [GAMES]

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { initialSfen, makeSfen, parseSfen } from "shogiops/sfen";
import { makeUsi, parseUsi } from "shogiops/util";
import { chooser } from "./games.js";

const [raion, games = "2"] = process.argv.slice(2);
const VARIANTS = ["minishogi", "kyotoshogi", "checkshogi"];
const OPENING_PLIES = 2;
const MAX_PLIES = 600;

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

async function play(variant, choose) {
  const engine = new Engine();
  await engine.ask(["usi"], "usiok");
  await engine.ask([...guidesOptions(), "isready"], "readyok");
  await engine.ask([`setoption name USI_Variant value ${variant}`, "isready"], "readyok");

  const position = parseSfen(variant, initialSfen(variant)).unwrap();
  const start = variant === "kyotoshogi" ? `sfen ${KYOTO_START}` : "startpos";
  const [moves, seen] = [[], new Map()];
  let ending;
  while (!(ending = position.outcome()?.result)) {
    const key = makeSfen(position).split(" ", 3).join(" ");
    seen.set(key, (seen.get(key) ?? 0) + 1);
    if (seen.get(key) === 4) {
      ending = "repetition";
      break;
    }
    const command = `position ${start} moves ${moves.join(" ")}`;
    assert(moves.length < MAX_PLIES, `no end to ${command}`);
    // Unequal limits bring the game to an end.
    const go = `go nodes ${moves.length % 2 ? 50 : 1000} btime 600000 wtime 600000 byoyomi 10000`;
    const text =
      moves.length < OPENING_PLIES ? makeUsi(openingMove(position, choose)) : await engine.ask([command, go], "bestmove");
    const move = parseUsi(text);
    assert(move && position.isLegal(move), `bestmove ${text} after ${command}`);
    moves.push(asSentToBots(position, move));
    position.play(move);
  }
  if (ending !== "repetition") {
    const last = await engine.ask([`position ${start} moves ${moves.join(" ")}`, "go nodes 1"], "bestmove");
    assert.equal(last, "resign", `Raion plays on after ${ending}: ${moves.join(" ")}`);
  }
  engine.process.stdin.end("gameover\nquit\n");
  console.log(`${variant}: ${ending} after ${moves.length} plies`);
}

const choose = chooser(1);
for (const variant of VARIANTS) {
  for (let game = 0; game < Number(games); game++) await play(variant, choose);
}
