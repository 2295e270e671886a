// Tables: whether to have them, and how far that of the game on the screen is.

import { computed, effect, signal } from "@preact/signals";
import type { Game, Table } from "../../engine/questions";
import type { TableNews } from "../../engine/types";
import { ask, on } from "../engine/client";
import { setOption } from "../engine/search";
import { complain, notify } from "../notices";
import { pause, stable, task } from "../task";
import { guardAgainstKills } from "./kills";
import { settings } from "./settings";

const POLL_MS = 250;

/** A game that has a table is searched only while it is solved, when memory is shortest. */
const HASH_MB = { solved: 2, searched: 16 };

/** In gigabytes, where the browser tells. */
const memory = (navigator as { deviceMemory?: number }).deviceMemory ?? Infinity;

export const solves = computed(() => settings.value.solves ?? memory > 1);

const subject = signal<Game | null>(null);
const latest = signal<{ game: Game; table: Table } | null>(null);
/** Grows when what the engine has said may no longer hold. */
const changes = signal(0);
const isSolving = signal(false);

/** `null` until the engine has looked in the storage, and while tables are off. */
export const table = computed(() => (solves.value && latest.value?.game === subject.value ? latest.value.table : null));
export const isTableReady = computed(() => table.value?.state === "ready");

function hear(news: TableNews): void {
  if (news.state === "damaged") return notify({ topic: "badTable" });
  if (news.state === "unsaved") return complain("unsavedTable", news.cause);
  // A user's game says why it is searched in a place of its own.
  if (news.state === "failed" && subject.value?.definition === undefined) complain("noTable", news.cause);
  if (news.state !== "solving" || !isSolving.value) changes.value++;
  isSolving.value = news.state === "solving";
}

/** `source` gives the start of the game on the screen. Turning to another game gives up a solve. */
export function watchTables(source: () => Game | null): void {
  const start = stable(source);
  guardAgainstKills(isSolving, () => {
    settings.update({ solves: false });
    notify({ topic: "noTable" });
  });
  effect(() => setOption("Tablebase", solves.value ? "auto" : "off"));
  effect(() => {
    const state = latest.value?.table.state;
    const isSearched = !solves.value || state === "searched" || state === "unsolvable";
    setOption("USI_Hash", isSearched ? HASH_MB.searched : HASH_MB.solved);
  });
  on("table", hear);
  on("restart", () => changes.value++);
  task(async (abort) => {
    const [game] = [start.value, changes.value];
    subject.value = game;
    if (!solves.value) isSolving.value = false;
    while (game && solves.value) {
      const table = await ask("table", { game }, abort);
      latest.value = { game, table };
      isSolving.value = table.state === "solving";
      if (table.state !== "solving") break;
      await pause(POLL_MS, abort);
    }
  });
}
