// Searches, one at a time, so that each `bestmove` belongs to a known `go`.

import type { Game } from "../../engine/questions";
import { on, send } from "./client";
import { parseInfo, positionCommand, type Line } from "./usi";

export const TOP_LEVEL = 20;

export interface Search {
  game: Game;
  /** Without it the search goes on until it is aborted. */
  milliseconds?: number;
  level?: number;
  /** How many moves get a value. */
  lines?: number;
  onLine?: (line: Line) => void;
}

interface Running extends Search {
  abort: AbortSignal;
  error?: string;
  finish(bestmove: string): void;
}

const options = new Map<string, string | number>();
/** The text of the user's game that the engine has loaded. */
let loaded = "";
let running: Running | null = null;
let queue: Promise<unknown> = Promise.resolve();

export function setOption(name: string, value: string | number): void {
  if (options.get(name) === value) return;
  options.set(name, value);
  send(`setoption name ${name} value ${value}`);
}

/** A load replaces the games of the last, so the engine must first let go of the one that it is playing. */
function load(definition: string): void {
  if (definition === loaded) return;
  loaded = definition;
  setOption("USI_Variant", "auto");
  const end = `END${Math.random()}`;
  send(`load <<${end}\n${definition}\n${end}`);
}

function go({ game, milliseconds, level = TOP_LEVEL, lines = 1, abort }: Running): void {
  load(game.definition ?? "");
  setOption("USI_Variant", game.variant);
  setOption("Skill_Level", level);
  setOption("MultiPV", lines);
  send(positionCommand(game));
  send(milliseconds === undefined ? "go infinite" : `go movetime ${milliseconds}`);
  if (abort.aborted) send("stop");
}

on("line", (text) => {
  if (!running) return;
  if (text.startsWith("bestmove ")) return running.finish(text.split(" ")[1] ?? "");
  running.error ??= /^info string error: (.*)/.exec(text)?.[1];
  const line = running.abort.aborted ? null : parseInfo(text);
  if (line) running.onLine?.(line);
});

on("restart", () => {
  loaded = "";
  options.delete("USI_Variant");
  for (const [name, value] of options) send(`setoption name ${name} value ${value}`);
  if (running) go(running);
});

async function run(search: Search, abort: AbortSignal): Promise<string> {
  abort.throwIfAborted();
  const stop = (): void => send("stop");
  abort.addEventListener("abort", stop);
  const bestmove = await new Promise<string>((finish) => go((running = { ...search, abort, finish })));
  const error = running?.error;
  running = null;
  abort.removeEventListener("abort", stop);
  abort.throwIfAborted();
  // A refused position is answered by `resign`, which must not end a game.
  if (error !== undefined && bestmove === "resign") throw new Error(error);
  return bestmove;
}

/** Gives a move, `resign` or `win`. */
export function search(search: Search, abort: AbortSignal): Promise<string> {
  const result = queue.then(() => run(search, abort));
  queue = result.catch(() => undefined);
  return result;
}
