// A record, or a user's game, in the fragment of an address. docs/board-storage.md has the format.

import * as v from "valibot";
import type { Reason, RecordTree, Variant } from "../../engine/questions";
import * as schemas from "../storage/schemas";
import { treeOf, withName } from "./tree";

export const MOST_BYTES = 8 * 2 ** 20;
const MOST_MOVES = 10_000;

/** The ends that may have no winner. */
const DRAWS: Reason[] = ["repetition", "no legal move", "no progress", "extinction", "impasse", "adjudication"];

export type Linked = { tree: RecordTree; node: number } | { game: Variant };

const linked = v.union([v.object({ tree: schemas.tree, node: schemas.count }), v.object({ game: schemas.variant })]);

export async function writeLink(contents: Linked): Promise<string> {
  const packed = new Response(JSON.stringify(contents)).body?.pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const address = new URL(location.href);
  // A chat program takes a last `-` or `_` for punctuation, so the data ends in a letter that is not part of it.
  address.hash = `v=2&data=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}z`;
  return address.href;
}

/** The fragment of a link to any copy of this page, if the text is one. */
export function fragmentIn(text: string): string | undefined {
  return /^[^\s#]*#(v=\S*)$/.exec(text.trim())?.[1];
}

/** Checks the link's form. Whether its moves are legal is for the engine to say. */
export async function readLink(fragment: string): Promise<Linked> {
  const fields = new URLSearchParams(fragment);
  const version = fields.get("v");
  if (version === "1") return readMoves(fields);
  if (version === "2") return v.parse(linked, JSON.parse(await unpack(fields.get("data")?.slice(0, -1) ?? "")));
  if (version) throw new Error(`it has version ${version}, and this page reads versions 1 and 2`);
  throw new Error("it names no version");
}

async function unpack(data: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) => ((size += chunk.length) > MOST_BYTES ? next.error() : next.enqueue(chunk)),
  });
  try {
    const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const unpacked = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(unpacked).text();
  } catch {
    throw new Error(size > MOST_BYTES ? "it holds more than 8 MiB" : "its data is damaged, or has been cut short");
  }
}

/** Version 1, which a script can write as plain text. */
function readMoves(fields: URLSearchParams): Linked {
  const [variant, end] = [fields.get("game"), fields.get("end")];
  if (variant === null) throw new Error("it names no game");
  const moves = fields.get("moves")?.split("_") ?? [];
  if (moves.length > MOST_MOVES) throw new Error(`it has more than ${MOST_MOVES} moves`);
  const node = Number(fields.get("at") ?? moves.length);
  if (!v.is(schemas.count, node) || node > moves.length) throw new Error(`the game has no move ${fields.get("at")}`);
  const verdict = end === null ? null : v.parse(schemas.verdict, { reason: end, winner: fields.get("winner") });
  if (verdict?.winner === null && !DRAWS.includes(verdict.reason)) {
    throw new Error(`it ends by ${verdict.reason} but names no winner, so it may have been cut short`);
  }
  const tree = treeOf(v.parse(schemas.game, { variant, start: fields.get("start"), moves }), verdict);
  const named = withName(withName(tree, "first", fields.get("first") ?? ""), "second", fields.get("second") ?? "");
  return { tree: named, node };
}
