// The built-in games, and what the engine says of a game in progress.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Game, Move, Position, Rules, View, Side } from "../../engine/questions";
import { ask, Refusal } from "../engine/client";
import { task } from "./task";

export const FIRST_GAME = "dobutsu";

export const games = signal<Rules[]>([]);

/** A game with all that is needed to show it. */
export interface ResolvedGame extends Position {
  game: Game;
  rules: Rules;
  view: View;
  lastMove: Move | null;
}

export function newGame(variant: string): Game {
  return { variant, start: null, moves: [] };
}

export function extended(game: Game, ...moves: string[]): Game {
  return { ...game, moves: [...game.moves, ...moves] };
}

export function truncated(game: Game, plies: number): Game {
  return { ...game, moves: game.moves.slice(0, plies) };
}

export function opponent(side: Side): Side {
  return side === "first" ? "second" : "first";
}

export function rulesOf(variant: string): Rules {
  const rules = games.peek().find(({ id }) => id === variant);
  if (!rules) throw new Refusal(`"${variant}" is not a built-in game`);
  return rules;
}

export async function resolveGame(game: Game, abort?: AbortSignal): Promise<ResolvedGame> {
  const rules = rulesOf(game.variant);
  const position = await ask("position", { game }, abort);
  const last = position.steps.at(-1);
  return { ...position, game, rules, view: last?.scene ?? position.start, lastMove: last?.move ?? null };
}

export interface Followed {
  /** The last answer, which may be a moment behind the game. */
  latest: ReadonlySignal<ResolvedGame | null>;
  /** The same, but only if it is of the game as it stands. */
  current: ReadonlySignal<ResolvedGame | null>;
}

/** Keeps asking the engine about a game that changes. */
export function follow(source: () => Game | null, onRefusal: (error: Refusal) => void): Followed {
  const game = computed(source);
  const latest = signal<ResolvedGame | null>(null);
  task(async (abort) => {
    if (games.value.length === 0 || !game.value) return;
    try {
      latest.value = await resolveGame(game.value, abort);
    } catch (error) {
      if (abort.aborted || !(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  });
  return { latest, current: computed(() => (latest.value?.game === game.value ? latest.value : null)) };
}
