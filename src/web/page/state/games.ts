// The games that there are, and what the engine says of a game in progress.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Game, Move, Position, Rules, Side, Variant, View } from "../../engine/questions";
import { ask, Refusal } from "../engine/client";
import { library } from "../storage/library";
import { stable, task } from "../task";

export const FIRST_GAME: Variant = { variant: "dobutsu" };

/** Empty until the page has started. */
export const builtIn = signal<Rules[]>([]);

/** A game with all that is needed to show it. */
export interface ResolvedGame extends Position {
  game: Game;
  rules: Rules;
  view: View;
  lastMove: Move | null;
}

export function variantOf(of: Rules | Variant): Variant {
  return { variant: "id" in of ? of.id : of.variant, definition: of.definition ?? undefined };
}

/** Two users' games may share a name. */
export function keyOf(of: Rules | Variant): string {
  const { variant, definition } = variantOf(of);
  return definition === undefined ? variant : `${variant}\n${definition}`;
}

export function newGame(of: Rules | Variant, start: string | null = null): Game {
  return { ...variantOf(of), start, moves: [] };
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

/** By the key that was asked for, and by the rules' own. Those differ if a definition is laid out in another way. */
const described = new Map<string, Rules>();

function intern(rules: Rules): Rules {
  const known = described.get(keyOf(rules)) ?? rules;
  described.set(keyOf(rules), known);
  return known;
}

export function setBuiltIn(games: Rules[]): void {
  builtIn.value = games.map(intern);
}

/** The same game always gives the same object. */
export async function rulesOf(variant: Variant): Promise<Rules> {
  const key = keyOf(variant);
  const rules = described.get(key) ?? intern(await ask("rules", variantOf(variant)));
  described.set(key, rules);
  return rules;
}

export async function resolveGame(game: Game, abort?: AbortSignal): Promise<ResolvedGame> {
  const [rules, position] = await Promise.all([rulesOf(game), ask("position", { game }, abort)]);
  abort?.throwIfAborted();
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
  const game = stable(source);
  const latest = signal<ResolvedGame | null>(null);
  task(async (abort) => {
    if (builtIn.value.length === 0 || !game.value) return;
    try {
      latest.value = await resolveGame(game.value, abort);
    } catch (error) {
      if (abort.aborted || !(error instanceof Refusal)) throw error;
      onRefusal(error);
    }
  });
  return { latest, current: computed(() => (latest.value?.game === game.value ? latest.value : null)) };
}

const inventions = stable(() =>
  library.value.flatMap(({ content }) => (content.kind === "rules" ? [content.game] : [])),
);
const usersGames = signal<Rules[]>([]);

task(async (abort) => {
  if (builtIn.value.length === 0) return;
  // A game that is still being made may be refused.
  const results = await Promise.allSettled(inventions.value.map(rulesOf));
  abort.throwIfAborted();
  usersGames.value = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
});

/** The built-in games, the user's, and `current` if it is neither. */
export function choicesWith(current: Rules): Rules[] {
  return [...new Map([...builtIn.value, ...usersGames.value, current].map((rules) => [keyOf(rules), rules])).values()];
}
