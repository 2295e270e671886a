// The game in Play, and what the people at the board do in it.

import { batch, computed, effect, signal } from "@preact/signals";
import * as v from "valibot";
import type { Game, Move, RecordTree, Side, Verdict } from "../../engine/questions";
import { complain } from "../notices";
import { dateText, timeLeft, type TimeLeft } from "../records/time";
import { lineThrough, treeOf, withMainLine, withName, withNotes } from "../records/tree";
import type { Match } from "../storage/entries";
import * as schemas from "../storage/schemas";
import { slot } from "../storage/slots";
import { perTab } from "../storage/stored";
import { FIRST_GAME, follow, newGame, opponent, type ResolvedGame } from "./games";
import { screen, settings, showScreen } from "./settings";

/** Whoever plays Raion up to this level has the coach, unless it has been switched. */
const BEGINNERS_LEVEL = 2;

export type Pairing = Pick<Match, "raion" | "level" | "clock">;

export function matchOf(game: Game, pairing: Pairing, ending: Verdict | null = null): Match {
  const tree = treeOf(game, ending);
  const named = pairing.raion ? withName(tree, pairing.raion, `Raion ${pairing.level}`) : tree;
  return { kind: "match", tree: named, raion: pairing.raion, level: pairing.level, clock: pairing.clock };
}

const FIRST_MATCH = matchOf(newGame(FIRST_GAME), { raion: "second", level: 1, clock: null });

export const matchSlot = slot<Match>("play", "match");
export const match = computed(() => matchSlot.content.value ?? FIRST_MATCH);

const schema = v.object({
  viewer: schemas.side,
  /** Whether the game waits for the coach's word on the last move. */
  awaitsCoach: v.boolean(),
  /** The whole seconds that the next move has taken. */
  seconds: schemas.count,
});

export const seat = perTab("play", schema, { viewer: "first", awaitsCoach: false, seconds: 0 });
/** The same time in milliseconds. */
export const spent = signal(seat.peek().seconds * 1000);

const line = computed(() => lineThrough(match.value.tree));

export const played = follow(
  () => line.value.game,
  (error) => {
    complain("badStore", error);
    matchSlot.open();
  },
);
export const verdict = computed(() => line.value.verdict ?? played.current.value?.verdict ?? null);

export const isBeginner = computed(() => match.value.raion !== null && match.value.level <= BEGINNERS_LEVEL);
export const hasCoach = computed(() => settings.value.hasCoach ?? isBeginner.value);

/** Another tab may have played on since the coach was asked. */
export const awaitsCoach = computed(
  () => seat.value.awaitsCoach && played.latest.value?.lastMove?.side !== match.value.raion,
);

function awaiting(isRaion: boolean): ResolvedGame | null {
  const resolved = played.current.value;
  if (!resolved || verdict.value || awaitsCoach.value || screen.value !== "play") return null;
  return (resolved.view.turn === match.value.raion) === isRaion ? resolved : null;
}

/** The game, while it waits for a person's move, or for Raion's. */
export const personsTurn = computed(() => awaiting(false));
export const raionsTurn = computed(() => awaiting(true));

/** How many moves are left after an undo, or -1 if no person has moved. */
const undoPoint = computed(
  () => played.current.value?.steps.findLastIndex(({ move }) => move.side !== match.value.raion) ?? -1,
);
export const canUndo = computed(() => undoPoint.value >= 0 || verdict.value !== null);

/** `null` in a game with no clock. */
export function timeOf(side: Side): TimeLeft | null {
  const [{ clock, tree }, resolved] = [match.value, played.latest.value];
  if (!clock || !resolved) return null;
  const own = line.value.nodes.filter((_, ply) => resolved.steps[ply]?.move.side === side);
  const took = own.map((node) => tree.nodes[node]?.milliseconds ?? 0);
  return timeLeft(clock, took, resolved.view.turn === side ? spent.value : 0);
}

function resetSeat(change: Partial<typeof seat.value>): void {
  spent.value = 0;
  seat.update({ awaitsCoach: false, seconds: 0, ...change });
}

/** Shows the game that has just been put in the slot. */
export function takeSeat(): void {
  resetSeat({ viewer: opponent(match.value.raion ?? "second") });
  showScreen("play");
}

export function startMatch(game: Game, pairing: Pairing): void {
  batch(() => {
    matchSlot.begin(matchOf(game, pairing));
    takeSeat();
  });
}

/** The first change dates the game. */
function changeTree(tree: RecordTree): void {
  const date: RecordTree["headers"] = matchSlot.entry() ? [] : [["開始日時", dateText(new Date())]];
  matchSlot.change({ ...match.value, tree: { ...tree, headers: [...date, ...tree.headers] } });
}

export function setLevel(level: number): void {
  const { tree, raion } = match.value;
  const next = { ...match.value, level, tree: raion ? withName(tree, raion, `Raion ${level}`) : tree };
  if (matchSlot.entry()) matchSlot.change(next);
  else matchSlot.begin(next);
}

export function makeMove(move: string, awaitsCoach = false): void {
  const { tree, node } = withMainLine(match.value.tree, [...line.value.game.moves, move], null);
  const timed = match.value.clock ? withNotes(tree, node, { milliseconds: Math.round(spent.value) }) : tree;
  batch(() => {
    changeTree(timed);
    resetSeat({ awaitsCoach });
  });
}

export function playMove({ text }: Move): void {
  if (personsTurn.value) makeMove(text, hasCoach.value);
}

export function endMatch(verdict: Verdict): void {
  changeTree(withMainLine(match.value.tree, line.value.game.moves, verdict).tree);
}

export function resign(side: Side): void {
  batch(() => {
    endMatch({ winner: opponent(side), reason: "resignation" });
    seat.update({ awaitsCoach: false });
  });
}

export function declare(side: Side): void {
  endMatch({ winner: side, reason: "declaration" });
}

/** Takes back a person's last act, and whatever Raion did after it. */
export function undo(): void {
  const [{ tree, raion }, { game, verdict }] = [match.value, line.value];
  const winner = played.current.value?.verdict ? null : verdict?.winner;
  const endedBy = winner && (verdict?.reason === "declaration" ? winner : opponent(winner));
  const keepsMoves = (endedBy && endedBy !== raion) || undoPoint.value < 0;
  const moves = keepsMoves ? game.moves : game.moves.slice(0, undoPoint.value);
  batch(() => {
    changeTree(withMainLine(tree, moves, null).tree);
    resetSeat({});
  });
}

// The record gets the result, so that the list and a saved file have it.
effect(() => {
  const ruled = played.current.value?.verdict;
  if (ruled && !line.value.verdict) endMatch(ruled);
});
