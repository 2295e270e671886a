// The tables of the 3x4 games: whether to have them, and how far they are.

import { computed, effect, signal } from "@preact/signals";
import type { Rules } from "../../engine/questions";
import type { TableNews } from "../../engine/types";
import { on } from "../engine/client";
import { search, setOption } from "../engine/search";
import { newGame } from "./games";
import { complain, notify } from "./notices";
import { settings } from "./settings";
import { pause } from "./task";

/** How long a move waits for a stored table to be read. */
const READING_MS = 3000;
const POLL_MS = 20;

/** In gigabytes, where the browser tells. */
const memory = (navigator as { deviceMemory?: number }).deviceMemory ?? Infinity;

export const solves = computed(() => settings.value.solves ?? memory > 1);

type Table = Extract<TableNews, { state: "solving" | "ready" | "failed" }>;
const tables = signal<Record<string, Table>>({});

/** `null` for a game that has none, and until the engine has looked in the storage. */
export function tableOf(variant: string): Table | null {
  return (solves.value && tables.value[variant]) || null;
}

/** A new object for each table that arrives, since a position with pieces left out has one of its own. */
export function readyTable(variant: string | undefined): Table | null {
  const table = tableOf(variant ?? "");
  return table?.state === "ready" ? table : null;
}

/** The engine gives up a solve when it turns to another game. */
function forgetOtherSolves(variant: string): void {
  const all = Object.entries(tables.peek());
  const kept = all.filter(([id, { state }]) => id === variant || state !== "solving");
  if (kept.length < all.length) tables.value = Object.fromEntries(kept);
}

/** Has the engine read or solve the game's table. A stored one is waited for, so that no move is played without it. */
export async function openTable({ id, isSolved }: Rules, abort: AbortSignal): Promise<void> {
  forgetOtherSolves(id);
  if (!isSolved || !solves.peek() || tables.peek()[id]) return;
  await search({ game: newGame(id), milliseconds: 1 }, abort);
  for (let waited = 0; waited < READING_MS && !tables.peek()[id]; waited += POLL_MS) await pause(POLL_MS, abort);
}

function hear(news: TableNews): void {
  if (news.state === "damaged") return notify({ topic: "badTable" });
  if (news.state === "unsaved") return complain("unsavedTable", news.cause);
  if (news.state === "failed") complain("noTable", news.cause);
  tables.value = { ...tables.value, [news.variant]: news };
}

const isSolving = computed(() => Object.values(tables.value).some(({ state }) => state === "solving"));

/** A phone that runs out of memory kills the tab and reloads it, which must not go on for ever. */
function guardAgainstKills(): void {
  const key = "raion.solving";
  try {
    if (sessionStorage.getItem(key) !== null) {
      settings.update({ solves: false });
      notify({ topic: "noTable" });
    }
    effect(() => (isSolving.value ? sessionStorage.setItem(key, "") : sessionStorage.removeItem(key)));
    addEventListener("pagehide", () => sessionStorage.removeItem(key));
  } catch {
    // Without storage there is no guard, and `stored` has said so.
  }
}

export function watchTables(): void {
  guardAgainstKills();
  effect(() => {
    setOption("Tablebase", solves.value ? "auto" : "off");
    tables.value = {};
  });
  on("table", hear);
  on("restart", () => (tables.value = {}));
}
