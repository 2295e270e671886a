// A game in the fragment of an address. docs/board.md has the format.

import * as v from "valibot";
import type { GameRecord } from "../../engine/questions";
import * as schemas from "./schemas";

const VERSION = "1";
const MOST_MOVES = 10_000;

export interface Linked {
  record: GameRecord;
  ply: number;
}

export function writeLink({ record: { game, names, verdict }, ply }: Linked): string {
  const fields = {
    v: VERSION,
    game: game.variant,
    start: game.start ?? "",
    moves: game.moves.join("_"),
    ...names,
    end: verdict?.reason ?? "",
    winner: verdict?.winner ?? "",
    at: String(ply),
  };
  const address = new URL(location.href);
  address.hash = String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== "")));
  return address.href;
}

/** Checks the link's form. Whether its moves are legal is for the engine to say. */
export function readLink(fragment: string): Linked {
  const fields = new URLSearchParams(fragment);
  const [version, variant, end] = [fields.get("v"), fields.get("game"), fields.get("end")];
  if (version === null || variant === null) throw new Error("it names no version or no game");
  if (version !== VERSION) throw new Error(`it has version ${version}, and this page reads version ${VERSION}`);
  const moves = fields.get("moves")?.split("_") ?? [];
  if (moves.length > MOST_MOVES) throw new Error(`it has more than ${MOST_MOVES} moves`);
  const ply = Number(fields.get("at") ?? moves.length);
  if (!v.is(schemas.count, ply) || ply > moves.length) throw new Error(`the game has no move ${fields.get("at")}`);
  const record = v.parse(schemas.record, {
    game: { variant, start: fields.get("start"), moves },
    names: { first: fields.get("first") ?? "", second: fields.get("second") ?? "" },
    verdict: end === null ? null : { reason: end, winner: fields.get("winner") },
    comments: {},
  });
  return { record, ply };
}
