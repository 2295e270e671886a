// The game in Play: the players' moves, Raion's, and hints.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { Game, Move, Side } from "../../engine/questions";
import { search, TOP_LEVEL } from "../engine/search";
import { extended, FIRST_GAME, follow, newGame, opponent, truncated, type ResolvedGame } from "./games";
import * as schemas from "./schemas";
import { screen, settings } from "./settings";
import { stored } from "./stored";
import { openTable } from "./tables";
import { pause, task } from "./task";

/** Raion never answers sooner, so that the two moves can be told apart. */
const REPLY_MS = 500;
const HINT_MS = 700;

const schema = v.object({
  game: schemas.game,
  /** The side that Raion plays, or `null` for two people. */
  raion: v.nullable(schemas.side),
  level: v.pipe(schemas.count, v.maxValue(TOP_LEVEL)),
  viewer: schemas.side,
  /** An end that no move brought about: a resignation or a declaration. */
  ending: v.nullable(schemas.verdict),
  /** Whether the game waits for the coach's word on the last move. */
  awaitsCoach: v.boolean(),
});

export type Match = v.InferOutput<typeof schema>;

export const match = stored("play", schema, {
  game: newGame(FIRST_GAME),
  raion: "second",
  level: 1,
  viewer: "first",
  ending: null,
  awaitsCoach: false,
});

export const played = follow(() => match.value.game, match.discard);
export const verdict = computed(() => match.value.ending ?? played.latest.value?.verdict ?? null);

function awaiting(isRaion: boolean): ResolvedGame | null {
  const resolved = played.current.value;
  if (!resolved || verdict.value || match.value.awaitsCoach || screen.value !== "play") return null;
  return (resolved.view.turn === match.value.raion) === isRaion ? resolved : null;
}

/** The game, while it waits for a person's move. */
export const personsTurn = computed(() => awaiting(false));
const raionsTurn = computed(() => awaiting(true));

const hintWantedFor = signal<Game | null>(null);
const lastHint = signal<{ resolved: ResolvedGame; move: Move | null } | null>(null);

/** It has no move if the best is to declare. */
export const hint = computed(() => (lastHint.value?.resolved === personsTurn.value ? lastHint.value : null));
export const awaitsHint = computed(() => hintWantedFor.value === personsTurn.value?.game && !hint.value);

/** How many moves are left after an undo, or -1 if no person has moved. */
const undoPoint = computed(
  () => played.current.value?.steps.findLastIndex(({ move }) => move.side !== match.value.raion) ?? -1,
);
export const canUndo = computed(() => undoPoint.value >= 0 || match.value.ending !== null);

export function startMatch(choice: Pick<Match, "game" | "raion" | "level">): void {
  match.update({ ...choice, viewer: opponent(choice.raion ?? "second"), ending: null, awaitsCoach: false });
  settings.update({ screen: "play" });
}

export function playMove(move: Move): void {
  const resolved = personsTurn.value;
  if (resolved) match.update({ game: extended(resolved.game, move.text), awaitsCoach: settings.value.hasCoach });
}

/** Takes back a person's last act, and whatever Raion did after it. */
export function undo(): void {
  const { game, ending, raion } = match.value;
  const endedBy = ending?.winner && (ending.reason === "resignation" ? opponent(ending.winner) : ending.winner);
  const keepsMoves = (endedBy && endedBy !== raion) || undoPoint.value < 0;
  match.update({ game: keepsMoves ? game : truncated(game, undoPoint.value), ending: null, awaitsCoach: false });
}

export function resign(side: Side): void {
  match.update({ ending: { winner: opponent(side), reason: "resignation" }, awaitsCoach: false });
}

export function declare(side: Side): void {
  match.update({ ending: { winner: side, reason: "declaration" } });
}

export function askForHint(): void {
  hintWantedFor.value = match.value.game;
}

task(async (abort) => {
  const resolved = raionsTurn.value;
  if (!resolved) return;
  const think = async (): Promise<string> => {
    await openTable(resolved.rules, abort);
    const milliseconds = settings.peek().seconds * 1000;
    return search({ game: resolved.game, level: match.peek().level, milliseconds }, abort);
  };
  const [answer] = await Promise.all([think(), pause(REPLY_MS, abort)]);
  abort.throwIfAborted();
  if (answer === "resign") resign(resolved.view.turn);
  else if (answer === "win") declare(resolved.view.turn);
  else match.update({ game: extended(resolved.game, answer) });
});

task(async (abort) => {
  const resolved = personsTurn.value;
  if (!resolved || hintWantedFor.value !== resolved.game) return;
  await openTable(resolved.rules, abort);
  const answer = await search({ game: resolved.game, milliseconds: HINT_MS }, abort);
  lastHint.value = { resolved, move: resolved.legal.find(({ text }) => text === answer) ?? null };
});
