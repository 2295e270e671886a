// A record and a position, as other programs read them.

import type { Game, RecordTree } from "../../engine/questions";
import { ask } from "../engine/client";

/** The endings of file names. Each of these formats is UTF-8. */
export const FORMATS = { KIF: "kifu", KI2: "ki2u", CSA: "csa", JKF: "jkf" };

export async function writeFile(
  tree: RecordTree,
  format: keyof typeof FORMATS,
): Promise<{ file: File; text: string; omissions: string[] }> {
  const fileName = `${tree.variant}.${FORMATS[format]}`;
  const { bytes, omissions } = await ask("writeTrees", { trees: [tree], fileName });
  const file = new File([Uint8Array.from(bytes)], fileName);
  return { file, text: await file.text(), omissions };
}

/** An SFEN. If alone it would be taken for another game's, it comes in the USI commands that name this one. */
export async function positionText(game: Game): Promise<string> {
  const { sfen } = await ask("position", { game });
  const read = await ask("readRecord", { bytes: [...new TextEncoder().encode(sfen)], variant: null }).catch(() => null);
  const isPlain = game.definition === undefined && read?.game.variant === game.variant;
  return isPlain ? sfen : `setoption name USI_Variant value ${game.variant}\nposition sfen ${sfen}`;
}
