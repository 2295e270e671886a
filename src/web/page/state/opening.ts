// Files, pasted text, links and the list's entries, each to its screen. What cannot be read gets a message, and
// changes nothing.

import { batch } from "@preact/signals";
import type { RecordTree, Rules } from "../../engine/questions";
import { ask } from "../engine/client";
import { complain, dismiss, notify } from "../notices";
import { fragmentIn, MOST_BYTES, readLink } from "../records/link";
import { findWithin } from "../records/tree";
import type { Entry } from "../storage/entries";
import { library, refresh, save } from "../storage/library";
import { analyseEntry, tree as studied } from "./analysis";
import { closeDialog, openDialog } from "./dialogs";
import { closeEditor, resumeEditing } from "./editor";
import { newGame, rulesOf, variantOf } from "./games";
import { adopt, showInvention } from "./maker";
import { match, matchSlot, startMatch, takeSeat } from "./play";

/** The line that starts a section of a `variants.ini`. */
const SECTION = /^[\t \uFEFF]*\[[^\s[\]{}"]+\]/m;

function showRecord(entry: Entry, rules: Rules, node = 0): void {
  batch(() => {
    closeEditor();
    analyseEntry(entry, { node, hasKanji: entry.content.kind === "record" && rules.files === 9 && rules.ranks === 9 });
    closeDialog();
  });
}

/** Shows a record once the engine has played through it. If the list has all that it says, that entry serves. */
export async function openTree(given: RecordTree, node = 0): Promise<void> {
  const [rules] = await Promise.all([rulesOf(given), ask("moves", { tree: given }), refresh()]);
  const tree = { ...given, ...variantOf(rules) };
  for (const entry of library.value) {
    const twins = "tree" in entry.content && findWithin(entry.content.tree, tree);
    if (twins) return showRecord(entry, rules, twins[node]);
  }
  showRecord(save({ kind: tree.nodes.length > 1 ? "record" : "study", tree }), rules, node);
}

export async function openRules(rules: Rules): Promise<void> {
  showInvention(await adopt(variantOf(rules)));
  dismiss("badRules");
  closeDialog();
}

export async function openEntry(entry: Entry): Promise<void> {
  const { content } = entry;
  try {
    if (content.kind === "rules") showInvention(entry);
    else if (content.kind === "draft") resumeEditing(entry);
    else if (content.kind === "match") batch(() => (matchSlot.open(entry), takeSeat()));
    else showRecord(entry, await rulesOf(content.tree));
    closeDialog();
  } catch (error) {
    complain("badRecord", error);
  }
}

async function openLink(fragment: string): Promise<void> {
  try {
    const linked = await readLink(fragment);
    if ("tree" in linked) return await openTree(linked.tree, linked.node);
    const rules = await rulesOf(linked.game);
    if (rules.definition !== null) await adopt(variantOf(rules));
    startMatch(newGame(rules), { raion: "second", level: match.value.level, clock: null });
    dismiss("badLink");
    closeDialog();
  } catch (error) {
    complain("badLink", error);
  }
}

async function openDefinitions(bytes: number[]): Promise<void> {
  try {
    const file = await ask("readGames", { bytes });
    const [first] = file.games;
    if (!first) throw new Error(file.refusals[0] ?? "it has no section, such as [mygame:dobutsu]");
    if (file.games.length + file.refusals.length === 1) await openRules(first);
    else openDialog({ name: "chooseRules", file });
  } catch (error) {
    complain("badRules", error);
  }
}

async function openRecords(bytes: number[]): Promise<void> {
  const pasted = { bytes, ...variantOf(studied.value) };
  const { tree, furtherGames } = await ask("readRecord", pasted);
  if (furtherGames === 0) return openTree(tree);
  try {
    openDialog({ name: "chooseRecord", trees: await ask("readTrees", pasted) });
  } catch (error) {
    await openTree(tree);
    complain("badLaterRecord", error);
  }
}

export async function openFile(file: Blob, wants: "record" | "rules"): Promise<void> {
  if (file.size > MOST_BYTES) return notify({ topic: "tooLong" });
  try {
    const [buffer, text] = await Promise.all([file.arrayBuffer(), file.text()]);
    const [fragment, bytes] = [fragmentIn(text), Array.from(new Uint8Array(buffer))];
    if (fragment !== undefined) return await openLink(fragment);
    if (wants === "rules" || (file instanceof File && /\.ini$/i.test(file.name))) return await openDefinitions(bytes);
    await openRecords(bytes).catch((error: unknown) => {
      if (!SECTION.test(text)) throw error;
      return openDefinitions(bytes);
    });
  } catch (error) {
    complain("badRecord", error);
  }
}

/** Opens the link in the address, and takes it out, so that a reload keeps what was done since. */
export async function openAddress(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (fragment === "") return;
  await openLink(fragment);
  history.replaceState(null, "", location.href.split("#")[0]);
}
