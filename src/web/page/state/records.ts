// Records and links, into Analyse and out of it. What cannot be read gets a message, and changes nothing.

import type { GameRecord } from "../../engine/questions";
import { ask } from "../engine/client";
import { analyse, line, wholeLine } from "./analysis";
import { closeEditor } from "./editor";
import { resolveGame } from "./games";
import { readLink } from "./link";
import { complain, notify } from "./notices";

const MOST_BYTES = 8 * 2 ** 20;

/** The endings of file names. Each of these formats is UTF-8. */
export const FORMATS = { KIF: "kifu", KI2: "ki2u", CSA: "csa", JKF: "jkf" };

/** Shows a record once the engine has played through it. */
export async function openRecord(record: GameRecord, ply: number): Promise<void> {
  await resolveGame(record.game);
  closeEditor();
  analyse(record, ply);
}

export async function openLink(fragment: string): Promise<boolean> {
  try {
    const { record, ply } = readLink(fragment);
    await openRecord(record, ply);
    return true;
  } catch (error) {
    complain("badLink", error);
    return false;
  }
}

export async function openFile(file: Blob): Promise<boolean> {
  if (file.size > MOST_BYTES) {
    notify({ topic: "tooLong" });
    return false;
  }
  try {
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
    await openRecord(await ask("readRecord", { bytes, variant: line.value.game.variant }), 0);
    return true;
  } catch (error) {
    complain("badRecord", error);
    return false;
  }
}

/** Takes a record, or a link to any copy of this page. */
export function openText(text: string): Promise<boolean> {
  const fragment = text.length > MOST_BYTES ? undefined : /^[^\s#]*#(v=\S*)$/.exec(text.trim())?.[1];
  return fragment === undefined ? openFile(new Blob([text])) : openLink(fragment);
}

/** The line in Analyse, with its result. */
export async function writeFile(ending: string): Promise<File> {
  const record = { ...line.value, verdict: line.value.verdict ?? wholeLine.current.value?.verdict ?? null };
  const fileName = `${record.game.variant}.${ending}`;
  return new File([Uint8Array.from(await ask("writeRecord", { record, fileName }))], fileName);
}

/** Opens the link in the address, and takes it out, so that a reload keeps what was done since. */
export async function openAddress(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (fragment === "") return;
  await openLink(fragment);
  history.replaceState(null, "", location.href.split("#")[0]);
}
